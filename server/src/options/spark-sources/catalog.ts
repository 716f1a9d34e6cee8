// The options of one of Spark's data sources, for one use and one version.
import { atLeast, type Version } from "../../base/version";
import type { Absence, Catalog, KeyFacts, Refusal } from "../catalog";
import { type SchemaId, type Setting, textOf } from "../setting";
import {
  LATE_TYPES,
  OTHER_NAMES,
  OUTPUT_MODES,
  PLATFORM_KEYS,
  RESERVED_KAFKA_KEYS,
  SAVE_MODES,
  UNPARSED,
} from "./additions";
import type { OptionPeriod, SourceData, SourceOption } from "./data";
import { lettersOf, slipsFor } from "./slips";
import { READING, setsOf, usesOf } from "./uses";
import { refusalOfValue } from "./values";
import { FILE_FORMATS, sourceSchemaId, type SourceVariant, type Use } from "./variant";

export interface KnownOption extends SourceOption {
  readonly key: string;
  readonly uses: readonly Use[];
}

export const USE_NAMES: Readonly<Record<Use, string>> = {
  read: "reader",
  write: "writer",
  readStream: "stream reader",
  writeStream: "stream writer",
  table: "source",
};

const TYPE_NAMES: Partial<Record<string, string>> = { int: "integer", long: "integer" };
const KAFKA_PREFIX = "kafka.";
/** Before this version, `xml` is a library's format, whose options Spark then took over. */
const FIRST_WITH_XML = "4.0";

function factsOf(option: KnownOption): KeyFacts {
  const { key, type = "string", values, min, alias } = option;
  const bounds = min === undefined ? undefined : `at least ${min}`;
  const shown = TYPE_NAMES[type] ?? type;
  return { key, type: shown, values, bounds, alias, default: option.default };
}

export class SourceCatalog implements Catalog {
  readonly schema: SchemaId;
  readonly title: string;
  /** The format's options for all uses, by their keys in lower case. */
  private readonly options = new Map<string, KnownOption>();
  private readonly absences = new Map<string, Absence>();
  private readonly keywords: readonly string[] | undefined;
  /** A platform or a library may have more options and values than Apache Spark has. */
  private readonly mayHaveMore: boolean;

  constructor(
    private readonly data: SourceData,
    readonly variant: SourceVariant,
    private readonly version: Version,
    isOnPlatform: boolean,
  ) {
    const { format, use, form } = variant;
    const isLibrary = format === "xml" && !atLeast(version, FIRST_WITH_XML);
    this.schema = sourceSchemaId(variant);
    this.mayHaveMore = isOnPlatform || isLibrary || form === "open";
    const name = format === "other" || format === "default" ? "" : `${format} `;
    this.title = `Spark's ${name}${USE_NAMES[use]}`;
    this.keywords = form === "keywords" ? data.keywords[`${format}:${use}`] : undefined;
    if (form === "modes") this.addModes();
    else for (const set of setsOf(format)) this.addSet(set, isLibrary ? FIRST_WITH_XML : version);
    if (format === "kafka" && form !== "modes") {
      const uses = usesOf("any", "");
      for (const key of data.kafkaClient) this.add({ key: KAFKA_PREFIX + key, uses });
    }
  }

  private add(option: KnownOption): void {
    const name = option.key.toLowerCase();
    if (!this.options.has(name)) this.options.set(name, option);
  }

  private addModes(): void {
    const choice = { type: "choice", anyCase: true } as const;
    // A file sink can only add files.
    const values = FILE_FORMATS.includes(this.variant.format) ? ["append"] : OUTPUT_MODES;
    this.add({ ...choice, key: "mode", values: SAVE_MODES, uses: ["write"] });
    this.add({ ...choice, key: "outputMode", values, uses: ["writeStream"] });
  }

  private addSet(set: string, version: Version): void {
    const holds = ([from, to]: OptionPeriod): boolean =>
      atLeast(version, from) && atLeast(to, version);
    for (const [key, periods] of Object.entries(this.data.sets[set] ?? {})) {
      const [first, last, now] = [periods[0], periods.at(-1), periods.find(holds)];
      if (now) this.add({ ...now[2], ...LATE_TYPES[set]?.[key], key, uses: usesOf(set, key) });
      else if (first && last) {
        const removed = atLeast(version, last[1]);
        this.absences.set(key.toLowerCase(), { versions: [first[0], last[1]], removed });
      }
    }
    for (const [key, option] of Object.entries(UNPARSED[set] ?? {}))
      this.add({ ...option, key, uses: usesOf(set, key) });
  }

  private applies({ uses }: KnownOption): boolean {
    return this.variant.use === "table" || uses.includes(this.variant.use);
  }

  private optionFor(key: string): KnownOption | undefined {
    const option = this.options.get(key.toLowerCase());
    if (this.keywords && !this.keywords.includes(key)) return undefined;
    return option && this.applies(option) ? option : undefined;
  }

  /** Returns the option of this format that a key names, if that is only for other uses. */
  ofOtherUse(key: string): KnownOption | undefined {
    const option = this.options.get(key.toLowerCase());
    return option && !this.applies(option) ? option : undefined;
  }

