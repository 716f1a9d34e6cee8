// Seeded table definitions, each with a statement that reads or writes it. A definition starts out
// right, and then gets options, columns and slips from the lists below, which mix right and wrong.
import { Random } from "../shapes/random";

/** Statements for Flink: all but the last are executed, and the last is explained. */
export type TableProbe = readonly string[];

/** Each line is a choice. `&` joins the options of a choice, and `|` the values to pick from. */
function choices(text: string) {
  return text.trim().split(/\s*\n\s*/);
}

const BROKER = "topic=orders & properties.bootstrap.servers=broker.invalid:9092";
const BASES: Record<string, string> = {
  kafka: `${BROKER} & properties.group.id=shop`,
  "upsert-kafka": BROKER,
  jdbc: "url=jdbc:postgresql://db.invalid/shop & table-name=orders",
  filesystem: "path=orders",
  datagen: "number-of-rows=5",
  print: "print-identifier=p",
  blackhole: "",
};

const COMMON = choices(`
  sink.parallelism=2|2|0|two|-1
  scan.parallelism=2|0|x
  property-version=1
  scan.watermark.idle-timeout=1 min|10 secs|1m30s|PT10S
  scan.watermark.emit.strategy=on-event|ON-PERIODIC|on_event
  scan.watermark.alignment.group=g
  scan.watermark.alignment.group=g & scan.watermark.alignment.max-drift=5s|soon
  scan.watermark.alignment.update-interval=2s`);

const KAFKAS = choices(`
  properties.site.tenant=east
  properties.auto.offset.reset=earliest|LATEST|smallest
  properties=x
  topic=a;b|a,b
  topic-pattern=orders-.*
  value.fields-include=ALL|except_key|EXCEPT-KEY
  key.fields-prefix=i|k_
  key.fields-prefix=i|k_ & value.fields-include=EXCEPT_KEY
  scan.bounded.mode=latest-offset|timestamp|group-offsets|specific-offsets|latest
  scan.bounded.mode=timestamp & scan.bounded.timestamp-millis=17|now
  scan.topic-partition-discovery.interval=10s|2|often
  scan.startup.mode=earliest-offset|EARLIEST-OFFSET|earliest_offset|timestamp|specific-offsets
  sink.delivery-guarantee=exactly-once|at-least-once|EXACTLY_ONCE|none
  sink.delivery-guarantee=exactly-once & sink.transactional-id-prefix=tx
  sink.transaction-naming-strategy=INCREMENTING|random
  sink.partitioner=fixed|default|round-robin|roundrobin|FIXED`);

const OPTIONS: Record<string, string[]> = {
  kafka: KAFKAS.concat(
    choices(`
    scan.startup.mode=timestamp & scan.startup.timestamp-millis=17|1.5
    scan.startup.mode=specific-offsets & scan.startup.specific-offsets=partition:0,offset:4|0:4
    key.format=json|csv|raw|avro|debezium-json & key.fields=id|id|id;name|id,name|ID
    key.format=json & key.fields=id & key.json.ignore-parse-errors=true|yes
    key.format=json
    key.fields=id
    value.format=json
    sink.semantic=exactly-once|at-least-once|AT_LEAST_ONCE|twice`),
  ),
  "upsert-kafka": KAFKAS.concat(
    choices(`
    sink.buffer-flush.max-rows=10|0
    sink.buffer-flush.interval=1s|0
    sink.buffer-flush.max-rows=10 & sink.buffer-flush.interval=1s
    key.fields=id
    format=json`),
  ),
  jdbc: choices(`
    username=u
    password=p
    username=u & password=p
    properties.ssl=true
    lookup.cache=PARTIAL|none|lru & lookup.partial-cache.max-rows=10
    lookup.cache.max-rows=10
    lookup.cache.max-rows=10|ten & lookup.cache.ttl=1min
    lookup.max-retries=3|-1
    sink.max-retries=0|-2
    sink.buffer-flush.interval=2s|2 seconds|2x
    connection.max-retry-timeout=30s|500ms
    scan.fetch-size=100|1e3
    scan.auto-commit=FALSE|no
    scan.partition.column=id
    scan.partition.column=id & scan.partition.num=2 & scan.partition.lower-bound=1|50 & scan.partition.upper-bound=9`),
  filesystem: choices(`
    sink.rolling-policy.file-size=128MB|1.5g
    sink.rolling-policy.rollover-interval=15 min|15 mins
    sink.partition-commit.trigger=process-time|process_time
    source.monitor-interval=10s|x
    auto-compaction=true|on
    partition.default-name=none
    topic=orders`),
  datagen: choices(`
    rows-per-second=5|5.5
    fields.id.min=1|one|1.5 & fields.id.max=9
    fields.id.length=3
    fields.ID.min=1
    fields.id.start=1
    fields.id.kind=sequence|random|SEQUENCE
    fields.id.kind=sequence & fields.id.start=1|a & fields.id.end=9
    fields.id.kind=sequence & fields.id.start=1 & fields.id.end=9 & fields.id.min=1
    fields.name.length=4|four
    fields.name.min=1
    fields.name.var-len=true|1
    fields.name.null-rate=0.5|half
    fields.extra.length=3|30
    fields.extra.min=1
    fields.extra.max-past=5s
    fields.extra.null-rate=0.1
    fields.extra.kind=sequence & fields.extra.start=1 & fields.extra.end=5
    fields.extra.a.min=1
    fields.extra.element.length=2
    fields.extra.key.length=2`),
  print: choices(`
    standard-error=true|yes
    format=json`),
  blackhole: ["property-version=1", "sink.parallelism=2"],
};

