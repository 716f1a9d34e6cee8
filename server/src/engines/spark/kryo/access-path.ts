// The way to a value inside another: an RDD's elements, the second half of a pair, the items of a
// list.
import { SPARK } from "../../../semantic/apis/spark";
import type { Call } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import type { Value } from "../../../semantic/values";
import { asSuper } from "../../../semantic/symbols/hierarchy";
import type { Field } from "../../../semantic/symbols/symbols";
import { type Type, UNKNOWN } from "../../../semantic/symbols/types";
import type { Expr } from "../../../syntax/facts";

/** A number is a position in a tuple. A map's items are pairs, and an `Option` has one item. */
export type Step = "item" | number;

/** A value to start from, and the steps that lead into it. */
export type AccessPath = { readonly steps: readonly Step[] } & (
  | { readonly kind: "value"; readonly value: Value }
  /** It starts from all that the project puts into the field. */
  | { readonly kind: "field"; readonly field: Field }
  | { readonly kind: "unknown" }
);

export const UNKNOWN_PATH: AccessPath = { kind: "unknown", steps: [] };

export function accessPathTo(
  typed: TypedFile,
  expr: Expr | undefined,
  steps: readonly Step[],
): AccessPath {
  return expr ? { kind: "value", value: { typed, expr }, steps } : UNKNOWN_PATH;
}

export function extended(path: AccessPath, ...more: Step[]): AccessPath {
  return { ...path, steps: [...path.steps, ...more] };
}

export function targetOf({ expr }: Call): Expr | undefined {
  return expr.kind === "call" ? expr.target : undefined;
}

const OF_PAIRS = [
  "org.apache.spark.api.java.JavaPairRDD",
  "org.apache.spark.streaming.api.java.JavaPairDStream",
];
const RDDS_AND_STREAMS = [...SPARK.rdd.owners, ...SPARK.stream.owners];

/** The element type of an RDD or a DStream, in either API. Undefined for any other type. */
export function recordType(type: Type): Type | undefined {
  const seen = RDDS_AND_STREAMS.map((name) => asSuper(type, name)).find(Boolean);
  if (!seen) return undefined;
  const isRawPair = seen.args.length === 0 && OF_PAIRS.some((name) => asSuper(type, name));
  return isRawPair ? UNKNOWN : (seen.args[0] ?? UNKNOWN);
}

export function tupleParts(type: Type | undefined): readonly Type[] | undefined {
  return type?.kind === "class" && /^scala\.Tuple\d+$/.test(type.name) ? type.args : undefined;
}

const MAPS = ["scala.collection.Map", "java.util.Map"];
const WRITTEN_BY_ITEM = ["java.util.Collection", "java.util.Map"];
const OF_ITEMS = [
  "scala.collection.IterableOnce",
  "java.lang.Iterable",
  "java.util.Optional",
  "org.apache.spark.api.java.Optional",
  "scala.util.Try",
];

export interface Content {
  readonly type: Type;
  readonly steps: readonly Step[] | undefined;
  /** As a path spells it. */
  readonly label: string;
}

/** What a collection, a tuple or a wrapper holds. Undefined for any other type. */
export function contentsOf(type: Type): readonly Content[] | undefined {
  if (type.kind === "array") return [{ type: type.element, steps: ["item"], label: "[]" }];
  // Kryo writes any other class of a dependency by its fields, even one that can be iterated.
  if (
    type.kind === "class" &&
    type.symbol?.jar &&
    !WRITTEN_BY_ITEM.some((name) => asSuper(type, name))
  )
    return undefined;
  const parts = tupleParts(type);
  if (parts)
    return (parts.length > 0 ? parts : [UNKNOWN]).map((part, i) => ({
      type: part,
      steps: [i],
      label: `._${i + 1}`,
    }));
  const map = MAPS.map((name) => asSuper(type, name)).find(Boolean);
  if (map)
    return [".keys[]", "[]"].map((label, i) => ({
      type: map.args[i] ?? UNKNOWN,
      steps: ["item", i],
      label,
    }));
  const either = asSuper(type, "scala.util.Either");
  if (either)
    return [".left", ".right"].map((label, i) => ({
      type: either.args[i] ?? UNKNOWN,
      steps: undefined,
      label,
    }));
  const holder = OF_ITEMS.map((name) => asSuper(type, name)).find(Boolean);
  const isSingle = holder && (!holder.name.includes("Iterable") || asSuper(type, "scala.Option"));
  return (
    holder && [{ type: holder.args[0] ?? UNKNOWN, steps: ["item"], label: isSingle ? "" : "[]" }]
  );
}
