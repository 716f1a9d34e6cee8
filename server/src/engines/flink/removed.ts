// The serialization calls that Flink 2 no longer has.
import { SERIALIZATION_CONFIG } from "../../options/flink/serialization";
import { FLINK } from "../../semantic/apis/flink";
import type { Call } from "../../semantic/typing/typed-body";
import { isSubtype } from "../../semantic/symbols/hierarchy";
import { isClass } from "../../semantic/symbols/types";

const SERIALIZER_CONFIG = "org.apache.flink.api.common.serialization.SerializerConfig";

interface Switch {
  readonly key: string;
  /** Its constant in `PipelineOptions`. */
  readonly option: string;
  /** Absent where it is the argument. */
  readonly value?: boolean;
}

function switches(feature: string, key: string, option: string): [string, Switch][] {
  return [
    [`enable${feature}`, { key, option, value: true }],
    [`disable${feature}`, { key, option, value: false }],
    [`set${feature}`, { key, option }],
  ];
}

/** By name, the calls that set a boolean. */
export const SWITCHES: ReadonlyMap<string, Switch> = new Map([
  ...switches("GenericTypes", "pipeline.generic-types", "GENERIC_TYPES"),
  ...switches("ForceKryo", "pipeline.force-kryo", "FORCE_KRYO"),
  ...switches("ForceAvro", "pipeline.force-avro", "FORCE_AVRO"),
  ["setForceKryoAvro", { key: "pipeline.force-kryo-avro", option: "FORCE_KRYO_AVRO" }],
]);

/** Returns the key that does the job of a call to `FLINK.configureSerialization`. */
export function replacingKey({ name }: Call): string {
  return SWITCHES.get(name)?.key ?? SERIALIZATION_CONFIG;
}

/** Flink's own `SerializerConfigImpl` keeps the methods that its interface has lost. */
export function isRemovedCall(call: Call): boolean {
  const { receiver, method } = call;
  const isImplementation =
    isSubtype(receiver, SERIALIZER_CONFIG) && !isClass(receiver, SERIALIZER_CONFIG);
  return FLINK.configureSerialization.has(call) && !method?.owner.source && !isImplementation;
}
