// The result of type extraction: a tree like Flink's `TypeInformation`, which also says why a part
// is left to Kryo.
import type { ClassSymbol, Field, Method } from "../../../semantic/symbols/symbols";
import type { Type } from "../../../semantic/symbols/types";

export type InfoKind =
  | "basic"
  | "enum"
  | "value"
  | "pojo"
  | "case"
  | "tuple"
  | "array"
  | "list"
  | "set"
  | "map"
  | "other"
  | "generic"
  | "unknown";

export interface TypeInfo {
  readonly kind: InfoKind;
  readonly type: Type;
  readonly parts: readonly TypePart[];
  /** Why the kind is `generic`. */
  readonly cause?: Cause;
  /** What serializes it, where the kind does not say. */
  readonly via?: "avro" | "writable" | "factory";
  /** A collection that may be null and hold nulls, as those that Flink 2 extracts. */
  readonly nullable?: boolean;
  /** Its `TypeInformation` is a class of the project. */
  readonly custom?: boolean;
}

export interface TypePart {
  /** A field's name, or `[]`, `{key}`, `{value}`, `{left}` or `{right}`. */
  readonly step: string;
  readonly info: TypeInfo;
  readonly field?: Field;
}

export type Cause =
  | { readonly kind: "not-pojo"; readonly symbol: ClassSymbol; readonly faults: readonly Fault[] }
  | {
      readonly kind:
        "object" | "interface" | "recursive" | "wildcard" | "variable" | "tuple" | "chosen";
    }
  /**
   * `scala` is a class of Scala's library, and `boxed` a Scala primitive as a type argument, which
   * compiles to `Object`.
   */
  | { readonly kind: "scala" | "boxed" }
  /**
   * A collection on Flink 1; on Flink 2, one that is a class, is raw, or has an argument that is no
   * plain class.
   */
  | { readonly kind: "collection" };

/** What keeps a class from being a POJO. */
export type Fault =
  | { readonly kind: "not-public" | "inner" | "no-fields" | "record" | "object" }
  /** `hidden` is the constructor without arguments, where it exists and is not public. */
  | { readonly kind: "constructor"; readonly hidden: Method | undefined }
  | {
      readonly kind: "accessors";
      readonly field: Field;
      readonly getter: MissingAccessor | undefined;
      readonly setter: MissingAccessor | undefined;
    }
  | { readonly kind: "shadowing"; readonly field: Field; readonly hidden: Field }
  | { readonly kind: "hook"; readonly method: Method };

/** Tells whether a fault is that of one field. */
export function isFieldFault(fault: Fault): fault is Extract<Fault, { field: Field }> {
  return fault.kind === "accessors" || fault.kind === "shadowing";
}

/** An accessor that Flink does not find. */
export interface MissingAccessor {
  /** A method that looks like it, and the reason that it does not count. */
  readonly nearMiss?: {
    readonly method: Method;
    readonly because: "not-public" | "type" | "result" | "name";
  };
}

/** Extraction throws. */
export interface ExtractionFailure {
  readonly kind: "error";
  /**
   * `overflow` is a `StackOverflowError` and `null-tuple` a `NullPointerException`. A field catches
   * the others.
   */
  readonly reason: "overflow" | "null-tuple" | "variable" | "wildcard" | "tuple" | "interface";
  readonly type: Type;
  /** The last field that was entered. */
  readonly field?: Field;
}

export type Verdict = TypeInfo | ExtractionFailure;

export function leaf(kind: InfoKind, type: Type): TypeInfo {
  return { kind, type, parts: [] };
}

export function generic(type: Type, cause: Cause): TypeInfo {
  return { kind: "generic", type, parts: [], cause };
}

/** A part that is left to Kryo, with the parts that lead to it from the root. */
export interface KryoPart {
  readonly info: TypeInfo;
  readonly trail: readonly TypePart[];
}

export function kryoParts(info: TypeInfo, trail: readonly TypePart[] = []): KryoPart[] {
  return info.kind === "generic"
    ? [{ info, trail }]
    : info.parts.flatMap((part) => kryoParts(part.info, [...trail, part]));
}

/** Returns a path such as `Order.lines[].tags{key}`. */
export function pathOf(trail: readonly TypePart[], root = ""): string {
  return trail.reduce(
    (path, { step }) => (path === "" || /^[[{]/.test(step) ? path + step : `${path}.${step}`),
    root,
  );
}

export function isFullyKnown(info: TypeInfo): boolean {
  return info.kind !== "unknown" && info.parts.every((part) => isFullyKnown(part.info));
}
