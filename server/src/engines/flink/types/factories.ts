// What a `TypeInfoFactory` returns, read from its source. Code that is not plain enough to read
// gives unknown.
import { FLINK } from "../../../semantic/apis/flink";
import { type Call, isField } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { constantText } from "../../../semantic/constants";
import { classArgument, originOf, type Value } from "../../../semantic/values";
import { ancestryOf, asSuper } from "../../../semantic/symbols/hierarchy";
import { findMethods } from "../../../semantic/symbols/members";
import { findAnnotation, resolveType } from "../../../semantic/symbols/scope";
import type { ClassSource } from "../../../semantic/symbols/symbols";
import { erasure, isClass, symbolOf, type Type, UNKNOWN } from "../../../semantic/symbols/types";
import type { Declaration, Expr } from "../../../syntax/facts";
import { generic, type TypeInfo, type InfoKind, leaf, type TypePart } from "./type-info";
import { TYPE_HINT, TYPE_INFO_ANNOTATION, TYPE_INFORMATION, TYPES } from "../names";

/** Returns the factory that `@TypeInfo` names on a class or a field. */
export function factoryOf(
  source: ClassSource | undefined,
  on: Declaration | undefined,
): Type | undefined {
  const annotation =
    source && on && findAnnotation(source.unit, on.annotations, TYPE_INFO_ANNOTATION);
  const value = annotation?.args.get("value");
  return (
    annotation && (value?.kind === "classLiteral" ? resolveType(source.scope, value.type) : UNKNOWN)
  );
}

/** Tells whether a call is `TypeInformation.of`, `Types.POJO` without fields, or one of their kin. */
export function extractsArgument(call: Call): boolean {
  const apis = [FLINK.typeInformationOf, FLINK.pojoType, FLINK.extractType];
  return call.expr.args.length === 1 && apis.some((api) => api.has(call));
}

/** Returns the class that such a call hands to the extractor. */
function extractedBy(typed: TypedFile, call: Call): Type | undefined {
  const named = extractsArgument(call) ? classArgument(typed, call.expr.args[0]) : undefined;
  return named && erasure(named);
}

/**
 * The kind and the steps to the parts, by the name of a `Types` method or of the class that it
 * builds.
 */
const CONTAINERS: readonly (readonly [RegExp, InfoKind, readonly string[]])[] = [
  [/^LIST$|\.(Nullable)?ListTypeInfo$/, "list", ["[]"]],
  [/^SET$|\.(Nullable)?SetTypeInfo$/, "set", ["[]"]],
  [/^MAP$|\.(Nullable)?MapTypeInfo$/, "map", ["{key}", "{value}"]],
  [/^(OBJECT|PRIMITIVE)_ARRAY$/, "array", ["[]"]],
  [/^EITHER$|\.EitherTypeInfo$/, "other", ["{left}", "{right}"]],
  [/^TUPLE$|\.TupleTypeInfo$/, "tuple", []],
  [/^ROW$|\.RowTypeInfo$/, "other", []],
];
const MAX_NESTING = 30;

/**
 * Returns what a factory makes of a type. `extract` answers for the types that it leaves to Flink.
 */
export function factoryInfo(
  factory: Type,
  type: Type,
  extract: (type: Type) => TypeInfo,
): TypeInfo {
  const symbol = symbolOf(factory);
  const [method] = symbol ? findMethods(symbol, "createTypeInfo") : [];
  const unit = method?.owner.source?.unit;
  const typed = unit && typedFileOf(unit);
  const [value, ...others] = (method && typed?.returnedBy(method)) ?? [];
  if (!typed || !value || others.length > 0) return leaf("unknown", type);
  return { ...new InfoReader(extract).read({ typed, expr: value }, 0), type };
}

/** Returns what an expression of type `TypeInformation` amounts to. */
export function describedInfo(value: Value, extract: (type: Type) => TypeInfo): TypeInfo {
  return new InfoReader(extract).read(value, 0);
}

class InfoReader {
  constructor(private readonly extract: (type: Type) => TypeInfo) {}

