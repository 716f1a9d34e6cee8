// Values that an entry lets through, and that spark-submit, the JVM or the context refuses.
import type { Refusal } from "../catalog";
import { type Setting, settingIn } from "../setting";
import { nearest } from "./corrections";
import { BYTES, parseBytes } from "./quantities";
import { either } from "./values";

export const KRYO_SERIALIZER = "org.apache.spark.serializer.KryoSerializer";
export const JAVA_SERIALIZER = "org.apache.spark.serializer.JavaSerializer";
const SERIALIZERS = [KRYO_SERIALIZER, JAVA_SERIALIZER];
const CODECS = ["lz4", "lzf", "snappy", "zstd"];

/** One and a half times the memory that Spark reserves for itself. */
const LEAST_MEMORY = 450n * BYTES.MiB;

const LOCAL_MASTER =
  /^local(?:\[(?:0*[1-9]\d*|\*)\]|\[(?:\d+|\*)\s*,\s*\d+\]|-cluster\[(?:\s*\d+\s*,){2}\s*\d+\s*\])?$/;

/** What to offer for keys whose entry has no list of values. */
export const CHOICES: ReadonlyMap<string, readonly string[]> = new Map([
  ["spark.serializer", SERIALIZERS],
  ["spark.io.compression.codec", CODECS],
  ["spark.scheduler.mode", ["FIFO", "FAIR"]],
  ["spark.submit.deployMode", ["client", "cluster"]],
]);

type Check = (text: string, setting: Setting) => Refusal | undefined;

function refuse(reason: string, ...corrections: string[]): Refusal {
  return { when: "start", reason, corrections };
}

function oneOf(choices: readonly string[], { anyCase = true, orClass = false }): Check {
  return (text) => {
    if (
      choices.some(
        (choice) => choice === text || (anyCase && choice.toLowerCase() === text.toLowerCase()),
      )
    )
      return undefined;
    if (orClass && text.includes(".")) return undefined;
    return refuse(
      `it takes ${either(orClass ? [...choices, "a class name"] : choices)}`,
      ...nearest(text, choices),
    );
  };
}

function enoughMemory(text: string, { group }: Setting): Refusal | undefined {
  const bytes = parseBytes(text);
  if (bytes === undefined || bytes >= LEAST_MEMORY) return undefined;
  if (settingIn(group, "spark.testing", "spark.testing.memory", "spark.testing.reservedMemory"))
    return undefined;
  if (!/^\d+$/.test(text)) return refuse("Spark needs at least 450m to start");
  const meant = bytes >= 450n ? [`${text}m`] : bytes > 0n ? [`${text}g`] : [];
  return refuse(
    "without a unit it counts as bytes at start-up, and Spark needs at least 450m",
    ...meant,
  );
}

/**
 * In client mode the launcher passes the text to -Xmx. Code runs after that, and a cluster manager
 * converts the size.
 */
function driverMemory(text: string, setting: Setting): Refusal | undefined {
  const { group } = setting;
  if (group.medium === "code" || group.medium === "manifest") return undefined;
  const refusal = /^\d+[kmgt]?$/i.test(text)
    ? enoughMemory(text, setting)
    : refuse(
        "in client mode it goes to the JVM's -Xmx, which takes k, m, g or t",
        text.replace(/i?b?$/i, ""),
      );
  return refusal && { ...refusal, clientModeOnly: true };
}

function belowTwoGiB(unit: "KiB" | "MiB"): Check {
  return (text) =>
    (parseBytes(text, unit) ?? 0n) * BYTES[unit] < 2n * BYTES.GiB
      ? undefined
      : refuse("it must be less than 2048m", "2047m");
}

function serializer(text: string): Refusal | undefined {
  if (SERIALIZERS.includes(text)) return undefined;
  const short = SERIALIZERS.filter(
    (name) => /^\w{4,}$/.test(text) && name.toLowerCase().includes(`.${text.toLowerCase()}`),
  );
  const meant = [...short, ...nearest(text, SERIALIZERS, 3)];
  return meant.length > 0
    ? refuse(`Spark has no such class, and its own are ${SERIALIZERS.join(" and ")}`, ...meant)
    : undefined;
}

/** A plug-in may bring a master URL of its own, so only near misses of Spark's are refused. */
function master(text: string): Refusal | undefined {
  const isValid = (url: string): boolean =>
    url === "yarn" || LOCAL_MASTER.test(url) || /^(?:spark|k8s):\/\//.test(url);
  if (isValid(text)) return undefined;
  if (/^yarn-(?:client|cluster)$/.test(text))
    return {
      ...refuse(`it takes yarn, with ${text.slice(5)} as the deploy mode`),
      takenBefore: "3.0",
    };
  const tidied = text
    .toLowerCase()
    .replace(/["'\s]/g, "")
    .replace(/^local[({]?(\d+|\*)[)}]?$/, "local[$1]")
    .replace(/^[\w.-]+:7077$/, "spark://$&");
  if (!isValid(tidied) && !/^local(?:host)?(?![\w-]|:\/\/)/.test(tidied)) return undefined;
  return refuse(
    "it takes local, local[N], local[*], yarn, spark://HOST:PORT or k8s://URL",
    ...[tidied].filter(isValid),
  );
}

function executorOptions(text: string): Refusal | undefined {
  if (text.includes("-Xmx"))
    return refuse("it may not hold -Xmx, since spark.executor.memory sets the heap");
  return text.includes("-Dspark")
    ? refuse("it may not hold -Dspark options, which are settings of their own")
    : undefined;
}

function driverOptions(text: string, { group }: Setting): Refusal | undefined {
  if (group.medium === "code" || !/(?:^|\s)-Xmx/.test(text)) return undefined;
  return refuse("it may not hold -Xmx, since spark.driver.memory sets the heap");
}

function memoryFraction(text: string): Refusal | undefined {
  const fraction = parseFloat(text);
  if (!(fraction < 0 || fraction > 1)) return undefined;
  return refuse(
    "it must be from 0 to 1",
    ...(fraction >= 10 && fraction <= 100 ? [String(fraction / 100)] : []),
  );
}

const CHECKS = new Map<string, Check>([
  ["spark.executor.memory", enoughMemory],
  ["spark.driver.memory", driverMemory],
  ["spark.memory.fraction", memoryFraction],
  ["spark.kryoserializer.buffer", belowTwoGiB("KiB")],
  ["spark.kryoserializer.buffer.max", belowTwoGiB("MiB")],
  [
    "spark.rpc.message.maxSize",
    (text) => (Number(text) > 2047 ? refuse("it must be at most 2047", "2047") : undefined),
  ],
  ["spark.scheduler.mode", oneOf(["FIFO", "FAIR"], {})],
  ["spark.submit.deployMode", oneOf(["client", "cluster"], { anyCase: false })],
  ["spark.io.compression.codec", oneOf(CODECS, { orClass: true })],
  ["spark.shuffle.manager", oneOf(["sort", "tungsten-sort"], { orClass: true })],
  ["spark.serializer", serializer],
  ["spark.master", master],
  ["spark.executor.extraJavaOptions", executorOptions],
  ["spark.executor.defaultJavaOptions", executorOptions],
  ["spark.driver.extraJavaOptions", driverOptions],
  ["spark.driver.defaultJavaOptions", driverOptions],
]);

/** Takes a text that the key's entry has accepted. */
export function startupRefusal(setting: Setting, text: string): Refusal | undefined {
  return setting.group.timing === "start" ? CHECKS.get(setting.key)?.(text, setting) : undefined;
}
