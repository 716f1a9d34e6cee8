// Values that parse, and that a connector or a format refuses beside the table's other options, for
// its columns, or in the direction in which it is used.
import { atLeast } from "../../../base/version";
import { CHANGELOG_FORMATS } from "../../../options/flink-connectors/additions";
import { MILLISECOND, parseDuration } from "../../../options/flink/units";
import { parseDecimal, parseWhole } from "../../../options/flink/values";
import type { Setting } from "../../../options/setting";
import {
  BYTES,
  type GeneratedField,
  generatedFields,
  NUMBERS,
  TEXTS,
  WHOLE_NUMBERS,
} from "./datagen";
import { unreadKeysOf } from "./option-keys";
import type { PlannedTable } from "./planned-table";

export interface OptionConflict {
  readonly setting: Setting;
  /** What is wrong, as the rest of a sentence that starts with the key. */
  readonly reason: string;
}

/** A key, whether Flink refuses it, and why. */
type Condition = readonly [key: string, isRefused: boolean, reason: string];

const OFFSETS = /^partition:[-+]?\d+,offset:[-+]?\d+(?:;partition:[-+]?\d+,offset:[-+]?\d+)*;*$/;
const SECOND = 1000n * MILLISECOND;

function isOther(text: string | undefined, ...accepted: string[]): boolean {
  return text !== undefined && !accepted.includes(text);
}

function isBelow(plan: PlannedTable, key: string, least: number): boolean {
  return (plan.number(key) ?? least) < least;
}

function* keyFields(plan: PlannedTable): Iterable<Condition> {
  const prefix = plan.text("key.fields-prefix") ?? "";
  const isUpsert = plan.connector === "upsert-kafka";
  const fields = (isUpsert ? plan.table.primaryKey?.columns : plan.list("key.fields")) ?? [];
  const names = plan.physicalColumns.map(({ name }) => name);
  const stranger = fields.find((field) => !names.includes(field));
  if (!isUpsert && stranger !== undefined && plan.table.hasAllColumns) {
    const advice = stranger.includes(",") ? "; put semicolons between the names" : "";
    yield ["key.fields", true, `names "${stranger}", which is no physical column${advice}`];
  }
  const hasAll = plan.choice("value.fields-include") === "all";
  const bare = fields.find((field) => !field.startsWith(prefix));
  yield ["key.fields-prefix", prefix !== "" && hasAll, "needs value.fields-include = EXCEPT_KEY"];
  yield [
    "key.fields-prefix",
    bare !== undefined,
    `must start the name of each key field, and "${bare ?? ""}" lacks it`,
  ];
}

function* kafkaSource(plan: PlannedTable): Iterable<Condition> {
  const hasManyTopics = (plan.list("topic")?.length ?? 0) > 1 || plan.lacks("topic");
  for (const end of ["startup", "bounded"]) {
    if (plan.choice(`scan.${end}.mode`) !== "specific-offsets") continue;
    const key = `scan.${end}.specific-offsets`;
    const text = plan.text(key);
    yield [key, hasManyTopics, "works only with a single topic"];
    yield [
      key,
      text !== undefined && !OFFSETS.test(text),
      "must have the form partition:0,offset:42;partition:1,offset:300",
    ];
  }
  const reset = "properties.auto.offset.reset";
  const usesGroup = plan.choice("scan.startup.mode") === "group-offsets";
  yield [
    reset,
    usesGroup && isOther(plan.choice(reset), "earliest", "latest", "none"),
    "must be earliest, latest or none",
  ];
}

function* kafkaSink(plan: PlannedTable): Iterable<Condition> {
  if (plan.isBefore("3.3")) {
    const reason = "cannot name several topics of a table that is written";
    yield ["topic", (plan.list("topic")?.length ?? 0) > 1, reason];
    yield ["topic-pattern", true, reason];
  }
  const partitioner = plan.text("sink.partitioner");
  const isClass = partitioner !== undefined && /\.|^[A-Z][a-z]+[A-Z]/.test(partitioner);
  yield [
    "sink.partitioner",
    !isClass && isOther(partitioner, "default", "fixed", "round-robin"),
    "must be default, fixed, round-robin or the name of a class",
  ];
  const hasKey = plan.setting("key.fields") !== undefined;
  yield [
    "sink.partitioner",
    partitioner === "round-robin" && hasKey,
    "cannot be round-robin where key.fields is set",
  ];
  const semantic = plan.choice("sink.semantic")?.replaceAll("_", "-");
  yield [
    "sink.semantic",
    isOther(semantic, "exactly-once", "at-least-once", "none"),
    "must be exactly-once, at-least-once or none",
  ];
}

