// Collections that Kryo writes and cannot read back: it rebuilds a collection by adding to it.
import { addTo, memo } from "../../../base/memo";
import { locate, type Location } from "../../../base/text";
import { atLeast, type Version } from "../../../base/version";
import { identifiersIn } from "../../../semantic/source-text";
import {
  immutableMakerOf,
  SINCE_JAVA_9,
} from "../../../semantic/serialization/immutable-collections";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { instanceFields } from "../../../semantic/symbols/members";
import { type Field, is, shortName, type Unit } from "../../../semantic/symbols/symbols";
import { symbolOf } from "../../../semantic/symbols/types";
import type { Workspace } from "../../../project/workspace";
import { fallbacksOf, type Sighting } from "./fallbacks";
import { collectionsStoredIn } from "./field-stores";
import { setupFor } from "../setup";

export interface Unreadable {
  readonly at: Location;
  /** Such as `List.of`. */
  readonly maker: string;
  readonly field: Field;
  readonly flink: Version;
}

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
function fieldsOf({ info, trail }: Sighting): Field[] {
  const symbol = symbolOf(info.type);
  const isPlain =
    symbol?.source &&
    !OWN_FORMAT.some((name) => isSubtype(info.type, name)) &&
    !namesKryo(symbol.source.unit);
  const inner = isPlain ? instanceFields(symbol).filter((field) => !is(field, "transient")) : [];
  return [trail.at(-1)?.field ?? [], inner].flat();
}

/** This may walk every job, so it is asked only once an immutable collection has been found. */
function usesPlainKryo({ judged: { file } }: Sighting): boolean {
  return !setupFor(file, "disablesKryo") && !setupFor(file, "hasKryoSerializers");
}

export const unreadablesIn = memo((workspace: Workspace): Unreadable[] => {
  const sightingsOf = new Map<Field, Sighting[]>();
  for (const sighting of fallbacksOf(workspace).flatMap(({ sightings }) => sightings))
    for (const field of fieldsOf(sighting)) addTo(sightingsOf, field, sighting);
  return [...sightingsOf].flatMap(([field, sightings]) =>
    collectionsStoredIn(workspace, field).flatMap((value) => {
      const maker = immutableMakerOf(value);
      const flink = maker && sightings.findLast(usesPlainKryo)?.judged.flink;
      // Kryo 5, which comes with Flink 2, has serializers for the JDK's own.
      if (!flink || (SINCE_JAVA_9.test(maker) && atLeast(flink, "2.0"))) return [];
      const at = locate(value.typed.unit.path, value.expr);
      return { at, maker: shortName(maker.replace(/\.(\w+)$/, "$$$1")), field, flink };
    }),
  );
});
