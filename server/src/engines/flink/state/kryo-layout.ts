// What Kryo's `FieldSerializer` depends on: it writes the fields in the order of their names,
// without names or tags, and an enum as its ordinal. Flink records none of that, so after a change
// it reads the old bytes wrongly, or fails on them.
import { locate, type Location } from "../../../base/text";
import { typeOfMember } from "../../../semantic/typing/scala/typer";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { hasJarSerializer } from "../../../semantic/symbols/binary-class";
import { instanceFields } from "../../../semantic/symbols/members";
import { type ClassSymbol, type Field, is, packageOf } from "../../../semantic/symbols/symbols";
import {
  erasure,
  isKnown,
  partsOf,
  selfType,
  show,
  symbolOf,
  type Type,
} from "../../../semantic/symbols/types";
import { parsed, subclassesOf } from "../../../semantic/classpath/classes";
import { isTestSource } from "../../../project/modules";
import { codeFiles, declarersIn } from "../../../project/outline";
import type { Workspace } from "../../../project/workspace";
import { classLocation, fieldLocation, isProtobuf } from "../types/fallbacks";
import type { Break, Comparison } from "./evolution";
import { hasKryoSerializer, registrationsFor } from "../registrations";
import { mayHideMembers } from "../../../semantic/damage";

/** Returns the class of that binary name in another version of the project. */
export function counterpartIn(workspace: Workspace, symbol: ClassSymbol): ClassSymbol | undefined {
  const files = declarersIn(workspace, packageOf(symbol.name)).get(symbol.simpleName) ?? [];
  const all = files
    .flatMap((file) => parsed(file).classes)
    .filter(({ name }) => name === symbol.name);
  return all.find(({ source }) => source?.unit.path === symbol.source?.unit.path) ?? all[0];
}

/**
 * Tells whether a version of the project declares a class, or may hide it in a file that does not
 * parse.
 */
export function isDeclared(workspace: Workspace, symbol: ClassSymbol | undefined): boolean {
  const home = symbol?.source && workspace.file(symbol.source.unit.path);
  return (
    !symbol ||
    counterpartIn(workspace, symbol) !== undefined ||
    (home !== undefined && parsed(home).facts.damaged)
  );
}

