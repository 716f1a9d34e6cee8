// The properties of a class as `java.beans.Introspector` sees them, and the fields that they miss.
import { memo } from "../../../base/memo";
import type { Span } from "../../../base/text";
import { ancestryOf, isSubtype } from "../../../semantic/symbols/hierarchy";
import { bindingsFor, instanceFields } from "../../../semantic/symbols/members";
import { type ClassSymbol, type Field, is, type Method } from "../../../semantic/symbols/symbols";
import {
  erasure,
  isKnown,
  OBJECT,
  sameType,
  selfType,
  substitute,
  type Type,
} from "../../../semantic/symbols/types";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import type { Expr } from "../../../syntax/facts";
import type { EncoderCause } from "./verdict";

export interface BeanProperty {
  readonly name: string;
  readonly getter: Method;
  readonly setter: Method | undefined;
  /** The field of the same name. */
  readonly field: Field | undefined;
}

function isPrimitive(type: Type, name: string): boolean {
  return type.kind === "primitive" && type.name === name;
}

/** Returns what follows `get`, `is` or `set`, as a property's name. `getURL` gives `URL`. */
function propertyName({ name }: Method, prefix: string): string | undefined {
  if (!name.startsWith(prefix) || name === prefix) return undefined;
  const rest = name.slice(prefix.length);
  return /^\p{Lu}{2}/u.test(rest) ? rest : rest.charAt(0).toLowerCase() + rest.slice(1);
}

function nameOfGetter(method: Method): string | undefined {
  if (!is(method, "public") || method.params.length > 0) return undefined;
  if (isPrimitive(method.result, "void")) return undefined;
  const asFlag = isPrimitive(method.result, "boolean") ? propertyName(method, "is") : undefined;
  return asFlag ?? propertyName(method, "get");
}

/** Returns the instance methods of a class and its superclasses, nearest first. */
function instanceMethods(symbol: ClassSymbol): Method[] {
  return ancestryOf(symbol)
    .classes.filter(({ name }) => name !== OBJECT)
    .flatMap((owner) => owner.methods().filter((method) => !is(method, "static")));
}

/** Compares the names of a field and a property, where `isOpen` and `_open` stand for `open`. */
function namesMatch(field: string, property: string): boolean {
  const plain = (name: string): string => name.replace(/^(?:_|(?:is|m)(?=\p{Lu}))|_$/u, "");
  return plain(field).toLowerCase() === plain(property).toLowerCase();
}

function isSetterFor(symbol: ClassSymbol, getter: Method, method: Method): boolean {
  const [param, ...more] = method.params;
  if (!param || more.length > 0 || !is(method, "public") || !isPrimitive(method.result, "void"))
    return false;
  const seen = (type: Type, { owner }: Method): Type =>
    erasure(substitute(type, bindingsFor(selfType(symbol), owner)));
  const [given, taken] = [seen(getter.result, getter), seen(param, method)];
  if (!isKnown(given) || !isKnown(taken) || sameType(given, taken)) return true;
  return given.kind === "class" && isSubtype(taken, given.name);
}

/** Returns the readable properties, ordered by name as Spark's columns are. */
export const beanProperties = memo((symbol: ClassSymbol): BeanProperty[] => {
  const methods = instanceMethods(symbol);
  const fields = instanceFields(symbol);
  const getters = new Map<string, Method>();
  for (const method of methods) {
    const name = nameOfGetter(method);
    if (name !== undefined && name !== "declaringClass" && !getters.has(name))
      getters.set(name, method);
  }
  return Array.from(getters, ([name, getter]) => ({
    name,
    getter,
    setter: methods.find(
      (method) => propertyName(method, "set") === name && isSetterFor(symbol, getter, method),
    ),
    field:
      fields.find((field) => field.name === name) ??
      fields.find((field) => namesMatch(field.name, name)),
  })).sort((a, b) => (a.name < b.name ? -1 : 1));
});

