// The serialization calls that Flink 2 no longer has.
import { SERIALIZATION_CONFIG } from "../../options/flink/serialization";
import type { Call } from "../../semantic/typing/typed-body";
import { isSubtype } from "../../semantic/symbols/hierarchy";
import { isClass } from "../../semantic/symbols/types";
import { ENVIRONMENT } from "./names";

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

/** By name, the key that does the call's job. */
export const REMOVED_CALLS: ReadonlyMap<string, string> = new Map([
  ["registerKryoType", SERIALIZATION_CONFIG],
  ["registerPojoType", SERIALIZATION_CONFIG],
  ["registerType", SERIALIZATION_CONFIG],
  ["registerTypeWithKryoSerializer", SERIALIZATION_CONFIG],
  ["addDefaultKryoSerializer", SERIALIZATION_CONFIG],
  ...Array.from(SWITCHES, ([name, { key }]) => [name, key] as const),
]);

const EXECUTION_CONFIG = "org.apache.flink.api.common.ExecutionConfig";

/** Flink's own `SerializerConfigImpl` keeps the methods that its interface has lost. */
export function isRemovedCall({ name, receiver, method }: Call): boolean {
  if (!REMOVED_CALLS.has(name) || method?.owner.source) return false;
  return (
    isSubtype(receiver, ENVIRONMENT) ||
    isSubtype(receiver, EXECUTION_CONFIG) ||
    isClass(receiver, "org.apache.flink.api.common.serialization.SerializerConfig")
  );
}

const MOVED =
  /^(?:getRegistered(?:Kryo|Pojo)Types|get(?:Default|RegisteredTypesWith)KryoSerializerClasses|hasGenericTypesDisabled|isForce(?:Kryo|Avro)Enabled)$/;
const GONE =
  /^(?:disableAutoTypeRegistration|isAutoTypeRegistrationDisabled|get(?:Default|RegisteredTypesWith)KryoSerializers)$/;

/** Found in the name of each of these calls. */
export const MAY_BE_REMOVED = /Kryo|Pojo|registerType|GenericTypes|ForceAvro|AutoTypeRegistration/;

/**
 * For a call on `ExecutionConfig` that no key replaces: whether it has moved to `SerializerConfig`,
 * or has no successor.
 */
export function fateOf({ name, receiver, method }: Call): "moved" | "gone" | undefined {
  const fate = MOVED.test(name) ? "moved" : GONE.test(name) ? "gone" : undefined;
  return fate && isSubtype(receiver, EXECUTION_CONFIG) && !method?.owner.source ? fate : undefined;
}
