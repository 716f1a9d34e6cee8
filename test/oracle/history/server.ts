// A real History Server on loopback, over the event logs of the real jobs in `jobs`.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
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
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { CACHE } from "../../../scripts/support/maven";
import { sparkArtifacts } from "../../../scripts/support/releases";
import { sparkClasspath } from "../../../scripts/support/spark-classpath";
import { runJobs } from "../spark/harness";
import { PYTHON_RUNS, pythonEventLogs } from "./python";

const MINOR = "3.5";
const MODULES = ["sql", "streaming", "mllib"];

/** The sources that the stages' call sites name. */
export const JOBS_FOLDER = fileURLToPath(new URL("jobs", import.meta.url));
export const HOSTILE_NAME = `placed <img src=x onerror="document.title='run'"> & </script>`;

/** Compressed, records as regular as these are smaller with Java serialization than with Kryo. */
const ORDERS = {
  "spark.shuffle.compress": "false",
  "spark.shuffle.spill.numElementsForceSpillThreshold": "5000",
};
const KRYO = {
  "spark.serializer": "org.apache.spark.serializer.KryoSerializer",
  "spark.kryo.classesToRegister": "Orders$Order",
};
/**
 * Local mode offers its slots again only when a task ends, so a task that waits for another host
 * would wait forever.
 */
const WAITS = { "spark.locality.wait": "1s", "spark.locality.wait.node": "0s" };
const JOBS = {
  java: {
    main: "Orders",
    settings: { ...ORDERS, "spark.app.name": "orders-java", "spark.orders.password": "hunter2" },
  },
  kryo: { main: "Orders", settings: { ...ORDERS, ...KRYO, "spark.app.name": "orders-kryo" } },
  smaller: {
    main: "Orders",
    settings: {
      ...ORDERS,
      ...KRYO,
      "spark.app.name": "orders-smaller",
      "spark.orders.each": "1000",
    },
  },
  placed: { main: "Placed", settings: { ...WAITS, "spark.app.name": HOSTILE_NAME } },
  streaming: { main: "Ticks", settings: { "spark.app.name": "ticks" } },
};

type JobName = keyof typeof JOBS | keyof typeof PYTHON_RUNS;

export interface HistoryServer {
  url: string;
  /**
   * Application ids. `retried` has the log of `java` as attempt 1 and that of `kryo` as attempt 2.
   * `unfinished` has the start of `java`'s.
   */
  apps: Record<JobName | "retried" | "unfinished", string>;
  /** The lines of a job's event log, one JSON event each. */
  log(job: JobName): string[];
  stop(): Promise<void>;
}

/**
 * A folder with a folder for each job, which holds its event log. The jobs run only when they have
 * changed.
 */
