// Flink SQL in a data file, as in a job's arguments, a variable or a ConfigMap.
import { mask } from "../../../documents/templates";
import { FLINK_NAMESPACE } from "../../../documents/mentions";
import type { DataText } from "../../../syntax/data";
import { assignmentsIn, type Operand } from "../../../syntax/sql/assignments";
import type { Reading } from "../../setting";
import { joined } from "../files/building";
import { readTablesInSql, type SqlText } from "../tables/in-sql";
import { type DataFile, partOfText, readPairs } from "./pairs";

const STARTS_STATEMENT =
  /^(?:\s|--.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*(?:create|set|insert|use|add|drop|alter|execute|load|begin|select)\s/i;
const HAS_OPTIONS = /'connector'|\bset\s*'[\w-]+\.|\bwith\s*\(\s*'|\/\*\+/i;

/** Returns a text as SQL, if it is SQL that has options. */
export function sqlOf(
  { file, masked }: DataFile,
  { content, span }: DataText,
): SqlText | undefined {
  if (!HAS_OPTIONS.test(content.text) || !STARTS_STATEMENT.test(content.text)) return undefined;
  // With the tags of a template gone, its branches would seem to run one after the other.
  if (masked.generated && mask(file.text.slice(span.start, span.end)).generated) return undefined;
  return { sql: content, span, isFlink: false };
}

export function readSql(data: DataFile, node: DataText, text: SqlText): Reading {
  const part = ({ start, end }: Operand): DataText => {
    const own = partOfText(node, start, end);
    return { ...own, content: own.content.within((each) => each.replaceAll("'", "''")) };
  };
  const pairs = assignmentsIn(text.sql.text).flatMap(({ key, value }) =>
    key.quote === "'" && value?.quote === "'" ? { key: part(key), value: part(value) } : [],
  );
  const isFlinks =
    text.sql.text.includes("'connector'") ||
    pairs.some(({ key }) => FLINK_NAMESPACE.test(key.content.text));
  return joined([
    readTablesInSql(data.file, text),
    readPairs(data, { schema: "flink", medium: "sql", span: node.span }, isFlinks ? pairs : []),
  ]);
}
