// What a walk knows of a value. Values are compared by identity: one that is passed on through
// variables, fields, parameters and results stays the same object.
import { locate, type Location } from "../../base/text";
import { NONE } from "../../syntax/cst";
import type { Expr } from "../../syntax/facts";
import { type Constant, printed } from "../constants";
import type { ClassSymbol, Field } from "../symbols/symbols";
import { type Type, UNKNOWN } from "../symbols/types";
import type { Call } from "../typing/typed-body";
import type { Frame } from "./frame";
import type { Guard } from "./guards";
import type { Slot, Store } from "./store";

/** An expression in one calling context. */
export interface Site {
  readonly frame: Frame;
  readonly expr: Expr;
}

/** Returns the method's name where a site is a call, and else the whole expression. */
export function locationOfCall({ frame, expr }: Site): Location {
  return locate(frame.typed.unit.path, expr.kind === "call" ? expr.nameSpan : expr);
}

interface Shapes {
  constant: { readonly value: Constant };
  null: object;
  /** An object of one of the project's classes. `fieldOf` reads its fields. */
  object: {
    readonly symbol: ClassSymbol;
    /** The walk has run its constructor. Otherwise it may also be of a subclass. */
    readonly isConstructed: boolean;
    /** The arguments of its constructor. */
    readonly args: readonly AbstractValue[];
    readonly fields: Map<Field, Slot>;
    readonly store: Store;
  };
  /** A lambda or a method reference. `bound` is the value before `::`. */
  function: { readonly origin: Site; readonly bound: AbstractValue | undefined };
  /** What a library's method returns, or its constructor builds. */
  result: { readonly call: LibraryCall };
  /** A `Class` object. */
  class: { readonly named: Type };
  /** An enum's constant, or a static field of a library. */
  static: { readonly name: string; readonly field: Field | undefined };
  /** An array or a list. Without `isExact`, it may hold other items, or lack some of these. */
  list: { readonly items: AbstractValue[]; isExact: boolean };
  /** One of several values, none of which is an `either`. */
  either: { readonly options: readonly AbstractValue[] };
  /** `parts` are the operands that it is computed from, if it comes from an operator. */
  unknown: { readonly parts: readonly AbstractValue[] };
}

export type AbstractValue<K extends keyof Shapes = keyof Shapes> = {
  [P in K]: {
    readonly kind: P;
    /** The type where the value was made, with the type arguments of that context filled in. */
    readonly type: Type;
    /** The expression that made it. */
    readonly origin: Site | undefined;
  } & Shapes[P];
}[K];

export type Instance = AbstractValue<"object">;

/** One run of a call of a method or a constructor that the project does not declare. */
export interface LibraryCall extends Site {
  /** The call as it is typed, whatever the context. `Api.has` takes it. */
  readonly call: Call;
  readonly name: string;
  /** For a static method and for `new` it is absent. For `super(...)` it is the new object. */
  readonly receiver: AbstractValue | undefined;
  /** As they are written, so that variable arguments are not packed. */
  readonly args: readonly AbstractValue[];
  /** The result's type, with the type arguments of the context filled in. */
  readonly type: Type;
  /** Absent where the call runs exactly once. */
  readonly guard: Guard | undefined;
}

/** More alternatives than this count as unknown. */
const MAX_OPTIONS = 16;

export function unknown(
  type: Type = UNKNOWN,
  origin?: Site,
  parts: readonly AbstractValue[] = NONE,
): AbstractValue {
  return { kind: "unknown", type, origin, parts };
}

export function optionsOf(value: AbstractValue): readonly AbstractValue[] {
  return value.kind === "either" ? value.options : [value];
}

function isSame(a: AbstractValue, b: AbstractValue): boolean {
  if (a.kind === "constant" && b.kind === "constant") return a.value === b.value;
  return a === b || (a.kind === "null" && b.kind === "null");
}

/** Returns a value that may be any of `values`. */
export function either(values: readonly AbstractValue[]): AbstractValue {
  const options: AbstractValue[] = [];
  for (const value of values)
    for (const option of optionsOf(value))
      if (!options.some((other) => isSame(option, other))) options.push(option);
  const first = options[0] ?? unknown();
  if (options.length <= 1) return first;
  const { type } = options.find(({ kind }) => kind !== "null") ?? first;
  return options.length > MAX_OPTIONS
    ? unknown(type, undefined, options)
    : { kind: "either", type, origin: undefined, options };
}

/** Returns a constant as the JVM prints it. */
export function textOfValue(value: AbstractValue | undefined): string | undefined {
  return value?.kind === "constant" ? printed(value.value, "java") : undefined;
}

export function truthOf(value: AbstractValue): boolean | undefined {
  return value.kind === "constant" && typeof value.value === "boolean" ? value.value : undefined;
}

/** Returns what the walk that made an object has left in one of its fields. */
export function fieldOf({ fields }: Instance, field: Field): AbstractValue | undefined {
  return fields.get(field)?.value;
}

/** Returns the values that one holds or is made from, one level deep. */
export function contentsOf(value: AbstractValue): readonly AbstractValue[] {
  switch (value.kind) {
    case "object":
      return [...value.args, ...[...value.fields.values()].flatMap((slot) => slot.value ?? [])];
    case "function":
      return value.bound ? [value.bound] : [];
    case "result":
      return value.call.receiver ? [value.call.receiver, ...value.call.args] : value.call.args;
    case "list":
      return value.items;
    case "either":
      return value.options;
    case "unknown":
      return value.parts;
    default:
      return [];
  }
}

/** Returns the variables that a lambda uses from around it, and the object that it stands in. */
export function capturesOf({ origin, bound }: AbstractValue<"function">): AbstractValue[] {
  const { frame, expr } = origin;
  if (expr.kind !== "lambda") return bound ? [bound] : [];
  return frame.typed.expressionsIn(expr).flatMap((each) => {
    const holder = frame.typed.references.get(each);
    if (holder?.kind === "variable") return frame.slotOf(holder.nameSpan)?.value ?? [];
    const usesSelf = each.kind === "this" || (holder !== undefined && each.kind === "name");
    return (usesSelf ? frame.self : undefined) ?? [];
  });
}