  /** Tells whether a keyword is sure to be no parameter of PySpark's method. */
  lacksKeyword(key: string): boolean {
    if (!this.keywords || this.keywords.includes(key)) return false;
    // The parameters are those of one PySpark, and a later one or a platform may take more options.
    const mayBeLater = atLeast(this.version, "4.1") && this.options.has(key.toLowerCase());
    const mayBeAdded = mayBeLater || this.absences.has(key.toLowerCase()) || this.mayHaveMore;
    return !(mayBeAdded || PLATFORM_KEYS.has(key.toLowerCase())) || this.meant(key).length > 0;
  }

  /** Returns why Spark throws on a key of Kafka's client, if it does. */
  reservation(key: string): string | undefined {
    const { format, use } = this.variant;
    if (format !== "kafka" || use === "table") return undefined;
    return RESERVED_KAFKA_KEYS[READING.includes(use) ? "reader" : "writer"].get(key.toLowerCase());
  }

  keys(): KeyFacts[] {
    return [...this.options.values()]
      .filter(({ key }) => this.optionFor(key) && !this.reservation(key))
      .map(factsOf);
  }

  find(key: string): KeyFacts | undefined {
    const option = this.optionFor(key);
    return option && factsOf(option);
  }

  absence(key: string): Absence | undefined {
    const isKnown = this.options.has(key.toLowerCase());
    const isSure = !this.mayHaveMore && !this.keywords && this.variant.format !== "jdbc";
    return isSure && !isKnown ? this.absences.get(key.toLowerCase()) : undefined;
  }

  /**
   * A file format hands every option to Hadoop, whose keys have dots, and JDBC hands it to the
   * driver. An option of another format is left over from an edit, and does no harm.
   */
  owns(key: string): boolean {
    const { format } = this.variant;
    if (this.mayHaveMore || !(format === "kafka" || FILE_FORMATS.includes(format))) return false;
    return /^[a-z][\w -]*$/i.test(key) && !this.isOfAnyFormat(key);
  }

  private isOfAnyFormat(key: string): boolean {
    const name = key.toLowerCase();
    const keys = Object.values(this.data.sets).flatMap((set) => Object.keys(set));
    return [...keys, "user", "password", "format"].some((each) => each.toLowerCase() === name);
  }

  /** Rules of their own report a keyword that PySpark lacks, and an option for another use. */
  isAddOn(key: string): boolean {
    const name = key.toLowerCase();
    const isKnown = this.options.has(name) || this.absences.has(name) || PLATFORM_KEYS.has(name);
    return isKnown || this.keywords !== undefined;
  }

  meant(key: string): string[] {
    const own = this.keywords ?? this.keys().map((facts) => facts.key);
    const isAnyFormat = this.variant.format === "other";
    // Many words are near `path`, and another format may have any of them.
    const keys = own.filter(
      (each) => !/^paths?$/.test(each) && !(isAnyFormat && each === "queryName"),
    );
    const alias = this.options.get(key.toLowerCase())?.alias;
    const otherName = isAnyFormat ? undefined : OTHER_NAMES.get(lettersOf(key));
    const named = keys.filter((each) => [alias, otherName, KAFKA_PREFIX + key].includes(each));
    if (named.length > 0) return named;
    if (!this.keywords && this.isOfAnyFormat(key)) return [];
    // Kafka has more keys with each release, so a key that is two letters longer may be a real one.
    const slips = slipsFor(key, keys).filter((each) => !isNewerKafkaKey(key, each));
    return slips.length > 0 ? slips : slipsFor(KAFKA_PREFIX + key, keys.filter(isKafkaKey));
  }

  refusal(setting: Setting): Refusal | undefined {
    const [option, text] = [this.optionFor(setting.key), textOf(setting)];
    if (!option || text === undefined || isReplaced(setting)) return undefined;
    const isBatchStart = option.key === "startingOffsets" && this.variant.use === "read";
    const judged = isBatchStart ? { ...option, values: ["earliest"] } : option;
    const refusal = refusalOfValue(option.key, judged, text);
    const mayBeOwnValue = this.mayHaveMore && /compression|codec/.test(option.key);
    return mayBeOwnValue && refusal?.corrections.length === 0 ? undefined : refusal;
  }

  plain(): undefined {
    return undefined;
  }

  link(key: string): string {
    const { format, use } = this.variant;
    const docs = "https://spark.apache.org/docs/latest";
    const isOwn = Object.keys(this.data.sets[format] ?? {}).some(
      (each) => each.toLowerCase() === key.toLowerCase(),
    );
    if (format === "kafka") return `${docs}/structured-streaming-kafka-integration.html`;
    if (isOwn) return `${docs}/sql-data-sources-${format}.html`;
    return use.endsWith("Stream")
      ? `${docs}/structured-streaming-programming-guide.html`
      : `${docs}/sql-data-sources.html`;
  }
}

function isKafkaKey(key: string): boolean {
  return key.startsWith(KAFKA_PREFIX);
}

function isNewerKafkaKey(written: string, known: string): boolean {
  return isKafkaKey(written) && Math.abs(lettersOf(written).length - lettersOf(known).length) > 1;
}

/** Keys ignore case, so a later option may replace this one under another spelling. */
function isReplaced({ group, key, keySpan, implied }: Setting): boolean {
  const replaces = (other: Setting): boolean =>
    other.keySpan.start > keySpan.start && other.key.toLowerCase() === key.toLowerCase();
  return !implied && group.settings.some((other) => other.key !== key && replaces(other));
}
