// What Spark makes of a type that reaches an encoder. This folder is used in three steps:
//
//   encoderUsesIn(file)   uses.ts        the places where a type reaches an encoder
//   encoderOf(use, file)  encoder-of.ts  the verdict for one, as a tree of `Encoding`
//   encoderProblems(ws)   problems.ts    the faults that some use runs into, each on its declaration
//
// A tree lists every fault of its type. Whether one matters depends on the stages that a use reaches.
import type { Location } from "../../../base/text";
import type { ClassSymbol, Field, Method } from "../../../semantic/symbols/symbols";
import type { Type } from "../../../semantic/symbols/types";

/** `product` is Spark's `ScalaReflection`, and `bean` its `JavaTypeInference`. */
export type EncoderStyle = "product" | "bean";

/**
 * `make`: the encoder is derived. `write`: objects become rows. `bind`: a Dataset resolves its
 * deserializer, which it does as soon as it exists. `read`: rows become objects.
 */
export type EncoderStage = "make" | "write" | "bind" | "read";

export interface Encoding {
  readonly type: Type;
  readonly dataType: DataType;
  readonly nullable: boolean;
  /** Those of this node. The faults of its parts are on the parts. */
  readonly faults: readonly EncoderFault[];
}

export type DataType =
  /** The name is the one that `printSchema` gives, such as `integer` or `decimal(38,18)`. */
  | { readonly kind: "atomic"; readonly name: string }
  | { readonly kind: "array"; readonly element: Encoding }
  | { readonly kind: "map"; readonly key: Encoding; readonly value: Encoding }
  | { readonly kind: "struct"; readonly columns: readonly StructColumn[] }
  /** Spark has no data type for it, and a fault says why. */
  | { readonly kind: "refused" }
  /** The source does not tell. */
  | { readonly kind: "unknown" };

export interface StructColumn {
  readonly name: string;
  readonly encoding: Encoding;
  /** The parameter or field behind it, or else its getter. It is absent in some JDK classes. */
  readonly member: Field | Method | undefined;
  /** A bean's property without a setter, which is never read back. */
  readonly isWriteOnly?: boolean;
}

export type EncoderCause =
  | {
      readonly kind:
        /** Spark knows no encoder for the type. */
        | "no-encoder"
        /** The class holds itself. */
        | "cycle"
        /** A trait, or an interface in a bean, has no constructor to take the columns from. */
        | "interface"
        /** A bean's property has a raw type, a wildcard or an open type variable. */
        | "open-generic"
        /** Spark derives a data type, and then cannot write it. */
        | "unsupported"
        /** Spark writes the type as a field, and refuses it inside a collection. */
        | "element"
        /** Spark builds a plain collection, which does not fit the declared one. */
        | "collection"
        /** Spark takes the type for a struct, whose columns do not hold its value. */
        | "opaque"
        /** A `Period` is stored as a number of months. */
        | "period-days";
    }
  | {
      readonly kind:
        | "inner-class"
        | "abstract-class"
        | "not-public"
        | "no-constructor"
        | "record"
        /** The class has fields, and no getter at all. */
        | "no-properties";
      readonly symbol: ClassSymbol;
    }
  | {
      readonly kind: "keyword-name" | "private-parameter" | "ambiguous-name" | "public-field";
      readonly field: Field;
    }
  | {
      readonly kind: "no-getter" | "no-setter";
      readonly field: Field;
      /** The method that looks like the accessor, such as a setter that returns `this`. */
      readonly nearMiss: Method | undefined;
    }
  /** A property is given a subclass of its type, which has more properties. */
  | { readonly kind: "subclass"; readonly symbol: ClassSymbol };

export function fieldAtFault(cause: EncoderCause): Field | undefined {
  switch (cause.kind) {
    case "keyword-name":
    case "private-parameter":
    case "ambiguous-name":
    case "public-field":
    case "no-getter":
    case "no-setter":
      return cause.field;
    default:
      return undefined;
  }
}

/** An abstract class is not at fault: only its use is. */
export function classAtFault(cause: EncoderCause): ClassSymbol | undefined {
  switch (cause.kind) {
    case "inner-class":
    case "not-public":
    case "no-constructor":
    case "record":
    case "no-properties":
      return cause.symbol;
    default:
      return undefined;
  }
}

export interface EncoderFault {
  readonly cause: EncoderCause;
  readonly stage: EncoderStage;
  readonly effect: "throws" | "loses";
}

export function throwsAt(stage: EncoderStage, cause: EncoderCause): EncoderFault {
  return { cause, stage, effect: "throws" };
}

export function losesAt(stage: EncoderStage, cause: EncoderCause): EncoderFault {
  return { cause, stage, effect: "loses" };
}

export function encoded(type: Type, dataType: DataType, ...faults: EncoderFault[]): Encoding {
  return { type, dataType, nullable: type.kind !== "primitive", faults };
}

export function unknownEncoding(type: Type): Encoding {
  return encoded(type, { kind: "unknown" });
}

export function refused(type: Type, cause: EncoderCause): Encoding {
  return encoded(type, { kind: "refused" }, throwsAt("make", cause));
}

export function partsOfEncoding({ dataType }: Encoding): readonly Encoding[] {
  if (dataType.kind === "struct") return dataType.columns.map(({ encoding }) => encoding);
  if (dataType.kind === "map") return [dataType.key, dataType.value];
  return dataType.kind === "array" ? [dataType.element] : [];
}

/** A fault, with the way to it from the root of its tree. */
export interface FaultInTree {
  readonly fault: EncoderFault;
  /** The node that has it. */
  readonly encoding: Encoding;
  readonly path: readonly StructColumn[];
}

export function faultsIn(encoding: Encoding, path: readonly StructColumn[] = []): FaultInTree[] {
  const isReadBack = path.every(({ isWriteOnly }) => !isWriteOnly);
  const own = encoding.faults
    .filter(({ stage }) => isReadBack || stage === "make" || stage === "write")
    .map((fault) => ({ fault, encoding, path }));
  const { dataType } = encoding;
  switch (dataType.kind) {
    case "array":
      return [...own, ...faultsIn(dataType.element, path)];
    case "map":
      return [...own, ...faultsIn(dataType.key, path), ...faultsIn(dataType.value, path)];
    case "struct":
      return [
        ...own,
        ...dataType.columns.flatMap((column) => faultsIn(column.encoding, [...path, column])),
      ];
    default:
      return own;
  }
}

/** Returns where the project declares a field or a method. */
export function placeOfMember({ owner, declaration }: Field | Method): Location | undefined {
  const file = owner.source?.unit.path;
  if (file === undefined || !declaration) return undefined;
  return { file, start: declaration.nameSpan.start, end: declaration.nameSpan.end };
}
