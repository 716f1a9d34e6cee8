// Which Python files deal with an engine. The typer knows an engine's classes only by a file's own
// imports, so these tests are no shortcuts.
import { languageOf, mentionsRareName } from "../../project/identifiers";
import type { SourceFile } from "../../project/workspace";
import { NameSet } from "../../syntax/tokens";

const PYSPARK = new NameSet(["pyspark"]);
const PYFLINK = new NameSet(["pyflink"]);
const ENGINES = new NameSet(["pyspark", "pyflink"]);

export function namesPySpark(file: SourceFile): boolean {
  return languageOf(file) === "python" && mentionsRareName(file, PYSPARK);
}

export function namesPyFlink(file: SourceFile): boolean {
  return languageOf(file) === "python" && mentionsRareName(file, PYFLINK);
}

export function namesPythonEngine(file: SourceFile): boolean {
  return languageOf(file) === "python" && mentionsRareName(file, ENGINES);
}
