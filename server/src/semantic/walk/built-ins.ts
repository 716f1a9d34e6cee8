// The operators, and the methods of the JDK and of Scala, whose results a walk computes itself.
import { wordSet } from "../../base/text";
import type { Constant } from "../constants";
import { findMethods } from "../symbols/members";
import { is, sourceName } from "../symbols/symbols";
import { isClass, STRING, symbolOf, type Type } from "../symbols/types";
import {
  type AbstractValue,
  type LibraryCall,
  type Site,
  textOfValue,
  truthOf,
  unknown,
} from "./abstract-values";

const MAX_LENGTH = 10_000;
const MAX_ITEMS = 64;
const RETURNS_ARGUMENT = new Set(["requireNonNull", "checkNotNull", "unmodifiableList"]);
const LIST_FACTORY =
  /^(?:java\.util\.(?:Arrays\.asList|List\.of|Collections\.singletonList)|scala\.(?:[\w.]+\.)?(?:Seq|List|Vector|Array|Some)\$?\.(?:apply|empty|<init>))$/;
const FACTORY_NAMES = wordSet("asList of singletonList apply empty <init>");
const GROWING_LIST = /^java\.util\.(?:Array|Linked)List$/;
const KEEPS_ITEMS = new Set(["stream", "toList", "toSeq", "asScala", "asJava"]);
const READS_LIST = new Set(["forEach", "foreach", "map", "size", "isEmpty", "contains", "get"]);

/** Returns a value as string concatenation would print it. */
function printedValue(value: AbstractValue | undefined): string | undefined {
  if (value?.kind !== "static") return textOfValue(value);
  const owner = value.field?.owner;
  const printsName =
    owner?.source && owner.kind === "enum" && !findMethods(owner, "toString")[0]?.declaration;
  return printsName ? value.name : undefined;
}

function joined(values: readonly (AbstractValue | undefined)[], glue = ""): string | undefined {
  const parts = values.map(printedValue);
  const text = parts.includes(undefined) ? undefined : parts.join(glue);
  return text !== undefined && text.length <= MAX_LENGTH ? text : undefined;
}

function areEqual(a: AbstractValue, b: AbstractValue): boolean | undefined {
  if (a.kind === "constant" && b.kind === "constant")
    return typeof a.value === typeof b.value ? a.value === b.value : undefined;
  if (a.kind === "static" && b.kind === "static")
    return a.field?.owner.kind === "enum" && b.field ? a.field === b.field : undefined;
  if (a.kind !== "null") return b.kind === "null" ? areEqual(b, a) : undefined;
  if (b.kind === "null") return true;
  const isBuilt = b.kind === "result" && b.call.name === "<init>";
  const isThere = ["constant", "function", "class", "list"].includes(b.kind);
  return isBuilt || isThere || (b.kind === "object" && b.isConstructed) ? false : undefined;
}

function onIntegers(a: bigint, operator: string, b: bigint): Constant | undefined {
  const results: Record<string, Constant | undefined> = {
    "+": a + b,
    "-": a - b,
    "*": a * b,
    "<": a < b,
    "<=": a <= b,
    ">": a > b,
    ">=": a >= b,
  };
  const result = results[operator];
  // Whether a larger result overflows depends on its type.
  return typeof result === "bigint" && BigInt.asIntN(32, result) !== result ? undefined : result;
}

function compute(operator: string, operands: readonly AbstractValue[]): Constant | undefined {
  const [a, b] = operands;
  if (!a) return undefined;
  const [left, right] = operands.map((each) => (each.kind === "constant" ? each.value : undefined));
  if (!b) {
    if (operator === "-" && typeof left === "bigint") return -left;
    return operator === "!" && typeof left === "boolean" ? !left : undefined;
  }
  if (operator === "==" || operator === "!=") {
    const equal = areEqual(a, b);
    return equal === undefined ? undefined : equal === (operator === "==");
  }
  if (operator === "&&" || operator === "||") {
    const decisive = operator === "||";
    if (operands.some((each) => truthOf(each) === decisive)) return decisive;
    return operands.every((each) => truthOf(each) === !decisive) ? !decisive : undefined;
  }
  if (operator === "+" && operands.some(({ type }) => isClass(type, STRING)))
    return joined(operands);
  const areIntegers = typeof left === "bigint" && typeof right === "bigint";
  return areIntegers ? onIntegers(left, operator, right) : undefined;
}

function constant(value: Constant, origin: Site): AbstractValue {
  const written = origin.frame.typeOf(origin.expr);
  const text: Type = { kind: "class", name: STRING, symbol: undefined, args: [] };
  const isUntypedText = typeof value === "string" && written.kind === "unknown";
  return { kind: "constant", value, type: isUntypedText ? text : written, origin };
}

export function operate(
  operator: string,
  operands: readonly AbstractValue[],
  origin: Site,
): AbstractValue {
  const value = compute(operator, operands);
  return value === undefined
    ? unknown(origin.frame.typeOf(origin.expr), origin, operands)
    : constant(value, origin);
}

function formatted([pattern, ...args]: readonly (AbstractValue | undefined)[]): string | undefined {
  const pieces = textOfValue(pattern)?.split(/%[sd]/);
  if (!pieces || pieces.some((piece) => piece.includes("%"))) return undefined;
  const fillers = pieces.slice(1).map((_, i) => printedValue(args[i]));
  if (fillers.includes(undefined)) return undefined;
  return pieces.map((piece, i) => piece + (fillers[i] ?? "")).join("");
}

