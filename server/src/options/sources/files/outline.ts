// The keys of YAML-like text by indentation alone, which holds for broken and half-typed text too.
import { linesIn, type Span, spanAt, textIn } from "../../../base/text";
import { lineEnd, lineStart } from "../../../base/layout";
import type { CompletionContext } from "../../setting";

export interface OutlineLine {
  readonly span: Span;
  readonly indent: number;
  /** `-` for an item of a list. */
  readonly name: string;
  /** What follows the colon, without a comment. */
  readonly rest: string;
  readonly parent: OutlineLine | undefined;
}

const LINE = /^\uFEFF?([ \t]*)["']?([^\s:="'#]*)["']?[ \t]*[:=]?(.*)/;
const MAX_PARTS = 50;

export function outlineOf(text: string, region: Span): OutlineLine[] {
  const lines: OutlineLine[] = [];
  for (const span of linesIn(text, region)) {
    const [, blanks = "", name = "", rest = ""] = LINE.exec(textIn(text, span)) ?? [];
    if (name === "" || name === "---") continue;
    const parent = parentAt(lines.at(-1), name === "-" ? blanks.length + 0.5 : blanks.length);
    lines.push({
      span,
      indent: blanks.length,
      name,
      rest: rest.replace(/(?:^|\s)#.*/, "").trim(),
      parent,
    });
  }
  return lines;
}

function parentAt(previous: OutlineLine | undefined, indent: number): OutlineLine | undefined {
  while (previous && previous.indent + (previous.name === "-" ? 0.5 : 0) >= indent)
    previous = previous.parent;
  return previous;
}

/** The line and those around it, outermost first. */
export function pathTo(line: OutlineLine | undefined): OutlineLine[] {
  const path: OutlineLine[] = [];
  for (; line && path.length < MAX_PARTS; line = line.parent) path.unshift(line);
  return path;
}

export function keyOf(line: OutlineLine): string {
  return pathTo(line)
    .map(({ name }) => name)
    .join(".");
}

/** The lines that the line of `offset` is indented under, outermost first. */
export function parentsAt(text: string, region: Span, offset: number): OutlineLine[] {
  const start = lineStart(text, offset);
  const indent = text.slice(start, offset).search(/[^ \t]|$/);
  return pathTo(parentAt(outlineOf(text, { start: region.start, end: start }).at(-1), indent));
}

/** The key or value at `offset` of a `key: value` line, nested under `parents`. */
export function completionContextInLine(
  text: string,
  offset: number,
  kind: Pick<CompletionContext, "schema" | "medium" | "stringsOnly">,
  parents: readonly OutlineLine[] = [],
): CompletionContext | undefined {
  const start = lineStart(text, offset);
  const line = text.slice(start, lineEnd(text, offset));
  if (/(?:^|\s)#|^\s*-/.test(line.slice(0, offset - start))) return undefined;
  if (parents.some(({ name, rest }) => name === "-" || !/^(?:&\S+)?$/.test(rest))) return undefined;
  const prefix = parents.map(({ name }) => `${name}.`).join("");
  const [head = "", lead = "", name = "", close = "", colon = ""] =
    /^([ \t]*["']?)([^\s:"'#]*)(["']?)([ \t]*:)?/.exec(line) ?? [];
  const key = spanAt(start + lead.length, name.length);
  if (offset <= key.end) {
    if (offset < key.start && name !== "") return undefined;
    return {
      ...kind,
      span: name === "" ? spanAt(offset) : key,
      prefix,
      separator: colon || close ? "" : ": ",
    };
  }
  if (!colon || offset <= start + head.length) return undefined;
  const [, gap = "", value = ""] =
    /^([ \t]*["']?)(.*?)(?:["']|\s#|$)/.exec(line.slice(head.length).replace(/\s#.*/, "")) ?? [];
  const valueStart = Math.min(start + head.length + gap.length, offset);
  const end =
    value.trim() === ""
      ? offset
      : Math.max(start + head.length + gap.length + value.trimEnd().length, offset);
  return {
    ...kind,
    span: { start: value.trim() === "" ? offset : valueStart, end },
    key: prefix + name,
    prefix: "",
    separator: "",
  };
}
