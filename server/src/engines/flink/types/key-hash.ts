// Whether a key's hash is the same in every process.
import { typedFileOf } from "../../../semantic/typing/typed-file";
import { ancestryOf, isSubtype } from "../../../semantic/symbols/hierarchy";
import { lombok } from "../../../semantic/symbols/lombok";
import { ScalaClass } from "../../../semantic/symbols/scala-class";
import {
  type ClassSource,
  type ClassSymbol,
  type Field,
  is,
  type Method,
} from "../../../semantic/symbols/symbols";
import {
  bindingsOf,
  isClass,
  OBJECT,
  substitute,
  symbolOf,
  type Type,
} from "../../../semantic/symbols/types";
import { subclassesOf } from "../../../semantic/classpath/classes";
import type { Workspace } from "../../../project/workspace";
import type { TypeInfo } from "./type-info";
import { TUPLE } from "../names";
import { isCaseClass } from "./scala-members";
import { hasBrokenCode } from "../../../semantic/damage";

/** A part of a key that is hashed by its identity. */
export interface Unhashable {
  readonly reason: "array" | "enum" | "no-hash-code";
  readonly type: Type;
  /** The innermost field that holds it. */
  readonly field?: Field;
}

const HASHES_ELEMENTS =
  /^java\.util\.(?:(?:Array|Linked)?List|(?:Hash|LinkedHash|Tree)?(?:Set|Map)|Optional)$/;

/**
 * Returns what `KeyedStream.validateKeyType` refuses. It looks into tuples, and into nothing else.
 */
export function refusedPart(
  { kind, type, parts, via, custom }: TypeInfo,
  refusesEnums: boolean,
): Unhashable | undefined {
  if (via ?? custom) return undefined;
  const symbol = symbolOf(type);
  if (kind === "array") return { reason: "array", type };
  if (refusesEnums && kind === "enum" && symbol?.kind === "enum") return { reason: "enum", type };
  if (kind === "pojo" && symbol && hasherOf(symbol) === "object")
    return { reason: "no-hash-code", type };
  return kind === "tuple" || kind === "case"
    ? parts.map(({ info }) => refusedPart(info, refusesEnums)).find(Boolean)
    : undefined;
}

/** Returns what makes `hashCode` differ between equal keys, or between processes. */
export function unstablePart(
  workspace: Workspace,
  type: Type,
  seen = new Set<ClassSymbol>(),
): Unhashable | undefined {
  if (type.kind === "array") return { reason: "array", type };
  const symbol = symbolOf(type);
  if (type.kind !== "class" || !symbol) return undefined;
  if (symbol.kind === "enum") return { reason: "enum", type };
  if (!symbol.source) {
    const hashesArguments =
      HASHES_ELEMENTS.test(type.name) || (isSubtype(type, TUPLE) && !symbol.jar);
    return hashesArguments
      ? type.args.map((arg) => unstablePart(workspace, arg, seen)).find(Boolean)
      : undefined;
  }
  if (seen.has(symbol) || is(symbol, "abstract")) return undefined;
  seen.add(symbol);
  const hasher = hasherOf(symbol);
  // A subclass may hash in its own way.
  const isLeaf = (): boolean => subclassesOf(workspace, symbol).length === 0;
  if (hasher === "object") return isLeaf() ? { reason: "no-hash-code", type } : undefined;
  for (const { field, hashed } of hasher ? hashedFields(hasher) : []) {
    const part = unstablePart(workspace, substitute(hashed, bindingsOf(type)), seen);
    if (part) return isLeaf() ? { field, ...part } : undefined;
  }
  return undefined;
}

/** Returns the class whose `hashCode` an instance has. It is undefined where that is not known. */
function hasherOf(symbol: ClassSymbol): ClassSymbol | "object" | undefined {
  const { classes, lineage, allKnown } = ancestryOf(symbol);
  if (symbol.kind === "interface") return undefined;
  for (const each of classes.filter(({ name }) => name !== OBJECT)) {
    if (!each.source || hasBrokenCode(each)) return undefined;
    if (writtenHash(each) ?? (each.kind === "record" || isCaseClass(each) || hasLombokHash(each)))
      return each;
  }
  // A Scala trait can bring one.
  return allKnown &&
    !(symbol instanceof ScalaClass && lineage.some((each) => each.kind === "interface"))
    ? "object"
    : undefined;
}

/** Returns the `hashCode` that a class declares. In Scala it may be a field. */
function writtenHash(
  symbol: ClassSymbol,
): { member: Method | Field; codeStart: number } | undefined {
  const isHash = ({ name }: Method | Field): boolean => name === "hashCode";
  const method = symbol
    .methods()
    .find((each) => isHash(each) && each.declaration && each.params.length === 0);
  if (method?.declaration) return { member: method, codeStart: method.declaration.start };
  const field = symbol.fields().find(isHash);
  return field && { member: field, codeStart: field.declaration?.initializer?.start ?? 0 };
}

/** Tells whether a member has `@EqualsAndHashCode.Include` or `@EqualsAndHashCode.Exclude`. */
function picksHashedMembers({ declaration }: ClassSource): boolean {
  return [...declaration.fields, ...declaration.methods]
    .flatMap(({ annotations }) => annotations)
    .some(({ path }) => /^(?:Ex|In)clude$/.test(path.at(-1) ?? "") && path.at(-2) !== "ToString");
}

function hasLombokHash({ source }: ClassSymbol): boolean {
  return ["Data", "Value", "EqualsAndHashCode"].some(
    (name) => source && lombok(source, source.declaration, name),
  );
}

/** Returns the fields whose own `hashCode` goes into that of their class. */
function hashedFields(symbol: ClassSymbol): { field: Field; hashed: Type }[] {
  const { source } = symbol;
  if (!source) return [];
  const fields = symbol.fields().filter((field) => !is(field, "static"));
  const written = writtenHash(symbol);
  if (!written && !hasLombokHash(symbol))
    return fields
      .filter(({ declaration }) => declaration?.isComponent)
      .map((field) => ({ field, hashed: field.type }));
  if (!written) {
    const options = lombok(source, source.declaration, "EqualsAndHashCode")?.args.keys() ?? [];
    if ([...options].some((option) => option !== "callSuper") || picksHashedMembers(source))
      return [];
    // Lombok hashes an array by its elements.
    const element = (type: Type): Type => (type.kind === "array" ? element(type.element) : type);
    return fields
      .filter((field) => !is(field, "transient"))
      .map((field) => ({ field, hashed: element(field.type) }));
  }
  const typed = typedFileOf(source.unit);
  return typed.callsAt(written.codeStart).flatMap(({ name, receiver, expr, place }) => {
    if (place.member !== written.member || expr.kind !== "call") return [];
    const viaObjects = isClass(receiver, "java.util.Objects") && /^hash(?:Code)?$/.test(name);
    const operands = viaObjects
      ? expr.args
      : name === "hashCode" && expr.args.length === 0 && expr.target
        ? [expr.target]
        : [];
    return operands.flatMap((operand) => {
      const field = fields.find((each) => each === typed.references.get(operand));
      if (!field) return [];
      const { type } = field;
      const isSpread =
        name === "hash" &&
        operands.length === 1 &&
        type.kind === "array" &&
        type.element.kind !== "primitive";
      return { field, hashed: isSpread ? type.element : type };
    });
  });
}
