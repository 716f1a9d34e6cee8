// Finds the SQL in a source file. A statement is read where its text is put together, since real
// jobs keep it in constants and helpers, far from the call that runs it.
import { contains, locate, type Span } from "../../../base/text";
import { Fragment } from "../../../documents/fragment";
import { constantText } from "../../../semantic/constants";
import { tokensIn } from "../../../semantic/source-text";
import { fragmentOf } from "../../../semantic/strings";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import type { Expr } from "../../../syntax/facts";

export interface SqlString {
  readonly expr: Expr;
  readonly sql: Fragment;
}

const MAX_ROOTS = 5000;
const SQL_START =
  /\b(?:(?:create|replace|alter|drop)\s+(?:temporary\s+)?(?:table|view)|insert\s+(?:into|overwrite)|select|with\s*\()|\\n(?:create|insert|select|with)/i;
/** The methods whose result holds the text of their receiver or their arguments. */
const TEXT_METHODS = new Set(
  "+ trim strip stripIndent stripMargin lstrip rstrip format formatted join dedent".split(" "),
);
const REPLACERS = ["replace", "replaceAll", "replaceFirst"];

function isString(expr: Expr): boolean {
  return expr.kind === "literal" && expr.type === "string";
}

/** Returns the expression that builds a longer text from `expr`, if there is one. */
function builtFrom(typed: TypedFile, expr: Expr): Expr | undefined {
  const parent = typed.parents.get(expr);
  if (parent?.kind === "operator") {
    const isTemplate = parent.operator === "%" && parent.operands[0] === expr;
    return parent.operator === "+" || isTemplate ? parent : undefined;
  }
  if (parent?.kind === "array") return builtFrom(typed, parent);
  if (parent?.kind !== "call" || !TEXT_METHODS.has(parent.name)) return undefined;
  // The argument of a format is a hole in it.
  const isStatic = parent.target && typed.classNames.has(parent.target);
  const isField =
    parent.name.startsWith("format") && expr !== (isStatic ? parent.args[0] : parent.target);
  return isField ? undefined : parent;
}

function outermost(typed: TypedFile, start: Expr): Expr {
  let expr = start;
  for (let next = builtFrom(typed, expr); next; next = builtFrom(typed, expr)) expr = next;
  return expr;
}

function isAppend(expr: Expr | undefined): expr is Expr<"call"> {
  return expr?.kind === "call" && expr.name === "append" && expr.args.length === 1;
}

/** Returns the calls of `append` that are chained on an expression, and the last link. */
function appendsOn(typed: TypedFile, start: Expr): { parts: Expr[]; last: Expr } {
  const parts: Expr[] = [];
  let last = start;
  for (
    let next = typed.parents.get(last);
    isAppend(next) && next.target === last;
    next = typed.parents.get(last)
  ) {
    parts.push(...next.args);
    last = next;
  }
  return { parts, last };
}

/** Returns the `new StringBuilder` that a text is added to. */
function builderAround(typed: TypedFile, part: Expr): Expr<"new"> | undefined {
  let expr = typed.parents.get(part);
  for (let detours = 0; expr && detours < 2; detours++) {
    while (isAppend(expr) && expr.target) expr = expr.target;
    const holder = typed.references.get(expr);
    if (holder?.kind !== "variable") break;
    expr = holder.declaration?.value;
  }
  const name = expr?.kind === "new" && expr.type.kind === "named" ? expr.type.path.at(-1) : "";
  return expr?.kind === "new" && /^StringBu(?:ilder|ffer)$/.test(name ?? "") ? expr : undefined;
}

/** What is added in a branch or a loop, or by other code, is a hole. */
function builtBy(typed: TypedFile, builder: Expr<"new">): Fragment {
  const first = appendsOn(typed, builder);
  const parts = [
    ...builder.args.filter((each) => each.kind !== "literal" || isString(each)),
    ...first.parts,
  ].map((each) => fragmentOf(typed, each));
  const [holder, declaration] = [typed.holderOf(first.last), typed.parents.get(first.last)];
  const block = declaration && typed.parents.get(declaration);
  for (const mention of holder
    ? typed.mentionsOf(holder).toSorted((a, b) => a.start - b.start)
    : []) {
    const [{ parts: added, last }, parent] = [
      appendsOn(typed, mention),
      typed.parents.get(mention),
    ];
    if (parent?.kind === "call" && parent.name === "toString") break;
    const isSure = added.length > 0 && typed.parents.get(last) === block;
    parts.push(
      ...(isSure
        ? added.map((each) => fragmentOf(typed, each))
        : [Fragment.hole(locate(typed.unit.path, last))]),
    );
  }
  return Fragment.join(parts);
}

/** Returns the words that the file replaces in some text, which may be the fields of a template. */
function replacedWords(typed: TypedFile): RegExp | undefined {
  const words = REPLACERS.flatMap((name) => typed.callsNamed(name))
    .map(({ expr }) => constantText(typed, expr.args[0])?.replaceAll("\\", "") ?? "")
    .filter((word) => /\w\w/.test(word))
    .map((word) => word.replace(/[^\w\s]/g, (sign) => `\\${sign}`));
  return words.length > 0 ? new RegExp(words.join("|"), "g") : undefined;
}

function withHoles(sql: Fragment, words: RegExp | undefined): Fragment {
  if (!words) return sql;
  return sql.replaceAll(words, (found) => {
    const place = found.locate({ start: 0, end: found.text.length });
    return place && Fragment.hole(place);
  });
}

function literalsIn(typed: TypedFile, span: Span): Expr[] {
  // A prefix such as Python's `f` may lie outside of the token.
  return typed
    .bodiesAt(span.start + 1)
    .flatMap((body) => body.expressionsIn({ start: span.start - 2, end: span.end }))
    .filter((expr) => isString(expr) && expr.end > span.start);
}

/** Returns the texts of a file that may be SQL, in its order. A part of a longer one is left out. */
export function sqlStringsIn(typed: TypedFile): SqlString[] {
  const { text, path } = typed.unit;
  const roots = new Set(
    tokensIn(typed.unit)
      .strings()
      .filter(({ start, end }) => SQL_START.test(text.slice(start, end)))
      .flatMap((span) => literalsIn(typed, span))
      .map((literal) => outermost(typed, literal))
      .map((root) => builderAround(typed, root) ?? root),
  );
  const isNamedPart = new Set<Expr>();
  for (const root of roots) {
    const holder = roots.size < MAX_ROOTS && root.kind !== "new" ? typed.holderOf(root) : undefined;
    for (const mention of holder ? typed.mentionsOf(holder) : []) {
      if (!builtFrom(typed, mention)) continue;
      roots.add(outermost(typed, mention));
      isNamedPart.add(root);
    }
  }
  const words = roots.size > 0 ? replacedWords(typed) : undefined;
  const all = [...roots].map((expr) => {
    const sql = expr.kind === "new" ? builtBy(typed, expr) : fragmentOf(typed, expr);
    return { expr, sql: withHoles(sql, words) };
  });
  const isInLonger = ({ expr, sql }: SqlString): boolean => {
    const place = sql.locate({ start: 0, end: 1 });
    return all.some(
      (other) =>
        other.expr !== expr &&
        place?.file === path &&
        contains(expr, place.start) &&
        other.sql.offsetAt(path, place.start) !== undefined,
    );
  };
  return all
    .filter((each) => !isNamedPart.has(each.expr) || !isInLonger(each))
    .sort((a, b) => a.expr.start - b.expr.start);
}