const JSON_OPTIONS = choices(`
  ignore-parse-errors=true|TRUE|yes
  timestamp-format.standard=SQL|ISO-8601|iso-8601
  map-null-key.mode=DROP|literal|skip
  encode.ignore-null-fields=true
  schema-include=true|false
  fail-on-missing-field=true
  fail-on-missing-field=true & ignore-parse-errors=true|false
  decode.json-parser.enabled=false`);

const FORMATS: Record<string, string[]> = {
  json: JSON_OPTIONS,
  "debezium-json": JSON_OPTIONS,
  "canal-json": JSON_OPTIONS,
  csv: choices(`
    field-delimiter=;|\\t|;;|\\u0001
    quote-character=~|~~
    disable-quote-character=true|false & quote-character=~
    ignore-first-line=true
    allow-comments=true|1
    null-literal=n/a`),
  avro: choices(`
    timestamp_mapping.legacy=false|true
    timestamp-mapping.legacy=false
    encoding=json|binary|text
    codec=snappy`),
  raw: choices(`
    endianness=big-endian|LITTLE-ENDIAN|middle
    charset=UTF-8`),
};

const TYPES = `INT;DOUBLE;BOOLEAN;DECIMAL(10, 2);DATE;TIME;BYTES;CHAR(3);VARCHAR(10);TIMESTAMP(3)
  TIMESTAMP(3);TIMESTAMP;TIMESTAMP(9);TIMESTAMP_LTZ(3);TIMESTAMP(3) WITH LOCAL TIME ZONE
  ARRAY<STRING>;ARRAY<ROW<a INT>>;MAP<STRING, INT>;MAP<INT, STRING>;ROW<a INT, b STRING>
  ROW<a TIMESTAMP_LTZ(3)>;TEXT;LONG`.split(/;|\n\s*/);

const METADATA = [
  ["BIGINT", "offset"],
  ["TIMESTAMP_LTZ(3)", "timestamp"],
  ["INT", "partition"],
  ["STRING", "file.path"],
  ["BIGINT", "ofset"],
];

function optionsIn(random: Random, choice: string, prefix = "") {
  return choice
    .split(" & ")
    .filter(Boolean)
    .map((option): [string, string] => {
      const [key, values] = option.split("=");
      const all = values!.split("|");
      return [prefix + key!, random.chance(0.4) ? all[0]! : random.pick(all)];
    });
}

function misspell(random: Random, word: string) {
  const at = random.below(word.length - 1);
  const [head, tail] = [word.slice(0, at), word.slice(at + 2)];
  return random.pick([
    head + word[at + 1]! + word[at]! + tail,
    head + word[at]! + tail,
    word[0]!.toUpperCase() + word.slice(1),
    word.replace(/[-.]/, "_"),
  ]);
}

function formatOptions(random: Random, connector: string, format: string) {
  const isValue = connector === "upsert-kafka" || (connector === "kafka" && random.chance(0.5));
  const options: [string, string][] = [[isValue ? "value.format" : "format", format]];
  if (connector === "upsert-kafka")
    options.push(["key.format", random.pick(["json", "csv", "raw"])]);
  if (random.chance(0.35)) {
    const side = isValue !== random.chance(0.08) ? "value." : "";
    const prefix = `${side}${random.chance(0.05) ? "json" : format}.`;
    options.push(...optionsIn(random, random.pick(FORMATS[format]!), prefix));
  }
  return options;
}

