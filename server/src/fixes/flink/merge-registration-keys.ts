// Flink 1 has three keys that register classes. Flink 2 has one, whose value has another shape.
import { changeValue, removeSetting, renameSetting } from "../settings";
import { isList, isMap, legacyMapFault, splitEscaped } from "../../options/flink/structures";
import type { Change, Group, Setting, SettingValue } from "../../options/setting";
import { SERIALIZATION_CONFIG } from "../../options/flink/serialization";

/** A class, and the rest of its entry. */
type RegistrationEntry = readonly [name: SettingValue | undefined, how: string];

function isClassName(value: SettingValue | undefined): value is string {
  return typeof value === "string" && /^[\p{L}_$][\p{L}\d_$.]*$/u.test(value);
}

function defaultSerializer(item: SettingValue): RegistrationEntry {
  const pairs =
    typeof item === "string" && !legacyMapFault(item) ? splitEscaped(item, ",") : undefined;
  const map: SettingValue = pairs
    ? Object.fromEntries(pairs.map((pair) => splitEscaped(pair, ":") as [string, string]))
    : item;
  if (!isMap(map) || !isClassName(map.serializer)) return [undefined, ""];
  return [map.class, `kryo, kryo-type: default, class: ${map.serializer}`];
}

const ENTRY_BY_KEY = new Map<string, (item: SettingValue) => RegistrationEntry>([
  ["pipeline.registered-kryo-types", (item) => [item, "kryo"]],
  ["pipeline.registered-pojo-types", (item) => [item, "pojo"]],
  ["pipeline.default-kryo-serializers", defaultSerializer],
]);

function entriesOf({ key, value, conditional }: Setting): (RegistrationEntry | undefined)[] {
  const items = typeof value === "string" ? splitEscaped(value, ";") : value;
  return isList(items) && !conditional
    ? items.map((item) => ENTRY_BY_KEY.get(key)?.(item))
    : [undefined];
}

/** Undefined where one list cannot say the same, as Flink refuses a class that it holds twice. */
export function mergeRegistrationKeys({ settings, medium }: Group): Change {
  const old = settings.filter(({ key }) => ENTRY_BY_KEY.has(key));
  const [first, ...others] = old;
  const isRepeated = new Set(old.map(({ key }) => key)).size < old.length;
  if (
    !first ||
    isRepeated ||
    medium === "flink-conf.yaml" ||
    settings.some(({ key }) => key === SERIALIZATION_CONFIG)
  )
    return undefined;
  const entries = old.flatMap(entriesOf);
  const items = new Map(
    entries.flatMap((entry) => (isClassName(entry?.[0]) ? [[entry[0], entry[1]] as const] : [])),
  );
  if (items.size < entries.length) return undefined;
  const list = `[${Array.from(items, ([name, how]) => `{${name}: {type: ${how}}}`).join(", ")}]`;
  const changes = [
    renameSetting(first, SERIALIZATION_CONFIG),
    changeValue(first, list),
    ...others.map((each) => removeSetting(each)),
  ];
  return changes.every((change) => change !== undefined) ? changes.flat() : undefined;
}
