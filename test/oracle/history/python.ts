// The event logs of real PySpark jobs that look alike to the History Server.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { CACHE } from "../../../scripts/support/maven";
import { SPARK_RELEASES } from "../../../scripts/support/releases";
import { distribution } from "../pyspark/harness";

const MINOR = "3.5";
const SCRIPT = fileURLToPath(new URL("python/runs.py", import.meta.url));

const JAVA = { "spark.eventLog.enabled": "true", "spark.ui.enabled": "false" };
const KRYO = { ...JAVA, "spark.serializer": "org.apache.spark.serializer.KryoSerializer" };
const DEFAULTS = { "spark.shuffle.compress": "true", "spark.executor.memory": "1024m" };

/** `call` is a function of the script, and its arguments. */
export const PYTHON_RUNS = {
  wide: { call: ["spread", "wide.csv", 4], settings: JAVA },
  wideKryo: { call: ["spread", "wide.csv", 4], settings: { ...KRYO, ...DEFAULTS } },
  otherJob: { call: ["keys", "wide.csv", 4], settings: KRYO },
  narrow: { call: ["spread", "narrow.csv", 4], settings: KRYO },
  manyPartitions: { call: ["spread", "wide.csv", 200], settings: KRYO },
  longRange: { call: ["ranged", 5000], settings: JAVA },
  shortRange: { call: ["ranged", 500], settings: KRYO },
  muchGenerated: { call: ["generated", 50_000], settings: JAVA },
  littleGenerated: { call: ["generated", 500], settings: KRYO },
  cached: { call: ["cached", "wide.csv"], settings: JAVA },
  cachedKryo: {
    call: ["cached", "wide.csv"],
    settings: { ...KRYO, "spark.eventLog.logBlockUpdates.enabled": "true" },
  },
  failing: { call: ["failing"], settings: JAVA },
};

/** A folder with a folder for each run, which holds its event log. They are made only once. */
export async function pythonEventLogs(): Promise<string> {
  const hash = createHash("sha256").update(
    JSON.stringify([SPARK_RELEASES[MINOR], PYTHON_RUNS, readFileSync(SCRIPT, "utf8")]),
  );
  const cached = join(CACHE, `python-event-logs-${hash.digest("hex").slice(0, 16)}`);
  if (existsSync(cached)) return cached;
  const home = await distribution(MINOR);
  const py4j = readdirSync(join(home, "lib")).filter((name) => name.startsWith("py4j"));
  mkdirSync(CACHE, { recursive: true });
  const cwd = mkdtempSync(join(CACHE, "running-"));
  try {
    writeFileSync(join(cwd, "runs.json"), JSON.stringify(PYTHON_RUNS));
    const env = {
      ...process.env,
      SPARK_HOME: join(home, "deps"),
      SPARK_LOCAL_IP: "127.0.0.1",
      SPARK_LOCAL_HOSTNAME: "localhost",
      SPARK_SUBMIT_OPTS: "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
      PYSPARK_PYTHON: "python3",
      PYTHONPATH: [home, ...py4j.map((name) => join(home, "lib", name))].join(delimiter),
    };
    await promisify(execFile)("python3", [SCRIPT], { cwd, env });
    if (!existsSync(cached)) renameSync(cwd, cached);
    return cached;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
