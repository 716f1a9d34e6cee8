// Good and bad settings for Flink, as they would be typed. None is a syntax error in either kind of
// file.
import type { Field } from "../../../scripts/catalogs/flink-dump";

/** Gives whole numbers below a limit. */
export type Dice = (limit: number) => number;

export function dice(seed: number): Dice {
  return (limit) =>
    Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
}

function pick<T>(roll: Dice, items: readonly T[]) {
  return items[roll(items.length)];
}

const words = (text: string) => text.split("|");

const WHOLE = words(
  '0|-1|+7|007|0x10|1.0|1e3|5k|1_000|2147483647|2147483648|9223372036854775808|"4"|4 4|4L|true|[1]|2min',
);
const DECIMAL = words(
  '0.4|.4|4.|0.4f|1D|1e-3|1e|40%|0,4|NaN|nan|Infinity|-0.5|0x1p2|"0.4"|1_0|500m|3',
);
const BY_TYPE: Record<string, string[]> = {
  Boolean: words('true|FALSE|True|yes|off|1|0|"true"|true,|t|[true]|tRuE'),
  Integer: WHOLE,
  Long: WHOLE,
  Float: DECIMAL,
  Double: DECIMAL,
  String: words("a|a;b|a, b|[a, b]|a;'b|a;'b' c|a;'b;c'|a;;b|1.10"),
  Duration: words(
    '0|-1|1.5s|PT10S|p1d|PT-1S|PT|PT0.5S|P1W|"5 s"|1h30min|9223372036854775807|9223372036854775808|999999999999999999d|5 µs|s',
  ),
  MemorySize: words('0|-1|1.5g|4Gi|4GiB|"1g"|8388607t|8388608t|g|1 024m|2,048m|0x10'),
  Map: words(
    "a:1|a:1,b:2|a=1|a:1,a:2|a:b:c|a:'b:c'|a:1,|a:1,,b:2|{a: 1}|{a: 1, b: x}|a|a:1;b:2|\"a: 1\"|a:1,'b:2",
  ),
};
const UNITS: Record<string, string[]> = {
  Duration: words(
    "|ms|MS|s|sec|secs|m|min|mins|minutes|h|hr|hours|d|days|w|ns|micros|us|msec|millis",
  ),
  MemorySize: words("|b|bytes|byte|k|KB|m|Mb|mib|mebibytes|megabytes|g|G|gb|t|tb|p"),
};

export const ROUNDS = 30;

/** First the corners of the option's type, then random values. */
export function valueFor({ type, list, values = [] }: Field, round: number, roll: Dice) {
  const spellings = values.flatMap((value) => [
    value,
    value.toLowerCase(),
    value.replaceAll("_", "-"),
    `${value}s`,
  ]);
  const corners = BY_TYPE[type] ?? [...spellings, "other"];
  const random = () =>
    UNITS[type]
      ? `${roll(5000)}${pick(roll, ["", " "])}${pick(roll, UNITS[type])}`
      : pick(roll, corners);
  if (round < corners.length) return corners[round];
  const items = [random(), random()].filter((item) => /^[\w -]+$/.test(item));
  return list && items.length > 0
    ? pick(roll, [items.join(";"), items.join(","), `[${items.join(", ")}]`])
    : random();
}

/** Each part: the chance in a hundred that it is set, and its largest size in MiB. */
const COMMON = {
  "process.size": [70, 8192],
  "flink.size": [25, 6144],
  "jvm-metaspace.size": [20, 512],
};
const OVERHEAD = { "jvm-overhead.min": [15, 1280], "jvm-overhead.max": [15, 2048] };
const PARTS = {
  jobmanager: { ...COMMON, ...OVERHEAD, "heap.size": [35, 4096], "off-heap.size": [25, 512] },
  taskmanager: {
    ...{
      ...COMMON,
      ...OVERHEAD,
      "task.heap.size": [35, 3072],
      "managed.size": [35, 2048],
      "task.off-heap.size": [15, 512],
    },
    ...{
      "framework.heap.size": [10, 256],
      "framework.off-heap.size": [10, 256],
      "network.min": [15, 512],
      "network.max": [15, 1024],
    },
  },
};

