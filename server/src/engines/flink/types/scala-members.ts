// Scala's classes and members as Flink's reflection sees them.
import { typeOfMember } from "../../../semantic/typing/scala/typer";
import { ScalaClass } from "../../../semantic/symbols/scala-class";
import type { ClassSymbol, Field } from "../../../semantic/symbols/symbols";
import { symbolOf, type Type, UNKNOWN } from "../../../semantic/symbols/types";
import { hasModifier } from "../../../syntax/facts";

export function isCaseClass(symbol: ClassSymbol | undefined): boolean {
  return symbol instanceof ScalaClass && symbol.isCase;
}

/** Tells whether a class is of Scala's own library. None of those is a POJO without a Kryo part. */
export function isScalaLibrary(symbol: ClassSymbol): boolean {
  return !symbol.source && symbol.name.startsWith("scala.");
}

/** Tells whether a field is a `val` or `var` whose accessors the JVM sees as public. */
export function isProperty({ owner, declaration }: Field): boolean {
  if (!(owner instanceof ScalaClass) || !declaration) return false;
  const has = (word: string): boolean => hasModifier(declaration, word);
  return (has("val") || has("var")) && !has("private") && !has("private[this]");
}

export function isMutableProperty(field: Field): boolean {
  return (
    isProperty(field) && field.declaration !== undefined && hasModifier(field.declaration, "var")
  );
}

/** Returns the type in the class file, where a value class is what it wraps. */
export function storedType(field: Field): Type {
  const type = typeOfMember(field);
  const symbol = symbolOf(type);
  if (
    !(field.owner instanceof ScalaClass) ||
    !(symbol instanceof ScalaClass) ||
    !symbol.isValueClass
  )
    return type;
  return (symbol.typeParams.length === 0 ? symbol.values()[0]?.type : undefined) ?? UNKNOWN;
}
