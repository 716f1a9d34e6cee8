// Compiles many Spark jobs together, and runs them in one JVM, in local mode on loopback.
import { QUICK_START } from "../../support/jvm";
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { jar } from "../../../scripts/support/maven";
import type { SparkMinor } from "../../../scripts/support/releases";
import { sparkClasspath } from "../../../scripts/support/spark-classpath";

export interface Job {
  /** The class with `main`. No two jobs of one run may declare the same class. */
  main: string;
  /**
   * By path in the project. `conf/spark-defaults.conf` applies, and the job can read the others by
   * these paths.
   */
  files: Record<string, string>;
  /** As `spark-submit --conf` gives them. */
  settings?: Record<string, string>;
  /** Fills the outcome's `unregistered`. */
  traceKryo?: boolean;
}

export interface Outcome {
  status: "ran" | "failed" | "hung" | "uncompilable";
  /** The innermost exception with its message, or the compiler's errors. */
  cause: string;
  /** As the JVM prints it, with all causes. */
  trace: string;
  /**
   * The classes that Kryo met unregistered, in a job that does not require registration. Arrays are
   * written `a.B[]`.
   */
  unregistered: string[];
}

const LOCAL = {
  "spark.master": "local[2]",
  "spark.app.name": "job",
  "spark.ui.enabled": "false",
  "spark.driver.host": "127.0.0.1",
  "spark.driver.bindAddress": "127.0.0.1",
  "spark.sql.shuffle.partitions": "2",
};
const ENV = {
  ...process.env,
  SPARK_LOCAL_IP: "127.0.0.1",
  SPARK_LOCAL_HOSTNAME: "localhost",
  TZ: "UTC",
};
const SHORT_LIVED = [...QUICK_START, "-Xms512m", "-Xmx1g", "-Xss4m", "-Dfile.encoding=UTF-8"];

/** What Spark's launcher passes on Java 17. */
const LAUNCHER = [
  ...[
    "lang",
    "lang.invoke",
    "lang.reflect",
    "io",
    "net",
    "nio",
    "util",
    "util.concurrent",
    "util.concurrent.atomic",
  ].map((name) => `java.${name}`),
  ...["jdk.internal.ref", "sun.nio.ch", "sun.nio.cs", "sun.security.action", "sun.util.calendar"],
].map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`);

const RUNNER = fileURLToPath(new URL("JobRunner.java", import.meta.url));

/**
 * One outcome for each job, in order. To keep what a job writes, such as an event log, give it an
 * absolute path.
 */
export async function runJobs(minor: SparkMinor, jobs: readonly Job[]): Promise<Outcome[]> {
  const root = mkdtempSync(join(tmpdir(), "kryolens-jobs-"));
  try {
    const placed = jobs.map((job, index) => ({
      ...job,
      folder: join(root, "jobs", String(index)),
    }));
    for (const { folder, files } of placed) writeAll(folder, files);
    writeAll(root, { "classes/log4j2.properties": "rootLogger.level = off\n" });
    const path = [
      join(root, "classes"),
      ...(await sparkClasspath(minor, ["sql", "streaming", "mllib"])),
    ];
    const errors = await compile(root, path, placed);
    const compiled = placed.filter((job) => !errors.has(job));
    const outcomes = await launch(root, path, compiled);
    return placed.map(
      (job) =>
        outcomes[compiled.indexOf(job)] ?? {
          status: "uncompilable",
          cause: errors.get(job),
          trace: "",
          unregistered: [],
        },
    );
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

type Placed = Job & { folder: string };

function writeAll(folder: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

function run(program: string, args: string[], cwd: string) {
  return promisify(execFile)(program, args, { cwd, env: ENV, maxBuffer: Infinity });
}

function sources({ folder, files }: Placed, language: string) {
  return Object.keys(files).flatMap((path) =>
    path.endsWith(`.${language}`) ? [join(folder, path)] : [],
  );
}

async function scalac(root: string, path: string[], jobs: Placed[]) {
  const files = jobs.flatMap((job) =>
    sources(job, "scala").length ? [...sources(job, "scala"), ...sources(job, "java")] : [],
  );
  if (files.length === 0) return;
  const [, version] = /scala-library-([\d.]+)\.jar/.exec(path.join())!;
  const compiler = [...path, await jar(`org.scala-lang:scala-compiler:${version}`)].join(delimiter);
  const options = ["-usejavacp", "-nowarn", "-Xmaxerrs", "10000", "-d", "classes"];
  await run(
    "java",
    [...SHORT_LIVED, "-cp", compiler, "scala.tools.nsc.Main", ...options, ...files],
    root,
  );
}

async function javac(root: string, path: string[], jobs: Placed[]) {
  const options = [
    "-nowarn",
    "-proc:none",
    "-Xmaxerrs",
    "10000",
    "-cp",
    path.join(delimiter),
    "-d",
    "classes",
  ];
  const files = [RUNNER, ...jobs.flatMap((job) => sources(job, "java"))];
  await run("javac", [...SHORT_LIVED.map((flag) => `-J${flag}`), ...options, ...files], root);
}

/**
 * The errors of the jobs that do not compile. A compiler runs again without those, so they do not
 * stop the rest.
 */
async function compile(root: string, path: string[], jobs: Placed[]) {
  const errors = new Map<Placed, string>();
  const pending = [scalac, javac];
  while (pending.length > 0) {
    const left = jobs.filter((job) => !errors.has(job));
    try {
      await pending[0](root, path, left);
      pending.shift();
    } catch (error) {
      const { stdout = "", stderr = "" } = error as { stdout?: string; stderr?: string };
      const lines = `${stdout}\n${stderr}`.split("\n");
      for (const job of left) {
        const own = lines.filter(
          (line) => line.startsWith(join(job.folder, "/")) && line.includes(": error"),
        );
        if (own.length > 0) errors.set(job, own.join("\n").replaceAll(join(job.folder, "/"), ""));
      }
      if (!left.some((job) => errors.has(job))) throw error;
    }
  }
  return errors;
}

async function launch(root: string, path: string[], jobs: Placed[]): Promise<Outcome[]> {
  const [input, output, cwd, temporary] = ["input.json", "output.json", "work", "tmp"].map((name) =>
    join(root, name),
  );
  const listed = jobs.map(({ main, folder, settings, traceKryo = false }) => {
    return { main, folder, traceKryo, settings: { ...LOCAL, ...settings } };
  });
  writeFileSync(input, JSON.stringify(listed));
  for (const folder of [cwd, temporary]) mkdirSync(folder);
  const options = [
    ...SHORT_LIVED,
    ...LAUNCHER,
    `-Djava.io.tmpdir=${temporary}`,
    "-cp",
    path.join(delimiter),
  ];
  await run("java", [...options, "JobRunner", input, output], cwd);
  return JSON.parse(readFileSync(output, "utf8"));
}
