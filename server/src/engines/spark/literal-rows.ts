// Data that the source spells out row by row, so that it is too small for its serializer to matter.
import type { Workspace } from "../../project/workspace";
import { SPARK } from "../../semantic/apis/spark";
import { parsed } from "../../semantic/classpath/classes";
import type { Variable } from "../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { originOf, type Value } from "../../semantic/values";
import type { Expr } from "../../syntax/facts";
import { argumentsGivenTo } from "./given-arguments";
import { contentsOf, targetOf } from "./kryo/access-path";
import type { SerializationSite } from "./kryo/required-registration";

const MAX_ROWS = 100;
const MAX_DEPTH = 50;
/** A step to a method's callers counts for this much depth, since it may branch. */
const CALLER_DEPTH = 25;
const LISTS_ITEMS = /^(?:apply|of|asList|singleton(?:List)?|newArrayList)$/;
const MULTIPLIES = /^(?:flatMap|mapPartitions|cartesian|explode|pipe)/;
const TAKES_ROWS = /^(?:parallelize(?:Pairs)?|makeRDD|broadcast|createDataset|createDataFrame)$/;

/** Tells whether an operation works only on a few rows that the source lists. */
export function shipsOnlyLiteralRows({ file, call }: SerializationSite): boolean {
  return call
    ? hasOnlyLiteralRows(file.workspace, { typed: typedFileOf(parsed(file)), expr: call.expr })
    : false;
}

function hasOnlyLiteralRows(workspace: Workspace, value: Value, depth = 0): boolean {
  const { typed, expr } = originOf(value.typed, value.expr);
  if (expr.kind === "array") return expr.items.length > 0 && expr.items.length <= MAX_ROWS;
  const holder = typed.references.get(expr);
  if (holder?.kind === "variable" && !typed.isAssigned(holder))
    return depth < MAX_DEPTH && isGivenLiteralRows(workspace, holder, depth + CALLER_DEPTH);
  const call = typed.calls.get(expr);
  if (!call || call.method?.owner.source || depth > MAX_DEPTH) return false;
  const { name, result } = call;
  const { args } = call.expr;
  const target = targetOf(call);
  const isLiteral = (each: typeof target): boolean =>
    each !== undefined && hasOnlyLiteralRows(workspace, { typed, expr: each }, depth + 1);
  if (TAKES_ROWS.test(name)) return isLiteral(args[0]);
  const isFactory = !target || typed.classNames.has(target);
  if (isFactory) {
    const isList = LISTS_ITEMS.test(name) && contentsOf(result) !== undefined;
    return isList && areFewRows(workspace, typed, args, depth + 1);
  }
  const mayBeData = (arg: (typeof args)[number]): boolean =>
    SPARK.distributed.owns(typed.typeOf(arg)) ||
    (typed.typeOf(arg).kind === "unknown" && !typed.functions.has(arg));
  return !MULTIPLIES.test(name) && isLiteral(target) && args.filter(mayBeData).every(isLiteral);
}

/** Tells whether the arguments of a varargs parameter list a few rows. */
function areFewRows(
  workspace: Workspace,
  typed: TypedFile,
  args: readonly Expr[],
  depth: number,
): boolean {
  const [first] = args;
  if (!first || args.some((arg) => arg.kind === "operator" && arg.operator === "_*")) return false;
  const isArray = args.length === 1 && typed.typeOf(first).kind === "array";
  return isArray
    ? hasOnlyLiteralRows(workspace, { typed, expr: first }, depth)
    : args.length <= MAX_ROWS;
}

/** Tells whether a variable is a parameter to which every caller gives a few literal rows. */
function isGivenLiteralRows(workspace: Workspace, variable: Variable, depth: number): boolean {
  const given = argumentsGivenTo(workspace, variable);
  if (!given || given.open) return false;
  return given.calls.every(({ typed, args }) =>
    given.isRepeated
      ? areFewRows(workspace, typed, args, depth)
      : args.some((expr) => hasOnlyLiteralRows(workspace, { typed, expr }, depth)),
  );
}
