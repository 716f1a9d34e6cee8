// Whether a text is well formed, by a parser that the fixes themselves do not write through.
import { parse as parseJson } from "jsonc-parser";
import { SaxesParser } from "saxes";
import { parseAllDocuments } from "yaml";
import type { Grammar, Parse } from "../../server/src/syntax/cst";

const GRAMMARS: Record<string, Grammar> = {
  java: "java",
  scala: "scala",
  py: "python",
  sh: "bash",
};

/** Formats of plain lines, such as properties and `flink-conf.yaml`, are always well formed. */
export function isWellFormed(parse: Parse, path: string, text: string): boolean {
  const extension = path.slice(path.lastIndexOf(".") + 1);
  const errors = [];
  if (extension in GRAMMARS) return !parse(GRAMMARS[extension], text, () => true).hasError;
  if (extension === "json") parseJson(text, errors);
  if (/ya?ml/.test(extension) && !path.endsWith("/flink-conf.yaml"))
    errors.push(
      ...parseAllDocuments(text, { uniqueKeys: false }).flatMap((document) => document.errors),
    );
  if (extension === "xml") {
    const parser = new SaxesParser();
    parser.on("error", (error) => errors.push(error));
    parser.write(text).close();
  }
  return errors.length === 0;
}
