// Hands files to the real loaders, compilers and interpreters.
import { QUICK_START } from "../../../support/jvm";
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { CACHE, classpath, jar, jars } from "../../../../scripts/support/maven";
import { flinkArtifacts } from "../../../../scripts/support/releases";
import { sparkClasspath } from "../../../../scripts/support/spark-classpath";
import { scratch } from "../../../support/scratch";

export interface Sample {
  readonly file: string;
  readonly text: string;
}

/** The planner's jar holds the SQL parser. It cannot be had for every patch. */
const SQL_PARSER = "org.apache.flink:flink-table-planner_2.12:1.20.3";

const SHORT_LIVED = [...QUICK_START, "-Xmx1g", "-Dfile.encoding=UTF-8"];

/**
 * Prints, for each script, the arguments that its launcher gets. A script that `bash -n` refuses
 * gets none.
 */
const RUN_SCRIPTS = String.raw`
spark-submit() { printf '%s\t' "$@"; }
flink() { printf '%s\t' "$@"; }
for script in "$@"; do bash -n "$script" && (source "$script" 2>/dev/null); echo; done`;

/**
 * Prints, for each module, the settings of three runs. A module without `run` needs a session, and
 * is only compiled.
 */
const RUN_MODULES = `
import json, sys
import pyspark
for path in sys.argv[1:]:
    try:
        code, names = compile(open(path, encoding="utf-8").read(), path, "exec"), {}
        if "run" in code.co_names:
            exec(code, names)
        print(json.dumps([dict(names["run"](n)) for n in range(3)] if names else []))
    except Exception:
        print("null")`;

async function run(program: string, args: string[], cwd: string, env = {}) {
  try {
    return (
      await promisify(execFile)(program, args, {
        cwd,
        env: { ...process.env, ...env },
        maxBuffer: Infinity,
      })
    ).stdout;
  } catch (cause) {
    const { stdout = "", stderr = "" } = cause as { stdout?: string; stderr?: string };
    throw new Error(`${program} failed:\n${(stdout + stderr).slice(0, 5000)}`, { cause });
  }
}

/** PySpark without its jars, in which a `SparkConf` needs no JVM. */
async function pysparkFolder() {
  const folder = join(CACHE, "pyspark-client-4.0.0");
  const install = [
    "-m",
    "pip",
    "install",
    "--quiet",
    "--no-deps",
    "--target",
    folder,
    "pyspark-client==4.0.0",
  ];
  if (!existsSync(join(folder, "pyspark"))) await run("python3", install, CACHE);
  return folder;
}

/**
 * What the engine makes of each sample, as JSON: `null` where it does not load. Throws if Java or
 * Scala does not compile.
 */
export async function effectiveSettings(samples: readonly Sample[]) {
  const paths = samples.map(({ file }, index) => `v${index}/${file}`);
  const inPackage = ({ file, text }: Sample, index: number) =>
    /\.(?:java|scala)$/.test(file) ? `package v${index}; ${text}` : text;
  const root = scratch(
    Object.fromEntries(samples.map((sample, index) => [paths[index], inPackage(sample, index)])),
  );
  const named = (extension: string) => paths.filter((path) => path.endsWith(extension));
  const spark = await sparkClasspath("3.5", ["sql"]);
  const flink = [
    ...(await classpath(flinkArtifacts("1.20", ["streaming-java", "clients"]))),
    ...(await jars([SQL_PARSER, ...flinkArtifacts("1.20", ["table-common"])])),
  ];
  const scala = /scala-library-([\d.]+)\.jar/.exec(spark.join())![1];
  const scalac = [...spark, await jar(`org.scala-lang:scala-compiler:${scala}`)].join(delimiter);
  const engines = [...spark, ...flink].join(delimiter);
  const oracle = join(__dirname, "FixOracle.java");
  mkdirSync(join(root, "classes"));
  const [scripts, modules] = await Promise.all([
    run("bash", ["-c", RUN_SCRIPTS, "bash", ...named(".sh")], root),
    run("python3", ["-c", RUN_MODULES, ...named(".py")], root, {
      PYTHONPATH: await pysparkFolder(),
    }),
    run(
      "javac",
      [
        ...SHORT_LIVED.map((flag) => `-J${flag}`),
        "-proc:none",
        "-cp",
        engines,
        "-d",
        "classes",
        oracle,
        ...named(".java"),
      ],
      root,
    ),
    run(
      "java",
      [
        ...SHORT_LIVED,
        "-cp",
        scalac,
        "scala.tools.nsc.Main",
        "-usejavacp",
        "-nowarn",
        "-d",
        "classes",
        ...named(".scala"),
      ],
      root,
    ),
  ]);
  const [words, runs] = [scripts.split("\n"), modules.split("\n")];
  const outputs = new Map<string, unknown>([
    ...named(".sh").map((path, index) => [path, words[index].split("\t").slice(0, -1)] as const),
    ...named(".py").map((path, index) => [path, JSON.parse(runs[index]) as unknown] as const),
  ]);
  writeFileSync(
    join(root, "questions.json"),
    JSON.stringify(paths.map((path) => ({ path, output: outputs.get(path) }))),
  );
  await run("java", [...SHORT_LIVED, "-cp", `classes${delimiter}${engines}`, "FixOracle"], root);
  return (JSON.parse(readFileSync(join(root, "answers.json"), "utf8")) as unknown[]).map((answer) =>
    JSON.stringify(answer),
  );
}
