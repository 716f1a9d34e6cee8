// What the factories take or check without listing it.
import type { TableOption } from "./factories";

/** Flink takes these for every connector but datagen, which checks its keys by itself. */
export const WATERMARK_OPTIONS: Readonly<Record<string, TableOption>> = {
  "scan.watermark.emit.strategy": {
    kind: "enum",
    values: ["on-event", "on-periodic"],
    default: "on-periodic",
  },
  "scan.watermark.idle-timeout": { kind: "duration" },
  "scan.watermark.alignment.group": { kind: "string" },
  "scan.watermark.alignment.max-drift": { kind: "duration" },
  "scan.watermark.alignment.update-interval": { kind: "duration", default: "1 s" },
};

export const FIRST_WITH_WATERMARK_OPTIONS = "1.18";

export const KAFKA_PREFIX = "properties.";

/** A connector hands the keys under these prefixes to its client, without a look at them. */
export const PASS_THROUGH: ReadonlyMap<string, readonly string[]> = new Map([
  ["kafka", [KAFKA_PREFIX]],
  ["upsert-kafka", [KAFKA_PREFIX]],
  ["dynamic-kafka", [KAFKA_PREFIX]],
  ["kinesis", ["aws.", "scan.", "sink.", "source."]],
  ["mysql-cdc", ["debezium.", "jdbc.properties."]],
  ["postgres-cdc", ["debezium."]],
]);

/** The options of which a table needs one, although its factory lists them as optional. */
export const NEEDED_IN_FACT: ReadonlyMap<string, readonly (readonly string[])[]> = new Map([
  [
    "kafka",
    [
      ["topic", "topic-pattern"],
      ["format", "value.format"],
    ],
  ],
  ["upsert-kafka", [["topic", "topic-pattern"]]],
]);

export const CHANGELOG_FORMATS = [
  "debezium-json",
  "canal-json",
  "maxwell-json",
  "ogg-json",
  "debezium-avro-confluent",
];

/** The values of a text option that its factory compares by hand. */
export interface TextChoice {
  readonly values: readonly string[];
  readonly anyCase?: boolean;
  /** It is checked only when the table is written. */
  readonly isForWriting?: boolean;
}

const JSON_CHOICES: Readonly<Record<string, TextChoice>> = {
  "timestamp-format.standard": { values: ["SQL", "ISO-8601"] },
  "map-null-key.mode": { values: ["FAIL", "DROP", "LITERAL"], anyCase: true, isForWriting: true },
};

const CHOICES = new Map<string, Readonly<Record<string, TextChoice>>>([
  ["json", JSON_CHOICES],
  ["debezium-json", JSON_CHOICES],
  ["canal-json", JSON_CHOICES],
  ["maxwell-json", JSON_CHOICES],
  ["ogg-json", JSON_CHOICES],
  ["raw", { endianness: { values: ["big-endian", "little-endian"], anyCase: true } }],
  ["datagen", { "fields.#.kind": { values: ["random", "sequence"] } }],
]);

export function choiceOf(factory: string, key: string): TextChoice | undefined {
  return CHOICES.get(factory)?.[key];
}

/** The options of the csv format that take one character. */
export const CSV_CHARACTERS = [
  "field-delimiter",
  "quote-character",
  "escape-character",
  "array-element-delimiter",
];
