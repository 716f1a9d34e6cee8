// More classes at the end of a call of `registerKryoClasses`.
import { indentAt, lineEnding, startsLine } from "../../base/layout";
import type { Change } from "../../options/setting";
import { isField } from "../../semantic/typing/typed-body";
import type { TypedFile } from "../../semantic/typing/typed-file";
import { is } from "../../semantic/symbols/symbols";
import type { KryoSetup } from "../../engines/spark/kryo/kryo-setup";
import type { RequiredRegistration } from "../../engines/spark/kryo/required-registration";
import type { Expr } from "../../syntax/facts";
import { classLiteral, siteIn, standardName } from "./class-literals";

/**
 * The expression behind an argument, unless a variable holds it that has other uses, or that other
 * files can read.
 */
function soleValue(typed: TypedFile, argument: Expr): Expr | undefined {
  const holder = typed.references.get(argument);
  if (!holder) return argument;
  if (typed.mentionsOf(holder).length > 1) return undefined;
  if (!isField(holder)) return holder.declaration?.value;
  const isPrivate =
    is(holder, "private") &&
    holder.declaration?.modifiers.some(({ word }) => /^private(?:\[this])?$/.test(word));
  return isPrivate && holder.owner.source?.unit === typed.unit
    ? holder.declaration?.initializer
    : undefined;
}

/** Java can add only what it can name: `Class.forName` is checked there. */
export function extendRegisterCall(
  { typed, call }: KryoSetup["registerCalls"][number],
  requirements: readonly RequiredRegistration[],
): Change {
  const [argument] = call.expr.args;
  const expr = argument && soleValue(typed, argument);
  const { source } = call.place.owner;
  if (!expr || !source || typed.unit.facts.damaged) return undefined;
  const { text, path: file } = typed.unit;
  const isScalaArray =
    expr.kind === "call" &&
    /^Array\s*[[(]/.test(text.slice(expr.start, expr.end)) &&
    expr.lists?.length !== 2;
  const last = (expr.kind === "array" ? expr.items : isScalaArray ? expr.args : []).at(-1);
  const tail =
    last && /^([ \t]*,)?([ \t]*\/\/[^\r\n]*)?[\s,]*[)}]$/.exec(text.slice(last.end, expr.end));
  if (!last || !tail || text[last.end - 1] === "*") return undefined;

  const site = siteIn(source);
  const byName = ({ className }: RequiredRegistration): string | undefined =>
    site.language === "scala"
      ? `${standardName(site, "java.lang.Class")}.forName(${JSON.stringify(className)})`
      : undefined;
  const items = requirements.map(
    (requirement) => classLiteral(requirement, site) ?? byName(requirement),
  );
  if (!items.every((item) => item !== undefined)) return undefined;
  const [, comma = "", comment = ""] = tail;
  const gap =
    startsLine(text, last.start) || comment ? lineEnding(text) + indentAt(text, last.start) : " ";
  const insert = (at: number, added: string) => ({ file, start: at, end: at, text: added });
  if (!comment) return [insert(last.end, items.map((item) => `,${gap}${item}`).join(""))];
  // The comment stays on the line of the class that it is about.
  const added = insert(
    last.end + comma.length + comment.length,
    items.map((item) => gap + item).join(",") + comma.trim(),
  );
  return comma ? [added] : [insert(last.end, ","), added];
}