function optionsOf(random: Random, connector: string, format: string | undefined) {
  const options = new Map([["connector", connector], ...optionsIn(random, BASES[connector]!)]);
  const more = [
    ...(format ? formatOptions(random, connector, format) : []),
    ...[0.55, 0.08].flatMap((share) =>
      random.chance(share) ? optionsIn(random, random.pick(OPTIONS[connector]!)) : [],
    ),
    ...(random.chance(0.1) ? optionsIn(random, random.pick(COMMON)) : []),
  ];
  for (const [key, value] of more) options.set(key, value);
  const key = random.pick([...options.keys()]);
  const value = options.get(key)!;
  if (random.chance(0.05) && key !== "connector") options.delete(key);
  else if (random.chance(0.05) && options.delete(key)) options.set(misspell(random, key), value);
  else if (random.chance(0.1) && /connector|format$/.test(key))
    options.set(key, misspell(random, value));
  return [...options];
}

function listed(options: readonly (readonly [string, string])[]) {
  return options.map(([key, value]) => `'${key}' = '${value}'`).join(", ");
}

/** Returns the parts of a table's schema, and the types of the columns that an INSERT fills. */
function schemaOf(random: Random, connector: string, format: string | undefined) {
  const columns = [["id", "BIGINT"]];
  if (format !== "raw" || random.chance(0.2)) columns.push(["name", "STRING"]);
  const hasExtra = format !== "raw" && random.chance(connector === "datagen" ? 0.9 : 0.35);
  if (hasExtra) columns.push(["extra", random.pick(TYPES)]);
  const parts = columns.map((column) => column.join(" "));
  const types = columns.map(([, type]) => type!);
  if (random.chance(connector.endsWith("kafka") ? 0.15 : 0.04)) {
    const [type, key] = random.pick(METADATA);
    const isVirtual = random.chance(0.6);
    parts.push(`meta ${type!} METADATA FROM '${key!}'${isVirtual ? " VIRTUAL" : ""}`);
    if (!isVirtual) types.push(type!);
  }
  if (random.chance(0.1)) parts.push("twice AS id * 2");
  if (hasExtra && random.chance(types[2]!.startsWith("TIMESTAMP") ? 0.4 : 0.03))
    parts.push("WATERMARK FOR extra AS extra");
  if (random.chance(connector === "upsert-kafka" ? 0.93 : 0.1)) {
    const key = random.chance(0.96) ? "id" : "twice";
    parts.push(`PRIMARY KEY (${key})${random.chance(0.96) ? " NOT ENFORCED" : ""}`);
  }
  return { schema: parts.join(", "), types };
}

function probeOf(random: Random): TableProbe {
  const favoured = ["kafka", "kafka", "kafka", "upsert-kafka", "datagen", "filesystem", "jdbc"];
  const connector = random.pick([...Object.keys(BASES), ...favoured]);
  const hasFormat = connector.endsWith("kafka") || connector === "filesystem";
  const format = hasFormat ? random.pick([...Object.keys(FORMATS), "json", "csv"]) : undefined;
  const { schema, types } = schemaOf(random, connector, format);
  const options = optionsOf(random, connector, format);
  // The last option may come by another way than the table's own WITH clause.
  const way = options.length > 1 ? random.pick(["like", "alter", "hint", "", "", "", "", ""]) : "";
  const late = listed(way ? options.splice(-1) : []);
  const statements = [
    `CREATE TABLE ${way === "like" ? "base" : "t"} (${schema}) WITH (${listed(options)})`,
  ];
  if (way === "like") statements.push(`CREATE TABLE t WITH (${late}) LIKE base`);
  if (way === "alter") statements.push(`ALTER TABLE t SET (${late})`);
  const table = way === "hint" ? `t /*+ OPTIONS(${late}) */` : "t";
  const readShare = { datagen: 0.95, print: 0.05, blackhole: 0.05 }[connector] ?? 0.5;
  const row = types.map((type) => `CAST(NULL AS ${type})`).join(", ");
  const use = random.chance(readShare)
    ? `SELECT * FROM ${table}`
    : `INSERT INTO ${table} SELECT ${row}`;
  return [...statements, use];
}

export function generateTables(count: number, seed: number) {
  const random = new Random(`tables ${seed}`);
  return Array.from({ length: count }, () => probeOf(random));
}
