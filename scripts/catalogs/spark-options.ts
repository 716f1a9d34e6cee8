// Writes data/config/spark-options.json from the jars of every supported Spark, and from PySpark.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { OptionPeriod, SourceOption } from "../../server/src/options/spark-sources/data";
import { pysparkFolder } from "../../test/support/pyspark";
import { jars } from "../support/maven";
import { SPARK_RELEASES, type SparkMinor } from "../support/releases";
import { sparkJars } from "./spark/jars";
import { askSpark } from "./spark/run";

interface OptionDump {
  readonly sets: Record<string, Record<string, SourceOption>>;
  readonly kafkaClient: string[];
}

const TARGET = new URL("../../data/config/spark-options.json", import.meta.url);
const PROGRAM = new URL("spark/SourceOptions.java", import.meta.url);
const KAFKA_CLIENT = "org.apache.kafka:kafka-clients:3.4.0";

/** The jars have these keys in lower case only. This is how Spark's manual spells them. */
const SPELLINGS = `subscribePattern startingOffsets endingOffsets startingOffsetsByTimestamp
  endingOffsetsByTimestamp startingTimestamp endingTimestamp failOnDataLoss minPartitions
  maxRecordsPerPartition maxOffsetsPerTrigger minOffsetsPerTrigger maxTriggerDelay
  fetchOffset.numRetries fetchOffset.retryIntervalMs kafkaConsumer.pollTimeoutMs groupIdPrefix
  startingOffsetsByTimestampStrategy includeHeaders modifiedBefore modifiedAfter pathGlobFilter
  timeZone`.split(/\s+/);

function spelled(key: string): string {
  return SPELLINGS.find((each) => each.toLowerCase() === key.toLowerCase()) ?? key;
}

function extend(periods: OptionPeriod[], minor: SparkMinor, option: SourceOption): void {
  const last = periods.at(-1);
  if (last && JSON.stringify(last[2]) === JSON.stringify(option))
    periods.splice(-1, 1, [last[0], minor, option]);
  else periods.push([minor, minor, option]);
}

async function main(): Promise<void> {
  const sets: Record<string, Record<string, OptionPeriod[]>> = {};
  let kafkaClient: string[] = [];
  for (const minor of Object.keys(SPARK_RELEASES) as SparkMinor[]) {
    const classpath = [...(await sparkJars(minor)), ...(await jars([KAFKA_CLIENT]))];
    const dump = await askSpark<OptionDump>(minor, [PROGRAM], null, classpath);
    for (const [name, options] of Object.entries(dump.sets)) {
      for (const [key, option] of Object.entries(options))
        extend(((sets[name] ??= {})[spelled(key)] ??= []), minor, option);
    }
    kafkaClient = dump.kafkaClient;
    console.log(`Spark ${minor}: ${Object.values(dump.sets).flatMap(Object.keys).length} options`);
  }
  const script = fileURLToPath(new URL("spark/keywords.py", import.meta.url));
  const keywords = execFileSync("python3", [script, pysparkFolder()], { encoding: "utf8" }).trim();
  const blocks = Object.entries(sets).map(([name, options]) => {
    const lines = Object.entries(options).map(
      ([key, periods]) => `${JSON.stringify(key)}:${JSON.stringify(periods)}`,
    );
    return `"${name}":{\n${lines.join(",\n")}\n}`;
  });
  const others = `"kafkaClient":${JSON.stringify(kafkaClient)},\n"keywords":${keywords}`;
  writeFileSync(TARGET, `{${others},\n"sets":{\n${blocks.join(",\n")}\n}}\n`);
}

void main();
