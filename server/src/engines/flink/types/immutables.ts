// Collections that Kryo writes and cannot read back: it rebuilds a collection by adding to it.
import { memo } from "../../../base/memo";
import { locate, type Location } from "../../../base/text";
import { atLeast, type Version } from "../../../base/version";
import { identifiersIn } from "../../../semantic/source-text";
import { callsOfMethod } from "../../../semantic/apis/calls";
import { isField } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import {
  immutableMakerOf,
  SINCE_JAVA_9,
} from "../../../semantic/serialization/immutable-collections";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { instanceFields } from "../../../semantic/symbols/members";
import {
  type Field,
  is,
  type Method,
  shortName,
  type Unit,
} from "../../../semantic/symbols/symbols";
import { sameType, symbolOf } from "../../../semantic/symbols/types";
import { parsed } from "../../../semantic/classpath/classes";
import { filesNaming } from "../../../project/identifiers";
import type { Workspace } from "../../../project/workspace";
import { fallbacksOf, type Sighting } from "./fallbacks";
import { setupFor } from "../setup";

export interface Unreadable {
  readonly at: Location;
  /** Such as `List.of`. */
  readonly maker: string;
  readonly field: Field;
  readonly flink: Version;
}

const HOLDS_COLLECTIONS = /(?:Object|Serializable|Iterable|Collection|List|Set|Map)$/;
const OWN_FORMAT = [
  "com.esotericsoftware.kryo.KryoSerializable",
  "java.util.Collection",
  "java.util.Map",
];

/** A class may choose its own serializers with Kryo's annotations. */
const namesKryo = memo((unit: Unit) => identifiersIn(unit).has("esotericsoftware"));

/**
 * Returns the fields whose values Kryo writes with the serializer that it picks for their class.
 */
function fieldsOf({ info, trail, judged }: Sighting): Field[] {
  const { disablesKryo, hasKryoSerializers } = setupFor(judged.file);
  if (disablesKryo || hasKryoSerializers) return [];
  const symbol = symbolOf(info.type);
  const isPlain =
    symbol?.source &&
    !OWN_FORMAT.some((name) => isSubtype(info.type, name)) &&
    !namesKryo(symbol.source.unit);
  const inner = isPlain ? instanceFields(symbol).filter((field) => !is(field, "transient")) : [];
  return [trail.at(-1)?.field ?? [], inner].flat();
}

export const unreadablesIn = memo((workspace: Workspace): Unreadable[] => {
  const versions = new Map(
    fallbacksOf(workspace).flatMap(({ sightings }) =>
      sightings.flatMap((each) =>
        fieldsOf(each).map((field) => [field, each.judged.flink] as const),
      ),
    ),
  );
  return [...versions.keys()]
    .flatMap((field) => storesInto(workspace, field))
    .flatMap(({ at, maker, field }) => {
      const flink = versions.get(field);
      // Kryo 5, which comes with Flink 2, has serializers for the JDK's own.
      if (!flink || (SINCE_JAVA_9.test(maker) && atLeast(flink, "2.0"))) return [];
      return { at, maker: shortName(maker.replace(/\.(\w+)$/, "$$$1")), field, flink };
    });
});

interface Store {
  readonly at: Location;
  readonly maker: string;
  readonly field: Field;
}

/** Tells whether a field of a type can hold a collection, as one of `List` or `Object` can. */
function mayHoldOne({ type }: Pick<Field, "type">): boolean {
  const symbol = symbolOf(type);
  return type.kind === "class"
    ? !symbol?.source && HOLDS_COLLECTIONS.test(type.name)
    : type.kind === "variable" || type.kind === "unknown";
}

/**
 * Returns each immutable collection that is put into a field: directly, through a setter or through
 * a constructor.
 */
function storesInto(workspace: Workspace, field: Field): Store[] {
  const files = mayHoldOne(field) ? filesNaming(workspace, field.owner.simpleName) : [];
  return files.flatMap((file) => storesOf(parsed(file))(field));
}

const storesOf = memo((unit: Unit) => memo((field: Field) => storesIn(typedFileOf(unit), field)));

function storesIn(typed: TypedFile, field: Field): Store[] {
  const { owner, declaration } = field;
  const takers = owner
    .methods()
    .filter(({ params }) => params.some((type) => mayHoldOne({ type })));
  const behind = takers.filter((method) =>
    method.params.some((_, i) => fieldBehind(method, i) === field),
  );
  const isHome = owner.source?.unit === typed.unit;
  const calls = behind.flatMap((method) => callsOfMethod(typed, method));
  const given = calls.flatMap(({ method, expr: { args, argNames } }) =>
    args.filter((_, i) => method && !argNames?.[i] && fieldBehind(method, i) === field),
  );
  const assigned = isHome || !is(field, "private") ? typed.assignedTo(field) : [];
  return [isHome ? (declaration?.initializer ?? []) : [], assigned, given]
    .flat()
    .flatMap((expr) => {
      const maker = immutableMakerOf({ typed, expr });
      return maker ? { at: locate(typed.unit.path, expr), maker, field } : [];
    });
}

/** Returns the field that a method stores one of its parameters in, as it is. */
function fieldBehind(
  { owner, declaration, name, params, generatedBy }: Method,
  index: number,
): Field | undefined {
  if (!owner.source) return undefined;
  const fields = owner.fields().filter((field) => !is(field, "static"));
  const param = declaration?.params[index];
  if (param && declaration.body)
    return assignedFrom(typedFileOf(owner.source.unit), param.nameSpan.start);
  if (name !== "<init>")
    return (
      generatedBy &&
      fields.find((field) =>
        [field.name, `set${field.name}`].some((each) => each.toLowerCase() === name.toLowerCase()),
      )
    );
  // A record's compact constructor may copy what it is given.
  const takesAll =
    fields.length === params.length && fields.every((field, i) => sameType(field.type, params[i]));
  return takesAll &&
    !owner.source.declaration.methods.some((each) => each.name === "<init>" && each.body)
    ? fields[index]
    : undefined;
}

function assignedFrom(typed: TypedFile, paramStart: number): Field | undefined {
  const param = typed.variableAt(paramStart);
  if (!param || typed.isAssigned(param)) return undefined;
  return typed
    .mentionsOf(param)
    .map((mention) => typed.holderOf(mention))
    .find((holder) => holder !== undefined && isField(holder));
}
