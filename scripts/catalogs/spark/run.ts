// Runs a Java program against one Spark.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { SparkMinor } from "../../support/releases";
import { sparkJars } from "./jars";

const SHORT_LIVED = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx1g"];
const OPENS = ["java.lang", "java.lang.invoke", "java.nio", "java.util", "sun.nio.ch"].map(
  (name) => `--add-opens=java.base/${name}=ALL-UNNAMED`,
);

/**
 * The first source is the main class. It gets the path to write its JSON to, and the path of
 * `input` as JSON.
 */
export async function askSpark<Answer>(
  minor: SparkMinor,
  sources: readonly [URL, ...URL[]],
  input: unknown = null,
  classpath?: readonly string[],
) {
  const path = [...(classpath ?? (await sparkJars(minor))), "."].join(delimiter);
  const files = [...sources, new URL("Entries.java", import.meta.url)].map((url) =>
    fileURLToPath(url),
  );
  const main = basename(fileURLToPath(sources[0]), ".java");
  const cwd = mkdtempSync(join(tmpdir(), "kryolens-spark-"));
  const env = {
    ...process.env,
    SPARK_LOCAL_IP: "127.0.0.1",
    SPARK_LOCAL_HOSTNAME: "localhost",
    TZ: "UTC",
  };
  const run = (program: string, args: string[]) =>
    promisify(execFile)(program, args, { cwd, env, maxBuffer: Infinity });
  try {
    writeFileSync(join(cwd, "input"), JSON.stringify(input));
    await run("javac", [
      ...SHORT_LIVED.map((flag) => `-J${flag}`),
      "-nowarn",
      "-proc:none",
      "-cp",
      path,
      "-d",
      ".",
      ...files,
    ]);
    await run("java", [
      ...SHORT_LIVED,
      ...OPENS,
      `-Djava.io.tmpdir=${cwd}`,
      "-cp",
      path,
      main,
      "output",
      "input",
    ]);
    return JSON.parse(readFileSync(join(cwd, "output"), "utf8")) as Answer;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
