// The names that `from pyspark... import *` gives, as far as rules ask for them.

/** The common functions of `pyspark.sql.functions` that every supported version has. */
const FUNCTIONS = new Set(
  `udf pandas_udf udtf col column lit expr when coalesce struct array create_map broadcast
   abs ascii bin filter hash max min pow round slice sum
   avg mean count countDistinct first last greatest least collect_list collect_set
   ceil floor sqrt exp log log10 log2 sin cos tan radians degrees rand isnan isnull
   upper lower initcap trim ltrim rtrim lpad rpad length concat concat_ws substring split reverse
   regexp_replace regexp_extract translate format_string format_number md5 sha1 sha2 base64 unbase64
   current_date current_timestamp to_date to_timestamp date_format date_add date_sub datediff
   months_between add_months year month dayofmonth dayofweek hour minute second unix_timestamp
   from_unixtime from_json to_json from_csv get_json_object explode size array_contains
   element_at row_number rank dense_rank lag lead monotonically_increasing_id`.split(/\s+/),
);

const TYPES = new Set([
  ...`Null Char String Varchar Binary Boolean Date Timestamp TimestampNTZ Decimal Double Float Byte
    Integer Long Short Array Map Struct`
    .split(/\s+/)
    .map((name) => `${name}Type`),
  "StructField",
  "Row",
]);

const SQL = new Set(["SparkSession", "SQLContext", "DataFrame", "Column", "Row"]);

const EXPORTS = new Map<string, ReadonlySet<string>>([
  ["pyspark.sql.functions", FUNCTIONS],
  ["pyspark.sql.types", TYPES],
  ["pyspark.sql", SQL],
  ["pyspark", new Set(["SparkContext", "RDD"])],
]);

export function wildcardExports(module: string, name: string): boolean {
  return EXPORTS.get(module)?.has(name) ?? false;
}
