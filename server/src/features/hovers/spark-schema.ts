import { code, escapeMarkdown } from "../../base/markdown";
import { listInWords } from "../../engines/flink/types/wording";
import {
  type FaultInTree,
  faultsIn,
  fieldAtFault,
  type StructColumn,
} from "../../engines/spark/encoders/verdict";
import { isCode } from "../../project/identifiers";
import type { SourceFile } from "../../project/workspace";
import { whatIsWrong } from "../../rules/spark/shared/encoder-reports";
import { sparkFiles } from "../../semantic/apis/spark";
import { parsed } from "../../semantic/classpath/classes";
import { type Field, shortName } from "../../semantic/symbols/symbols";
import { type EncodedClass, encodersOfClass } from "../encoded-classes";
import type { Hover } from "../hover";
import {
  columnsOf,
  faultOf,
  type SchemaFault,
  schemaLines,
  type SchemaNode,
  schemaSummary,
} from "../spark-schema";
import { faultList, type IsShown, type PartAtFault, section, textBlock } from "./layout";
import { subjectAt } from "./subject";

const MOST_LINES = 40;

const EFFECTS: Record<SchemaFault["effect"], string> = {
  fails: "cannot be encoded",
  loses: "loses data",
  unreadable: "cannot be read back",
};

/** Returns the schema that Spark derives for the class or field that is named at `offset`. */
export function schemaHover(file: SourceFile, offset: number, isShown: IsShown): Hover | undefined {
  if (!isCode(file) || sparkFiles(file.workspace).length === 0) return undefined;
  const found = subjectAt(parsed(file), offset);
  if (!found) return undefined;
  const { subject, span } = found;
  const sections =
    subject.kind === "field"
      ? encodersOfClass(file, subject.owner).map((each) => fieldSection(each, subject, isShown))
      : encodersOfClass(file, subject).map((each) => classSection(each, isShown));
  return sections.length > 0 ? { span, markdown: sections.join("\n\n") } : undefined;
}

/** Returns the faults that no diagnostic in the hover gives, each with its cause. */
function faultsToTell(
  { encoding, at, style }: EncodedClass,
  isShown: IsShown,
  field?: Field,
): (SchemaFault & PartAtFault)[] {
  const isOfField = ({ fault, path }: FaultInTree): boolean =>
    !field || (path[0]?.member ?? fieldAtFault(fault.cause)) === field;
  return faultsIn(encoding)
    .filter(isOfField)
    .flatMap((found) => {
      const words = (column?: StructColumn): string =>
        whatIsWrong({ ...found, at, column, use: { style } });
      if ([undefined, ...found.path].map(words).some(isShown)) return [];
      return faultOf(found).map((fault) => ({ ...fault, cause: words() }));
    });
}

/** Every line but the first starts with a space, so none can end the block. */
function schemaBlock(columns: readonly SchemaNode[]): string {
  return textBlock(schemaLines(columns, MOST_LINES));
}

function classSection(encoded: EncodedClass, isShown: IsShown): string {
  const { symbol, spark, encoding, isReached } = encoded;
  const name = code(shortName(symbol.name));
  const faults = faultsToTell(encoded, isShown);
  const effects = listInWords([...new Set(faults.map(({ effect }) => EFFECTS[effect]))]);
  const summary = escapeMarkdown(schemaSummary(encoded, []));
  const reach = isReached ? "" : "It is not known to reach an encoder.";
  const schema = schemaBlock(columnsOf(encoding));
  return section(
    `Spark ${spark}`,
    faults.length > 0
      ? [`${name} ${effects}:`, faultList(faults), reach, schema, summary]
      : [`${name} · ${summary}. ${reach}`.trimEnd(), schema],
  );
}

function fieldSection(encoded: EncodedClass, field: Field, isShown: IsShown): string {
  const { dataType } = encoded.encoding;
  if (dataType.kind !== "struct") return classSection(encoded, isShown);
  const name = code(`${shortName(field.owner.name)}.${field.name}`);
  const index = dataType.columns.findIndex(({ member }) => member === field);
  const column = columnsOf(encoded.encoding)[index];
  const readBack = dataType.columns[index]?.isWriteOnly ? ", which is never read back" : "";
  return section(`Spark ${encoded.spark}`, [
    column ? `${name} is a column${readBack}.` : `${name} has no column of its own.`,
    faultList(faultsToTell(encoded, isShown, field)),
    column ? schemaBlock([column]) : "",
  ]);
}
