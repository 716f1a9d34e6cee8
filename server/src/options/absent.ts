// What to say of a key that the engine does not read.
import type { Myth } from "./schema";
import { schemaById } from "./schemas";
import type { SchemaId } from "./setting";
import type { Subject } from "./subject";

/** A key that is passed around as advice, and does not exist. */
export function mythOf(schema: SchemaId, key: string): Myth | undefined {
  return schemaById(schema).myths?.get(key);
}

/** One sentence in plain text, for a key that another version has. */
export function absenceText({ catalog, prefix, key }: Subject): string | undefined {
  const absence = catalog.absence(key);
  if (!absence) return undefined;
  const { versions, removed, replacement, fails } = absence;
  const effect = `${catalog.title} ${fails ? "fails on it" : "ignores it"}`;
  const advice = replacement ? `; use ${prefix}${replacement}` : "";
  if (removed)
    return `${prefix}${key} was removed${versions ? ` after ${versions[1]}` : ""}, and ${effect}${advice}`;
  return `${prefix}${key} is read only ${versions ? `from ${versions[0]}` : "by later versions"}, and ${effect}${advice}`;
}
