// The keys of Flink CDC's pipeline files. Each section of the file is a variant. A file does not
// tell its release of Flink CDC, and vendors add keys, so only a slip for a real key is at fault.
import type { Catalog, KeyFacts } from "../catalog";
import type { FlinkOption } from "../flink/data";
import { readRefusal } from "../flink/values";
import { nearMiss, splitKey, typos } from "../key-distance";
import type { Schema } from "../schema";

const TEXT: FlinkOption = { kind: "string" };

function texts(...keys: string[]): Record<string, FlinkOption> {
  return Object.fromEntries(keys.map((key) => [key, TEXT]));
}

const SECTIONS: Record<string, Record<string, FlinkOption>> = {
  pipeline: {
    ...texts("name", "local-time-zone", "execution.runtime-mode", "user-defined-function", "model"),
    ...texts("schema.operator.uid", "operator.uid.prefix"),
    parallelism: { kind: "int", default: "1" },
    "schema.change.behavior": {
      kind: "enum",
      values: ["IGNORE", "LENIENT", "TRY_EVOLVE", "EVOLVE", "EXCEPTION"],
    },
    "schema-operator.rpc-timeout": { kind: "duration", default: "3 min" },
  },
  route: texts("source-table", "sink-table", "replace-symbol", "description"),
  transform: {
    ...texts("source-table", "projection", "filter", "primary-keys", "partition-keys"),
    ...texts("table-options", "converter-after-transform", "description"),
  },
};

export const CDC_SECTIONS = Object.keys(SECTIONS);

const TYPE_NAMES: Partial<Record<FlinkOption["kind"], string>> = { int: "integer", enum: "choice" };

/** Flink CDC has a copy of Flink's parsers. This version's take the most spellings. */
const DIALECT = { version: "2.2", yaml: false };

function isSlipFor(written: string, key: string): boolean {
  const edits = typos(written.toLowerCase(), key);
  return (
    edits <= (key.length > 8 ? 2 : 1) || nearMiss(splitKey(written), splitKey(key)) !== undefined
  );
}

function catalogOf(section: string): Catalog {
  const options = new Map(Object.entries(SECTIONS[section] ?? {}));
  const all = [...options].map(([key, { kind, values, default: otherwise }]): KeyFacts => ({
    key,
    type: TYPE_NAMES[kind] ?? kind,
    values,
    default: otherwise,
  }));
  const page = section === "pipeline" ? "data-pipeline" : section;
  return {
    schema: `flink-cdc:${section}`,
    title: "Flink CDC",
    keys: () => all,
    find: (key) => all.find((facts) => facts.key === key),
    meant: (written) => [...options.keys()].filter((key) => isSlipFor(written, key)),
    absence: () => undefined,
    owns: () => false,
    isAddOn: () => false,
    refusal({ key, value }) {
      const option = options.get(key);
      const refusal =
        option && typeof value === "string" ? readRefusal(option, value, DIALECT) : undefined;
      return refusal && { ...refusal, reason: refusal.reason.replace(DIALECT.version, "CDC") };
    },
    plain: () => undefined,
    link: () =>
      `https://nightlies.apache.org/flink/flink-cdc-docs-stable/docs/core-concept/${page}/`,
  };
}

const catalogs = new Map(CDC_SECTIONS.map((section) => [section, catalogOf(section)]));

export const flinkCdcSchema: Schema = {
  catalogFor: (_, section) => catalogs.get(section) ?? catalogOf(section),
  isWriteOnly: true,
};
