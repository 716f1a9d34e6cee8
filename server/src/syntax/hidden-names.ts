// Names for values that have none in the source, such as Scala's `_`. No source can spell them.
import type { Span } from "../base/text";

const HIDDEN = /^<(\d+)-(\d+)>$/;

export function hiddenName(at: Span): string {
  return `<${at.start}-${at.end}>`;
}

/** Returns the name that a value has after its code has moved. Only a hidden one changes. */
export function movedName(name: string, distance: number): string {
  const [, start, end] = (name.startsWith("<") && HIDDEN.exec(name)) || [];
  return start
    ? hiddenName({ start: Number(start) + distance, end: Number(end) + distance })
    : name;
}
