// Which schema a key belongs to. An engine hands the keys under some prefixes on to Hadoop.
import type { SourceFile } from "../project/workspace";
import type { Catalog, KeyFacts } from "./catalog";
import type { Myth } from "./schema";
import { catalogFor, schemaById } from "./schemas";
import type { Setting, SchemaId, SettingValue } from "./setting";

/** A key, with the catalog that judges it. */
export interface Subject {
  readonly catalog: Catalog;
  /** What the engine cuts off before it hands the key on. Empty for its own keys. */
  readonly prefix: string;
  /** Without the prefix. */
  readonly key: string;
  readonly facts: KeyFacts | undefined;
}

export function subjectIn(file: SourceFile, schema: SchemaId, key: string): Subject {
  const catalog = catalogFor(file, schema);
  const facts = catalog.find(key);
  const { forwards } = schemaById(schema);
  if (!forwards || !key.startsWith(forwards.prefix) || facts?.key === key)
    return { catalog, prefix: "", key, facts };
  const { prefix, to } = forwards;
  return { ...subjectIn(file, to, key.slice(prefix.length)), prefix };
}

export function subjectOf({ group: { file, schema }, key }: Setting): Subject {
  return subjectIn(file, schema, key);
}

/** A setting as it would be with another key or value. */
export function variantOf(
  setting: Setting,
  key: string,
  value: SettingValue | undefined = setting.value,
): Setting {
  const { group, keySpan, valueSpan, implied, conditional } = setting;
  if (key === setting.key && value === setting.value) return setting;
  const unchangeable = (): undefined => undefined;
  const unguardedEdits = { rename: unchangeable, setValue: unchangeable, remove: unchangeable };
  return { group, key, keySpan, value, valueSpan, implied, conditional, unguardedEdits };
}

/** Returns what is true of a key that is passed around as advice, and that no release has. */
export function mythOf({ catalog, key }: Subject): Myth | undefined {
  return schemaById(catalog.schema).myths?.get(key);
}