function* kafka(plan: PlannedTable): Iterable<Condition> {
  const hasTopic = plan.setting("topic") !== undefined;
  yield [
    "topic-pattern",
    hasTopic && (plan.isRead || plan.isAtLeast("3.3")),
    "cannot be set together with topic",
  ];
  for (const { key, name } of plan.catalog.formats) {
    const takesChanges = plan.connector === "kafka" && key !== "key.format";
    yield [
      key,
      !takesChanges && CHANGELOG_FORMATS.includes(name),
      `must be a format of plain rows here, and ${name} is a changelog`,
    ];
  }
  yield* keyFields(plan);
  if (plan.isRead) yield* kafkaSource(plan);
  if (plan.isWritten) yield* kafkaSink(plan);
}

function* jdbc(plan: PlannedTable): Iterable<Condition> {
  const [lower, upper] = ["scan.partition.lower-bound", "scan.partition.upper-bound"];
  yield [
    lower,
    isBelow(plan, upper, plan.number(lower) ?? -Infinity),
    `must not be above ${upper}`,
  ];
  for (const key of ["lookup.max-retries", "sink.max-retries"])
    yield [key, isBelow(plan, key, 0), "must not be negative"];
  const timeout = "connection.max-retry-timeout";
  const nanos = parseDuration(plan.text(timeout) ?? "", plan.catalog.flink);
  yield [timeout, nanos !== undefined && nanos < SECOND, "must be at least one second"];
  yield ["url", plan.text("url")?.startsWith("jdbc:") === false, "must start with jdbc:"];
}

function* generatedField(plan: PlannedTable, field: GeneratedField): Iterable<Condition> {
  const { prefix, path, type, isSequence } = field;
  if (!type) return;
  const isWhole = WHOLE_NUMBERS.includes(type.name);
  const isLong = type.name === "BIGINT" || !isWhole;
  for (const ending of NUMBERS.includes(type.name) ? ["min", "max", "start", "end"] : []) {
    const text = plan.text(prefix + ending);
    if (text === undefined) continue;
    if (isWhole || isSequence)
      yield [
        prefix + ending,
        parseWhole(text, isLong ? 64 : 32) === undefined,
        `must be a whole number that fits the column ${path}`,
      ];
    else yield [prefix + ending, parseDecimal(text) === undefined, "must be a number"];
  }
  const hasNoSequence = ["DATE", "TIME", "TIMESTAMP", "TIMESTAMP_LTZ", "ARRAY", "MAP", "ROW"];
  yield [
    `${prefix}kind`,
    isSequence && hasNoSequence.includes(type.name),
    `cannot be sequence for a column of type ${type.name}`,
  ];
  if (![...TEXTS, ...BYTES].includes(type.name) || !atLeast(plan.catalog.flink, "1.19")) return;
  if (plan.physicalColumns.every(({ name }) => name !== path)) return;
  const isFixed = type.name === "CHAR" || type.name === "BINARY";
  const [most = Infinity] = type.parameters;
  yield [`${prefix}length`, isFixed, `cannot be set, since ${type.name} has a fixed length`];
  yield [
    `${prefix}length`,
    (plan.number(`${prefix}length`) ?? 0) > most,
    `must not be above the column's length of ${most}`,
  ];
  yield [
    `${prefix}var-len`,
    isFixed && plan.choice(`${prefix}var-len`) === "true",
    `cannot be true, since ${type.name} has a fixed length`,
  ];
}

function* formats(plan: PlannedTable): Iterable<Condition> {
  for (const { name, prefix } of plan.catalog.formats) {
    const isTrue = (key: string): boolean => plan.choice(prefix + key) === "true";
    if (name === "json" && plan.isRead && isTrue("ignore-parse-errors"))
      yield [
        `${prefix}fail-on-missing-field`,
        isTrue("fail-on-missing-field"),
        `cannot be true together with ${prefix}ignore-parse-errors`,
      ];
    if (name === "debezium-json" && plan.isWritten)
      yield [
        `${prefix}schema-include`,
        isTrue("schema-include"),
        "cannot be true for a table that is written",
      ];
    if (name === "csv")
      yield [
        `${prefix}quote-character`,
        isTrue("disable-quote-character"),
        `cannot be set where ${prefix}disable-quote-character is true`,
      ];
  }
}

function* conditionsOf(plan: PlannedTable): Iterable<Condition> {
  const { connector } = plan;
  if (connector === "kafka" || connector === "upsert-kafka") yield* kafka(plan);
  if (connector === "jdbc") yield* jdbc(plan);
  if (connector === "datagen")
    for (const field of generatedFields(plan)) yield* generatedField(plan, field);
  yield* formats(plan);
  const parallelism = plan.isWritten ? "sink.parallelism" : "scan.parallelism";
  if (plan.use) yield [parallelism, isBelow(plan, parallelism, 1), "must be above zero"];
}

export function conflictsOf(plan: PlannedTable): OptionConflict[] {
  const unread = unreadKeysOf(plan);
  return [...conditionsOf(plan)].flatMap(([key, isRefused, reason]) => {
    const setting = isRefused && plan.connector ? plan.setting(key) : undefined;
    return setting && !unread.some((each) => each.setting === setting) ? [{ setting, reason }] : [];
  });
}