/** Newer JDKs take the default getters of interfaces for properties, and older ones do not. */
export function hasDefaultGetters(symbol: ClassSymbol): boolean {
  const own = new Set(beanProperties(symbol).map(({ name }) => name));
  const isExtra = (method: Method): boolean => {
    const name = is(method, "static") ? undefined : nameOfGetter(method);
    return name !== undefined && !is(method, "abstract") && !own.has(name);
  };
  const { lineage } = ancestryOf(symbol);
  return lineage.some((each) => each.kind === "interface" && each.methods().some(isExtra));
}

/** Returns the methods of a field's own class that hold one of some expressions. */
function methodsHolding({ owner }: Field, exprs: readonly Expr[]): Method[] {
  const holds = ({ start, end }: Span): boolean =>
    exprs.some((expr) => start <= expr.start && expr.end <= end);
  return owner.methods().filter(({ declaration }) => declaration && holds(declaration));
}

function accessorLike(symbol: ClassSymbol, field: Field, prefixes: string[], arity: number) {
  return instanceMethods(symbol).find(
    (method) =>
      method.params.length === arity &&
      prefixes.some((prefix) => namesMatch(field.name, propertyName(method, prefix) ?? "")),
  );
}

/**
 * Tells whether a field's value may come back although it has no accessor of its own: a working
 * accessor or a private helper deals with it, as with a cache or a value in another form.
 */
function isKeptByOthers(field: Field, accessors: readonly (Method | undefined)[]): boolean {
  const unit = field.owner.source?.unit;
  if (!unit) return true;
  return methodsHolding(field, typedFileOf(unit).mentionsOf(field)).some(
    (method) => accessors.includes(method) || (is(method, "private") && method.name !== "<init>"),
  );
}

/** Tells whether two instances can differ in a field that has no setter. */
function canVary(field: Field, getter: Method): boolean {
  const unit = field.owner.source?.unit;
  if (!unit) return false;
  const values = typedFileOf(unit).assignedTo(field);
  const writers = methodsHolding(field, values);
  // A getter that assigns the field computes it on demand.
  if (writers.includes(getter)) return false;
  const isFilled = ["java.util.Collection", "java.util.Map"].some((name) =>
    isSubtype(field.type, name),
  );
  const isBuilt = field.owner
    .methods()
    .some(({ name, generatedBy, params }) => name === "<init>" && generatedBy && params.length > 0);
  const isByDefault = (value: Expr): boolean =>
    methodsHolding(field, [value]).some(
      ({ name, params }) => name === "<init>" && params.length === 0,
    );
  const isSetOutside = !values.every(isByDefault);
  return isSetOutside || isBuilt || isFilled || is(field, "public");
}

/** Returns why the value of each field that does not survive a round trip is lost. */
export const lostFields = memo((symbol: ClassSymbol): EncoderCause[] => {
  const properties = beanProperties(symbol);
  const getters = properties.map(({ getter }) => getter);
  const setters = properties.map(({ setter }) => setter);
  return instanceFields(symbol).flatMap((field): EncoderCause[] => {
    if (is(field, "transient") || !field.declaration) return [];
    const own = properties.filter((each) => each.field === field);
    if (own.some(({ setter }) => setter)) return [];
    const setterLike = accessorLike(symbol, field, ["set"], 1);
    if (own[0]) {
      if (setterLike) return [{ kind: "no-setter", field, nearMiss: setterLike }];
      const isLost = canVary(field, own[0].getter) && !isKeptByOthers(field, setters);
      return isLost ? [{ kind: "no-setter", field, nearMiss: undefined }] : [];
    }
    const nearMiss = accessorLike(symbol, field, ["is", "get"], 0);
    const isSetFromOutside = setterLike !== undefined && is(setterLike, "public");
    const isOpen = is(field, "public") && !is(field, "final");
    if ((!isSetFromOutside && !isOpen) || isKeptByOthers(field, getters)) return [];
    return isSetFromOutside || nearMiss
      ? [{ kind: "no-getter", field, nearMiss }]
      : [{ kind: "public-field", field }];
  });
});
