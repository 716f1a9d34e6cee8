// Runs examples/spark on real Spark with three set-ups, and prints the size of its cache under
// each.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { SPARK_RELEASES } from "../../scripts/support/releases";
import { type Job, runJobs } from "./spark/harness";

const MINOR = "3.5";
const scratch = mkdtempSync(join(tmpdir(), "kryolens-cache-"));
const [project, output] = [join(scratch, "project"), join(scratch, "output")];

/** Runs the example, and keeps what it prints. */
const MEASURE = `object Measure {
  def main(args: Array[String]): Unit =
    Console.withOut(new java.io.FileOutputStream(${JSON.stringify(output)}, true))(com.example.readings.Readings.main(args))
}`;

async function run(setups: Job["settings"][]) {
  const sources = globSync("**/*.scala", { cwd: project }).map((path) => [
    path,
    readFileSync(join(project, path), "utf8"),
  ]);
  const files = { ...Object.fromEntries(sources), "Measure.scala": MEASURE };
  // The jobs of a run share their classes, but each needs a folder.
  const jobs = setups.map((settings, i) => ({
    main: "Measure",
    files: i === 0 ? files : { "empty.txt": "" },
    settings,
  }));
  for (const { status, cause } of await runJobs(MINOR, jobs)) {
    if (status !== "ran") throw new Error(`The example did not run (${status}): ${cause}`);
  }
}

async function measure() {
  cpSync("examples/spark", project, { recursive: true });
  await run([{}, { "spark.serializer": "org.apache.spark.serializer.KryoSerializer" }]);
  execFileSync(process.execPath, ["dist/cli.js", "registrations", project, "--write"]);
  await run([{ "spark.kryo.registrationRequired": "true" }]);

  const results = [...readFileSync(output, "utf8").matchAll(/(\d+) readings take (\d+) bytes/g)];
  console.log(`Spark ${SPARK_RELEASES[MINOR][0]}`);
  ["Java serialization", "Kryo", "Kryo with the generated registrator"].forEach((name, i) => {
    const [records, bytes] = results[i].slice(1).map(Number);
    console.log(
      `${name.padEnd(36)}${bytes.toLocaleString("en").padStart(12)} bytes, ${(bytes / records).toFixed(1)} a record`,
    );
  });
}

void measure().finally(() => rmSync(scratch, { recursive: true, force: true }));
