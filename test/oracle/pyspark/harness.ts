// Runs Python scripts on a real PySpark, in one process, in local mode on loopback.
import { execFile } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { lock } from "proper-lockfile";
import { CACHE } from "../../../scripts/support/maven";
import { SPARK_RELEASES, type SparkMinor } from "../../../scripts/support/releases";

export interface ScriptOutcome {
  failed: boolean;
  /** The exception, or else the `repr` of the script's `result`. */
  text: string;
  /** The traceback of a script that failed, in which the script is `job.py`. */
  log?: string;
}

const LIBRARIES = ["numpy==1.26.4", "pandas==2.2.3", "pyarrow==18.1.0"];
const RUNNER = fileURLToPath(new URL("runner.py", import.meta.url));

const run = promisify(execFile);

async function cached(name: string, fill: (folder: string) => Promise<unknown>) {
  const folder = join(CACHE, name);
  const complete = join(folder, ".complete");
  if (existsSync(complete)) return folder;
  mkdirSync(CACHE, { recursive: true });
  // Several test files may ask for one folder at once.
  const retries = { retries: 1200, factor: 1, minTimeout: 500 };
  const release = await lock(folder, { realpath: false, stale: 120_000, retries });
  try {
    if (!existsSync(complete)) {
      rmSync(folder, { recursive: true, force: true });
      await fill(folder);
      writeFileSync(complete, "");
    }
  } finally {
    await release();
  }
  return folder;
}

function pip(...args: string[]) {
  return run("python3", ["-m", "pip", "-q", ...args]);
}

/** Apache's source package holds the jars too, and needs no building. */
export function distribution(minor: SparkMinor) {
  const [release] = SPARK_RELEASES[minor];
  return cached(`pyspark-${release}`, async (folder) => {
    await pip("download", "--no-deps", "--dest", folder, `pyspark==${release}`);
    const archive = join(folder, `pyspark-${release}.tar.gz`);
    await run("tar", ["-xzf", archive, "-C", folder, "--strip-components", "1"]);
    await run("chmod", ["-R", "+x", join(folder, "deps", "bin")]);
    rmSync(archive);
  });
}

let libraries: Promise<string> | undefined;

/** One outcome for each script, in order. A script can import `modules`, which are by file name. */
export async function runScripts(
  minor: SparkMinor,
  scripts: readonly string[],
  modules: Record<string, string>,
): Promise<ScriptOutcome[]> {
  libraries ??= cached(`python-${LIBRARIES.join("-").replaceAll("==", "-")}`, (folder) =>
    pip("install", "--target", folder, ...LIBRARIES),
  );
  const [home, packages] = await Promise.all([distribution(minor), libraries]);
  const py4j = readdirSync(join(home, "lib")).filter((name) => name.startsWith("py4j"));
  const cwd = mkdtempSync(join(tmpdir(), "kryolens-pyspark-"));
  const files = { ...modules, "scripts.json": JSON.stringify(scripts) };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const env = {
    ...process.env,
    SPARK_HOME: join(home, "deps"),
    SPARK_LOCAL_IP: "127.0.0.1",
    SPARK_LOCAL_HOSTNAME: "localhost",
    PYSPARK_PYTHON: "python3",
    PYTHONPATH: [home, join(home, "lib", py4j[0]), packages, cwd].join(delimiter),
    TZ: "UTC",
  };
  try {
    await run("python3", [RUNNER, "scripts.json", "outcomes.json"], {
      cwd,
      env,
      maxBuffer: Infinity,
    });
    return JSON.parse(readFileSync(join(cwd, "outcomes.json"), "utf8"));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
