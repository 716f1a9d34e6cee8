// Real Flink as the judge of a restore: a savepoint of each job's earlier classes is restored with
// its later ones.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { classpath, jars } from "../../../scripts/support/maven";
import { FLINK_RELEASES, flinkArtifacts } from "../../../scripts/support/releases";
import { scalaJars } from "../flink";
import { fileNameOf, type Pair, sourceOf } from "./jobs";

export interface Route {
  from: "1.20" | "2.3";
  to: "1.20" | "2.3";
}

export interface Restore extends Route {
  pair: Pair;
  backend: string;
  outcome: "whole" | "loses" | "fails";
  /** The values, or the root cause. */
  detail: string;
  /** The stack trace of a restore that fails. */
  log: string;
}

export const ROUTES: Route[] = [
  { from: "1.20", to: "1.20" },
  { from: "2.3", to: "2.3" },
  { from: "1.20", to: "2.3" },
];

const PROBE = join(__dirname, "Probe.java");
const JVM = ["-Xmx1g", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];
const OPENS = ["lang", "util", "time"].map(
  (name) => `--add-opens=java.base/java.${name}=ALL-UNNAMED`,
);

export function runsOn({ only, alsoOn2 }: Pair, { from, to }: Route) {
  if (alsoOn2 && from === "2.3") return process.env.ALL_ROUTES === "1";
  return !only || (only === "across" ? from !== to : to === only);
}

async function jarsOf(version: Route["to"]) {
  const modules = ["streaming-java", "clients", "statebackend-rocksdb", "cep", "connector-files"];
  return classpath(flinkArtifacts(version, modules));
}

/** Returns the jars that only the jobs which depend on flink-avro get. */
async function avroJarsOf(version: Route["to"]) {
  // flink-avro 1.20.5 cannot be resolved.
  const release = version === "1.20" ? "1.20.1" : FLINK_RELEASES[version];
  return jars([`org.apache.flink:flink-avro:${release}`, "org.apache.avro:avro:1.11.4"]);
}

/** Every pair is restored on the heap, and on RocksDB too if `onRocksDb` says so. */
export async function restoreAll(pairs: Pair[], onRocksDb: (pair: Pair) => boolean) {
  const folder = mkdtempSync(join(tmpdir(), "kryolens-state-"));
  const run = (program: string, args: string[]) =>
    promisify(execFile)(program, args, { cwd: folder, maxBuffer: Infinity });
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
    return path;
  };
  const scala = pairs.some(({ isScala }) => isScala) ? await scalaJars() : [];
  const pathOn = async (version: Route["to"]) =>
    [...(await jarsOf(version)), ...(version === "1.20" ? scala : []), "probe"].join(delimiter);
  const compileScala = async (output: string, files: string[]) => {
    mkdirSync(join(folder, output), { recursive: true });
    const scalac = ["scala.tools.nsc.Main", "-usejavacp", "-nowarn", "-d", output];
    await run("java", [...JVM, "-cp", await pathOn("1.20"), ...scalac, ...files]);
  };
  const compile = async (output: string, files: string[]) =>
    run("javac", [
      ...JVM.map((flag) => `-J${flag}`),
      "-proc:none",
      "-cp",
      await pathOn("1.20"),
      "-d",
      output,
      ...files,
    ]);
  const jobsOf = (test: (pair: Pair) => boolean) =>
    pairs.flatMap((pair, i) => (test(pair) ? `p${i}` : [])).join(" ");
  try {
    await compile("probe", [PROBE]);
    for (const side of ["before", "after"] as const) {
      const files = pairs.map((pair, i) =>
        write(`src/${side}/p${i}/${fileNameOf(pair)}`, sourceOf(pair, side, `p${i}`)),
      );
      const inJava = files.filter((path) => path.endsWith(".java"));
      const inScala = files.filter((path) => !inJava.includes(path));
      if (inJava.length > 0) await compile(side, inJava);
      if (inScala.length > 0) await compileScala(side, inScala);
    }
    const restores: Restore[] = [];
    for (const to of ["1.20", "2.3"] as const) {
      if (!ROUTES.some((route) => route.to === to && jobsOf((pair) => runsOn(pair, route))))
        continue;
      const passes = ROUTES.filter((route) => route.to === to).flatMap((route) => [
        `restore hashmap ${route.from} ${jobsOf((pair) => runsOn(pair, route))}`,
        `restore rocksdb ${route.from} ${jobsOf((pair) => runsOn(pair, route) && onRocksDb(pair))}`,
      ]);
      write(
        "passes",
        [
          `save hashmap ${to} ${jobsOf((pair) => ROUTES.some((route) => route.from === to && runsOn(pair, route)))}`,
          ...passes,
        ].join("\n"),
      );
      write("outcomes", "");
      const avro = (await avroJarsOf(to)).join("\n");
      for (const [i, pair] of pairs.entries()) {
        for (const side of pair.avro ?? []) write(`${side}/p${i}/jars`, avro);
        if (pair.derivesMaxParallelism) write(`derives-max-parallelism/p${i}`, "");
      }
      const main = join(__dirname, "Savepoints.java");
      await run("java", [
        ...JVM,
        ...OPENS,
        `-Djava.io.tmpdir=${folder}`,
        "-cp",
        await pathOn(to),
        main,
        "passes",
      ]);
      for (const line of readFileSync(join(folder, "outcomes"), "utf8")
        .split("\n")
        .filter(Boolean)) {
        const [backend, from, job, outcome, detail, trace = ""] = line.split("\t");
        restores.push({
          pair: pairs[Number(job.slice(1))],
          from,
          to,
          backend,
          outcome,
          detail,
          // The sources are judged in the package `p`, whatever their number.
          log: Buffer.from(trace, "base64")
            .toString()
            .replace(/\bp\d+\./g, "p."),
        } as Restore);
      }
    }
    return restores;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