  read(value: Value, depth: number): TypeInfo {
    const { typed, expr } = originOf(value.typed, value.expr);
    const declared = typed.typeOf(expr);
    const type = asSuper(declared, TYPE_INFORMATION)?.args[0] ?? UNKNOWN;
    const call = typed.calls.get(expr);
    if (depth > MAX_NESTING) return leaf("unknown", type);
    if (call) return this.call(typed, call, type, depth);
    const holder = typed.references.get(expr);
    if (
      holder &&
      isField(holder) &&
      !holder.owner.source &&
      !holder.owner.jar &&
      type.kind !== "unknown"
    ) {
      const info = this.extract(type);
      return info.kind === "generic" ? leaf("other", type) : info;
    }
    return isOwnInfo(declared) ? { ...leaf("other", type), custom: true } : leaf("unknown", type);
  }

  private call(typed: TypedFile, call: Call, type: Type, depth: number): TypeInfo {
    const { args } = call.expr;
    const hinted = [call.receiver, typed.typeOf(args[0])]
      .map((each) => asSuper(each, TYPE_HINT)?.args[0])
      .find(Boolean);
    const extracted = extractedBy(typed, call) ?? hinted;
    if (extracted) return this.extract(extracted);
    if (isOwnInfo(call.result)) return { ...leaf("other", type), custom: true };
    const builds =
      call.expr.kind === "new" && call.receiver.kind === "class" ? call.receiver.name : "";
    const name = isClass(call.receiver, TYPES) ? call.name : builds;
    if (/^GENERIC$|\.GenericTypeInfo$/.test(name)) return generic(type, { kind: "chosen" });
    if (/^ENUM$|\.EnumTypeInfo$/.test(name)) return leaf("enum", type);
    const part = (step: string, value: Value): TypePart => ({
      step,
      info: this.read(value, depth + 1),
    });
    if (name === "POJO") {
      const entries = args[1] && mapEntries(originOf(typed, args[1]));
      return {
        kind: "pojo",
        type,
        parts: entries?.map(([step, value]) => part(step, value)) ?? [
          { step: "?", info: leaf("unknown", UNKNOWN) },
        ],
      };
    }
    const [, kind, steps] = CONTAINERS.find(([pattern]) => pattern.test(name)) ?? [];
    if (!kind) return leaf("unknown", type);
    const element = (arg: Expr, i: number): TypePart => {
      const named = classArgument(typed, arg);
      const step = steps?.[i] ?? `f${i}`;
      return named ? { step, info: this.extract(named) } : part(step, { typed, expr: arg });
    };
    const parts = (kind === "tuple" ? args.filter((arg) => !classArgument(typed, arg)) : args).map(
      element,
    );
    return { kind, type, parts, nullable: name.includes(".Nullable") };
  }
}

/**
 * Tells whether a type is a `TypeInformation` class of the project that extends none of Flink's
 * kinds.
 */
function isOwnInfo(type: Type): boolean {
  const symbol = symbolOf(type);
  return (
    symbol?.source !== undefined &&
    ancestryOf(symbol).classes.find(({ source }) => !source)?.name === TYPE_INFORMATION
  );
}

/** Returns the entries of `Map.of(...)`, or of a new map that is filled with `put`. */
function mapEntries({ typed, expr }: Value): [string, Value][] | undefined {
  let pairs: (readonly Expr[])[];
  if (expr.kind === "call" && (expr.name === "of" || expr.name === "singletonMap")) {
    pairs = expr.args.flatMap((_, i) => (i % 2 === 0 ? [expr.args.slice(i, i + 2)] : []));
  } else if (expr.kind === "call" && expr.name === "ofEntries") {
    pairs = expr.args.map((arg) => (arg.kind === "call" && arg.name === "entry" ? arg.args : []));
  } else if (expr.kind === "new") {
    const holder = typed.holderOf(expr);
    const inBody = typed
      .callsAt(expr.start)
      .filter(
        ({ place, expr: each }) =>
          place.owner === symbolOf(typed.typeOf(expr)) && each.kind === "call" && !each.target,
      );
    pairs = [...(holder ? typed.callsOn(holder) : []), ...inBody].map((call) =>
      call.name === "put" ? call.expr.args : [],
    );
  } else {
    return undefined;
  }
  const entries = pairs.flatMap(([key, value]): [string, Value][] => {
    const name = constantText(typed, key);
    return name !== undefined && value ? [[name, { typed, expr: value }]] : [];
  });
  return entries.length === pairs.length && entries.length > 0 ? entries : undefined;
}
