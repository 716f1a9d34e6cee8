// The options of a table with one connector and its formats. Flink fails on a key that it does not
// know, and which keys it knows depends on the whole table. So the rules on tables judge the keys,
// and this catalog leaves none to the rules on an engine's own keys.
import { atLeast, type Version } from "../../base/version";
import { engineVersion } from "../../project/engines";
import type { SourceFile } from "../../project/workspace";
import type { Catalog, KeyFacts, Refusal } from "../catalog";
import { type SchemaId, type Setting, textOf } from "../setting";
import type { MergedOptions } from "../table";
import {
  choiceOf,
  FIRST_WITH_WATERMARK_OPTIONS,
  NEEDED_IN_FACT,
  WATERMARK_OPTIONS,
} from "./additions";
import {
  type FactoryKind,
  factoryNamed,
  factoryNames,
  type TableFactory,
  type TableOption,
} from "./factories";
import { type PlacedOption, refusalOfOption } from "./values";
import { type DecidingKey, schemaIdOf, type TableVariant, UNKNOWN_NAME } from "./variant";

/** A format that a table uses. */
export interface TableFormat {
  /** The option that names it. */
  readonly key: DecidingKey;
  readonly name: string;
  /** What its options start with, such as `value.json.`. */
  readonly prefix: string;
  /** Absent where the name is not known, or is no format that the catalogs list. */
  readonly factory: TableFactory | undefined;
}

const DOCS = "https://nightlies.apache.org/flink/flink-docs-stable/docs/connectors";
const TYPE_NAMES: Partial<Record<string, string>> = { int: "integer", long: "integer" };
const FIELD_OPTION = /^fields\..+\.([\w-]+)$/;

export class TableCatalog implements Catalog {
  readonly schema: SchemaId;
  readonly title: string;
  readonly flink: Version;
  /** Absent where the connector is not known, or is none that the catalogs list. */
  readonly connector: TableFactory | undefined;
  /** The kinds of formats that the connector can use, the one that it prefers first. */
  readonly formatKinds: readonly FactoryKind[];
  readonly formats: readonly TableFormat[];
  /** By their keys in the table. An option's fallback keys are among them. */
  readonly options = new Map<string, PlacedOption>();

  constructor(
    private readonly file: SourceFile,
    readonly variant: TableVariant,
  ) {
    this.schema = schemaIdOf(variant);
    this.flink = engineVersion(file, "flink").version;
    this.connector = factoryNamed(file, variant.connector, "connector");
    this.title = this.connector ? `Flink's ${this.connector.name} connector` : "Flink table";
    this.formatKinds =
      variant.connector === "filesystem" ? ["file-format", "message-format"] : ["message-format"];
    this.formats = this.formatKeys().flatMap((key) => this.formatAt(key));
    this.add("", "", [["connector", { kind: "string", required: true }]]);
    if (this.connector) this.addConnector(this.connector);
    for (const { prefix, name, factory } of this.formats)
      this.add(name, prefix, factory?.options ?? []);
  }

  /** Kafka looks at `value.format` only where `format` is not set. */
  private formatKeys(): DecidingKey[] {
    const isPlain = this.variant.format !== undefined && this.variant.format !== UNKNOWN_NAME;
    const has = (key: string): boolean => this.connector?.options.has(key) ?? false;
    const keys = (["key.format", "format", "value.format"] as const).filter(has);
    return keys.filter((key) => key !== "value.format" || !(isPlain && has("format")));
  }

  private formatAt(key: DecidingKey): TableFormat[] {
    const name = this.variant[key] ?? this.connector?.options.get(key)?.default;
    if (name === undefined) return [];
    const prefix = `${key.replace(/format$/, "")}${name}.`;
    return [{ key, name, prefix, factory: factoryNamed(this.file, name, ...this.formatKinds) }];
  }

  private addConnector({ name, options }: TableFactory): void {
    this.add(name, "", options);
    if (name === "datagen") return;
    this.add(name, "", [["property-version", { kind: "int", internal: true, lenient: true }]]);
    if (atLeast(this.flink, FIRST_WITH_WATERMARK_OPTIONS))
      this.add(name, "", Object.entries(WATERMARK_OPTIONS));
  }

