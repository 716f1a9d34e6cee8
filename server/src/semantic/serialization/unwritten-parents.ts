// Java serialization writes nothing of a superclass that is not Serializable. To read the object,
// it runs the constructor without arguments of the nearest such class, so the fields of that class
// and of those above it start over.
import { ancestryOf, isSubtype } from "../symbols/hierarchy";
import { findMethods } from "../symbols/members";
import { ScalaClass } from "../symbols/scala-class";
import {
  type ClassSymbol,
  type Field,
  is,
  isInner,
  type Method,
  packageOf,
} from "../symbols/symbols";
import { OBJECT, selfType } from "../symbols/types";
import { hasModifier } from "../../syntax/facts";
import { isSerializable } from "./serializable";
import { hasBrokenCode } from "../damage";

/**
 * The superclasses that are not Serializable, nearest first and without `Object`. Undefined where
 * they are not all known.
 */
export function unwrittenParentsOf(symbol: ClassSymbol): ClassSymbol[] | undefined {
  const { classes, classesKnown } = ancestryOf(symbol);
  const parents = classes.slice(1).filter((each) => each.name !== OBJECT && !isSerializable(each));
  const isSure = (parent: ClassSymbol): boolean =>
    ancestryOf(parent).allKnown && !hasBrokenCode(parent);
  return classesKnown && parents.every(isSure) ? parents : undefined;
}

export function constructorWithoutArguments(owner: ClassSymbol): Method | undefined {
  return findMethods(owner, "<init>").find(({ params }) => params.length === 0);
}

/**
 * Whether reading a `symbol` fails with "no valid constructor", when `parent` is its nearest class
 * that is not Serializable.
 */
export function lacksConstructor(symbol: ClassSymbol, parent: ClassSymbol): boolean {
  const constructor = constructorWithoutArguments(parent);
  const takesOuter = isInner(parent) && parent.outer?.memberClass(parent.simpleName) === parent;
  if (!constructor || takesOuter) return true;
  // scalac makes a private constructor public where another class calls it.
  if (parent instanceof ScalaClass || is(constructor, "public") || is(constructor, "protected"))
    return false;
  return is(constructor, "private") || packageOf(parent.name) !== packageOf(symbol.name);
}

/**
 * Whether the class is read without its parent's help, or another object is written in its place.
 */
export function replacesSerialization(symbol: ClassSymbol): boolean {
  return (
    isSubtype(selfType(symbol), "java.io.Externalizable") ||
    findMethods(symbol, "writeReplace").length > 0
  );
}

/** Tells whether the class has code of its own that may set the fields again. */
export function restoresItself(symbol: ClassSymbol): boolean {
  return ["writeObject", "readObject", "readResolve"].some(
    (name) => findMethods(symbol, name).length > 0,
  );
}

/**
 * The instance fields that a class declares or mixes in, apart from those that are computed on
 * first use.
 */
export function stateOf(owner: ClassSymbol): Field[] {
  return owner
    .fields()
    .filter(
      (field) =>
        !is(field, "static") && !(field.declaration && hasModifier(field.declaration, "lazy")),
    );
}

/** The calls that give another result each time. */
export const UNREPEATABLE =
  /^(?:randomUUID|currentTimeMillis|nanoTime|now|incrementAndGet|getAndIncrement)$/;