export function writtenFields(symbol: ClassSymbol): Field[] {
  return instanceFields(symbol)
    .filter((field) => !is(field, "transient"))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

function writesItself(symbol: ClassSymbol): boolean {
  const type = selfType(symbol);
  const hasSerializer =
    symbol.source?.declaration.annotations.some(
      ({ path }) => path.at(-1) === "DefaultSerializer",
    ) ?? false;
  return (
    hasSerializer ||
    hasJarSerializer(symbol) ||
    isProtobuf(type) ||
    isSubtype(type, "com.esotericsoftware.kryo.KryoSerializable")
  );
}

function sourcesIn(type: Type): ClassSymbol[] {
  return partsOf(type)
    .flatMap((part) => symbolOf(part) ?? [])
    .filter(({ source }) => source);
}

/**
 * Returns the subclasses whose instances a state may hold: all of an abstract class's, else those
 * that its function names.
 */
export function heldSubclasses(
  symbol: ClassSymbol,
  { before, namesInFunction }: Comparison,
): ClassSymbol[] {
  const isOpen = symbol.kind === "interface" || is(symbol, "abstract");
  return subclassesOf(before.file.workspace, symbol).filter(({ source, simpleName }) => {
    const file = source && before.file.workspace.file(source.unit.path);
    return (
      file &&
      !isTestSource(file) &&
      simpleName !== "" &&
      (isOpen || namesInFunction.has(simpleName))
    );
  });
}

/**
 * Returns the project's classes that Kryo writes field by field, or by ordinal, as parts of a type.
 */
export function classesWritten(type: Type, comparison: Comparison): ClassSymbol[] {
  const isOpaque = (symbol: ClassSymbol): boolean =>
    writesItself(symbol) || hasKryoSerializer(comparison.before.file, symbol) !== false;
  const reached = new Set(sourcesIn(type));
  for (const symbol of reached) {
    if (isOpaque(symbol) || symbol.kind === "enum") continue;
    const inner = [
      ...writtenFields(symbol).map(typeOfMember).flatMap(sourcesIn),
      ...heldSubclasses(symbol, comparison),
    ];
    for (const each of inner) reached.add(each);
  }
  return [...reached].filter((symbol) => !isOpaque(symbol));
}

export function kryoBreaks(old: Type, fresh: Type, comparison: Comparison): Break[] {
  const { before, after } = comparison;
  const misread = ({ at, change }: Change): Break[] => [
    { effect: "fails", cause: "kryo", at, change: `${change}, and Kryo has no schema evolution` },
  ];
  if (changesArguments(old, fresh))
    return misread({ at: undefined, change: `${show(old)} changes to ${show(fresh)}` });
  const ofSerializers = sourcesIn(old).flatMap((symbol): Break[] => {
    const successor = counterpartIn(after.file.workspace, symbol);
    const [had, has] = [
      hasKryoSerializer(before.file, symbol),
      successor && hasKryoSerializer(after.file, successor),
    ];
    if (had === undefined || has === undefined || had === has || !successor) return [];
    const given = registrationsFor(after.file).find(
      (each) => each.symbol === successor && each.how.endsWith("serializer"),
    );
    const change = `${symbol.simpleName} ${has ? "gains a" : "loses its"} Kryo serializer`;
    return [
      {
        effect: "fails",
        cause: "kryo",
        at: given?.at ?? classLocation(successor),
        change,
        only: "rocksdb",
      },
    ];
  });
  const written = classesWritten(old, comparison);
  const changes = written.flatMap((symbol): Change[] => {
    const successor = counterpartIn(after.file.workspace, symbol);
    if (!successor || [symbol, successor].some(mayHideMembers)) return [];
    return [(symbol.kind === "enum" ? ordinalChange : fieldChange)(symbol, successor) ?? []].flat();
  });
  const gone = written.find((symbol) => !isDeclared(after.file.workspace, symbol));
  const ofClasses =
    gone && changes.length === 0
      ? [{ at: namesakeOf(after.file.workspace, gone), change: `the class ${gone.name} is gone` }]
      : changes;
  return [...ofSerializers, ...ofClasses.flatMap(misread)];
}

/** Returns the class of the same name, for a class that has moved to another package. */
export function namesakeOf(
  workspace: Workspace,
  { simpleName }: ClassSymbol,
): Location | undefined {
  const files = codeFiles(workspace).filter(({ path }) => path.includes(`/${simpleName}.`));
  const symbol = files
    .flatMap((file) => parsed(file).classes)
    .find((each) => each.simpleName === simpleName);
  return symbol && classLocation(symbol);
}

/**
 * Tells whether type arguments change, as from `List<String>` to `List<Long>`. The old elements
 * then come back, and fail where they are used.
 */
function changesArguments(old: Type, fresh: Type): boolean {
  if (old.kind !== "class" || fresh.kind !== "class") return false;
  return old.args.some((was, i) => {
    const now = fresh.args[i];
    if (was.kind !== "class" || now?.kind !== "class" || !isKnown(was) || !isKnown(now))
      return false;
    return was.name === now.name ? changesArguments(was, now) : !isSubtype(was, now.name);
  });
}

type Change = Pick<Break, "at" | "change">;

function ordinalChange(old: ClassSymbol, fresh: ClassSymbol): Change | undefined {
  const [earlier = [], later = []] = [old, fresh].map(
    ({ source }) => source?.declaration.enumConstants ?? [],
  );
  const names = later.map(({ name }) => name);
  // A constant that is only renamed keeps its ordinal.
  const moved = earlier.find(
    ({ name }, i) => names[i] !== name && (names.includes(name) || later.length !== earlier.length),
  );
  if (!moved || !fresh.source) return undefined;
  const usurper = later[earlier.indexOf(moved)];
  const at =
    usurper && names.includes(moved.name)
      ? locate(fresh.source.unit.path, usurper)
      : classLocation(fresh);
  const fate = names.includes(moved.name) ? "has another ordinal" : "is removed";
  return { at, change: `the constant ${fresh.simpleName}.${moved.name} ${fate}` };
}

export function fieldChange(old: ClassSymbol, fresh: ClassSymbol): Change | undefined {
  const [earlier = [], later = []] = [old, fresh].map(writtenFields);
  const typeOf = (field: Field | undefined): string =>
    field ? show(erasure(typeOfMember(field)), String) : "";
  if ([...earlier, ...later].some((field) => typeOf(field) === "?")) return undefined;
  const named = (fields: readonly Field[], { name }: Field): Field | undefined =>
    fields.find((each) => each.name === name);
  const differs = (was: Field | undefined, now: Field): boolean => {
    if (!was) return true;
    const [from, to] = [typeOfMember(was), typeOfMember(now)];
    // Kryo writes the class before a value unless the field's class is final, so such a field may
    // be widened.
    const isWidened =
      to.kind === "class" &&
      isSubtype(from, to.name) &&
      from.kind === "class" &&
      !!from.symbol &&
      from.symbol.kind !== "enum" &&
      !is(from.symbol, "final");
    return (typeOf(was) !== typeOf(now) && !isWidened) || changesArguments(from, to);
  };
  const keepsPlace = (field: Field, i: number): boolean =>
    !differs(earlier[i], field) && (named(earlier, field) ?? earlier[i]) === earlier[i];
  if (earlier.length === later.length && later.every(keepsPlace)) return undefined;
  const owner = fresh.simpleName;
  const retyped = later.find(
    (field) => named(earlier, field) && differs(named(earlier, field), field),
  );
  if (retyped)
    return {
      at: fieldLocation(retyped),
      change: `${owner}.${retyped.name} changes its type to ${show(typeOfMember(retyped))}`,
    };
  const added = later.find((field) => !named(earlier, field));
  const lost = earlier.find((field) => !named(later, field));
  if (added && lost)
    return {
      at: fieldLocation(added),
      change: `${owner} has the field ${added.name} in place of ${lost.name}`,
    };
  if (added) return { at: fieldLocation(added), change: `${owner} gains the field ${added.name}` };
  return lost && { at: classLocation(fresh), change: `${owner} loses the field ${lost.name}` };
}
