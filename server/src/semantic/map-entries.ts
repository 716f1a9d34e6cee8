// The entries of a map or a list of pairs that code writes out, in Java, Scala and Python.
import type { Expr } from "../syntax/facts";
import { constantText } from "./constants";
import { isConditional } from "./control-flow";
import { type Field, is } from "./symbols/symbols";
import { type Call, isField, type Variable } from "./typing/typed-body";
import type { TypedFile } from "./typing/typed-file";
import { aliasesOf } from "./values";

export interface MapEntry {
  readonly key: Expr;
  readonly value: Expr | undefined;
  /** Its place in a literal. It is absent for an entry that a later statement puts in. */
  readonly item?: Expr;
  /** The map may lack it, or may have another value for its key. */
  readonly conditional: boolean;
}

export interface MapContents {
  /** All of them stand in the file that uses the map. */
  readonly entries: readonly MapEntry[];
  readonly isComplete: boolean;
  /** The variables and fields that hold the map. */
  readonly holders: readonly (Variable | Field)[];
  /** Other code of the same file reads the map too. */
  readonly hasOtherReaders: boolean;
}

/** These give the entries or the keys of their receiver in another form. */
const VIEW = /^(?:items|keys|entrySet|keySet|to(?:Seq|List|Map)|as(?:Java|Scala))$/;
const READS = /^(?:get\w*|contains\w*|values|size|isEmpty|for[eE]ach|stream|toString|copy)$/;
const REMOVES = /^(?:remove\w*|retain\w*|pop\w*|clear|--?=|filterInPlace)$/;
const PUTS = /^(?:put|setProperty)$/;
const MAP_FACTORY = /^(?:java\.util\.Map|com\.google\.common\.collect\.ImmutableMap)$/;
const EMPTY_MAP = /^java\.util\.(?:(?:Linked)?HashMap|TreeMap|Properties)$/;
const MAX_VIEWS = 10;

/** Returns what a map holds at the point where `use` names it. */
export function mapContentsOf(typed: TypedFile, use: Expr): MapContents | undefined {
  const path: Expr[] = [];
  for (let expr: Expr | undefined = use, views = 0; expr && views < MAX_VIEWS; views++) {
    const aliases = aliasesOf(typed, expr);
    if (aliases.some((alias) => alias.typed !== typed)) return undefined;
    path.push(...aliases.map((alias) => alias.expr));
    expr = viewedBy(typed.calls.get(path.at(-1) ?? expr));
  }
  const literal = path.at(-1) ?? use;
  const items = itemsOf(typed, literal);
  if (!items) return undefined;
  let entries = items.filter((entry) => entry !== undefined);
  let [isComplete, hasOtherReaders] = [entries.length === items.length, false];
  const holders = path.flatMap((expr) => typed.references.get(expr) ?? []);
  const canChange = isMutable(typed, literal);
  if (canChange && holders.some((holder) => isField(holder) && !is(holder, "private")))
    isComplete = false;
  const mentions = holders.flatMap((holder) => typed.mentionsOf(holder));
  for (const mention of mentions.filter((each) => !path.includes(each))) {
    const access: Access = canChange ? accessAt(typed, mention) : { kind: "read" };
    if (access.kind === "remove") return undefined;
    if (access.kind !== "put") {
      hasOtherReaders = true;
      isComplete &&= access.kind === "read";
      continue;
    }
    const isBeside = typed.bodiesAt(mention.start)[0] === typed.bodiesAt(use.start)[0];
    const sameMember = isBeside && rootOf(typed, mention) === rootOf(typed, use);
    if (sameMember && mention.start > use.end) continue;
    const conditional = !sameMember || isConditional(typed, mention, literal);
    const key = conditional ? undefined : constantText(typed, access.key);
    if (key !== undefined) entries = entries.filter((old) => constantText(typed, old.key) !== key);
    entries.push({ key: access.key, value: access.value, conditional });
  }
  if (!isComplete) entries = entries.map((entry) => ({ ...entry, conditional: true }));
  return { entries, isComplete, holders, hasOtherReaders };
}

function rootOf(typed: TypedFile, expr: Expr): Expr {
  const parent = typed.parents.get(expr);
  return parent ? rootOf(typed, parent) : expr;
}

function viewedBy(call: Call | undefined): Expr | undefined {
  if (call?.expr.kind !== "call" || call.method?.owner.source) return undefined;
  const { target, args } = call.expr;
  if (target) return VIEW.test(call.name) && args.length === 0 ? target : undefined;
  return /^(?:list|dict)$/.test(call.name) && args.length === 1 ? args[0] : undefined;
}

/** Returns the entries of a literal, with `undefined` for each item that is no plain pair. */
function itemsOf(typed: TypedFile, literal: Expr): (MapEntry | undefined)[] | undefined {
  if (literal.kind === "array")
    return typed.unit.facts.language === "python" ? literal.items.map(pairIn) : undefined;
  const call = typed.calls.get(literal);
  if (!call || call.method?.owner.source) return undefined;
  const { name, expr, receiver } = call;
  const owner = call.method?.owner.name ?? (receiver.kind === "class" ? receiver.name : "");
  if (name === "apply" && owner.startsWith("scala.")) return expr.args.map(pairIn);
  if (name === "of" && MAP_FACTORY.test(owner)) {
    return expr.args.flatMap((key, i) =>
      i % 2 === 0 ? { key, value: expr.args[i + 1], conditional: false } : [],
    );
  }
  const isEmpty = expr.kind === "new" ? EMPTY_MAP.test(owner) && !expr.body : name === "dict";
  return isEmpty && expr.args.length === 0 ? [] : undefined;
}

function pairIn(item: Expr): MapEntry | undefined {
  const isArrow = item.kind === "call" && item.name === "->";
  const isTuple =
    item.kind === "new" && item.type.kind === "named" && item.type.path.includes("Tuple2");
  const [key, value, third] = isArrow
    ? [item.target, ...item.args]
    : isTuple
      ? item.args
      : item.kind === "array"
        ? item.items
        : [];
  return key && value && !third ? { key, value, item, conditional: false } : undefined;
}

function isMutable(typed: TypedFile, literal: Expr): boolean {
  const type = typed.typeOf(literal);
  if (typed.calls.get(literal)?.name === "of") return false;
  const isScala = typed.unit.facts.language === "scala" && literal.kind === "call";
  return !isScala || type.kind !== "class" || type.name.includes(".mutable.");
}

type Access =
  | { readonly kind: "read" | "remove" | "unknown" }
  | { readonly kind: "put"; readonly key: Expr; readonly value: Expr | undefined };

function accessAt(typed: TypedFile, mention: Expr): Access {
  const call = typed.chainedOn(mention);
  if (call) {
    const [key, value] = call.expr.args;
    if (PUTS.test(call.name) && key) return { kind: "put", key, value };
    if (REMOVES.test(call.name)) return { kind: "remove" };
    return { kind: READS.test(call.name) || VIEW.test(call.name) ? "read" : "unknown" };
  }
  const parent = typed.parents.get(mention);
  if (parent?.kind === "index" && parent.target === mention) {
    const outer = typed.parents.get(parent);
    if (outer?.kind === "assign" && outer.target === parent)
      return { kind: "put", key: parent.index, value: outer.value };
    return { kind: outer?.kind === "operator" && outer.operator === "del" ? "remove" : "read" };
  }
  const isRead = parent?.kind === "operator" || (parent?.kind === "local" && parent.each);
  return { kind: isRead ? "read" : "unknown" };
}