export function memoryFile(process: keyof typeof PARTS, roll: Dice) {
  const size = (most: number) =>
    roll(2) ? `${128 * roll(most / 128 + 1)}m` : `${roll(most * 1024)}k`;
  const sizes = Object.entries(PARTS[process]).flatMap(([name, [chance, most]]) =>
    roll(100) < chance ? `${name}: ${size(most)}` : [],
  );
  const shares =
    process === "taskmanager" ? ["jvm-overhead", "managed", "network"] : ["jvm-overhead"];
  const fractions = shares.flatMap((name) =>
    roll(4) === 0 ? `${name}.fraction: ${roll(600) / 1000}` : [],
  );
  return [
    `${process}.rpc.port: 1\n`,
    ...[...sizes, ...fractions].map((line) => `${process}.memory.${line}\n`),
  ].join("");
}

const each = (key: string, values: string, before = "") =>
  words(values).map((value) => `${before}${key}: ${value}\n`);
const restart = (strategy: string, name: string, values: string) =>
  each(`restart-strategy.${strategy}.${name}`, values, `restart-strategy.type: ${strategy}\n`);
const serializer = (body: string) => `[{java.util.Date: {${body}}}]`;

export const START_UP = [
  ...each(
    "restart-strategy.type",
    "fixed-delay|FixedDelay|fixed_delay|off|disable|none|disabled|failurerate|exponential",
  ),
  ...each("state.backend.type", "hashmap|RocksDB|rocks|filesystem|jobmanager|memory"),
  ...each("state.backend", "hashmap|heap"),
  ...each("state.checkpoint-storage", "jobmanager|FileSystem|s3"),
  ...each("jobmanager.execution.failover-strategy", "Region|full|individual"),
  ...each("classloader.resolve-order", "Parent-First|parent_first"),
  ...["managed", "network", "jvm-overhead"].flatMap((part) =>
    each(`taskmanager.memory.${part}.fraction`, "0|0.2|1|40|-0.1"),
  ),
  ...each("taskmanager.memory.segment-size", "2k|4k|48k|64k"),
  ...each("taskmanager.numberOfTaskSlots", "-2|-1|0|1"),
  ...each("parallelism.default", "-3|-2|-1|0|1"),
  ...each("pipeline.max-parallelism", "-2|0|1|32768"),
  ...each("execution.checkpointing.interval", "9|10|1min"),
  ...each("execution.checkpointing.timeout", "0|9|10"),
  ...each("execution.checkpointing.max-concurrent-checkpoints", "0|1"),
  ...each("execution.checkpointing.tolerable-failed-checkpoints", "-1|0"),
  ...each(
    "execution.checkpointing.interval-during-backlog",
    "0|59s|1min",
    "execution.checkpointing.interval: 1min\n",
  ),
  ...each("heartbeat.interval", "0|1|50000|50001"),
  ...each("heartbeat.timeout", "9999|10000"),
  ...each("heartbeat.rpc-failure-threshold", "-2|-1|0|1"),
  ...restart("exponential-delay", "initial-backoff", "0|1min|2min|6min"),
  ...restart("exponential-delay", "reset-backoff-threshold", "0|1"),
  ...restart("exponential-delay", "backoff-multiplier", "1|1.1"),
  ...restart("exponential-delay", "jitter-factor", "0|1|1.1"),
  ...restart("exponential-delay", "attempts-before-reset-backoff", "0|1"),
  ...restart("fixed-delay", "attempts", "-1|0"),
  ...restart("failure-rate", "max-failures-per-interval", "0|1"),
  ...restart("failure-rate", "failure-rate-interval", "0|1"),
  ...each(
    "pipeline.serialization-config",
    [
      "type: kryo",
      "type: pojo",
      "type: avro",
      "class: a.B",
      "type: typeinfo",
      "type: kryo, kryo-type: default",
    ]
      .map(serializer)
      .join("|"),
  ),
].map(
  (text) =>
    `taskmanager.memory.process.size: 4g\nstate.checkpoints.dir: file:///checkpoints\n${text}`,
);
