// From the fields of one version's jars to its options.
import { entry } from "../../server/src/base/memo";
import type { OptionKind, FlinkOption } from "../../server/src/options/flink/data";
import type { Dump, Field } from "./flink-dump";

const KINDS: Record<string, OptionKind> = {
  Boolean: "boolean",
  Integer: "int",
  Long: "long",
  Float: "float",
  Double: "double",
  String: "string",
  Enum: "enum",
  Duration: "duration",
  MemorySize: "size",
  Map: "map",
};

/** Options of tables, catalogs, hints and the job graph, which no configuration holds. */
const FOREIGN_OWNERS =
  /\.(?:formats|table\.(?:catalog|connector|module|utils\.python|runtime\.arrow))\.|(?:HintOptions|RuntimeConfigOptions|StreamConfig|\.ExecutionConfig)$/;
const FOREIGN_KEYS =
  /^(?:connector|format|provider|property-version|class|(?:scan|sink|partition|__table)\..*)$/;
const KEPT_KEYS = /^(?:table\.catalog-store\.|sink\.committer\.)/;

/** Dotted strings that are keys, although no option that could be loaded has them. */
const PLAIN_KEYS = /^(?:table\.(?:exec|optimizer)\.|fs\.hdfs\.)/;

/** Defaults that tell of the machine that the script ran on. */
const LOCAL_DEFAULT = /^\/tmp\b/;

/** The key in full. Undefined for a field that is not a setting. */
export function keyOf({ key, owner, prefix }: Field): string | undefined {
  if ((FOREIGN_OWNERS.test(owner) || FOREIGN_KEYS.test(key)) && !KEPT_KEYS.test(key))
    return undefined;
  if (owner.endsWith(".SqlGatewayRestOptions")) return `sql-gateway.endpoint.rest.${key}`;
  if (prefix === undefined) return key;
  return `${prefix.startsWith("metrics.reporter") ? "metrics.reporter.<name>" : prefix}.${key}`;
}

function optionOf(field: Field, key: string): FlinkOption {
  const kind = KINDS[field.type];
  if (!kind) throw new Error(`${field.owner}.${field.field} has the unknown type ${field.type}.`);
  const otherKeys = key === field.key ? [...field.fallbacks, ...field.old] : [];
  const ofReporter = /\.flink\.metrics\./.test(field.owner);
  const shown =
    !ofReporter &&
    !field.computedDefault &&
    !LOCAL_DEFAULT.test(field.default ?? "") &&
    field.default !== "";
  return {
    kind,
    list: field.list || undefined,
    default: shown || field.key.includes("memory") ? field.default : undefined,
    values: field.values,
    deprecated: field.deprecated || undefined,
    otherKeys: otherKeys.length > 0 ? otherKeys : undefined,
    internal: (field.internal && !field.deprecated) || /^\$?internal\./.test(key) || undefined,
    // Each reporter reads its own keys in its own way.
    lenient: ofReporter || undefined,
  };
}

/** A key is deprecated only when no live option has it. */
function ownOptions(fields: readonly Field[]): Map<string, FlinkOption> {
  const byKey = new Map<string, Field[]>();
  for (const field of fields) {
    const key = keyOf(field);
    if (key) entry(byKey, key, () => []).push(field);
  }
  const options = new Map<string, FlinkOption>();
  for (const [key, all] of byKey) {
    const live = all.filter(({ deprecated }) => !deprecated);
    const [first, ...others] = (live.length > 0 ? live : all).map((field) => optionOf(field, key));
    const disputed = others.some(({ kind, list }) => kind !== first?.kind || list !== first.list);
    if (first) options.set(key, disputed ? { ...first, lenient: true } : first);
  }
  return options;
}

/** Adds the old names and the fallback keys, each with the type of the option that reads it. */
function addOtherKeys(options: Map<string, FlinkOption>, fields: readonly Field[]): void {
  const readers = fields
    .filter((field) => keyOf(field) === field.key)
    .toSorted((a, b) => +a.deprecated - +b.deprecated);
  for (const reader of readers) {
    for (const key of [...reader.old, ...reader.fallbacks]) {
      const known = options.get(key);
      if (key === reader.key || (known && (!known.deprecated || known.readAs))) continue;
      const deprecated = reader.deprecated || reader.old.includes(key) || undefined;
      const inherited = {
        ...optionOf(reader, reader.key),
        otherKeys: undefined,
        deprecated: known?.deprecated ?? deprecated,
      };
      const option = known && known.kind !== "string" ? known : inherited;
      options.set(key, { ...option, readAs: reader.key });
    }
  }
}

export function optionsOf({ options: fields, strings }: Dump): Map<string, FlinkOption> {
  const options = ownOptions(fields);
  addOtherKeys(options, fields);
  for (const key of strings) {
    if (PLAIN_KEYS.test(key) && !options.has(key))
      options.set(key, { kind: "string", internal: true });
  }
  return options;
}
