// What the macro of Flink 1's Scala API answers for a type: `TypeAnalyzer` and `TypeInformationGen`
// in flink-scala.
import { typeOfMember } from "../../../semantic/typing/scala/typer";
import { ancestryOf, asSuper, isSubtype } from "../../../semantic/symbols/hierarchy";
import { bindingsFor, instanceFields } from "../../../semantic/symbols/members";
import { ScalaClass } from "../../../semantic/symbols/scala-class";
import { isObject } from "../../../semantic/symbols/scala-scope";
import { type Field, is, isInner } from "../../../semantic/symbols/symbols";
import {
  type ClassType,
  erasure,
  sameType,
  substitute,
  type Type,
  UNKNOWN,
} from "../../../semantic/symbols/types";
import { extract, type ExtractOptions } from "./extractor";
import { factoryOf } from "./factories";
import { type TypeInfo, type InfoKind, leaf, type TypePart } from "./type-info";
import { TUPLE } from "../names";
import { isMutableProperty } from "./scala-members";
import { mayHideMembers } from "../../../semantic/damage";

/** The steps to the type arguments of each class that has a serializer in flink-scala. */
const WRAPPERS: readonly (readonly [string, InfoKind, readonly string[]])[] = [
  ["scala.util.Either", "other", ["{left}", "{right}"]],
  ["scala.util.Try", "other", ["[]"]],
  ["scala.Option", "other", ["[]"]],
  ["scala.collection.Map", "map", ["{key}", "{value}"]],
  ["scala.collection.Iterable", "list", ["[]"]],
];
const SORTED = /^scala\.collection\.\w+\.Tree(?:Map|Set)$/;
const MAX_PARTS = 5_000;
const MAX_LEVELS = 100;

export function derive(type: Type, options: ExtractOptions): TypeInfo {
  return new Derivation(options).of(type, []);
}

class Derivation {
  private parts = 0;

  constructor(private readonly options: ExtractOptions) {}

  of(type: Type, around: readonly Type[]): TypeInfo {
    if (++this.parts > MAX_PARTS || around.length > MAX_LEVELS) return leaf("unknown", type);
    if (type.kind === "primitive") return leaf("basic", type);
    if (type.kind === "array")
      return { kind: "array", type, parts: [{ step: "[]", info: this.of(type.element, around) }] };
    if (type.kind !== "class" || !type.symbol || type.compound) return leaf("unknown", type);
    if (around.some((each) => sameType(each, type))) return this.recursive(type);
    return this.ofClass(type, [...around, type]) ?? this.extracted(type);
  }

  private ofClass(type: ClassType, around: readonly Type[]): TypeInfo | undefined {
    const { symbol } = type;
    if (!symbol) return undefined;
    const { lineage, classesKnown } = ancestryOf(symbol);
    if (lineage.some(({ source }) => factoryOf(source, source?.declaration)))
      return { ...leaf("unknown", type), via: "factory" };
    if (isSubtype(type, TUPLE)) {
      const base = [...ancestryOf(symbol).types.keys()].find(
        (name) => name.startsWith(TUPLE) && name !== TUPLE,
      );
      const args = asSuper(type, base ?? TUPLE)?.args ?? [];
      return {
        kind: "tuple",
        type,
        parts: args.map((arg, i) => ({ step: `f${i}`, info: this.of(arg, around) })),
      };
    }
    if (!(symbol instanceof ScalaClass) || SORTED.test(type.name)) return undefined;
    if (isSubtype(type, "scala.Enumeration$Value")) return leaf("enum", type);
    if (isObject(symbol) || symbol.declaration.brokenHeader || !classesKnown)
      return leaf("unknown", type);
    const [base, kind, steps] = WRAPPERS.find(([name]) => isSubtype(type, name)) ?? [];
    if (base && kind && steps && !symbol.source) {
      const args = asSuper(type, base)?.args ?? [];
      return {
        kind,
        type,
        parts: steps.map((step, i) => ({ step, info: this.of(args[i] ?? UNKNOWN, around) })),
      };
    }
    const parts = (fields: readonly Field[]): TypePart[] =>
      fields.map((field) => ({
        step: field.name,
        field: symbol.source && field,
        info: this.of(substitute(typeOfMember(field), bindingsFor(type, field.owner)), around),
      }));
    if (symbol.isCase)
      return {
        kind: "case",
        type,
        parts: parts(symbol.values().filter((each) => each.declaration?.isComponent)),
      };
    if (base || mayHideMembers(symbol)) return leaf("unknown", type);
    const fields = instanceFields(symbol);
    const written = fields.filter((field) => !is(field, "transient"));
    const isPojo =
      symbol.source !== undefined &&
      !isInner(symbol) &&
      written.length > 0 &&
      !fields.some((field) => is(field, "final")) &&
      written.every((field) => is(field, "public") || isMutableProperty(field)) &&
      symbol.methods().some(({ name, params }) => name === "<init>" && params.length === 0);
    return isPojo ? { kind: "pojo", type, parts: parts(written) } : undefined;
  }

  private recursive(type: ClassType): TypeInfo {
    const info = this.extracted(type);
    return info.kind === "generic" ? { ...info, cause: { kind: "recursive" } } : info;
  }

  /** All else goes to the Java extractor, as a class without type arguments. */
  private extracted(type: ClassType): TypeInfo {
    const verdict = extract(erasure(type), this.options);
    if (verdict.kind === "error") return leaf("unknown", type);
    return {
      ...verdict,
      type,
      cause: verdict.cause?.kind === "scala" ? { kind: "object" } : verdict.cause,
    };
  }
}
