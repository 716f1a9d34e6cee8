// Parsing a changed copy of a text, and getting a tree whose positions are those of the original.
import type { Span } from "../base/text";
import type { Cst, ParseResult } from "./cst";

/** What the parser sees in place of a span. An empty span makes it an insertion. */
export interface Substitution extends Span {
  readonly text: string;
}

/** A replacement, with the span that it has in the changed text. */
interface Placed extends Span {
  readonly originalStart: number;
  readonly originalEnd: number;
}

/** A changed copy of a text. Of two replacements that overlap, the one that starts first counts. */
export class Rewrite {
  readonly text: string;
  private readonly placed: Placed[] = [];

  constructor(text: string, replacements: readonly Substitution[]) {
    let changed = "";
    let copied = 0;
    for (const original of replacements.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
      if (original.start < copied) continue;
      changed += text.slice(copied, original.start);
      this.placed.push({
        start: changed.length,
        end: changed.length + original.text.length,
        originalStart: original.start,
        originalEnd: original.end,
      });
      changed += original.text;
      copied = original.end;
    }
    this.text = changed + text.slice(copied);
  }

  /** Gives a span its place in the original text. It changes the object, so that must be new. */
  moveBack(span: { start: number; end: number }): void {
    const start = originalOffset(this.placed, span.start, span.start + 1);
    span.end = Math.max(start, originalOffset(this.placed, span.end, span.end));
    span.start = start;
  }

  moveTreeBack(node: Cst): void {
    this.moveBack(node);
    for (const child of node.children) this.moveTreeBack(child);
  }
}

/** An inserted token has an empty span in the tree, but is not `missing`. */
export function parseRewritten(
  parse: (text: string) => ParseResult,
  text: string,
  replacements: readonly Substitution[],
): ParseResult {
  if (replacements.length === 0) return parse(text);
  const rewrite = new Rewrite(text, replacements);
  const parsed = parse(rewrite.text);
  rewrite.moveTreeBack(parsed.root);
  return parsed;
}

/** Goes by the last replacement that starts before `limit`. */
function originalOffset(placed: readonly Placed[], offset: number, limit: number): number {
  let low = 0;
  let high = placed.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((placed[middle]?.start ?? 0) < limit) low = middle + 1;
    else high = middle;
  }
  const last = low > 0 ? placed[low - 1] : undefined;
  if (!last) return offset;
  return offset >= last.end
    ? last.originalEnd + offset - last.end
    : Math.min(last.originalStart + offset - last.start, last.originalEnd);
}

/** Moves the fresh tree of an excerpt to its place in the file, where it ends by `limit`. */
export function shift(node: Cst, by: number, limit: number): Cst {
  const moved: { start: number; end: number } = node;
  moved.start = Math.min(node.start + by, limit);
  moved.end = Math.min(node.end + by, limit);
  for (const child of node.children) shift(child, by, limit);
  return node;
}
