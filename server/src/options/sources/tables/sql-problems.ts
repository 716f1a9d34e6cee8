// What Flink's parser refuses in a table's statement: slips of syntax, and reserved words as names.
import { entry } from "../../../base/memo";
import { engineVersion } from "../../../project/engines";
import type { SourceFile, Toolkit } from "../../../project/workspace";
import type { SqlFault } from "../../../syntax/sql/faults";
import type { CreateTable } from "../../../syntax/sql/table-statements";
import type { SqlToken } from "../../../syntax/sql/tokens";
import type { Problem } from "../../problem";
import type { PlacedSql } from "./placed-sql";

const loaded = new WeakMap<Toolkit, ReadonlyMap<string, readonly string[]>>();

/** Returns the versions that reserve each word. */
function reservedWords(toolkit: Toolkit): ReadonlyMap<string, readonly string[]> {
  return entry(loaded, toolkit, () => {
    const data = JSON.parse(toolkit.data("config/flink-reserved-words.json")) as Record<
      string,
      string
    >;
    return new Map(
      Object.entries(data).flatMap(([versions, words]) =>
        words.split(" ").map((word) => [word, versions.split(" ")] as const),
      ),
    );
  });
}

function versionsReserving(
  file: SourceFile,
  { kind, code }: SqlToken,
): readonly string[] | undefined {
  const versions = kind === "word" ? reservedWords(file.workspace.toolkit).get(code) : undefined;
  return versions?.includes(engineVersion(file, "flink").version) ? versions : undefined;
}

export function reservedNamesIn(placed: PlacedSql, table: CreateTable): Problem[] {
  const { path, columns, partitionKeys } = table;
  // Until its columns follow, the last word may be the start of a name or of a clause.
  const hasName = columns.columns.length > 0 || table.options !== undefined;
  return [...(hasName ? path : []), ...columns.declared].flatMap((name): Problem[] => {
    const [versions, span] = [versionsReserving(placed.file, name), placed.inFile(name)];
    if (!versions || !span) return [];
    const mentions = path.includes(name) ? [] : [...columns.mentioned, ...partitionKeys];
    const edits = [
      name,
      ...mentions.filter(({ kind, text }) => kind === "word" && text === name.text),
    ].map(({ start, end, text }) => ({ start, end, text: `\`${text}\`` }));
    const repair = { safe: true, change: () => placed.change(...edits) };
    return [{ kind: "reserved-name", span, name: name.text, versions, repair }];
  });
}

/** The parser stops at the first fault of a statement. Its repair mends all of the same cause. */
export function syntaxProblemsOf(placed: PlacedSql, faults: readonly SqlFault[]): Problem[] {
  const [first] = faults;
  const span = first && placed.inFile(first);
  if (!first || !span) return [];
  const { cause, subject } = first;
  const edits = faults.flatMap((fault) => (fault.cause === cause ? (fault.repair ?? []) : []));
  const repair = first.repair && { safe: true, change: () => placed.change(...edits) };
  return [{ kind: "sql-syntax", span, cause, subject, repair }];
}
