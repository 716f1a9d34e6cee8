// The keys of a table that neither its connector nor its formats read, and why.
import { memo } from "../../../base/memo";
import { KAFKA_PREFIX, PASS_THROUGH } from "../../../options/flink-connectors/additions";
import type { TableFormat } from "../../../options/flink-connectors/catalog";
import { factoryNamed, factoryNames } from "../../../options/flink-connectors/factories";
import { factoryMeant, slipsOf } from "../../../options/flink-connectors/slips";
import { UNKNOWN_NAME } from "../../../options/flink-connectors/variant";
import { nearMatches } from "../../../options/near";
import type { Setting } from "../../../options/setting";
import { sourceData } from "../../../options/spark-sources/data";
import { type GeneratedField, generatedFields } from "./datagen";
import type { PlannedTable } from "./planned-table";

export type UnreadCause =
  | { readonly kind: "unknown" }
  | { readonly kind: "format-prefix"; readonly format: TableFormat }
  | { readonly kind: "other-release"; readonly releases: string }
  | { readonly kind: "other-connector"; readonly connector: string }
  | { readonly kind: "no-column" }
  | { readonly kind: "field"; readonly field: GeneratedField }
  | { readonly kind: "file-format"; readonly format: TableFormat }
  | { readonly kind: "client" };

interface UnreadVerdict {
  /** `likely-fails`: the release in use is not listed, but the key is a slip for one that is. */
  readonly effect: "fails" | "likely-fails" | "ignored";
  readonly cause: UnreadCause;
  /** The keys that may be meant, likeliest first. */
  readonly meant: readonly string[];
}

export interface UnreadKey extends UnreadVerdict {
  readonly setting: Setting;
}

const UNKNOWN: UnreadCause = { kind: "unknown" };

function ownKeys({ catalog }: PlannedTable): string[] {
  return [...catalog.options.keys()].filter((key) => !key.includes("#"));
}

function clientKeys({ table, connector }: PlannedTable): string[] {
  if (!connector?.endsWith("kafka")) return [];
  return sourceData(table.file.workspace.toolkit).kafkaClient.map((key) => KAFKA_PREFIX + key);
}

function passedThrough(plan: PlannedTable, key: string): UnreadVerdict | undefined {
  const meant = slipsOf(key, [...new Set([...ownKeys(plan), ...clientKeys(plan)])], 1);
  return meant.length > 0 ? { effect: "ignored", cause: { kind: "client" }, meant } : undefined;
}

function fieldOption(plan: PlannedTable, key: string): UnreadVerdict | undefined {
  const fields = generatedFields(plan);
  const keysOf = ({ prefix, endings = [] }: GeneratedField): string[] =>
    endings
      .filter((ending) => plan.catalog.options.has(`fields.#.${ending}`))
      .map((ending) => prefix + ending);
  const keys = fields.flatMap(keysOf);
  if (keys.includes(key)) return undefined;
  const field = fields.findLast(({ prefix }) => key.startsWith(prefix));
  const meant = slipsOf(key, keys, 1);
  if (!field)
    return plan.table.hasAllColumns
      ? { effect: "fails", cause: { kind: "no-column" }, meant }
      : undefined;
  if (!field.endings) return undefined;
  const releases = plan.catalog.connector?.elsewhere.get(
    `fields.#.${key.slice(field.prefix.length)}`,
  );
  // A misspelled `kind` is the one fault: it leaves `start` and `end` without their sequence.
  const isOfSequence = /\.(?:start|end)$/.test(key);
  const others = [...plan.options.keys()];
  if (isOfSequence && others.some((other) => slipsOf(other, [`${field.prefix}kind`], 1).length > 0))
    return undefined;
  const cause: UnreadCause = releases
    ? { kind: "other-release", releases }
    : { kind: "field", field };
  return { effect: "fails", cause, meant };
}

/** Splits a key that looks like an option of a format, under whichever prefix. */
function asFormatOption(
  plan: PlannedTable,
  key: string,
): { side: string; name: string; rest: string } | undefined {
  const [, side = "", name = "", rest = ""] = /^((?:key|value)\.)?([\w-]+)\.(.+)$/.exec(key) ?? [];
  const names = [
    ...factoryNames(plan.table.file, "message-format", "file-format"),
    ...plan.catalog.formats.map((format) => format.name),
  ];
  return names.includes(name) ? { side, name, rest } : undefined;
}

