// Avro's generic records. Each holds its schema, whose unmodifiable collections Kryo can neither
// read back nor copy.
import { atLeast } from "../../../base/version";
import type { Type } from "../../../semantic/symbols/types";
import { SUPPORTED } from "../../../project/engines";
import { compiledVersion } from "../compiled-against";
import type { Sighting } from "./fallbacks";
import { setupFor } from "../setup";

export const GENERIC_RECORD = "org.apache.avro.generic.GenericRecord";
export const GENERIC_DATA_RECORD = "org.apache.avro.generic.GenericData$Record";

/**
 * Tells whether a type's values hold an Avro schema. `IndexedRecord` and `GenericContainer` do not
 * count, since a generated record, which Kryo can read, may stand behind them.
 */
export function holdsAvroSchema(type: Type): boolean {
  return (
    type.kind === "class" &&
    [GENERIC_RECORD, GENERIC_DATA_RECORD, "org.apache.avro.Schema"].includes(type.name)
  );
}

/**
 * Tells whether Kryo fails on the type if it meets a value. A serializer of the project's own may
 * prevent that.
 */
export function isBeyondKryo({ info, judged: { file } }: Sighting): boolean {
  return (
    holdsAvroSchema(info.type) &&
    !setupFor(file, "hasKryoSerializers") &&
    atLeast(compiledVersion(file), SUPPORTED.flink[0] ?? "")
  );
}

/**
 * Tells whether Kryo surely meets a value. A POJO's field may stay null, and with object reuse,
 * chained operators copy nothing.
 */
export function failsInKryo(sighting: Sighting): boolean {
  const { use, file } = sighting.judged;
  const isRecord = use.evidence === "extracted" && use.operator?.gives !== "key";
  const isInField = sighting.trail.some(({ field }) => field);
  return isRecord && !isInField && isBeyondKryo(sighting) && !setupFor(file, "reusesObjects");
}
