import { isScript } from "../../../engines/spark/python/scripts";
import type { PythonUdf } from "../../../engines/spark/python/udfs";
import type { SourceFile } from "../../../project/workspace";
import { parsed } from "../../../semantic/classpath/classes";
import { isField } from "../../../semantic/typing/typed-body";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import type { Report, Severity } from "../../rule";

/** A fault in a UDF that a script makes and never applies fails no job, so it is only advice. */
export function severityForUdf(file: SourceFile, udf: PythonUdf | undefined): Severity | undefined {
  if (!udf || udf.maker === "register") return undefined;
  const typed = typedFileOf(parsed(file));
  const defined = udf.argument ? undefined : udf.fn?.method?.declaration;
  const holder = defined
    ? typed.variableAt(defined.nameSpan.start)
    : udf.call && typed.holderOf(udf.call.expr);
  const isUnused = holder && !isField(holder) && typed.mentionsOf(holder).length === 0;
  return isUnused && isScript(file) ? "info" : undefined;
}

/** Orders reports so that an unused UDF does not hide the error of another at the same place. */
export function errorsFirst(reports: readonly Report[]): Report[] {
  return reports.toSorted((a, b) => Number(a.severity === "info") - Number(b.severity === "info"));
}
