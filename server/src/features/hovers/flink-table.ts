import { code } from "../../base/markdown";
import { contains } from "../../base/text";
import { columnTypeOf, streamConversionsOf } from "../../engines/flink/table/columns";
import { functionKindOf } from "../../engines/flink/table/function-kinds";
import { userFunctionsOf } from "../../engines/flink/table/functions";
import {
  extractsTypes,
  functionTypesOf,
  type SqlSignature,
} from "../../engines/flink/table/signatures";
import { showTableType, type TableTypePart } from "../../engines/flink/table/table-type";
import { isCode } from "../../project/identifiers";
import type { SourceFile, Workspace } from "../../project/workspace";
import { parsed } from "../../semantic/classpath/classes";
import { type ClassSymbol, type Field, shortName } from "../../semantic/symbols/symbols";
import { symbolOf } from "../../semantic/symbols/types";
import type { Hover } from "../hover";
import { textBlock } from "./layout";
import { subjectAt } from "./subject";

const MOST_LINES = 40;
const LONGEST_LINE = 400;

/** Returns the SQL signatures of a function, or the columns of a class that becomes a table. */
export function tableTypeHover(file: SourceFile, offset: number): Hover | undefined {
  if (!isCode(file)) return undefined;
  const { workspace } = file;
  const unit = parsed(file);
  for (const symbol of unit.classes) {
    const method = symbol
      .methods()
      .find(({ declaration }) => declaration && contains(declaration.nameSpan, offset));
    const own = method && signaturesOf(workspace, symbol).filter((each) => each.method === method);
    if (method?.declaration && own?.length)
      return { span: method.declaration.nameSpan, markdown: signatureSection(symbol, own) };
  }
  const found = subjectAt(unit, offset);
  if (!found) return undefined;
  const { subject, span } = found;
  const signatures = subject.kind === "field" ? [] : signaturesOf(workspace, subject);
  const markdown =
    subject.kind !== "field" && signatures.length > 0
      ? signatureSection(subject, signatures)
      : columnSection(workspace, subject);
  return markdown === undefined ? undefined : { span, markdown };
}

function signaturesOf(workspace: Workspace, symbol: ClassSymbol): readonly SqlSignature[] {
  if (!functionKindOf(symbol)) return [];
  const used = userFunctionsOf(workspace).find((each) => each.symbol === symbol);
  return used && !extractsTypes(used) ? [] : (functionTypesOf(workspace, symbol)?.signatures ?? []);
}

/** Each line starts with a name of the code, and has no line break, so none can end the block. */
function block(lines: readonly string[]): string {
  const shown = lines
    .slice(0, MOST_LINES)
    .map((line) => line.replace(/\s+/g, " ").replaceAll("`", "'"));
  const cut = shown.map((line) =>
    line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line,
  );
  const rest = lines.length > MOST_LINES ? [`… and ${lines.length - MOST_LINES} more`] : [];
  return textBlock([...cut, ...rest]);
}

function showPart({ name, type }: TableTypePart): string {
  return `${name ?? ""} ${showTableType(type)}`.trim();
}

function signatureSection(
  { simpleName }: ClassSymbol,
  signatures: readonly SqlSignature[],
): string {
  const lines = signatures.map(({ params, isVariadic, result }) => {
    const shown = params.map((param, i) => {
      if (!isVariadic || i < params.length - 1) return showPart(param);
      return `${showPart({ ...param, type: param.type.parts?.[0]?.type ?? param.type })}...`;
    });
    return `${simpleName}(${shown.join(", ")}) → ${showTableType(result)}`;
  });
  const states = signatures.flatMap(({ accumulator }) =>
    accumulator ? `accumulator ${showTableType(accumulator)}` : [],
  );
  return `**Flink SQL function**\n\n${block([...lines, ...new Set(states)])}`;
}

function columnSection(workspace: Workspace, subject: ClassSymbol | Field): string | undefined {
  const owner = subject.kind === "field" ? subject.owner : subject;
  const conversion = streamConversionsOf(workspace).find(
    ({ info }) => symbolOf(info.type) === owner,
  );
  const columns = conversion && columnTypeOf(conversion.info).parts;
  const shown = columns?.filter(({ name }) => subject.kind !== "field" || name === subject.name);
  if (!conversion || !shown?.length) return undefined;
  return `**Flink table** of ${code(shortName(owner.name))}, from ${code(conversion.call.name)}\n\n${block(shown.map(showPart))}`;
}
