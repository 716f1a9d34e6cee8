// Collections that Kryo writes and cannot read back: it rebuilds a collection by adding to it.
import { memo } from "../../../base/memo";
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
function fieldsOf({ info, trail, judged }: Sighting): Field[] {
  const { file } = judged;
  if (setupFor(file, "disablesKryo") || setupFor(file, "hasKryoSerializers")) return [];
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
  return [...versions].flatMap(([field, flink]) =>
    collectionsStoredIn(workspace, field).flatMap((value) => {
      const maker = immutableMakerOf(value);
      // Kryo 5, which comes with Flink 2, has serializers for the JDK's own.
      if (!maker || (SINCE_JAVA_9.test(maker) && atLeast(flink, "2.0"))) return [];
      const at = locate(value.typed.unit.path, value.expr);
      return { at, maker: shortName(maker.replace(/\.(\w+)$/, "$$$1")), field, flink };
    }),
  );
});
