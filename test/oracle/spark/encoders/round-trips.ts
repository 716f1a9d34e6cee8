// Compares the verdicts on generated case classes and beans with a round trip through real Spark.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { SparkMinor } from "../../../../scripts/support/releases";
import { encoderOf } from "../../../../server/src/engines/spark/encoders/encoder-of";
import { type Encoding, faultsIn } from "../../../../server/src/engines/spark/encoders/verdict";
import { findings } from "../../../../server/src/features/findings";
import { loadToolkit } from "../../../../server/src/host/toolkit";
import { Workspace } from "../../../../server/src/project/workspace";
import { parsed } from "../../../../server/src/semantic/classpath/classes";
import { classType } from "../../../../server/src/semantic/symbols/types";
import { isAlarm, straysOfLog } from "../../../support/logged-failures";
import { savedAnswers } from "../../../support/saved-answers";
import { Random } from "../../shapes/random";
import { runJobs } from "../harness";
import { beanFile, randomBean, SHARED_BEANS } from "./beans";
import { collectJob } from "./collect-jobs";
import { productFile, randomProduct, SHARED_PRODUCTS } from "./products";
import type { Shape } from "./samples";

interface Verdict {
  /** `kept`, `lost`, or the stage that throws. */
  outcome: string;
  schema: string;
}

export interface RoundTrip {
  shape: Shape;
  spark: Verdict & { error: string };
  ours: Verdict;
  /** `unknown` is where the verdict leaves a part open, and reports no fault. */
  result: "agrees" | "unknown" | "disagrees";
  /** Where `explain` does not follow `check`. It is absent unless a job failed as predicted. */
  strays?: string[];
}

/** The shapes of one source file, which one job probes. */
const PER_FILE = 50;

const SHARED = {
  "EncoderProbe.scala": readFileSync(new URL("EncoderProbe.scala", import.meta.url), "utf8"),
  "products/Shared.scala": SHARED_PRODUCTS,
};

function sourceFile(seed: number, from: number, count: number) {
  const style = (from / PER_FILE) % 2 === 0 ? ("product" as const) : ("bean" as const);
  const holder = `Samples${from}`;
  const shapes = Array.from({ length: count }, (_, i) => {
    const [random, name] = [new Random(`${seed}/${from + i}`), `S${from + i}`];
    return style === "bean" ? randomBean(random, name, holder) : randomProduct(random, name);
  });
  const path = style === "bean" ? `beans/${holder}.java` : `products/${holder}.scala`;
  const text = (style === "bean" ? beanFile : productFile)(holder, shapes);
  const jobs = shapes.map(({ name }) => collectJob(style, holder, name));
  return { style, shapes, jobs, path, text, holder: `${style}s.${holder}` };
}

/** Writes a schema as the probe does, with `?` for what is unknown. */
function schemaOf({ dataType, nullable }: Encoding, isKey = false): string {
  const mark = nullable || isKey ? "" : "!";
  switch (dataType.kind) {
    case "atomic":
      return dataType.name + mark;
    case "array":
      return `array<${schemaOf(dataType.element)}>${mark}`;
    case "map":
      return `map<${schemaOf(dataType.key, true)},${schemaOf(dataType.value)}>${mark}`;
    case "struct":
      return `struct<${dataType.columns.map(({ name, encoding }) => `${name}:${schemaOf(encoding)}`).join()}>${mark}`;
    default:
      return "?";
  }
}

function verdictOf(encoding: Encoding): Verdict {
  const faults = faultsIn(encoding).map(({ fault }) => fault);
  const failure = ["make", "write", "bind", "read"].find((stage) =>
    faults.some((fault) => fault.stage === stage && fault.effect === "throws"),
  );
  const outcome = failure ?? (faults.length > 0 ? "lost" : "kept");
  return { outcome, schema: outcome === "make" ? "" : schemaOf(encoding) };
}

