import { memo } from "../../base/memo";
import { locate } from "../../base/text";
import { type DriverCall, driverCallIn } from "../../engines/spark/python/driver-calls";
import { filesWithTasks, tasksIn } from "../../engines/spark/python/tasks";
import type { SourceFile } from "../../project/workspace";
import { parsed } from "../../semantic/classpath/classes";
import { typedFileOf } from "../../semantic/typing/typed-file";
import { oncePerPlace, type Report, type Rule } from "../rule";
import { pythonExample } from "./shared/python-example";
import { errorsFirst, severityForUdf } from "./shared/unused-udf";

const HIDDEN_BUILT_INS = new Set(
  "abs ascii bin filter hash max min pow round slice sum".split(" "),
);

function describe({ kind, expr: { name, target } }: DriverCall): string {
  if (kind === "session")
    return "asks for a SparkSession or a SparkContext, which exist only on the driver";
  if (kind === "udf")
    return `calls the UDF ${name}, which builds a Column and fails in a worker: call ${name}.func`;
  const advice =
    !target && HIDDEN_BUILT_INS.has(name)
      ? `the import from pyspark.sql.functions hides Python's own ${name}`
      : "use plain Python here, or apply it to the DataFrame";
  return `calls the column function ${name}, which fails in a worker: ${advice}`;
}

const reportsIn = memo((file: SourceFile): Report[] =>
  tasksIn(typedFileOf(parsed(file))).flatMap(({ operation, fn, udf }) => {
    const call = fn && driverCallIn(fn);
    if (!call) return [];
    const at = locate(call.typed.unit.path, call.expr.nameSpan);
    return {
      at,
      severity: severityForUdf(file, udf),
      message: `The function for ${operation} ${describe(call)}`,
    };
  }),
);

function job(result: string): string {
  return pythonExample(`shout = F.udf(lambda name: ${result})
spark.table("users").select(shout("name")).show()`);
}

export const pythonDriverCall: Rule = {
  id: "spark/python-driver-call",
  severity: "error",
  failures: [
    /SparkContext or SparkSession should be created first/,
    /CONTEXT_ONLY_VALID_ON_DRIVER/,
    {
      pattern: /AssertionError|NOT_COLUMN_OR_STR|NOT_EXPECTED_TYPE|TypeError|AttributeError/,
      needsFrame: true,
    },
  ],
  docs: {
    summary: "A Python function for the workers calls a column function, a UDF or `getOrCreate`.",
    why: "The functions of `pyspark.sql.functions` build an expression in the driver's JVM. A worker has plain values and no JVM, so the task fails. This often happens unseen, when `from pyspark.sql.functions import *` hides Python's `round`, `sum`, `max` or `abs`.",
    example: {
      file: "job.py",
      bad: job("F.upper(name)"),
      good: job("name.upper()"),
    },
    limits:
      "It reports the first such call of a function, and follows helpers in the same file three calls deep. It is silent inside a `try`. After a wildcard import, it knows only the common functions.",
  },
  check: (workspace) => oncePerPlace(errorsFirst(filesWithTasks(workspace).flatMap(reportsIn))),
};
