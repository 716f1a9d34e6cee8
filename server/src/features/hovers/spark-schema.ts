import { code, escapeMarkdown } from "../../base/markdown";
import { isCode } from "../../project/identifiers";
import type { SourceFile } from "../../project/workspace";
import { sparkFiles } from "../../semantic/apis/spark";
import { parsed } from "../../semantic/classpath/classes";
import { type Field, shortName } from "../../semantic/symbols/symbols";
import { type EncodedClass, encodersOfClass } from "../encoded-classes";
import type { Hover } from "../hover";
import { columnsOf, schemaLines, schemaSummary } from "../spark-schema";
import { subjectAt } from "./subject";

const MOST_LINES = 40;

/** Returns the schema that Spark derives for the class or field that is named at `offset`. */
export function schemaHover(file: SourceFile, offset: number): Hover | undefined {
  if (!isCode(file) || sparkFiles(file.workspace).length === 0) return undefined;
  const found = subjectAt(parsed(file), offset);
  if (!found) return undefined;
  const { subject, span } = found;
  const sections =
    subject.kind === "field"
      ? encodersOfClass(file, subject.owner).map((each) => fieldSection(each, subject))
      : encodersOfClass(file, subject).map(classSection);
  return sections.length > 0 ? { span, markdown: sections.join("\n\n") } : undefined;
}

/** Every line but the first starts with a space, so none can end the block. */
function block(lines: readonly string[]): string {
  return ["```text", ...lines, "```"].join("\n");
}

function classSection(encoded: EncodedClass): string {
  const { symbol, spark, encoding, isReached } = encoded;
  const name = code(shortName(symbol.name));
  const summary = escapeMarkdown(schemaSummary(encoded));
  const reach = isReached ? "" : " It is not known to reach an encoder.";
  const schema = block(schemaLines(columnsOf(encoding), MOST_LINES));
  return `**Spark ${spark}:** ${name} · ${summary}.${reach}\n\n${schema}`;
}

function fieldSection(encoded: EncodedClass, field: Field): string {
  const { dataType } = encoded.encoding;
  if (dataType.kind !== "struct") return classSection(encoded);
  const heading = `**Spark ${encoded.spark}:** ${code(`${shortName(field.owner.name)}.${field.name}`)}`;
  const index = dataType.columns.findIndex(({ member }) => member === field);
  const column = columnsOf(encoded.encoding)[index];
  if (!column) return `${heading} has no column of its own.`;
  const readBack = dataType.columns[index]?.isWriteOnly ? ", which is never read back" : "";
  return `${heading} is a column${readBack}.\n\n${block(schemaLines([column], MOST_LINES))}`;
}
