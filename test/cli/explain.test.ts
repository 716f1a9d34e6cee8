// How `explain` takes its input. test/oracle/logs has the logs of real engines.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { explained, runExplain } from "../support/explain";
import { scratch } from "../support/scratch";

const unregistered = (name: string) =>
  `java.lang.IllegalArgumentException: Class is not registered: ${name}\n`;
const overflow =
  "org.apache.spark.SparkException: Kryo serialization failed: Buffer overflow. Available: 0, required: 9.\n";
const LOG = `INFO started\n${unregistered("lib.Thing")}`;

const PYSPARK = `from pyspark.sql import SparkSession

spark = (SparkSession.builder
    .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
    .config("spark.kryo.registrationRequired", "true")
    .getOrCreate())
`;

test("a failure without a place is shown on its line of the log, plain or gzipped", () => {
  const folder = scratch({ "a.log": LOG, "a.log.gz": gzipSync(LOG) });
  for (const name of ["a.log", "a.log.gz"]) {
    const { status, stdout } = runExplain(folder, [name]);
    expect(status).toBe(1);
    expect(stdout).toContain(
      `${name}:2:1: error: The job failed because lib.Thing is not registered`,
    );
    expect(stdout).toContain(`Read ${name}: 1 error.`);
  }
  expect(runExplain(folder, ["a.log", "--format", "github"]).stdout).toMatch(
    /^::error file=a\.log,line=2/,
  );
  const [{ results }] = JSON.parse(runExplain(folder, ["a.log", "--format", "sarif"]).stdout).runs;
  expect(results).toMatchObject([{ ruleId: "spark/unregistered-class" }]);
});

test("a log without failures passes, and one that cannot be read gets one line", () => {
  const folder = scratch({ "cut.gz": gzipSync(LOG).subarray(0, 30), "logs/a.log": "" });
  expect(runExplain(folder, ["logs/a.log"])).toEqual({
    status: 0,
    stdout: "Read logs/a.log: no findings.\n",
    stderr: "",
  });
  for (const [name, reason] of [
    ["none.log", "no such file"],
    ["logs", "directory"],
    ["cut.gz", "not a whole gzip file"],
  ]) {
    const stderr = expect.stringMatching(`^kryolens: cannot read ${name}: .*${reason}.*\n$`);
    expect(runExplain(folder, [name])).toEqual({ status: 2, stdout: "", stderr });
  }
});

test("a failure is found anywhere in a very long line", () => {
  const names = ["lib.First", "lib.Middle", "lib.Last"];
  const log = names.map((name) => ` ${unregistered(name).trim()} `).join("x".repeat(3 << 20));
  expect(explained(scratch(), log)).toMatchObject(
    names.map((name) => ({ on: "log line 1", message: expect.stringContaining(`${name} is not`) })),
  );
});

test("past 1000 different failures, it says that it leaves the rest out", () => {
  const log = Array.from({ length: 1001 }, (_, index) => unregistered(`lib.Thing${index}`)).join(
    "",
  );
  const { stdout, stderr } = runExplain(scratch(), ["-"], log);
  expect(stdout).toContain("1000 errors");
  expect(stderr).toContain("more than 1000 different failures");
});

test("a PySpark job is mended in its settings", () => {
  const folder = scratch({ "job.py": PYSPARK });
  const log =
    unregistered("lib.Thing") + unregistered("long[][]") + unregistered("Object[]") + overflow;
  expect(explained(folder, log)).toHaveLength(4);
  expect(explained(folder, log, "--fix")).toEqual([]);
  const text = readFileSync(join(folder, "job.py"), "utf8");
  expect(/classesToRegister", "(.*?)"/.exec(text)[1].split(",").sort()).toEqual([
    "[Ljava.lang.Object;",
    "[[J",
    "lib.Thing",
  ]);
  expect(text).toContain('"spark.kryoserializer.buffer.max", "2047m"');
});

test("the buffer is never raised to what Spark refuses", () => {
  const withMaximum = (size: string) =>
    scratch({ "conf/spark-defaults.conf": `spark.kryoserializer.buffer.max ${size}\n` });
  expect(explained(withMaximum("1g"), overflow)).toMatchObject([
    { on: "1g", fix: expect.stringContaining("2047m") },
  ]);
  expect(explained(withMaximum("2047m"), overflow)).toMatchObject([
    { message: expect.stringContaining("split"), fix: undefined },
  ]);
});

test("a Scala class is found by its binary name, and registered with what it brings", () => {
  const job = `package shop
import org.apache.spark.{SparkConf, SparkContext}
object Job {
  case class Address(city: String)
  case class Order(address: Address)
  def main(args: Array[String]): Unit = new SparkContext(new SparkConf().set("spark.app.name", "shop"))
}
`;
  const folder = scratch({ "Job.scala": job });
  const log = unregistered("shop.Job$Order[]");
  expect(explained(folder, log)).toMatchObject([
    { on: "Order", fix: expect.stringContaining("3 classes") },
  ]);
  expect(explained(folder, log, "--fix")).toEqual([]);
});

test("one fix registers all that a parallel listing of files sends", () => {
  const job = `import org.apache.spark.{SparkConf, SparkContext}
object Job {
  def main(args: Array[String]): Unit =
    new SparkContext(new SparkConf().set("spark.kryo.registrationRequired", "true"))
}
`;
  const folder = scratch({ "Job.scala": job });
  expect(explained(folder, unregistered("org.apache.hadoop.fs.Path"), "--fix")).toEqual([]);
  expect(explained(folder, unregistered("org.apache.hadoop.fs.StorageType[]"))).toMatchObject([
    { severity: "info" },
  ]);
});

test("--against names the operator whose state a savepoint cannot map", () => {
  const job = (uid: string) => `import org.apache.flink.streaming.api.environment.*;
public class Job {
  public static void main(String[] args) throws Exception {
    StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
    env.fromSequence(0, 9).uid("in").keyBy(n -> n % 2).reduce((a, b) -> a + b).uid("${uid}").print();
    env.execute();
  }
}
`;
  // Flink 1.20 logged this id for the uid "track".
  const log =
    "java.lang.IllegalStateException: Cannot map checkpoint/savepoint state for operator 111b4d7feb8210fac7580537c56134d4 to the new program\n";
  const named = { severity: "error", message: expect.stringContaining('uid "track"') };
  const folder = scratch({ "Job.java": job("track") });
  expect(explained(folder, log)).toMatchObject([named]);
  const identity = ["-c", "user.name=a", "-c", "user.email=a@example.com"];
  for (const command of [["init"], ["add", "."], ["commit", "-m", "First"]])
    execFileSync("git", [...identity, ...command], { cwd: folder, stdio: "ignore" });
  writeFileSync(join(folder, "Job.java"), job("sums"));
  expect(explained(folder, log)).toMatchObject([{ message: expect.stringContaining("--against") }]);
  expect(explained(folder, log, "--against", "HEAD")).toMatchObject([{ ...named, on: '"sums"' }]);
});
