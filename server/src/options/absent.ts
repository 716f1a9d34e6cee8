// What to say of a key that the engine does not read.
import type { SchemaId } from "./setting";
import type { Subject } from "./subject";

export interface Myth {
  /** Follows the key. */
  readonly truth: string;
  /** The real key, where it does the same job with a boolean turned round. */
  readonly opposite?: string;
}

const MYTHS = new Map<string, Myth>([
  [
    "flink pipeline.strict-pojo-validation",
    {
      truth:
        "is in no Flink release, so it does nothing; pipeline.generic-types: false makes a job fail on a Kryo fallback",
      opposite: "pipeline.generic-types",
    },
  ],
  [
    "hadoop net.topology.script.number.of.cached.filenames",
    {
      truth:
        "is not a Hadoop key, so it does nothing; net.topology.script.number.args sets how many hosts one run of the script gets",
    },
  ],
]);

/** A key that is passed around as advice, and does not exist. */
export function mythOf(schema: SchemaId, key: string): Myth | undefined {
  return MYTHS.get(`${schema} ${key}`);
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
