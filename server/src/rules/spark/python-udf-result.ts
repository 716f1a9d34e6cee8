import { memo } from "../../base/memo";
import { locate } from "../../base/text";
import { sqlTypeName } from "../../engines/spark/ddl/sql-type";
import { isIntegral, type Misfit } from "../../engines/spark/python/conversion";
import { filesWithTasks } from "../../engines/spark/python/tasks";
import { ARROW_KEY, type LostResult, lostResultsIn } from "../../engines/spark/python/udf-results";
import { convertResults, declareResultType } from "../../fixes/spark/python-udf";
import type { SourceFile } from "../../project/workspace";
import type { Report, Rule } from "../rule";
import { pythonExample } from "./shared/python-example";
import { severityForUdf } from "./shared/unused-udf";

function consequence({ transport }: LostResult, { loss, type, value }: Misfit): string {
  switch (loss) {
    case "throws":
      return "the task fails";
    case "wrong length":
      return "the task fails: it needs one item for each field";
    case "cut":
      return "Arrow cuts off the fraction, or from Spark 4.1 the task fails";
    case "wraps":
      return transport === "pickle" ? "the number wraps around" : "the number does not fit";
    case "garbled":
      return `the column gets Java's text for it, such as ${value === "tuple" ? "[Ljava.lang.Object;@1b6d" : "java.util.GregorianCalendar[...]"}`;
    default:
      return transport !== "pickle" && isIntegral(type)
        ? "Arrow cuts off the fraction, and without Arrow the value becomes null"
        : "the value becomes null without a word";
  }
}

function reportOf(file: SourceFile, lost: LostResult): Report[] {
  const { udf, fn } = lost;
  const misfits = lost.misfits.filter(({ loss }) => loss !== "numpy");
  const [first] = misfits;
  if (!first) return [];
  const value = first.value === "quotient" ? "float" : first.value;
  const returned = `${value === "int" ? "an" : "a"} ${value}${first.isNested ? " inside its result" : ""}`;
  const declared = `${sqlTypeName(first.type)}${udf.returnType ? "" : " by default"}`;
  const message =
    first.loss === "no series"
      ? `The UDF returns ${returned} where a pandas_udf has to return a Series, so the task fails`
      : `${first.isHinted ? "By its type hint, the" : "The"} UDF returns ${returned} where its returnType is ${declared}, so ${consequence(lost, first)}`;
  return [
    {
      at: locate(file.path, udf.returnType ?? udf.at),
      message,
      severity: severityForUdf(file, udf) ?? (first.isHinted ? "warning" : undefined),
      related: misfits.map(({ expr }) => ({
        at: locate(fn.typed.unit.path, expr),
        message: "This result does not fit.",
      })),
      fixes: () => [...convertResults(lost, misfits), ...declareResultType(file, lost)],
    },
  ];
}

const reportsIn = memo((file: SourceFile) =>
  lostResultsIn(file).flatMap((lost) => reportOf(file, lost)),
);

function job(type: string): string {
  return pythonExample(`laps = F.udf(lambda metres: metres / 25, "${type}")
spark.table("swims").select(laps("metres")).show()`);
}

export const pythonUdfResult: Rule = {
  id: "spark/python-udf-result",
  severity: "error",
  failures: [
    /UNEXPECTED_TUPLE_WITH_STRUCT/,
    /Input row doesn't have expected number of values required by the schema/,
    /Failed to convert the value of the column '.{0,200}' to Arrow type/,
    {
      pattern: /AttributeError: '[\w.]+' object has no attribute '(?:array|dtype)'/,
      subject: "Series",
    },
    /AttributeError: '[\w.]+' object has no attribute '(?:tzinfo|toordinal)'/,
  ],
  docs: {
    summary: "A Python UDF returns a value that does not fit its `returnType`.",
    why: `Spark does not convert a pickled result. An \`int\` declared as \`double\`, or a \`float\` declared as \`int\`, becomes null, and the job goes on. Arrow converts most results, but cuts off the fraction of a \`float\` that is declared as an integer. A UDF uses Arrow with \`useArrow=True\` or \`${ARROW_KEY}\`, which is on by default from Spark 4.2.`,
    example: {
      file: "job.py",
      spark: "3.5",
      bad: job("int"),
      good: job("double"),
    },
    fixes:
      "One fix wraps an `int` in `float(...)`, and one declares the type that the function returns. Both are unsafe, since the column's values or its type change.",
    limits:
      "It judges only results whose class the code decides, such as literals, `/`, `round(x)` and `len(x)`. A hint such as `-> int` counts only where no result is known, and draws a warning. It does not know the types of the input columns. Where the version or the Arrow setting is not known, it reports only what is lost either way. Of a `pandas_udf`, it reports a list or a NumPy array in place of a `Series`, and a division that is declared as an integer.",
  },
  check: (workspace) => filesWithTasks(workspace).flatMap(reportsIn),
};
