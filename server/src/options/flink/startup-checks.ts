// Values that an option's parser takes, and that the code behind it refuses.
import { atLeast, type Version } from "../../base/version";
import type { Refusal } from "../catalog";
import type { SettingValue } from "../setting";
import { nearChoices, unwrapped } from "./corrections";
import { type FlinkOption, own } from "./data";
import type { OptionMatch } from "./options";
import { serializationFault } from "./serialization";
import { MILLISECOND, parseDuration, parseSize } from "./units";
import { type FlinkDialect, parseDecimal } from "./values";

interface Choices {
  readonly choices: readonly string[];
  /** Accepted too, but not offered. */
  readonly synonyms?: readonly string[];
  readonly orFactory?: true;
}

interface Bounds {
  readonly bounds: string;
  /** Takes sizes in bytes, and durations in milliseconds. */
  readonly holds: (amount: number) => boolean;
}

const BACKEND = "state.backend.type";
const STORAGE: Choices = { choices: ["jobmanager", "filesystem"], orFactory: true };

const CHOICES: Record<string, Choices> = {
  "restart-strategy.type": {
    choices: ["fixed-delay", "exponential-delay", "failure-rate", "disable", "none", "off"],
    synonyms: ["fixeddelay", "exponentialdelay", "failurerate"],
  },
  "state.checkpoint-storage": STORAGE,
  "execution.checkpointing.storage": STORAGE,
  "high-availability.type": {
    choices: ["NONE", "zookeeper", "kubernetes"],
    synonyms: ["standalone"],
    orFactory: true,
  },
  "jobmanager.execution.failover-strategy": { choices: ["region", "full"] },
  "classloader.resolve-order": { choices: ["child-first", "parent-first"] },
};

/** `gemini` is a vendor's own. */
function backends(version: Version): Choices {
  return atLeast(version, "2.0")
    ? { choices: ["hashmap", "rocksdb", "forst"], synonyms: ["gemini"], orFactory: true }
    : {
        choices: ["hashmap", "rocksdb"],
        synonyms: ["filesystem", "jobmanager", "gemini"],
        orFactory: true,
      };
}

const from = (least: number, unit = ""): Bounds => ({
  bounds: `at least ${least}${unit}`,
  holds: (amount) => amount >= least,
});
const FRACTION: Bounds = {
  bounds: "at least 0 and below 1",
  holds: (amount) => amount >= 0 && Math.fround(amount) < 1,
};

const BOUNDS: Record<string, Bounds> = {
  "taskmanager.memory.managed.fraction": FRACTION,
  "taskmanager.memory.network.fraction": FRACTION,
  "taskmanager.memory.jvm-overhead.fraction": FRACTION,
  "jobmanager.memory.jvm-overhead.fraction": FRACTION,
  "taskmanager.memory.segment-size": {
    bounds: "a power of two, and at least 4 KiB",
    holds: (bytes) => bytes >= 4096 && bytes < 2 ** 31 && Number.isInteger(Math.log2(bytes)),
  },
  "taskmanager.numberOfTaskSlots": from(1),
  // -2 is Flink's mark for "leave as it is".
  "parallelism.default": {
    bounds: "at least 1",
    holds: (amount) => amount >= 1 || amount === -1 || amount === -2,
  },
  "pipeline.max-parallelism": {
    bounds: "from 1 to 32768",
    holds: (amount) => (amount >= 1 && amount <= 32768) || amount === -1,
  },
  "execution.checkpointing.interval": {
    bounds: "at least 10 ms",
    holds: (millis) => millis >= 10 || millis === 0,
  },
  "execution.checkpointing.timeout": from(10, " ms"),
  "execution.checkpointing.max-concurrent-checkpoints": from(1),
  "execution.checkpointing.tolerable-failed-checkpoints": from(0),
  "heartbeat.interval": from(1, " ms"),
  "heartbeat.rpc-failure-threshold": {
    bounds: "at least 1, or -1 for no limit",
    holds: (count) => count >= 1 || count === -1,
  },
  "rest.port": { bounds: "from 0 to 65535", holds: (port) => port >= 0 && port <= 65535 },
};

export function limitsOf(
  { key, option }: OptionMatch,
  version: Version,
): Partial<Choices & Bounds> {
  const name = option.readAs ?? key;
  return name === BACKEND ? backends(version) : (own(CHOICES, name) ?? own(BOUNDS, name) ?? {});
}

/** A number as it is, a size in bytes, and a duration in whole milliseconds. */
export function amountOf(
  { kind }: FlinkOption,
  text: string,
  version: Version,
): number | undefined {
  if (kind !== "size" && kind !== "duration") return parseDecimal(text);
  const amount = kind === "size" ? parseSize(text) : parseDuration(text, version);
  return amount === undefined ? undefined : Number(kind === "size" ? amount : amount / MILLISECOND);
}

function choiceRefusal(
  text: string,
  { choices, synonyms = [], orFactory }: Choices,
  version: Version,
): Refusal | undefined {
  const word = text.toLowerCase();
  if (
    [...choices, ...synonyms].some((choice) => choice.toLowerCase() === word) ||
    (orFactory && text.includes("."))
  )
    return undefined;
  const wasHeap =
    choices.includes("hashmap") && ["filesystem", "jobmanager", "memory", "heap"].includes(word);
  return {
    when: "start",
    reason: `Flink ${version} expects one of ${choices.join(", ")}${orFactory ? ", or the name of a factory class" : ""}`,
    corrections: wasHeap ? ["hashmap"] : nearChoices(unwrapped(text), choices),
  };
}

export function startRefusal(
  match: OptionMatch,
  value: SettingValue,
  dialect: FlinkDialect,
): Refusal | undefined {
  if (match.key === "pipeline.serialization-config") {
    const reason = serializationFault(value, dialect);
    return reason === undefined ? undefined : { when: "start", reason, corrections: [] };
  }
  if (typeof value !== "string") return undefined;
  const { choices, bounds, holds, ...rest } = limitsOf(match, dialect.version);
  if (choices) return choiceRefusal(value, { ...rest, choices }, dialect.version);
  const amount = amountOf(match.option, value, dialect.version);
  if (!holds || amount === undefined || holds(amount)) return undefined;
  const isPercentage =
    holds === FRACTION.holds && Number.isInteger(amount) && amount > 1 && amount < 100;
  return {
    when: "start",
    reason: `it must be ${bounds}`,
    corrections: isPercentage ? [String(amount / 100)] : [],
  };
}
