import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch";

function registrations(cwd: string, ...args: string[]) {
  return spawnSync(process.execPath, [resolve("dist/cli.js"), "registrations", ...args], {
    cwd,
    encoding: "utf8",
  });
}

const json = (cwd: string, ...args: string[]) =>
  JSON.parse(registrations(cwd, ...args, "--format", "json").stdout);
const JOB = "src/main/scala/com/example/readings/Readings.scala";
const REGISTRATOR = JOB.replace(".scala", "Registrator.scala");
const CLASSES = ["com.example.readings.Position", "com.example.readings.Reading"];

function example() {
  const folder = scratch();
  cpSync("examples/spark", folder, { recursive: true });
  return folder;
}

const program = (name: string, body: string) => `import org.apache.spark._
object ${name} {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("${name}"))
    ${body}
  }
}
`;

test("the text says why each class is there", () => {
  const { status, stdout } = registrations("examples/spark");
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^missing +com.example.readings.Position\n +persist at \S+Readings.scala:19 serializes it in Reading.position$/m,
  );
  expect(stdout).toContain("2 classes, 2 missing. Checked against Spark 3.5 (from build.sbt).");
});

test("the summary does not say that nothing is missing where the list has gaps", () => {
  const folder = scratch();
  const work = 'sc.textFile("in").map(line => lib.load(line)).repartition(2).count()';
  writeFileSync(join(folder, "Job.scala"), program("Job", work));
  expect(registrations(folder).stdout).toContain("0 classes, 1 place where more may be missing.");
});

test("--write registers all, and changes nothing a second time", () => {
  const folder = example();
  expect(json(folder)).toEqual({
    classes: CLASSES,
    missing: CLASSES,
    unknown: [],
    needSerializer: [],
    gaps: [],
  });
  expect(json(folder, "--write")).toMatchObject({
    classes: CLASSES,
    missing: [],
    written: [JOB, REGISTRATOR],
  });
  expect(readFileSync(join(folder, JOB), "utf8")).toContain(
    "org.apache.spark.serializer.KryoSerializer",
  );
  expect(json(folder, "--write").written).toEqual([]);
});

test("--write changes nothing when the registrator's place is taken", () => {
  const folder = example();
  mkdirSync(join(folder, REGISTRATOR));
  expect(registrations(folder, "--write")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("the file exists"),
  });
  expect(readFileSync(join(folder, JOB))).toEqual(readFileSync(join("examples/spark", JOB)));
});

test("each job that runs shared code gets its classes", () => {
  const folder = scratch({
    "A.scala": program("A", "Shared.run(sc)"),
    "B.scala": program("B", "Shared.run(sc)"),
    "Shared.scala": `case class Rate(n: Int)
      object Shared { def run(sc: org.apache.spark.SparkContext): Unit = sc.broadcast(Rate(1)) }`,
  });
  registrations(folder, "--write");
  for (const name of ["A", "B"])
    expect(readFileSync(join(folder, `${name}Registrator.scala`), "utf8")).toContain(
      "classOf[Rate]",
    );
});

test("a type that is not known is a gap, and a record is not registered", () => {
  const folder = scratch({
    "A.scala": program("A", "sc.broadcast(new Point(1))\n    sc.broadcast(lib.Tables.load())"),
    "Point.java": "public record Point(int x) {}",
  });
  expect(json(folder, "--write")).toMatchObject({
    needSerializer: ["Point"],
    gaps: [{ file: "A.scala", line: 6 }],
    written: [],
  });
  expect(registrations(folder).stdout).toMatch(/The list may be incomplete:\n {2}A.scala:6: /);
});

test("a project without Spark has an empty list", () => {
  expect(json("examples/flink").classes).toEqual([]);
  expect(registrations("examples/flink").stdout).toBe("Found no use of Spark in Java or Scala.\n");
});
