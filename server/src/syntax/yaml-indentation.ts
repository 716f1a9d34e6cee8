// What is wrong with the indentation of a line that a YAML parser stops at.
import { lineEnd, lineStart } from "../base/layout";

/** A key or a dash that a later line can line up with. */
interface IndentLevel {
  readonly column: number;
  readonly kind: "item" | "key" | "parent";
}

/** Returns the levels that a line opens, outermost first. A `parent` is a key with no value yet. */
function levelsOf(line: string): IndentLevel[] {
  const [lead = ""] = /^ *(?:-(?: +|$))*/.exec(line) ?? [];
  const rest = line.slice(lead.length).replace(/(?:^|\s)#.*/, "");
  const items = [...lead.matchAll(/-/g)].map(({ index }): IndentLevel => ({
    column: index,
    kind: "item",
  }));
  if (!/:(?:\s|$)/.test(rest)) return items;
  return [...items, { column: lead.length, kind: /:\s*$/.test(rest) ? "parent" : "key" }];
}

/** Returns the levels that are still open at the end of a text, outermost first. */
function openLevels(text: string): IndentLevel[] {
  const open: IndentLevel[] = [];
  for (const level of text.split(/[\r\n]+/).flatMap(levelsOf)) {
    // A list may stand in the column of its key.
    const isClosed = ({ column, kind }: IndentLevel): boolean =>
      column > level.column ||
      (column === level.column && !(kind === "parent" && level.kind === "item"));
    open.length = open.findLastIndex((each) => !isClosed(each)) + 1;
    open.push(level);
  }
  return open;
}

/** Returns how the line at an offset fails to line up with those above it, if it does. */
export function misindentation(text: string, offset: number): string | undefined {
  const start = lineStart(text, offset);
  const [own] = levelsOf(text.slice(start, lineEnd(text, offset)));
  if (!own) return undefined;
  const open = openLevels(text.slice(0, start).replace(/^\uFEFF/, ""));
  const aligned = open.filter(({ column }) => column === own.column).map(({ kind }) => kind);
  const deeper = open.find(({ column }) => column > own.column);
  if (own.kind === "item") {
    if (aligned.includes("item")) return undefined;
    if (deeper?.kind === "item") return "this item is indented less than the item before it";
    if (aligned.includes("key")) return "this list item stands among the keys of a map";
    const outer = open.findLast(({ column, kind }) => column < own.column && kind !== "key");
    return outer?.kind === "item" && aligned.length === 0
      ? "this item is indented more than the item before it"
      : undefined;
  }
  if (aligned.some((kind) => kind !== "item")) return undefined;
  if (aligned.length > 0)
    return "this key lines up with the dashes of a list, not with the keys of its item";
  if (deeper)
    return "this key is indented less than the keys before it, and lines up with no outer key";
  return open.at(-1)?.kind === "key"
    ? "this line is indented under a key that has a value already"
    : undefined;
}
