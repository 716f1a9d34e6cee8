import { execFile } from "node:child_process";
import { delimiter } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { sparkClasspath } from "../../../scripts/support/spark-classpath";
import { refusalOf } from "../../../server/src/options/hadoop/values";
import { errorsIn, straysOfLog } from "../../support/logged-failures";
import { IS_FULL_RUN } from "../../support/sample";
import { scratch } from "../../support/scratch";
import { workspaceOf } from "../../support/tester";

const ORACLE = `
public class Oracle {
  public static void main(String[] args) throws Exception {
    var conf = new org.apache.hadoop.conf.Configuration(false);
    for (String line : java.nio.file.Files.readAllLines(java.nio.file.Path.of("cases"))) {
      String[] parts = line.split("=", 2);
      conf.set("k", parts[1]);
      String verdict = "ok";
      try {
        switch (parts[0]) {
          case "boolean" -> verdict = conf.getBoolean("k", true) == conf.getBoolean("k", false) ? "ok" : "ignored";
          case "integer" -> conf.getInt("k", 0);
          case "long" -> conf.getLong("k", 0);
          case "number" -> conf.getDouble("k", 0);
          case "size" -> conf.getLongBytes("k", 0);
          default -> conf.getTimeDuration("k", 0, java.util.concurrent.TimeUnit.MILLISECONDS);
        }
      } catch (IllegalArgumentException e) {
        verdict = "read";
        e.printStackTrace();
        System.err.println("---");
      }
      System.out.println(line + " " + verdict);
    }
  }
}`;

const TYPES = ["boolean", "integer", "long", "number", "size", "duration"] as const;
/** A key of each type that has values which Hadoop refuses. */
const KEYS = {
  integer: "dfs.namenode.handler.count",
  long: "dfs.namenode.accesstime.precision",
  number: "dfs.namenode.safemode.threshold-pct",
  size: "dfs.blocksize",
  duration: "dfs.blockreport.initialDelay",
};
/** A full run hands every log to `explain`. */
const LOG_STRIDE = IS_FULL_RUN ? 1 : 5;
const NUMBERS = [
  "0",
  " 7",
  "-1",
  "+8",
  "010",
  "0x1F",
  "-0X10",
  "1.5",
  ".5",
  "1e3",
  "1,000",
  "2147483648",
  "9223372036854775808",
];
const UNITS = ["", " ", "k", "M", "MB", " m", "e", "b", "ms", "S", "sec", "d", "f", "L"];
const VALUES = [
  "true",
  " FALSE ",
  "yes",
  "NaN",
  ...NUMBERS.flatMap((number) => UNITS.map((unit) => number + unit)),
];

test("values get the verdict of Hadoop's Configuration", async () => {
  const cases = TYPES.flatMap((type) =>
    VALUES.map((value) => ({ type, value, line: `${type}=${value}` })),
  );
  const cwd = scratch({ "Oracle.java": ORACLE, cases: cases.map(({ line }) => line).join("\n") });
  const jars = (await sparkClasspath("3.5", ["sql"])).filter((jar) =>
    /hadoop-client|slf4j-api|commons-logging/.test(jar),
  );
  const args = ["-Xmx1g", "-XX:TieredStopAtLevel=1", "-cp", jars.join(delimiter), "Oracle.java"];
  const { stdout, stderr } = await promisify(execFile)("java", args, { cwd, maxBuffer: Infinity });
  expect(
    cases.map(({ type, value, line }) => `${line} ${refusalOf(type, value)?.when ?? "ok"}`),
  ).toEqual(stdout.trimEnd().split(/\r?\n/));

  const logs = stderr.split(/^---$/m);
  const refused = cases.filter(({ type, value }) => refusalOf(type, value)?.when === "read");
  expect(logs).toHaveLength(refused.length + 1);
  const strays = refused.flatMap(({ type, value }, index) => {
    if (index % LOG_STRIDE !== 0) return [];
    const property = `<property><name>${KEYS[type]}</name><value>${value}</value></property>`;
    const workspace = workspaceOf(
      `//- conf/hdfs-site.xml\n<configuration>${property}</configuration>\n`,
    );
    return straysOfLog(workspace, logs[index], errorsIn(workspace));
  });
  expect(strays).toEqual([]);
});