function onText(text: string, { name, receiver, args }: LibraryCall): Constant | undefined {
  const [first, second] = args.map(textOfValue);
  switch (name) {
    case "toString":
    case "intern":
      return text;
    case "trim":
      return text.trim();
    case "toLowerCase":
      return text.toLowerCase();
    case "toUpperCase":
      return text.toUpperCase();
    case "isEmpty":
      return text === "";
    case "concat":
      return joined([receiver, ...args]);
    case "format":
    case "formatted":
      return formatted([receiver, ...args]);
    case "replace":
      return first && second !== undefined ? text.split(first).join(second) : undefined;
    default:
      return undefined;
  }
}

function nameOfClass(type: Type, getter: string): string | undefined {
  const symbol = symbolOf(type);
  // The compiler numbers local and anonymous classes.
  if (!symbol || /\$\d/.test(symbol.name)) return undefined;
  if (getter === "getName" || getter === "getTypeName") return symbol.name;
  if (getter === "getCanonicalName") return sourceName(symbol.name);
  return getter === "getSimpleName" ? symbol.simpleName : undefined;
}

function constantResult(call: LibraryCall): Constant | undefined {
  const { name, receiver, args } = call;
  const [first, ...rest] = args;
  if (name === "equals" && receiver && first) return areEqual(receiver, first);
  if (receiver?.kind === "class") return nameOfClass(receiver.named, name);
  if (receiver?.kind === "static" && name === "name" && receiver.field?.owner.kind === "enum")
    return receiver.name;
  const text = printedValue(receiver);
  if (text !== undefined) return onText(text, call);
  if (receiver || !isClass(call.call.receiver, STRING)) return undefined;
  if (name === "format") return formatted(args);
  if (name === "valueOf") return joined(args);
  const glue = name === "join" ? textOfValue(first) : undefined;
  return glue === undefined ? undefined : joined(rest, glue);
}

/** Returns the result of a method that leaves a list or an `Option` as it is. */
function fromItems(items: readonly AbstractValue[], call: LibraryCall): AbstractValue | undefined {
  const { name, args, type } = call;
  const [first] = args;
  const listOf = (all: AbstractValue[]): AbstractValue | undefined =>
    all.length > MAX_ITEMS
      ? undefined
      : { kind: "list", type, origin: call, items: all, isExact: true };
  switch (name) {
    case "toArray":
      return listOf([...items]);
    case "++":
      return first?.kind === "list" && first.isExact
        ? listOf([...items, ...first.items])
        : undefined;
    case ":+":
      return first && listOf([...items, first]);
    case "nonEmpty":
    case "isDefined":
      return constant(items.length > 0, call);
    case "get":
      return first ? undefined : items[0];
    case "getOrElse":
      return items[0] ?? first;
    case "mkString": {
      const glue = args.length === 1 ? textOfValue(first) : undefined;
      const text = glue === undefined ? undefined : joined(items, glue);
      return text === undefined ? undefined : constant(text, call);
    }
    default:
      return undefined;
  }
}

function onList(list: AbstractValue<"list">, call: LibraryCall): AbstractValue | undefined {
  const { name, args, guard } = call;
  const [first] = args;
  if (KEEPS_ITEMS.has(name)) return list;
  const computed = list.isExact ? fromItems(list.items, call) : undefined;
  if (computed) return computed;
  if (name === "get" || name === "apply") return itemAt(list, first);
  const adds = name === "add" && first && args.length === 1 && list.items.length < MAX_ITEMS;
  if (adds) list.items.push(first);
  if (adds ? guard !== undefined : !READS_LIST.has(name)) list.isExact = false;
  return undefined;
}

export function itemAt(
  list: AbstractValue,
  index: AbstractValue | undefined,
): AbstractValue | undefined {
  const isKnown = list.kind === "list" && list.isExact && index?.kind === "constant";
  return isKnown ? list.items[Number(index.value)] : undefined;
}

/** Returns a component of a tuple that the walk has seen being built. */
export function componentOf(tuple: AbstractValue, index: number): AbstractValue | undefined {
  if (tuple.kind !== "result" || !["<init>", "of"].includes(tuple.call.name)) return undefined;
  const { receiver } = tuple.call.call;
  const isTuple = receiver.kind === "class" && /\.Tuple\d+$/.test(receiver.name);
  return isTuple ? tuple.call.args[index] : undefined;
}

function newList(call: LibraryCall): AbstractValue | undefined {
  const { name, args, type } = call;
  const owner = call.call.receiver.kind === "class" ? call.call.receiver.name : "";
  const isEmpty = name === "<init>" && args.length === 0 && GROWING_LIST.test(owner);
  if (!isEmpty && !(FACTORY_NAMES.has(name) && LIST_FACTORY.test(`${owner}.${name}`)))
    return undefined;
  const [first] = args;
  const maySpread = args.length === 1 && name !== "singletonList";
  if (maySpread && first?.kind === "list" && first.type.kind === "array") return first;
  if (maySpread && (first?.kind === "unknown" || first?.type.kind === "array")) return undefined;
  return { kind: "list", type, origin: call, items: [...args], isExact: true };
}

/** Returns the result of a library's call, if it follows from the receiver and the arguments. */
export function builtInResult(call: LibraryCall): AbstractValue | undefined {
  const { name, receiver, args, type } = call;
  const value = constantResult(call);
  if (value !== undefined) return constant(value, call);
  if (RETURNS_ARGUMENT.has(name)) return args[0];
  if (receiver?.kind === "list") return onList(receiver, call);
  if (name === "getClass" && receiver?.kind === "object") {
    const isExact = receiver.isConstructed || is(receiver.symbol, "final");
    return isExact ? { kind: "class", type, origin: call, named: receiver.type } : undefined;
  }
  if (receiver && /^_\d+$/.test(name)) return componentOf(receiver, Number(name.slice(1)) - 1);
  return newList(call);
}
