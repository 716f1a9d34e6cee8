// Reads JSON wherever it stands: in a file, or in a string of a script or of another format.
import { createScanner, type Node, type ParseError, parseTree } from "jsonc-parser";
import { type Span, spanAt } from "../base/text";
import type { Fragment } from "../documents/fragment";
import { HOLE } from "../documents/templates";
import { type DataEntry, type DataNode, type DataText, MAX_DATA_DEPTH, spanInFile } from "./data";

const STRING_OR_HOLE = new RegExp(
  String.raw`"(?:\\.|[^"\\\r\n])*"|[\w.]*${HOLE}[\w.${HOLE}]*`,
  "g",
);
const ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;

/** Returns undefined for a text that is not JSON. Comments and trailing commas are let through. */
export function readJson(source: Fragment): DataNode | undefined {
  // An unknown part outside a string is read as a number of the same length.
  const text = source.text
    .replace(/^\uFEFF/, " ")
    .replace(STRING_OR_HOLE, (found) => (found.startsWith('"') ? found : "1".repeat(found.length)));
  if (nestsTooDeep(text)) return undefined;
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  return root && errors.length === 0 ? nodeOf(source, root) : undefined;
}

function nestsTooDeep(text: string): boolean {
  const scanner = createScanner(text, true);
  let depth = 0;
  while (scanner.getPosition() < text.length && depth <= MAX_DATA_DEPTH) {
    scanner.scan();
    const first = text.charAt(scanner.getTokenOffset());
    if (first === "{" || first === "[") depth++;
    else if (first === "}" || first === "]") depth--;
  }
  return depth > MAX_DATA_DEPTH;
}

function extentOf({ offset, length }: Node): Span {
  return spanAt(offset, length);
}

function nodeOf(source: Fragment, node: Node): DataNode {
  const span = spanInFile(source, extentOf(node));
  const { type, children = [] } = node;
  if (type === "null") return { kind: "null", span };
  if (type === "array")
    return { kind: "list", span, items: children.map((child) => nodeOf(source, child)) };
  if (type !== "object") return textOf(source, node);
  return { kind: "map", span, entries: children.flatMap((_, i) => entryOf(source, children, i)) };
}

function entryOf(source: Fragment, siblings: readonly Node[], index: number): DataEntry[] {
  const [before, own, after] = [siblings[index - 1], siblings[index], siblings[index + 1]];
  const [key, value] = own?.children ?? [];
  if (!own || !key || !value) return [];
  const removal = () => {
    const start = after || !before ? own.offset : extentOf(before).end;
    const end = after?.offset ?? extentOf(own).end;
    const around = source.text.slice(start, own.offset) + source.text.slice(extentOf(own).end, end);
    const leavesComma = !before && !after && /^\s*,/.test(source.text.slice(end));
    return /^[\s,]*$/.test(around) && !leavesComma ? source.edit({ start, end }, "") : undefined;
  };
  return [{ key: textOf(source, key), value: nodeOf(source, value), removal }];
}

function textOf(source: Fragment, node: Node): DataText {
  const { start, end } = extentOf(node);
  if (node.type !== "string") {
    const content = source.slice(start, end).within(bareValue);
    return { kind: "text", span: spanInFile(source, { start, end }), content };
  }
  const content = source
    .slice(start + 1, end - 1)
    .replaceAll(ESCAPE, (escape) => escape.standingFor(JSON.parse(`"${escape.text}"`) as string))
    .within((text) => JSON.stringify(text).slice(1, -1));
  return { kind: "text", span: spanInFile(source, { start: start + 1, end: end - 1 }), content };
}

/** Spells a text in the place of a number or a boolean. */
export function bareValue(text: string): string {
  return /^(?:true|false|-?(?:0|[1-9]\d*)(?:\.\d+)?)$/.test(text) ? text : JSON.stringify(text);
}
