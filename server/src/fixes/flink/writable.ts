// What a fix may write, and what it may write over.
import type { Span } from "../../base/text";
import {
  type ClassSymbol,
  is,
  type Method,
  packageOf,
  type Unit,
} from "../../semantic/symbols/symbols";
import { isRaw, partsOf, type Type } from "../../semantic/symbols/types";

/** Tells whether code in a package, or with `unit` in that file, may use a class's name. */
export function isVisibleFrom(
  symbol: ClassSymbol | undefined,
  packageName: string,
  unit?: Unit,
): boolean {
  if (!symbol) return true;
  const isNear = unit !== undefined && symbol.source?.unit === unit;
  const isOpen =
    is(symbol, "public") || (!is(symbol, "private") && packageOf(symbol.name) === packageName);
  return (isNear || isOpen) && isVisibleFrom(symbol.outer, packageName, unit);
}

/**
 * Tells whether a type can be spelled out in full there: it has no variable, wildcard, raw, local
 * or hidden class in it.
 */
export function isWritable(type: Type, packageName: string, unit?: Unit): boolean {
  return partsOf(type).every((part) => {
    if (part.kind !== "class") return part.kind === "array" || part.kind === "primitive";
    return (
      !isRaw(part) &&
      !part.compound &&
      !/\$\d/.test(part.name) &&
      isVisibleFrom(part.symbol, packageName, unit)
    );
  });
}

/** Tells whether a span may hold a comment. The start of a comment inside a string counts too. */
export function mayHoldComment({ text }: Unit, { start, end }: Span): boolean {
  return /\/[/*]/.test(text.slice(start, end));
}

export function declaresThrows({ owner, declaration }: Method): boolean {
  const end = declaration?.body?.().start ?? declaration?.end;
  return (
    declaration !== undefined &&
    /\bthrows\b/.test(owner.source?.unit.text.slice(declaration.nameSpan.end, end) ?? "")
  );
}
