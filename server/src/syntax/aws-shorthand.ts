// The short form in which the AWS command line takes data, as in `Type=Spark,Args=[--conf,a=b]`.
import type { Fragment } from "../documents/fragment";
import { type DataEntry, type DataNode, type DataText, MAX_DATA_DEPTH, spanInFile } from "./data";

/** Returns undefined for a text in another form. */
export function readShorthand(source: Fragment): DataNode | undefined {
  const { text } = source;
  let at = 0;
  const match = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    at += found?.length ?? 0;
    return found;
  };
  const textOf = (start: number, end: number): DataText => ({
    kind: "text",
    span: spanInFile(source, { start, end }),
    content: source
      .slice(start, end)
      .within((edit) => (/[,"'[\]{}]/.test(edit) ? undefined : edit)),
  });
  const map = (start: number, depth: number): DataNode | undefined => {
    const entries: DataEntry[] = [];
    do {
      match(/\s*/y);
      const key = match(/[\w.:-]+(?=\s*=)/y);
      if (key === undefined) return undefined;
      const keyText = textOf(at - key.length, at);
      match(/\s*=/y);
      const own = value(depth);
      if (!own) return undefined;
      entries.push({ key: keyText, value: own });
    } while (match(/\s*,/y));
    return { kind: "map", span: spanInFile(source, { start, end: at }), entries };
  };
  const list = (start: number, depth: number): DataNode | undefined => {
    const items: DataNode[] = [];
    do {
      const item = value(depth);
      if (!item) return undefined;
      items.push(item);
    } while (match(/\s*,/y));
    return { kind: "list", span: spanInFile(source, { start, end: at }), items };
  };
  const value = (depth: number): DataNode | undefined => {
    match(/\s*/y);
    const start = at;
    if (depth > MAX_DATA_DEPTH) return undefined;
    if (match(/"[^"]*"|'[^']*'/y)) return textOf(start + 1, at - 1);
    const opener = match(/[[{]/y);
    if (!opener) return textOf(start, start + (match(/[^,\]}]*/y) ?? "").trimEnd().length);
    const inner = (opener === "[" ? list : map)(start, depth + 1);
    return match(/\s*[\]}]/y) ? inner : undefined;
  };
  const root = map(0, 0);
  return text.slice(at).trim() === "" ? root : undefined;
}
