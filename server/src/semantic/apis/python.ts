// Which Python files deal with an engine. The typer knows an engine's classes only by a file's own
// imports, so these tests are no shortcuts.
import { memo, STEADY } from "../../base/memo";
import { mentionsRareName } from "../../project/identifiers";
import type { SourceFile } from "../../project/workspace";
import { NameSet } from "../../syntax/tokens";

function namesPackage(name: string): (file: SourceFile) => boolean {
  const names = new NameSet([name]);
  const isNamedIn = memo((file: SourceFile) => mentionsRareName(file, names), STEADY);
  return (file) => file.language === "python" && isNamedIn(file);
}

export const namesPySpark = namesPackage("pyspark");

export const namesPyFlink = namesPackage("pyflink");

export function namesPythonEngine(file: SourceFile): boolean {
  return namesPySpark(file) || namesPyFlink(file);
}
