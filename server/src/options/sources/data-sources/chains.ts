// The calls that code makes on one of Spark's readers or writers. A chain is known by its shape,
// such as `.write.option(..).csv(..)`, since the type of the DataFrame before it often is not.
import { entry } from "../../../base/memo";
import { constantText } from "../../../semantic/constants";
import type { Type } from "../../../semantic/symbols/types";
import { type Call, isField } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { argumentOf, originOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import {
  FILE_FORMATS,
  formatNamed,
  type SourceVariant,
  type Use,
} from "../../spark-sources/variant";
import { isExpr, type Origin } from "../code/objects";

export const USES_BY_CLASS = new Map<string, Use>([
  ["DataFrameReader", "read"],
  ["DataFrameWriter", "write"],
  ["DataStreamReader", "readStream"],
  ["DataStreamWriter", "writeStream"],
]);

/** These return their receiver. */
const LINKS = new Set(
  `option options format schema mode outputMode partitionBy bucketBy sortBy clusterBy queryName
  trigger foreach foreachBatch using tableProperty partitionedBy`.split(/\s+/),
);
/** These set the format as they read or write. */
export const FORMAT_METHODS = new Set([...FILE_FORMATS, "jdbc", "textFile"]);
/** These use the format that is set. */
export const ENDS = new Set(["load", "save", "start", "saveAsTable", "toTable"]);
/** With these, the table decides on the format. */
const TABLE_METHODS = new Set(["table", "insertInto"]);
const MAKES_TABLE = new Set(["saveAsTable", "toTable", "using"]);
const MAX_LINKS = 500;

export interface Chain extends SourceVariant {
  readonly origin: Origin;
  /** They are in the order of the code. */
  readonly calls: readonly Call[];
}

function targetOf(expr: Expr): Expr | undefined {
  return expr.kind === "call" && LINKS.has(expr.name) ? expr.target : undefined;
}

/** A variable keeps its first object through assignments such as `writer = writer.option(..)`. */
function firstValueOf(typed: TypedFile, expr: Expr): Expr | undefined {
  const variable = typed.references.get(expr);
  if (!variable || isField(variable) || variable.declaration?.each) return undefined;
  const startsAtVariable = (value: Expr): boolean => {
    const target = targetOf(value);
    return target ? startsAtVariable(target) : typed.references.get(value) === variable;
  };
  const keepsObject = typed.assignedTo(variable).every(startsAtVariable);
  return keepsObject ? variable.declaration?.value : undefined;
}

/** Returns what a helper of the same file gives, if it has a single result. */
function resultOf(typed: TypedFile, expr: Expr): Expr | undefined {
  const method = typed.calls.get(expr)?.method;
  const isHere = method?.owner.source?.unit.path === typed.unit.path;
  const [only, ...others] = (method && isHere ? typed.returnedBy(method) : undefined) ?? [];
  return others.length === 0 ? only : undefined;
}

function startOf(typed: TypedFile, last: Expr): Expr {
  let expr = last;
  for (let links = 0; links < MAX_LINKS; links++) {
    const value = originOf(typed, expr);
    if (value.typed !== typed) break;
    const earlier =
      targetOf(value.expr) ?? firstValueOf(typed, value.expr) ?? resultOf(typed, value.expr);
    expr = earlier ?? value.expr;
    if (!earlier) break;
  }
  return expr;
}

function sparkClassOf(type: Type): string | undefined {
  const isSparks = type.kind === "class" && /^(?:org\.apache\.|py)spark\.sql\./.test(type.name);
  return isSparks ? type.name.slice(type.name.lastIndexOf(".") + 1) : undefined;
}

function isWriteTo(expr: Expr): boolean {
  return expr.kind === "call" && expr.name === "writeTo" && expr.args.length === 1;
}

/** Returns the use of an expression such as `spark.read`, which makes a new reader or writer. */
function useMadeBy(typed: TypedFile, expr: Expr): Use | undefined {
  if (expr.kind !== "call" && expr.kind !== "select") return undefined;
  const { language } = typed.unit.facts;
  const isGetter =
    expr.kind === "call" ? language !== "python" && !expr.args[0] : language !== "java";
  if (!(isGetter || isWriteTo(expr)) || !expr.target) return undefined;
  const owner = typed.typeOf(expr.target);
  // Python's typer names the type after whatever a file imports, such as an alias of `DataFrame`.
  const isOthers = owner.kind === "class" && owner.symbol !== undefined && !sparkClassOf(owner);
  if (isOthers) return undefined;
  return isWriteTo(expr) ? "write" : [...USES_BY_CLASS.values()].find((use) => use === expr.name);
}

function formatsSetBy(typed: TypedFile, call: Call): string[] {
  if (call.name === "using")
    return [formatNamed(constantText(typed, argumentOf(call, 0, "provider")))];
  const written =
    call.name === "format"
      ? argumentOf(call, 0, "source")
      : ENDS.has(call.name) && typed.unit.facts.language === "python"
        ? argumentOf(call, 1, "format")
        : undefined;
  if (written) return [formatNamed(constantText(typed, written))];
  return call.name.startsWith("foreach") ? ["foreach"] : [];
}

function variantOf(typed: TypedFile, use: Use, calls: readonly Call[], isWhole: boolean) {
  const names = calls.map(({ name }) => name);
  const own = names.flatMap((name) =>
    FORMAT_METHODS.has(name) ? name.replace("File", "") : TABLE_METHODS.has(name) ? "other" : [],
  );
  const hasEnd = names.some((name) => ENDS.has(name));
  const set = hasEnd || own.length === 0 ? calls.flatMap((call) => formatsSetBy(typed, call)) : [];
  const takesDefault = hasEnd && set.length === 0;
  const [first = "other", ...more] = new Set([
    ...own,
    ...set,
    ...(takesDefault ? [isWhole ? "default" : "other"] : []),
  ]);
  // A setting or a platform may choose another default, and a table keeps any option as a property.
  const isOpen = takesDefault || names.some((name) => MAKES_TABLE.has(name));
  const format = more.length === 0 ? first : "other";
  return { format, use, form: isOpen ? "open" : "options" } satisfies SourceVariant;
}

/** Sorts some calls by the reader or writer that they are made on, and drops all others. */
export function chainsIn(typed: TypedFile, calls: readonly Call[]): Chain[] {
  const chains = new Map<Origin, { use: Use; isNew: boolean; calls: Call[] }>();
  for (const call of calls) {
    const { expr, name } = call;
    const isPart = [LINKS, FORMAT_METHODS, ENDS, TABLE_METHODS].some((names) => names.has(name));
    if (!isPart || expr.kind !== "call" || !expr.target || call.method?.owner.source) continue;
    const start = startOf(typed, expr.target);
    const made = useMadeBy(typed, start);
    const use = made ?? USES_BY_CLASS.get(sparkClassOf(typed.typeOf(start)) ?? "");
    const origin = (made ? undefined : typed.references.get(start)) ?? start;
    if (use) entry(chains, origin, () => ({ use, isNew: !!made, calls: [] })).calls.push(call);
  }
  return [...chains].flatMap(([origin, { use, isNew, calls: unordered }]) => {
    // Without `using`, the table's catalog decides what the options of `writeTo` mean.
    const namesFormat = unordered.some(({ name }) => name === "using");
    if (isExpr(origin) && isWriteTo(origin) && !namesFormat) return [];
    const ordered = [...new Set(unordered)].sort((a, b) => a.expr.end - b.expr.end);
    const isWhole = isNew && isExpr(origin) && isOneExpression(ordered);
    return { origin, calls: ordered, ...variantOf(typed, use, ordered, isWhole) };
  });
}

/** Tells whether each call is made on the result of the one before it. */
export function isOneExpression(calls: readonly Call[]): boolean {
  return calls.every(
    ({ expr }, i) => i === 0 || (expr.kind === "call" && expr.target === calls[i - 1]?.expr),
  );
}
