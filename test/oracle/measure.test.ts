import { versionsToRun } from "../support/sample";
import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { classpath, jar } from "../../scripts/support/maven";
import { flinkArtifacts } from "../../scripts/support/releases";
import { scratch } from "../support/scratch";

const CLI = join(__dirname, "../../dist/cli.js");
const OPENS = ["lang", "util", "time", "math"].map(
  (name) => `--add-opens=java.base/java.${name}=ALL-UNNAMED`,
);

const SOURCES = {
  Order: `public class Order {
    public enum Status { OPEN }
    public static class Place { public double[] point; public java.time.Instant seen; }
    private long id; public Status status; public Place from, to; public java.math.BigDecimal total;
    public org.apache.flink.api.java.tuple.Tuple2<String, Short> tag;
    public long getId() { return id; }
    public void setId(long id) { this.id = id; }
  }`,
  Basket: "public class Basket { public java.util.ArrayList<String> items; }",
};

test.each(versionsToRun(["1.18", "2.3"], "2.3"))(
  "the generated tests and benchmarks compile and run on Flink %s",
  async (version) => {
    const cwd = scratch({});
    const run = (program, ...args) =>
      promisify(execFile)(program, args, { cwd }).catch((error) => error);
    for (const [name, text] of Object.entries(SOURCES)) {
      const path = join(cwd, `src/main/java/shop/${name}.java`);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, `package shop;\n${text}\n`);
      expect((await run("node", CLI, "measure", name, "--flink", version)).stdout).toContain(
        `Wrote src/test/java/shop/${name}Benchmark.java`,
      );
    }
    const again = await run("node", CLI, "measure", "Order");
    expect([again.code, again.stderr]).toEqual([
      2,
      expect.stringContaining("OrderSerializationTest.java exists already"),
    ]);

    const jars = [
      ...(await classpath(flinkArtifacts(version, ["streaming-java"]))),
      await jar("org.junit.platform:junit-platform-console-standalone:1.14.5"),
    ];
    const path = ["-cp", [...jars, "classes"].join(delimiter)];
    const files = readdirSync(cwd, { recursive: true, encoding: "utf8" }).filter((name) =>
      name.endsWith(".java"),
    );
    expect(
      (await run("javac", ...path, "-nowarn", "-d", "classes", ...files)).code,
    ).toBeUndefined();

    const junit = [
      "org.junit.platform.console.ConsoleLauncher",
      "execute",
      "--disable-ansi-colors",
      "--select-package=shop",
    ];
    const { stdout } = await run("java", ...path, ...junit);
    expect(stdout).toMatch(/1 tests successful[^]*1 tests failed/);
    expect(stdout).toMatch(/BasketSerializationTest[^]*Generic types have been disabled/);
    for (const name of Object.keys(SOURCES)) {
      const timed = await run("java", ...OPENS, ...path, `shop.${name}Benchmark`);
      expect(timed.stdout, timed.stderr).toMatch(
        /^POJO: [1-9]\d* bytes, \d+ ns.*\nKryo: [1-9]\d* bytes, \d+ ns/,
      );
    }
  },
);
