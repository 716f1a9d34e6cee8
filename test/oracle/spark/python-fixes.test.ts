// PySpark's own classes judge the Kryo fixes in Python: a script loads after them, with the level
// or the settings meant.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { Scanner } from "../../../server/src/logs/scanner";
import { kryoBufferForModel } from "../../../server/src/rules/spark/kryo-buffer-for-model";
import { pythonStorageLevel } from "../../../server/src/rules/spark/python-storage-level";
import { applyEdits } from "../../../server/src/features/edits";
import { explain } from "../../../server/src/features/explain";
import { findings } from "../../../server/src/features/findings";
import { Workspace } from "../../../server/src/project/workspace";
import { straysOfLog } from "../../support/logged-failures";
import { pysparkFolder } from "../../support/pyspark";
import { toolkit } from "../../support/tester";
import { Random } from "../shapes/random";

/** A builder hands over its settings in place of a session, which would need a JVM. */
const RUNNER = `
import json, sys, traceback
from pyspark.sql import SparkSession
SparkSession.Builder.getOrCreate = lambda builder: builder._options
def run(source):
    names = {}
    try:
        exec(compile(source, "/project/job.py", "exec"), names)
        return names["result"] if isinstance(names["result"], dict) else repr(names["result"])
    except Exception:
        return traceback.format_exc()
print(json.dumps([run(source) for source in json.load(sys.stdin)]))`;

function run(sources: string[]) {
  const env = { ...process.env, PYTHONPATH: pysparkFolder() };
  return JSON.parse(
    execFileSync("python3", ["-c", RUNNER], {
      env,
      input: JSON.stringify(sources),
      encoding: "utf8",
    }),
  );
}

const SURROUNDINGS = [
  "BODY",
  "if True: BODY  # why",
  "for _ in range(2):\n    # why\n    BODY",
  "def make():\n\tglobal result\n\tBODY  # why\nmake()",
  "try:\n    BODY\nfinally:\n    pass",
];
const random = new Random(process.env.KRYOLENS_SEED ?? "1");

function around(header: string, body: string) {
  return SURROUNDINGS.map((shape) =>
    `${header}\n${shape.replace("BODY", body)}\n`.replaceAll("\n", random.pick(["\n", "\r\n"])),
  );
}

function open(source: string) {
  const workspace = new Workspace(toolkit);
  workspace.overrides.set({ spark: "3.3" });
  workspace.setFile("/project/job.py", source);
  return workspace;
}

/** The source after the first fix of that grade. */
function fixed(source: string, safe: boolean, log?: string) {
  const workspace = open(source);
  const scanner = new Scanner(() => false);
  scanner.write(log ?? "");
  const found = log
    ? explain(workspace, scanner.end(), "log").findings()
    : findings(workspace, [pythonStorageLevel, kryoBufferForModel]);
  const fix = found.flatMap((finding) => finding.fixes()).find((each) => each.safe === safe);
  expect(fix, source).toBeDefined();
  applyEdits(workspace, fix.edits());
  const { text } = workspace.file("/project/job.py");
  expect(text.split("# why")).toHaveLength(source.split("# why").length);
  return text;
}

test("a script that failed on a storage level gets the serialized one", () => {
  const cases = [
    ["MEMORY_ONLY_SER", true, "StorageLevel(False, True, False, False, 1)"],
    ["MEMORY_AND_DISK_SER_2", true, "StorageLevel(True, True, False, False, 2)"],
    ["DISK_ONLI", false, "StorageLevel(True, False, False, False, 1)"],
  ] as const;
  const probes = cases.flatMap(([name, safe, level]) =>
    around("from pyspark import StorageLevel as Level", `result = Level.${name}`).map((source) => ({
      source,
      safe,
      level,
    })),
  );
  const results = run(probes.flatMap(({ source, safe }) => [source, fixed(source, safe)]));
  expect(results).toEqual(
    probes.flatMap(({ level }) => [expect.stringContaining("\nAttributeError: "), level]),
  );
  const strays = probes.flatMap(({ source }, i) => {
    const workspace = open(source);
    return straysOfLog(workspace, results[2 * i], findings(workspace, [pythonStorageLevel]));
  });
  expect(strays).toEqual([]);
});

test("a builder gets the one setting that the fix is for", () => {
  const settings = {
    "spark.serializer": "org.apache.spark.serializer.KryoSerializer",
    "spark.kryo.registrationRequired": "true",
  };
  const links = Object.entries(settings).map(([key, value]) => `.config("${key}", '${value}')`);
  const chains = [links.join(""), links.map((link) => `  # why\n        ${link}`).join("")];
  const header =
    "from pyspark.sql import SparkSession\nif False: from pyspark.ml.clustering import KMeans";
  const sources = chains.flatMap((chain) =>
    around(header, `result = (SparkSession.builder${chain}.getOrCreate())`),
  );
  const overflow = "Kryo serialization failed: Buffer overflow. Available: 0, required: 9\n";
  const cases = [
    [
      true,
      "Class is not registered: lib.Thing[]\n",
      { "spark.kryo.classesToRegister": "[Llib.Thing;" },
    ],
    [true, overflow, { "spark.kryoserializer.buffer.max": "2047m" }],
    [false, overflow, { "spark.kryoserializer.buffer.max": "256m" }],
    [false, undefined, { "spark.kryoserializer.buffer.max": "512m" }],
  ] as const;
  const after = cases.flatMap(([safe, log]) => sources.map((source) => fixed(source, safe, log)));
  expect(run(after)).toEqual(
    cases.flatMap(([, , added]) => sources.map(() => ({ ...settings, ...added }))),
  );
});
