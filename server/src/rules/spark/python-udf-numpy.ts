import { memo } from "../../base/memo";
import { locate } from "../../base/text";
import { filesWithTasks } from "../../engines/spark/python/tasks";
import { lostResultsIn } from "../../engines/spark/python/udf-results";
import { convertResults } from "../../fixes/spark/python-udf";
import type { SourceFile } from "../../project/workspace";
import { oncePerPlace, type Report, type Rule } from "../rule";
import { pythonExample } from "./shared/python-example";
import { errorsFirst, severityForUdf } from "./shared/unused-udf";

const reportsIn = memo((file: SourceFile): Report[] =>
  lostResultsIn(file).flatMap((lost) =>
    lost.misfits
      .filter(({ loss }) => loss === "numpy")
      .map((misfit) => ({
        at: locate(lost.fn.typed.unit.path, misfit.expr),
        message: `The UDF returns a ${misfit.value}, which the JVM cannot unpickle, so the task fails: convert it with ${misfit.type.kind === "array" ? "tolist()" : "float(), int() or item()"}`,
        severity: severityForUdf(file, lost.udf),
        related: [{ at: locate(file.path, lost.udf.at), message: "The UDF is made here." }],
        fixes: () => convertResults(lost, [misfit]),
      })),
  ),
);

function job(result: string): string {
  return pythonExample(
    `spread = F.udf(lambda values: ${result}, "double")
spark.table("meters").select(spread("readings")).show()`,
    "import numpy as np\n",
  );
}

export const pythonUdfNumpy: Rule = {
  id: "spark/python-udf-numpy",
  severity: "error",
  failures: [/expected zero arguments for construction of ClassDict \(for numpy\./],
  docs: {
    summary: "A Python UDF returns a NumPy scalar or array.",
    why: "The JVM reads a UDF's pickled results, and does not know NumPy's classes. The task fails with \"expected zero arguments for construction of ClassDict (for numpy.dtype)\". A UDF that uses Arrow, and a `pandas_udf`, may return them.",
    example: {
      file: "job.py",
      spark: "3.5",
      bad: job("np.std(values)"),
      good: job("float(np.std(values))"),
    },
    fixes:
      "For a `double` or a `float`, the fix wraps the result in `float(...)`. For an array of them, it adds `.astype(float).tolist()`. It is unsafe, since the function may have other callers.",
    limits:
      "It knows NumPy's common functions, and arithmetic on their results. It is silent where the UDF may use Arrow, which includes a project that names no Spark version.",
  },
  check: (workspace) => oncePerPlace(errorsFirst(filesWithTasks(workspace).flatMap(reportsIn))),
};