  private add(
    owner: string,
    prefix: string,
    options: Iterable<readonly [string, TableOption]>,
  ): void {
    for (const [ownKey, option] of options) {
      const key = prefix + ownKey;
      this.options.set(key, { ...option, key, owner, ownKey });
      for (const other of option.otherKeys ?? []) {
        const fallback = { ...option, required: undefined, otherKeys: undefined, readAs: key };
        this.options.set(prefix + other, { ...fallback, key: prefix + other, owner, ownKey });
      }
    }
  }

  optionFor(key: string): PlacedOption | undefined {
    const ending = FIELD_OPTION.exec(key)?.[1];
    return this.options.get(ending === undefined ? key : `fields.#.${ending}`);
  }

  /** Returns the groups of keys of which the table needs one each. */
  requirements(): string[][] {
    const listed = [...this.options.values()]
      .filter(({ required, owner }) => required && owner !== "")
      .map(({ key, ownKey, otherKeys = [] }) => [
        key,
        ...otherKeys.map((other) => key.slice(0, -ownKey.length) + other),
      ]);
    const inFact = (NEEDED_IN_FACT.get(this.connector?.name ?? "") ?? [])
      .map((keys) => keys.filter((key) => this.options.has(key)))
      .filter((keys) => !listed.some(([key = ""]) => keys.includes(key)));
    return [...listed, ...inFact];
  }

  private valuesOf({ key, owner, ownKey, values }: PlacedOption): readonly string[] | undefined {
    if (key === "connector") return factoryNames(this.file, "connector");
    if (/^(?:key\.|value\.)?format$/.test(key)) return factoryNames(this.file, ...this.formatKinds);
    return values ?? choiceOf(owner, ownKey)?.values;
  }

  private factsOf(option: PlacedOption): KeyFacts {
    const { key, kind, list, since, readAs, internal } = option;
    const type = TYPE_NAMES[kind] ?? kind;
    const inFact = NEEDED_IN_FACT.get(option.owner)?.some(([first]) => first === key);
    return {
      key: key.replace("#", "<column>"),
      type: list ? `list of ${type}s, with semicolons between them` : type,
      default: option.default,
      values: this.valuesOf(option),
      alias: readAs,
      required: option.required ?? inFact,
      since,
      internal,
    };
  }

  keys(): KeyFacts[] {
    const options = [...this.options.values()].filter(({ readAs }) => readAs === undefined);
    return options.map((option) => this.factsOf(option));
  }

  find(key: string): KeyFacts | undefined {
    const option = this.optionFor(key);
    return option && this.factsOf(option);
  }

  absence(): undefined {
    return undefined;
  }

  owns(): boolean {
    return false;
  }

  isAddOn(): boolean {
    return true;
  }

  refusal(setting: Setting): Refusal | undefined {
    const [option, text] = [this.optionFor(setting.key), textOf(setting)];
    if (!option || text === undefined) return undefined;
    const { table } = setting.group;
    const sees = ({ options }: MergedOptions): boolean =>
      options.get(setting.key)?.keySpan.start === setting.keySpan.start;
    const isReplaced = table && !(table.uses.length > 0 ? table.uses.some(sees) : sees(table));
    if (isReplaced) return undefined;
    const isWritten = table?.uses.some((use) => use.direction === "write" && sees(use)) ?? false;
    const refusal = refusalOfOption(option, text, this.flink, isWritten);
    // A release that is not listed may take more values, so only a near miss is refused.
    const mayBeNew = option.kind === "enum" && this.connector?.isListed === false;
    return mayBeNew && refusal?.corrections.length === 0 ? undefined : refusal;
  }

  plain(): undefined {
    return undefined;
  }

  link(key: string): string {
    const owner = this.optionFor(key)?.owner ?? "";
    if (owner.endsWith("-cdc"))
      return `https://nightlies.apache.org/flink/flink-cdc-docs-stable/docs/connectors/flink-sources/${owner}/`;
    if (owner === "") return `${DOCS}/table/overview/`;
    if (owner === this.connector?.name) return `${DOCS}/table/${owner.replace(/-\d$/, "")}/`;
    return `${DOCS}/table/formats/${owner.replace(/^(debezium|canal|maxwell|ogg)-.*/, "$1")}/`;
  }
}