async function eventLogs(): Promise<string> {
  const files = Object.fromEntries(
    readdirSync(JOBS_FOLDER).map((name) => [name, readFileSync(join(JOBS_FOLDER, name), "utf8")]),
  );
  const hash = createHash("sha256").update(
    JSON.stringify([sparkArtifacts(MINOR, MODULES), JOBS, files]),
  );
  const cached = join(CACHE, `event-logs-${hash.digest("hex").slice(0, 16)}`);
  if (existsSync(cached)) return cached;
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(join(CACHE, "running-"));
  try {
    const jobs = Object.entries(JOBS).map(([name, { main, settings }], index) => {
      mkdirSync(join(folder, name));
      const logging = {
        "spark.eventLog.enabled": "true",
        "spark.eventLog.dir": join(folder, name),
      };
      // All jobs share one class path, so the first brings every source. The others need a file
      // only to have a folder.
      return {
        main,
        files: index === 0 ? files : { "conf/spark-defaults.conf": "" },
        settings: { ...settings, ...logging },
      };
    });
    const failure = (await runJobs(MINOR, jobs)).find(({ status }) => status !== "ran");
    if (failure) throw new Error(`A job is ${failure.status}: ${failure.cause}\n${failure.trace}`);
    if (!existsSync(cached)) renameSync(folder, cached);
    return cached;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * Only a cluster manager gives attempts, so a local run's log is given the ids that it would have
 * had there.
 */
function renamed(lines: string[], ids: Record<string, string>): string[] {
  return lines.map((line) =>
    line.includes('"SparkListenerApplicationStart"')
      ? JSON.stringify({ ...JSON.parse(line), ...ids })
      : line,
  );
}

/** Without `withPython`, the server lacks the runs of PySpark. */
export async function startHistoryServer({ withPython = false } = {}): Promise<HistoryServer> {
  const [logs, pythonLogs] = await Promise.all([eventLogs(), withPython ? pythonEventLogs() : ""]);
  const names = Object.keys({ ...JOBS, ...(withPython && PYTHON_RUNS) });
  const folderOf = (job: string) => join(job in JOBS ? logs : pythonLogs, job);
  const idOf = (job: string) => readdirSync(folderOf(job)).find((name) => !name.startsWith("."))!;
  const log = (job: string) =>
    readFileSync(join(folderOf(job), idOf(job)), "utf8")
      .trim()
      .split("\n");
  const ids = Object.fromEntries(names.map((job) => [job, idOf(job)])) as Record<JobName, string>;
  const apps = { ...ids, retried: "application_1_0001", unfinished: "application_1_0002" };
  const secondStage = log("java").findIndex((line) =>
    line.startsWith('{"Event":"SparkListenerTaskEnd","Stage ID":1,'),
  );
  const served = {
    ...Object.fromEntries(Object.entries(ids).map(([job, id]) => [id, log(job)])),
    [`${apps.retried}_1`]: renamed(log("java"), { "App ID": apps.retried, "App Attempt ID": "1" }),
    [`${apps.retried}_2`]: renamed(log("kryo"), { "App ID": apps.retried, "App Attempt ID": "2" }),
    [`${apps.unfinished}.inprogress`]: renamed(log("java").slice(0, secondStage + 1), {
      "App ID": apps.unfinished,
    }),
  };
  const root = mkdtempSync(join(tmpdir(), "kryolens-history-"));
  mkdirSync(join(root, "logs"));
  for (const [name, lines] of Object.entries(served))
    writeFileSync(join(root, "logs", name), `${lines.join("\n")}\n`);

  const options = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-Xmx512m",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
  ];
  const settings = [
    `-Dspark.history.fs.logDirectory=${join(root, "logs")}`,
    "-Dspark.history.ui.port=0",
  ];
  const path = (await sparkClasspath(MINOR, MODULES)).join(delimiter);
  const child = spawn(
    "java",
    [...options, ...settings, "-cp", path, "org.apache.spark.deploy.history.HistoryServer"],
    {
      cwd: root,
      env: { ...process.env, SPARK_LOCAL_IP: "127.0.0.1", SPARK_LOCAL_HOSTNAME: "localhost" },
    },
  );
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (chunk) => (output += chunk));
  const closed = once(child, "close");
  const stop = async () => {
    child.kill("SIGKILL");
    await closed;
    rmSync(root, { recursive: true, force: true });
  };

  for (
    const deadline = Date.now() + 180_000;
    child.exitCode === null && Date.now() < deadline;
    await setTimeout(200)
  ) {
    const port = /Bound HistoryServer to 127\.0\.0\.1, and started at \S+:(\d+)\s/.exec(
      output,
    )?.[1];
    if (!port) continue;
    const url = `http://127.0.0.1:${port}`;
    const listed = (await (await fetch(`${url}/api/v1/applications`)).json()) as {
      attempts: unknown[];
    }[];
    if (listed.flatMap(({ attempts }) => attempts).length === Object.keys(served).length)
      return { url, apps, log, stop };
  }
  await stop();
  throw new Error(`The History Server did not list the logs:\n${output}`);
}
