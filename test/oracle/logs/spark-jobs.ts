// Spark jobs that fail in the ways that `explain` knows, and the logs that Spark writes of them.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { SparkMinor } from "../../../scripts/support/releases";
import { type Job, runJobs } from "../spark/harness";

const KRYO = "spark.serializer org.apache.spark.serializer.KryoSerializer\n";
const REQUIRED = `${KRYO}spark.kryo.registrationRequired true\n`;

function job(name: string, members: string, work: string, defaults: string): Job {
  const text = `package ${name};

import java.util.*;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.*;

public class Job {
    ${members}

    public static void main(String[] args) throws Exception {
        JavaSparkContext context = new JavaSparkContext(new SparkConf());
        JavaRDD<Integer> numbers = context.parallelize(Arrays.asList(1, 2), 2);
        ${work}
    }
}
`;
  return {
    main: `${name}.Job`,
    files: { [`src/main/java/${name}/Job.java`]: text, "conf/spark-defaults.conf": defaults },
  };
}

const ORDER = `public static class Order { Address address = new Address(); Line[] lines = { new Line() }; }
    public static class Address { String city = "Oslo"; }
    public static class Line { int amount; }`;

/** Reflection hides a class from the static analysis. */
const hidden = (name: string) =>
  `Class.forName(Job.class.getName() + "$${name}").getConstructor().newInstance()`;

/** A zero value goes through Kryo's buffer. A task's result does not, on these versions. */
const foldFrom = (zero: string) =>
  `numbers.mapToPair(n -> new scala.Tuple2<>(n, new byte[0])).filter(pair -> false).foldByKey(${zero}, 1, (a, b) -> a).count();`;

const IN_TASK =
  "numbers.map(n -> org.apache.spark.SparkEnv.get().serializer().newInstance().serialize((Object) new byte[20 << 20], scala.reflect.ClassTag$.MODULE$.Any()).limit()).count();";

export const SPARK_JOBS = {
  seen: job("seen", ORDER, "numbers.map(n -> new Order()).repartition(2).count();", REQUIRED),
  unseen: job(
    "unseen",
    ORDER,
    `numbers.map(n -> ${hidden("Order")}).repartition(2).count();`,
    REQUIRED,
  ),
  blob: job("blob", "", IN_TASK, `${KRYO}spark.kryoserializer.buffer.max 1m\n`),
  tail: job("tail", "", foldFrom("new byte[66 << 20]"), KRYO),
  captured: job(
    "captured",
    "public static class Rates { int rate = 2; }",
    "Rates rates = new Rates();\n        numbers.map(n -> n * rates.rate).count();",
    "",
  ),
  held: job(
    "held",
    "public static class Client {}\n    public static class Lookup implements java.io.Serializable { Object client; }",
    `Lookup lookup = new Lookup();\n        lookup.client = ${hidden("Client")};\n        numbers.map(n -> lookup.hashCode()).count();`,
    "",
  ),
};

const LOG_TO = `public class LogTo {
    public static void main(String[] args) {
        org.apache.logging.log4j.core.config.Configurator.reconfigure(new java.io.File(System.getProperty("log.settings")).toURI());
    }
}`;

const LAYOUTS = {
  text: { type: "PatternLayout", pattern: "%d{yy/MM/dd HH:mm:ss} %p %c{1}: %m%n%ex" },
  json: {
    type: "JsonTemplateLayout",
    eventTemplateUri: "classpath:org/apache/spark/SparkLayout.json",
  },
};

function log4j(file: string, layouts: (keyof typeof LAYOUTS)[]) {
  const lines = layouts.flatMap((name) => [
    `rootLogger.appenderRef.${name}.ref = ${name}`,
    ...Object.entries({ type: "File", name, fileName: `${file}.${name}` }).map(
      ([key, value]) => `appender.${name}.${key} = ${value}`,
    ),
    ...Object.entries(LAYOUTS[name]).map(
      ([key, value]) => `appender.${name}.layout.${key} = ${value}`,
    ),
  ]);
  return ["rootLogger.level = info", ...lines].join("\n");
}

/**
 * `text` is what spark-submit prints: the log, then the uncaught exception. `json` is the
 * structured log of Spark 4.
 */
export async function sparkLogs(minor: SparkMinor, jobs: Record<string, Job>) {
  const folder = mkdtempSync(join(tmpdir(), "kryolens-logs-"));
  const isStructured = minor >= "4";
  try {
    const steps = Object.entries(jobs).flatMap(([name, each], index) => {
      const settings = join(folder, `${name}.properties`);
      writeFileSync(
        settings,
        log4j(join(folder, name), isStructured ? ["text", "json"] : ["text"]),
      );
      return [
        {
          main: "LogTo",
          files: index === 0 ? { "LogTo.java": LOG_TO } : { "empty.txt": "" },
          settings: { "log.settings": settings },
        },
        each,
      ];
    });
    const outcomes = await runJobs(minor, steps);
    return Object.fromEntries(
      Object.keys(jobs).map((name, index) => {
        const read = (layout: string) => readFileSync(join(folder, `${name}.${layout}`), "utf8");
        return [
          name,
          {
            text: read("text") + outcomes[2 * index + 1].trace,
            json: isStructured ? read("json") : undefined,
          },
        ];
      }),
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
