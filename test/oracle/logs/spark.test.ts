import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { explained } from "../../support/explain";
import { scratch } from "../../support/scratch";
import { runJobs } from "../spark/harness";
import { SPARK_JOBS, sparkLogs } from "./spark-jobs";

const UNREGISTERED = {
  rule: "spark/unregistered-class",
  on: "Order",
  fix: expect.stringContaining("with 4 classes"),
};
const raise = (size: string) => ({
  rule: "spark/kryo-buffer-overflow",
  fix: `Raise spark.kryoserializer.buffer.max to ${size}`,
});
const EXPECTED = {
  seen: UNREGISTERED,
  unseen: UNREGISTERED,
  blob: { ...raise("2047m"), on: "1m" },
  tail: { ...raise("256m (unsafe: the size is a guess)"), on: "spark.serializer" },
  captured: {
    rule: "spark/closure-not-serializable",
    on: "rates",
    fix: "Make Job.Rates Serializable",
  },
  held: {
    rule: "spark/closure-not-serializable",
    on: "client",
    fix: "Make Job.Client Serializable",
  },
};

const eachLine = (log: string, change: (line: string) => string) =>
  log.split("\n").map(change).join("\n");
const SHAPES = {
  "CRLF and colours": (log) =>
    eachLine(log, (line) => `\x1B[31m${line.replace(/: /, ":\x1B[1m ")}\x1B[0m\r`),
  "kubectl's prefixes": (log) =>
    eachLine(log, (line) => `[pod/job-driver/spark] 2025-03-01T10:00:00.123456789Z ${line}`),
  "Docker's JSON": (log) =>
    eachLine(log, (line) =>
      JSON.stringify({ log: `${line}\n`, stream: "stderr", time: "2025-03-01" }),
    ),
  "Py4J's wrapper": (log) =>
    log.replace(
      /^(?=org\.apache\.spark\.SparkException)/gm,
      "py4j.protocol.Py4JJavaError: An error occurred while calling o1.count.\n: ",
    ),
  "many attempts": (log) => log.repeat(20),
};

function filesIn(folder: string) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = entries.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(
    paths.map((path) => [path.slice(folder.length + 1), readFileSync(path, "utf8")]),
  );
}

describe.each(["3.5", "4.1"] as const)("the logs of Spark %s", (minor) => {
  let logs: Awaited<ReturnType<typeof sparkLogs>>;
  beforeAll(async () => {
    logs = await sparkLogs(minor, SPARK_JOBS);
  });
  const found = (name: string, log: string) =>
    explained(scratch(SPARK_JOBS[name].files), log, "--spark", minor);

  test.each(Object.keys(SPARK_JOBS))("%s gives one finding, in its place", (name) => {
    expect(found(name, logs[name].text)).toMatchObject([{ ...EXPECTED[name], severity: "error" }]);
  });

  if (minor === "4.1") {
    // The other jobs fail on the driver, whose uncaught exception does not go through the logger.
    test.each(["seen", "unseen", "blob"])("%s gives the same from the structured log", (name) => {
      expect(found(name, logs[name].json)).toMatchObject([EXPECTED[name]]);
    });
    return;
  }

  test.each(Object.keys(SHAPES))("%s change nothing", (shape) => {
    const names = ["unseen", "blob", "held"];
    const folder = scratch(
      Object.assign({}, ...["unseen", "held", "blob"].map((name) => SPARK_JOBS[name].files)),
    );
    const log = SHAPES[shape](names.map((name) => logs[name].text).join(""));
    expect(explained(folder, log, "--spark", minor)).toMatchObject([
      EXPECTED.blob,
      EXPECTED.held,
      EXPECTED.unseen,
    ]);
  });

  test("every job runs after --fix", async () => {
    const fixed = Object.entries(SPARK_JOBS).map(([name, job]) => {
      const folder = scratch(job.files);
      expect(explained(folder, logs[name].text, "--spark", minor, "--fix"), name).toEqual([]);
      return { ...job, files: filesIn(folder) };
    });
    const outcomes = await runJobs(minor, fixed);
    expect(outcomes.map(({ status, cause }) => status + cause)).toEqual(fixed.map(() => "ran"));
  });
});
