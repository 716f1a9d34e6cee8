// What Flink asks of a class that is to be a structured type. That is not what it asks of a POJO.
import { hasBrokenCode } from "../../../semantic/damage";
import { ancestryOf } from "../../../semantic/symbols/hierarchy";
import { findMethods, instanceFields, lineageOf } from "../../../semantic/symbols/members";
import { ScalaClass } from "../../../semantic/symbols/scala-class";
import {
  type ClassSymbol,
  type Field,
  is,
  isInner,
  type Method,
} from "../../../semantic/symbols/symbols";
import { BOXES, isClass, isKnown, sameType, type Type } from "../../../semantic/symbols/types";

export type Structure =
  | { readonly kind: "fields"; readonly fields: readonly Field[] }
  /** `reason` follows the name of the class in a sentence. */
  | { readonly kind: "refused"; readonly reason: string }
  | { readonly kind: "unknown" };

const refused = (reason: string): Structure => ({ kind: "refused", reason });

/** Returns the fields of a class in the order of its SQL type. */
export function structureOf(symbol: ClassSymbol): Structure {
  if (symbol.kind === "enum") return refused("is an enum");
  if (symbol.kind === "interface") return refused("is an interface");
  if (is(symbol, "abstract")) return refused("is abstract");
  if (!is(symbol, "public")) return refused("is not public");
  if (isInner(symbol)) return refused("is an inner class that is not static");
  const { classes, classesKnown } = ancestryOf(symbol);
  const isPlainParent = ({ source, name }: ClassSymbol): boolean =>
    source !== undefined || /^java\.lang\.(?:Object|Record)$/.test(name);
  if (!classesKnown || !classes.every(isPlainParent) || classes.some(hasBrokenCode))
    return { kind: "unknown" };
  const fields = instanceFields(symbol).filter((field) => !is(field, "transient"));
  if (symbol instanceof ScalaClass)
    return symbol.isValueClass ||
      (!symbol.isCase && !fields.every((field) => isReadable(symbol, field)))
      ? { kind: "unknown" }
      : { kind: "fields", fields };
  return javaStructure(symbol, fields);
}

function javaStructure(symbol: ClassSymbol, fields: readonly Field[]): Structure {
  if (fields.length === 0) return refused("has no fields");
  // Flink looks at the accessors only up to the first final field.
  const immutable = fields.find((field) => is(field, "final"));
  for (const field of fields) {
    if (!isReadable(symbol, field))
      return refused(`has a field ${field.name} that is not public and has no getter`);
    if (field === immutable) break;
    if (!isWritable(symbol, field))
      return refused(
        `has a field ${field.name} that is neither public nor final and has no setter`,
      );
  }
  const constructors = findMethods(symbol, "<init>").filter((each) => is(each, "public"));
  const assigned = constructors.map((each) => fieldsAssignedBy(each, fields)).find(Boolean);
  if (assigned) return { kind: "fields", fields: assigned };
  if (immutable)
    return refused(
      "has final fields, but no public constructor with a parameter named after each field",
    );
  if (!constructors.some(({ params }) => params.length === 0))
    return refused(
      "has no public constructor without parameters, and none with one named after each field",
    );
  return { kind: "fields", fields: fields.toSorted((a, b) => (a.name < b.name ? -1 : 1)) };
}

function normalized(name: string): string {
  return name.toUpperCase().replaceAll("_", "");
}

function accessors(symbol: ClassSymbol, field: Field, prefixes: readonly string[]): Method[] {
  const names = prefixes.map((prefix) => prefix + normalized(field.name));
  return lineageOf(symbol)
    .flatMap((owner) => owner.methods())
    .filter((method) => is(method, "public") && names.includes(normalized(method.name)));
}

function mayBeSame(a: Type | undefined, b: Type): boolean {
  return a !== undefined && (!isKnown(a) || !isKnown(b) || sameType(a, b));
}

function mayBeSameBoxed(a: Type | undefined, b: Type): boolean {
  const boxes = (box?: Type, primitive?: Type): boolean =>
    primitive?.kind === "primitive" && isClass(box, BOXES.get(primitive.name) ?? "");
  return mayBeSame(a, b) || boxes(a, b) || boxes(b, a);
}

function isReadable(symbol: ClassSymbol, field: Field): boolean {
  const isGetter = ({ params, result }: Method): boolean =>
    params.length === 0 && mayBeSame(result, field.type);
  return is(field, "public") || accessors(symbol, field, ["GET", "IS", ""]).some(isGetter);
}

function isWritable(symbol: ClassSymbol, field: Field): boolean {
  const isSetter = ({ params, result }: Method): boolean =>
    params.length === 1 &&
    mayBeSameBoxed(params[0], field.type) &&
    (isClass(result, symbol.name) || (result.kind === "primitive" && result.name === "void"));
  return is(field, "public") || accessors(symbol, field, ["SET", ""]).some(isSetter);
}

function fieldsAssignedBy(constructor: Method, fields: readonly Field[]): Field[] | undefined {
  if (constructor.params.length !== fields.length) return undefined;
  // A record's constructor, and one that Lombok writes, take the fields in their order.
  const names = (constructor.stub?.params ?? fields).map(({ name }) => normalized(name));
  const assigned = names.flatMap(
    (name, i) =>
      fields.find(
        (field) =>
          normalized(field.name) === name && mayBeSameBoxed(constructor.params[i], field.type),
      ) ?? [],
  );
  return assigned.length === fields.length ? assigned : undefined;
}
