// Real Flink as the judge: compiles Java sources, then asks about many classes or jobs in one JVM.
import { QUICK_START } from "../support/jvm";
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, sep } from "node:path";
import { promisify } from "node:util";
import { classpath, jar } from "../../scripts/support/maven";
import { FLINK_RELEASES, flinkArtifacts } from "../../scripts/support/releases";

/** Oldest first. */
export const ORACLE_VERSIONS = ["1.18", "1.20", "2.3"] as const;
export type OracleVersion = (typeof ORACLE_VERSIONS)[number];

/** Java and Scala source texts, by relative path. */
export type Sources = Record<string, string>;

export interface FlinkVerdict {
  class: string;
  kind: string;
  kryoPaths: string[];
  /** The TypeInformation, or what extraction threw. */
  detail: string;
}

export interface JobResult {
  main: string;
  outcome: "ok" | "kryo-refused" | "extraction-failed" | "not-serializable" | "broken";
  detail: string;
  /** As the JVM prints it, with all causes. It is empty if nothing was thrown. */
  trace: string;
}

const LOMBOK = "org.projectlombok:lombok:1.18.36";
const OPENS = ["lang", "util", "time"].map(
  (name) => `--add-opens=java.base/java.${name}=ALL-UNNAMED`,
);
const TIME_LIMIT = 8 * 60_000;

/** The Java and Scala files under a folder of test/oracle. */
export function sourcesIn(folder: string): Sources {
  const root = join(__dirname, folder);
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((path) =>
    /\.(java|scala)$/.test(path),
  );
  return Object.fromEntries(
    paths.sort().map((path) => [path.replaceAll(sep, "/"), readFileSync(join(root, path), "utf8")]),
  );
}

/** Flink 1.20 with its Scala API and the compiler. */
export function scalaJars() {
  return classpath([
    ...["streaming-scala_2.12", "clients", "avro"].map(
      (module) => `org.apache.flink:flink-${module}:1.20.1`,
    ),
    ...["compiler", "reflect", "library"].map((module) => `org.scala-lang:scala-${module}:2.12.20`),
  ]);
}

export function flinkJars(version: OracleVersion) {
  // flink-avro 1.20.5 could not be resolved, and the module does not take part in extraction beyond
  // naming its own type.
  const avro = version === "1.20" ? "1.20.1" : FLINK_RELEASES[version];
  return classpath([
    ...flinkArtifacts(version, ["streaming-java", "clients", "connector-datagen"]),
    `org.apache.flink:flink-avro:${avro}`,
    "com.google.protobuf:protobuf-java:3.25.5",
  ]);
}

async function run(program: string, args: string[], cwd: string) {
  try {
    await promisify(execFile)(program, args, { cwd, maxBuffer: Infinity, timeout: TIME_LIMIT });
  } catch (cause) {
    const { code, killed, stdout, stderr } = cause as {
      code?: unknown;
      killed?: boolean;
      stdout?: string;
      stderr?: string;
    };
    if (code === "ENOENT")
      throw new Error(`The oracle needs JDK 17, with \`${program}\` on the PATH.`, { cause });
    throw new Error(`${program} ${killed ? "ran out of time" : "failed"}:\n${stdout}${stderr}`, {
      cause,
    });
  }
}

/**
 * Compiled classes. They may be handed to the Flink that they were compiled against, or to a later
 * one.
 */
export class Program {
  constructor(
    readonly folder: string,
    private readonly jarsOf = flinkJars,
  ) {}

