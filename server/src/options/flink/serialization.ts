// The shape of `pipeline.serialization-config`: a list of maps from a class to its serializer.
import type { SettingValue } from "../setting";
import { asYaml, isList, isMap } from "./structures";
import type { FlinkDialect } from "./values";

export const SERIALIZATION_CONFIG = "pipeline.serialization-config";

function parsed(value: SettingValue): SettingValue | undefined {
  return typeof value === "string" ? asYaml(value) : value;
}

/** What `pipeline.serialization-config` says of one class. */
export interface SerializerEntry {
  readonly className: string;
  readonly type: SettingValue | undefined;
  /** The entry gives Kryo a serializer for the class. */
  readonly hasKryoSerializer: boolean;
}

/** Returns the entries of a list of them, or of a single one. */
export function serializerEntries(value: SettingValue): SerializerEntry[] {
  const items = parsed(value);
  return (isList(items) ? items.map(parsed) : [items])
    .filter(isMap)
    .flatMap((item) => Object.entries(item))
    .flatMap(([className, serializer]) =>
      isMap(serializer)
        ? { className, type: serializer.type, hasKryoSerializer: "kryo-type" in serializer }
        : [],
    );
}

function serializerFault(name: string, serializer: SettingValue): string | undefined {
  if (!isMap(serializer)) return undefined;
  const { type, "kryo-type": kryoType, class: implementation } = serializer;
  if (typeof type !== "string" || !["pojo", "kryo", "typeinfo"].includes(type)) {
    return `the entry for ${name} needs a "type" of pojo, kryo or typeinfo`;
  }
  const needsClass =
    type === "typeinfo" ||
    (type === "kryo" && (kryoType === "default" || kryoType === "registered"));
  return needsClass && implementation === undefined
    ? `the entry for ${name} needs a "class"`
    : undefined;
}

export function serializationFault(
  value: SettingValue,
  { version, yaml }: FlinkDialect,
): string | undefined {
  if (!yaml)
    return `Flink ${version} takes this key only with config.yaml, not with flink-conf.yaml`;
  const items = parsed(value);
  if (!isList(items)) return undefined;
  const seen = new Set<string>();
  for (const [name, serializer] of items
    .map(parsed)
    .filter(isMap)
    .flatMap((item) => Object.entries(item))) {
    const fault = seen.has(name) ? `${name} has two entries` : serializerFault(name, serializer);
    if (fault) return fault;
    seen.add(name);
  }
  return undefined;
}
