// Verdicts in words, for findings and hovers alike.
import { atLeast, type Version } from "../../../base/version";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { ScalaClass } from "../../../semantic/symbols/scala-class";
import { showScala } from "../../../semantic/symbols/scala-show";
import { type ClassSymbol, is, shortName } from "../../../semantic/symbols/symbols";
import { isRaw, show, symbolOf, type Type } from "../../../semantic/symbols/types";
import { COLLECTIONS } from "./extractor";
import { isProtobuf } from "./fallbacks";
import type { ExtractionFailure, Fault, TypeInfo, MissingAccessor } from "./type-info";
import { ROW, TUPLE } from "../names";
import { isCaseClass } from "./scala-members";

type Spelling = (type: Type) => string;

/** Types are written in the language of the file that the words are shown in. */
export function spellingIn(path: string): Spelling {
  return path.endsWith(".scala") ? showScala : show;
}

/**
 * Explains why a type is left to Kryo. The type is called "it" if it is the `subject` of the
 * sentence before.
 */
export function whyKryo(info: TypeInfo, flink: Version, spell: Spelling, subject?: string): string {
  const reason = reasonFor(info, flink, spell);
  return subject !== undefined && reason.startsWith(`${subject} `)
    ? `it${reason.slice(subject.length)}`
    : reason;
}

function reasonFor({ type, cause }: TypeInfo, flink: Version, spell: Spelling): string {
  const name = spell(type);
  switch (cause?.kind) {
    case "not-pojo":
      if (isProtobuf(type))
        return `${name} is a protobuf message, which Flink has no serializer for`;
      if (cause.symbol.name === ROW)
        return "the fields of a Row are known only from an explicit Types.ROW";
      if (
        isCaseClass(cause.symbol) &&
        cause.faults.every(({ kind }) => kind === "accessors" || kind === "constructor")
      )
        return `${name} is a case class, which Flink's Java API takes for a POJO only with var fields and a no-argument constructor`;
      return cause.symbol.source
        ? `${name} ${faultsInWords(cause.symbol, cause.faults)}`
        : `${name} is not a POJO, and Flink finds no serializer for it`;
    case "collection":
      return whyCollection(type, flink, name);
    case "scala":
      return `Flink's Java API has no serializer for Scala's ${name}`;
    case "boxed":
      return `Scala compiles the type argument ${showScala(type)} to Object`;
    case "object":
      return `Flink has no serializer for ${name}`;
    case "recursive":
      return `${name} is recursive: it is, or is the superclass of, a type that holds it`;
    case "interface":
      return `${name} is ${symbolOf(type) instanceof ScalaClass ? "a trait" : "an interface"}`;
    case "wildcard":
    case "variable":
    case "tuple":
      return whyFails({ kind: "error", reason: cause.kind, type });
    default:
      return `${name} is given to Kryo on purpose`;
  }
}

function whyCollection(type: Type, flink: Version, name: string): string {
  if (!atLeast(flink, "2.0"))
    return `Flink ${flink} extracts no serializer for a collection such as ${name}`;
  if (type.kind !== "class" || !COLLECTIONS.has(type.name))
    return `${name} is not one of List, Set, Map, Collection and Iterable`;
  return isRaw(type)
    ? `the raw ${name} lacks its type arguments`
    : `each type argument of ${name} must be a plain class, with no argument, variable or wildcard`;
}

export function listInWords(items: readonly string[], most = Infinity): string {
  const shown =
    items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length > 1
    ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1) ?? ""}`
    : shown.join("");
}

/** Returns the words that follow a class's name to say why it is no POJO. */
function faultsInWords(symbol: ClassSymbol, faults: readonly Fault[]): string {
  const accessors = faults.filter((fault) => fault.kind === "accessors");
  const lacks = (["getter", "setter"] as const).flatMap((which) => {
    const fields = accessors.filter((fault) => fault[which]);
    const [only] = fields;
    const detail =
      only && fields.length === 1
        ? nearMissInWords(
            symbol,
            only[which],
            only.field.type,
            is(only.field, "final") && which === "setter",
          )
        : "";
    return fields.length > 0
      ? `has no ${which} for ${listInWords(
          fields.map(({ field }) => field.name),
          8,
        )}${detail}`
      : [];
  });
  return listInWords([...faults.flatMap((fault) => faultInWords(symbol, fault) ?? []), ...lacks]);
}

function faultInWords(symbol: ClassSymbol, fault: Fault): string | undefined {
  switch (fault.kind) {
    case "not-public":
      return "is not public";
    case "inner":
      return symbol instanceof ScalaClass
        ? "is declared inside a class or a method"
        : "is an inner class, not a static one";
    case "object":
      return "is an object";
    case "no-fields":
      return "has no instance field that is not transient";
    case "record":
      return "is a record, which Flink takes for a POJO only from 1.19";
    case "constructor":
      return fault.hidden
        ? "has a no-argument constructor that is not public"
        : "has no public no-argument constructor";
    case "shadowing":
      return `has a field ${fault.field.name} that shadows the one in ${shortName(fault.hidden.owner.name)}`;
    case "hook":
      return `${fault.method.owner === symbol ? "declares" : "inherits"} ${fault.method.name}`;
    case "accessors":
      return undefined;
  }
}

function nearMissInWords(
  symbol: ClassSymbol,
  lack: MissingAccessor | undefined,
  type: Type,
  isFinal: boolean,
): string {
  if (!lack?.nearMiss)
    return isFinal ? ` (it is ${symbol instanceof ScalaClass ? "not a var" : "final"})` : "";
  const { method, because } = lack.nearMiss;
  const reason = {
    "not-public": "is not public",
    type: `does not use the field's type, ${show(type)}`,
    result: `returns ${show(method.result)}, not void or ${shortName(symbol.name)}`,
    name: "is not named set and then the field's whole name",
  }[because];
  return ` (${method.name} ${reason})`;
}

/** Explains why extraction throws. */
export function whyFails({ reason, type }: ExtractionFailure): string {
  const name = show(type);
  switch (reason) {
    case "overflow":
      return `${name} holds itself through a ${isSubtype(type, TUPLE) ? "tuple" : "collection or a type factory"}, which Flink follows until its stack overflows`;
    case "variable":
      return type.kind === "variable"
        ? `the type variable ${name} is erased, and nothing binds it`
        : `${name} lacks its type arguments`;
    case "wildcard":
      return `the wildcard ${name} names no type`;
    case "interface":
      return `${name} is an interface`;
    case "tuple":
    case "null-tuple":
      return symbolOf(type)?.source && !isRaw(type)
        ? `${name} is a tuple with extra fields, but not a POJO`
        : `the tuple ${name} lacks its type arguments`;
  }
}