function judge(ours: Verdict, spark: Verdict): RoundTrip["result"] {
  const isOpen = ours.schema.includes("?");
  if (isOpen && ours.outcome === "kept") return "unknown";
  // An unknown part may fail before the fault that is reported.
  if (isOpen) return spark.outcome === "kept" ? "disagrees" : "unknown";
  return ours.outcome === spark.outcome && ours.schema === spark.schema ? "agrees" : "disagrees";
}

/** The job is the only one in the workspace while its log is read. */
function straysOfJob(workspace: Workspace, job: ReturnType<typeof collectJob>, log: string) {
  const path = `/project/${job.path}`;
  workspace.setFile(path, job.text);
  const strays = straysOfLog(workspace, log, findings(workspace).filter(isAlarm));
  workspace.deleteFile(path);
  return strays;
}

/** Half of the shapes are case classes and half are beans. All are compiled in one batch. */
export async function roundTrips(
  spark: SparkMinor,
  { seed, from = 0, count }: { seed: number; from?: number; count: number },
): Promise<RoundTrip[]> {
  const sources = Array.from({ length: Math.ceil(count / PER_FILE) }, (_, i) =>
    sourceFile(seed, from + i * PER_FILE, Math.min(PER_FILE, count - i * PER_FILE)),
  );
  const workspace = new Workspace(
    await loadToolkit(fileURLToPath(new URL("../../../..", import.meta.url))),
  );
  workspace.overrides.set({ spark });
  workspace.setFile("/project/products/Shared.scala", SHARED_PRODUCTS);
  workspace.setFile("/project/beans/Shared.java", SHARED_BEANS);
  for (const { path, text } of sources) workspace.setFile(`/project/${path}`, text);
  const outputs = await savedAnswers([spark, SHARED, SHARED_BEANS], sources, (open) =>
    probe(spark, open),
  );
  const rows = outputs.flatMap((output) => output.split("\n")).map((line) => line.split("\t"));
  const answers = new Map(rows.map(([name, ...rest]) => [name, rest]));
  return sources.flatMap(({ path, shapes, jobs, style }) => {
    const file = workspace.file(`/project/${path}`)!;
    return shapes.map((shape, i) => {
      const symbol = parsed(file).classes.find(({ simpleName }) => simpleName === shape.name)!;
      const [outcome, schema, error, trace] = answers.get(symbol.name)!;
      const ours = verdictOf(encoderOf({ type: classType(symbol), style }, file));
      const theirs = { outcome, schema, error };
      const result = judge(ours, theirs);
      const log = Buffer.from(trace, "base64").toString();
      const strays = log && result === "agrees" ? straysOfJob(workspace, jobs[i], log) : undefined;
      return { shape, spark: theirs, ours, result, strays };
    });
  });
}

/** Returns what the probe printed for each file. */
async function probe(spark: SparkMinor, sources: readonly ReturnType<typeof sourceFile>[]) {
  const folder = mkdtempSync(join(tmpdir(), "kryolens-encoders-"));
  try {
    const jobs = sources.map(({ path, text, holder, jobs: collecting }, i) => ({
      main: "probe.EncoderProbe",
      files: {
        [path]: text,
        ...Object.fromEntries(collecting.map((job) => [job.path, job.text])),
        ...(i === 0 && { ...SHARED, "beans/Shared.java": SHARED_BEANS }),
      },
      settings: { "spark.probe.samples": holder, "spark.probe.output": join(folder, holder) },
    }));
    const failed = (await runJobs(spark, jobs)).filter(({ status }) => status !== "ran");
    if (failed.length > 0)
      throw new Error(failed.map(({ status, cause }) => `${status}: ${cause}`).join("\n"));
    return sources.map(({ holder }) => readFileSync(join(folder, holder), "utf8"));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function describeRoundTrip({ shape, spark, ours, strays = [] }: RoundTrip) {
  return [
    shape.declarations,
    `  Spark:    ${spark.outcome} ${spark.schema} ${spark.error}`,
    `  kryolens: ${ours.outcome} ${ours.schema}`,
    ...strays,
  ].join("\n");
}
