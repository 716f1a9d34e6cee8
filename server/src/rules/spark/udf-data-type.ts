import { locate } from "../../base/text";
import { type UdfFault, udfFaultsIn } from "../../engines/spark/declared-udfs";
import { type Fix, fixBy } from "../../fixes/fix";
import { settingFor } from "../../jobs/setting-for";
import { sparkJobOf } from "../../jobs/spark-jobs";
import { groupsAround } from "../../options/groups";
import { inFocus } from "../../project/outline";
import type { SourceFile } from "../../project/workspace";
import { sparkFiles } from "../../semantic/apis/spark";
import { shortName } from "../../semantic/symbols/symbols";
import type { Report, Rule } from "../rule";

const ALLOW_UNTYPED = "spark.sql.legacy.allowUntypedScalaUDF";

function mayAllowUntyped(file: SourceFile): boolean {
  const settings = groupsAround(file, "spark").flatMap((group) => group.settings);
  const isSet = settings.some(({ key, value }) => key === ALLOW_UNTYPED && value !== "false");
  return isSet || settingFor(sparkJobOf(file), ALLOW_UNTYPED).mayBeSetUnread;
}

/** A bare name would need an import, and a decimal needs its precision. */
function declare(file: SourceFile, { dataType }: UdfFault, fitting: string | undefined): Fix[] {
  if (!fitting || fitting === "DecimalType" || dataType.kind !== "select") return [];
  const isOfDataTypes = dataType.target.kind === "name" && dataType.target.name === "DataTypes";
  const name = { start: dataType.end - dataType.name.length, end: dataType.end };
  const edits = isOfDataTypes ? [{ ...locate(file.path, name), text: fitting }] : undefined;
  return fixBy(`Declare the result as ${fitting} (the column's type changes)`, false, edits);
}

function reportsOf(file: SourceFile, fault: UdfFault): Report[] {
  const at = locate(file.path, fault.dataType);
  if (fault.kind === "untyped") {
    const message =
      "Spark refuses a Scala function with a DataType, and throws UNTYPED_SCALA_UDF: leave the type out, so that Spark derives it";
    return mayAllowUntyped(file) ? [] : [{ at, message }];
  }
  const { returned, declared, fitting } = fault;
  const message = `The UDF returns ${shortName(returned)} where its type is ${declared}. Spark does not convert it, so the task fails`;
  return [{ at, message, fixes: () => declare(file, fault, fitting) }];
}

function job(type: string): string {
  return `import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;

class Job {
  void register(SparkSession spark) {
    spark.udf().register("letters", (String word) -> word.length(), DataTypes.${type});
  }
}
`;
}

export const udfDataType: Rule = {
  id: "spark/udf-data-type",
  severity: "error",
  failures: [
    { pattern: /You're using untyped Scala UDF/, subject: "UNTYPED_SCALA_UDF" },
    /ClassCastException: class (java\.[\w.]+) cannot be cast to class (?:java\.lang|org\.apache\.spark)\./,
  ],
  docs: {
    summary:
      "A Java or Scala UDF is given a `DataType` that Spark refuses, or that its result does not fit.",
    why: `The compiler does not compare a Java UDF's result with its \`DataType\`, and Spark does not convert it. An \`Integer\` under \`LongType\` fails the task at the first row that is not null. For a Scala function, \`udf(f, dataType)\` throws at once, unless \`${ALLOW_UNTYPED}\` is set.`,
    example: { file: "Job.java", spark: "3.5", bad: job("LongType"), good: job("IntegerType") },
    fixes:
      "An unsafe fix declares the type that the function returns, which changes the column's type.",
    limits:
      "It knows the types of numbers, booleans, strings, dates and timestamps. Arrays, maps and structs are not judged, nor is a result such as `Object` or `Number`.",
  },
  check: (workspace) =>
    inFocus(workspace, sparkFiles).flatMap((file) =>
      udfFaultsIn(file).flatMap((fault) => reportsOf(file, fault)),
    ),
};
