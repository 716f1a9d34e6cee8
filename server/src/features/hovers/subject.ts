import { contains, type Span } from "../../base/text";
import { resolvePath } from "../../semantic/symbols/scope";
import { type ClassSymbol, type Field, is, type Unit } from "../../semantic/symbols/symbols";
import { symbolOf } from "../../semantic/symbols/types";
import { isField } from "../../semantic/typing/typed-body";
import { typedFileOf } from "../../semantic/typing/typed-file";

/** Returns the project's class or field that is declared or named at an offset. */
export function subjectAt(
  unit: Unit,
  offset: number,
): { subject: ClassSymbol | Field; span: Span } | undefined {
  const around = unit.classes.filter(
    ({ source }) => source && contains(source.declaration, offset),
  );
  for (const symbol of around) {
    for (const subject of [symbol, ...symbol.fields()]) {
      const span = (subject.kind === "field" ? subject.declaration : subject.source?.declaration)
        ?.nameSpan;
      if (span && contains(span, offset)) return { subject, span };
    }
  }
  const scope = around.at(-1)?.source?.scope;
  if (!scope) return undefined;
  for (const [expr, holder] of typedFileOf(unit)
    .bodiesAt(offset)
    .flatMap(({ references }) => [...references])) {
    const span = expr.kind === "select" || expr.kind === "call" ? expr.nameSpan : expr;
    if (contains(span, offset))
      return isField(holder) && holder.owner.source && !is(holder, "static")
        ? { subject: holder, span }
        : undefined;
  }
  const before =
    /[\p{L}\p{N}_$.]*$/u.exec(unit.text.slice(Math.max(offset - 300, 0), offset))?.[0] ?? "";
  const after = /^[\p{L}\p{N}_$]*/u.exec(unit.text.slice(offset, offset + 300))?.[0] ?? "";
  const path = (before + after).split(".");
  const subject = symbolOf(resolvePath(scope, path));
  const end = offset + after.length;
  return subject?.source && { subject, span: { start: end - (path.at(-1)?.length ?? 0), end } };
}