  /**
   * The binary names of the compiled classes, but for anonymous and local ones and the oracle's
   * own.
   */
  classNames() {
    const own = Object.keys(sourcesIn("java")).map((path) => path.replace(/\.java$/, ""));
    return readdirSync(join(this.folder, "classes"), { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith(".class") && !/\$\d/.test(path))
      .map((path) => path.replace(/\.class$/, "").replaceAll(sep, "."))
      .filter((name) => !own.includes(name))
      .sort();
  }

  /** Packs the compiled classes with the JDK's `jar`. */
  pack(path: string) {
    return run("jar", ["--create", "--file", path, "-C", "classes", "."], this.folder);
  }

  /** What TypeExtractor makes of each class. */
  verdicts(version: OracleVersion, classNames = this.classNames()) {
    return this.ask<FlinkVerdict>("TypeOracle", version, classNames);
  }

  /** Runs each main class with generic types disabled. */
  runJobs(version: OracleVersion, mainClasses: string[]) {
    return this.ask<JobResult>("JobOracle", version, mainClasses);
  }

  /** Runs a main class that takes a file of names and writes a file of JSON lines. */
  async ask<Answer>(
    oracle: string,
    version: OracleVersion,
    names: string[],
    opens = OPENS,
  ): Promise<Answer[]> {
    const scratch = mkdtempSync(join(this.folder, "run-"));
    writeFileSync(join(scratch, "names"), names.join("\n"));
    const path = [...(await this.jarsOf(version)), join(this.folder, "classes")].join(delimiter);
    await run(
      "java",
      [
        ...QUICK_START,
        ...opens,
        `-Djava.io.tmpdir=${scratch}`,
        "-cp",
        path,
        oracle,
        "names",
        "answers",
      ],
      scratch,
    );
    const lines = readFileSync(join(scratch, "answers"), "utf8").split("\n");
    return lines.filter(Boolean).map((line) => JSON.parse(line));
  }
}

/** On a later Flink, only what does not use the Scala API runs. */
async function jarsWithScala(version: OracleVersion) {
  const scala = await scalaJars();
  return version === "1.20"
    ? scala
    : [...(await flinkJars(version)), ...scala.filter((path) => path.includes("scala-library"))];
}

/**
 * Compiles the sources with scalac, if any are Scala, then with javac and Lombok. Rejects with the
 * compiler's errors. The classes last until `use` ends.
 */
export async function withProgram<T>(
  sources: Sources,
  version: OracleVersion,
  use: (program: Program) => Promise<T>,
  moreJars: string[] = [],
) {
  const hasScala = Object.keys(sources).some((path) => path.endsWith(".scala"));
  const jarsOf = async (each: OracleVersion) => [
    ...(await (hasScala ? jarsWithScala : flinkJars)(each)),
    ...moreJars,
  ];
  const [lombok, flink] = [await jar(LOMBOK), await jarsOf(version)];
  const folder = mkdtempSync(join(tmpdir(), "kryolens-oracle-"));
  try {
    const files = Object.entries({ ...sources, ...sourcesIn("java") });
    for (const [path, text] of files) {
      mkdirSync(dirname(join(folder, "src", path)), { recursive: true });
      writeFileSync(join(folder, "src", path), text);
    }
    mkdirSync(join(folder, "classes"));
    if (hasScala) {
      const scalac = [
        "-Xmx1g",
        ...QUICK_START,
        "-cp",
        flink.join(delimiter),
        "scala.tools.nsc.Main",
        "-usejavacp",
        "-nowarn",
      ];
      await run(
        "java",
        [...scalac, "-d", "classes", ...Object.keys(sources).map((path) => `src/${path}`)],
        folder,
      );
    }
    const java = files.filter(([path]) => path.endsWith(".java"));
    writeFileSync(
      join(folder, "files"),
      java.map(([path]) => JSON.stringify(`src/${path}`)).join("\n"),
    );
    const options = [
      "-encoding",
      "UTF-8",
      "-nowarn",
      "-processorpath",
      lombok,
      "-cp",
      [...flink, lombok, "classes"].join(delimiter),
    ];
    await run(
      "javac",
      [...QUICK_START.map((flag) => `-J${flag}`), ...options, "-d", "classes", "@files"],
      folder,
    );
    return await use(new Program(folder, jarsOf));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