/** Tells whether a key may belong to a format whose name is missing, misspelled or not known. */
function mayBeOfUnknownFormat(plan: PlannedTable, key: string): boolean {
  const { catalog, table } = plan;
  const names = factoryNames(table.file, ...catalog.formatKinds);
  const isUnnamed = (side: string): boolean => {
    const formats = catalog.formats.filter(
      (each) => (each.key === "key.format") === (side === "key."),
    );
    return formats.every(({ name }) => factoryMeant(name, names) !== undefined);
  };
  const hasFormats = catalog.options.has("format") || catalog.options.has("value.format");
  const parts = asFormatOption(plan, key);
  const hasKeyFormat = [...plan.options.keys()].some(
    (other) => other === "key.format" || slipsOf(other, ["key.format"], 1).length > 0,
  );
  if (hasFormats && parts && isUnnamed(parts.side) && (parts.side !== "key." || hasKeyFormat))
    return true;
  return catalog.formats.some(({ name, prefix }) => {
    const side = prefix.slice(0, -`${name}.`.length);
    const isUnderSide = key.startsWith(side) && key.includes(".", side.length);
    return name === UNKNOWN_NAME && isUnderSide && slipsOf(key, ownKeys(plan), 2).length === 0;
  });
}

function underFormat(
  plan: PlannedTable,
  key: string,
  format: TableFormat,
): UnreadVerdict | undefined {
  const { factory, prefix } = format;
  // Parquet hands its options to Hadoop.
  if (!factory || factory.name === "parquet") return undefined;
  const rest = key.slice(prefix.length);
  const isInMap = [...factory.options].some(
    ([own, { kind }]) => kind === "map" && rest.startsWith(`${own}.`),
  );
  if (isInMap) return undefined;
  const meant = slipsOf(rest, [...factory.options.keys()], 2).map((each) => prefix + each);
  if (!factory.isListed && meant.length === 0) return undefined;
  const releases = factory.elsewhere.get(rest);
  if (plan.connector === "filesystem") {
    // The json format reads this option whether or not its factory lists it.
    if (rest === "decode.json-parser.enabled") return undefined;
    return { effect: "ignored", cause: { kind: "file-format", format }, meant };
  }
  return {
    effect: "fails",
    cause: releases ? { kind: "other-release", releases } : UNKNOWN,
    meant,
  };
}

function underWrongPrefix(plan: PlannedTable, key: string): UnreadVerdict | undefined {
  const parts = asFormatOption(plan, key);
  const rest = parts?.rest ?? key;
  const candidates = plan.catalog.formats.filter(
    ({ name, factory }) => factory?.options.has(rest) ?? name === parts?.name,
  );
  const format =
    candidates.find((each) => (each.key === "key.format") === (parts?.side === "key.")) ??
    candidates[0];
  return (
    format && {
      effect: "fails",
      cause: { kind: "format-prefix", format },
      meant: [format.prefix + rest],
    }
  );
}

function connectorWith({ table, connector }: PlannedTable, key: string): string | undefined {
  return ["kafka", "upsert-kafka", "jdbc", "filesystem", "datagen"].find(
    (name) => name !== connector && factoryNamed(table.file, name, "connector")?.options.has(key),
  );
}

function verdictOn(plan: PlannedTable, key: string): UnreadVerdict | undefined {
  const { catalog } = plan;
  const { connector } = catalog;
  if (!connector) {
    const meant = plan.lacks("connector") ? slipsOf(key, ["connector"], 1) : [];
    return meant.length > 0 ? { effect: "likely-fails", cause: UNKNOWN, meant } : undefined;
  }
  if (connector.name === "datagen" && key.startsWith("fields.")) return fieldOption(plan, key);
  if (catalog.options.has(key)) return undefined;
  if (PASS_THROUGH.get(connector.name)?.some((prefix) => key.startsWith(prefix)))
    return passedThrough(plan, key);
  const format = catalog.formats.find(({ prefix }) => key.startsWith(prefix));
  if (format) return underFormat(plan, key, format);
  if (mayBeOfUnknownFormat(plan, key)) return undefined;
  const misplaced = underWrongPrefix(plan, key);
  if (misplaced) return misplaced;
  const fieldKeys = connector.name === "datagen" ? generatedFields(plan) : [];
  const known = [
    ...new Set([...ownKeys(plan), ...clientKeys(plan)]),
    ...fieldKeys.flatMap(({ prefix, endings = [] }) => endings.map((ending) => prefix + ending)),
  ];
  const slips = known.includes(KAFKA_PREFIX + key)
    ? [KAFKA_PREFIX + key]
    : slipsOf(key, known, connector.isListed ? 2 : 1);
  if (!connector.isListed)
    return slips.length > 0 ? { effect: "likely-fails", cause: UNKNOWN, meant: slips } : undefined;
  const releases = connector.elsewhere.get(key);
  if (releases) return { effect: "fails", cause: { kind: "other-release", releases }, meant: [] };
  const other = connectorWith(plan, key);
  if (other !== undefined) {
    const meant = key === "format" && catalog.options.has("value.format") ? ["value.format"] : [];
    return { effect: "fails", cause: { kind: "other-connector", connector: other }, meant };
  }
  return {
    effect: "fails",
    cause: UNKNOWN,
    meant: slips.length > 0 ? slips : nearMatches(catalog, key),
  };
}

export const unreadKeysOf = memo((plan: PlannedTable): readonly UnreadKey[] =>
  [...plan.options.values()].flatMap((setting) => {
    const verdict = verdictOn(plan, setting.key);
    return verdict ? [{ ...verdict, setting }] : [];
  }),
);
