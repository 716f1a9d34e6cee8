import { expect, test } from "vitest";
import { found, OPTIONS } from "../../../../../test/support/key-rules";
import { workspaceOf } from "../../../../../test/support/tester";
import { catalogFor } from "../../../options/schemas";

const FILES = { flink: "conf/flink-conf.yaml", spark: "conf/spark-defaults.conf" } as const;
type EngineName = keyof typeof FILES;

const catalogOf = (engine: EngineName) =>
  catalogFor(workspaceOf(`//- ${FILES[engine]}\n`, OPTIONS).files()[0], engine);

/** Returns the message for each of the keys that is reported as unknown. */
function reported(engine: EngineName, keys: readonly string[]): Map<string, string> {
  const lines = keys.map((key) => `${key}: 1\n`).join("");
  return new Map(
    found(`//- ${FILES[engine]}\n${lines}`)
      .filter(({ rule }) => rule === "config/unknown-key")
      .map(({ message }) => [message.split('"')[1], message]),
  );
}

let seed = 15;
function below(limit: number): number {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}

const letter = () => "abcdefghijklmnopqrstuvwxyz"[below(26)];

function slipIn(word: string): string {
  const at = below(word.length);
  const [start, end] = [word.slice(0, at), word.slice(at + 1)];
  return [
    start + end,
    start + letter() + end,
    start + letter() + word[at] + end,
    start + end.slice(0, 1) + word[at] + end.slice(1),
  ][below(4)];
}

const TYPOS: ((word: string) => string)[] = [
  slipIn,
  (word) => (word.endsWith("s") ? word.slice(0, -1) : `${word}s`),
  (word) => (word.length > 4 ? word.slice(0, 3 + below(word.length - 4)) : word),
  () => "",
];

/** Returns 500 typos, as many of each kind, with the key that each stands for. */
function typosOf(engine: EngineName): Map<string, string> {
  const catalog = catalogOf(engine);
  const keys = catalog
    .keys()
    .filter((each) => !each.internal && !each.deprecated && !each.key.includes("<"));
  const typos = new Map<string, string>();
  while (typos.size < 500) {
    const { key } = keys[below(keys.length)];
    const words = [...key.matchAll(/[A-Z]?[a-z]+/g)].slice(1);
    if (words.length === 0) continue;
    const { 0: word, index } = words[below(words.length)];
    const typo = (
      key.slice(0, index) +
      TYPOS[typos.size % 4](word) +
      key.slice(index + word.length)
    )
      .replace(/-\.|\.[.-]/, ".")
      .replace("--", "-")
      .replace(/[.-]$/, "");
    // What is left of a key with two words is only the name of a namespace.
    if (words.length === 1 && typos.size % 4 === 3) continue;
    if (!catalog.find(typo) && !catalog.absence(typo) && !typos.has(typo)) typos.set(typo, key);
  }
  return typos;
}

test("of 1,000 seeded typos, 95% are reported with the right key first", () => {
  const missed = (["flink", "spark"] as const).flatMap((engine) => {
    const typos = typosOf(engine);
    const messages = reported(engine, [...typos.keys()]);
    const firstChoice = (typo: string) =>
      /did you mean ([^\s,?]+)/.exec(messages.get(typo) ?? "")?.[1];
    return [...typos]
      .filter(([typo, key]) => firstChoice(typo) !== key)
      .map(([typo, key]) => `${typo} for ${key}: ${firstChoice(typo)}`);
  });
  expect(missed.length, missed.join("\n")).toBeLessThanOrEqual(50);
});

const OTHERS_KEYS = {
  flink: `job.autoscaler.target.utilization kubernetes.operator.job.autoscaler.enabled
    kubernetes.operator.metrics.reporter.prom.port kubernetes.operator.metrics.scope.delimiter
    table.exec.hive.infer-source-parallelism table.exec.iceberg.use-flip27-source fs.obs.endpoint
    fs.cosn.bucket.region state.backend.gemini.memory.managed checkpoint.interval job.name state.dir`,
  spark: `spark.databricks.io.cache.enabled spark.rapids.sql.enabled spark.sql.iceberg.vectorization.enabled
    spark.emr-serverless.executor.disk spark.hadoop.fs.obs.endpoint spark.hadoop.fs.s3n.impl
    spark.hadoop.fs.s3.maxRetries spark.hadoop.mapred.output.committer.class spark.app.env
    spark.sql.hive.metastore.glueCatalog.enabled spark.executor.disk spark.driver.disk`,
};

test.each(["flink", "spark"] as const)(
  "no real key of %s or of an add-on is reported",
  (engine) => {
    const own = catalogOf(engine)
      .keys()
      .map(({ key }) => key.replace(/<[^>]*>/g, "x"));
    expect([...reported(engine, [...own, ...OTHERS_KEYS[engine].split(/\s+/)]).values()]).toEqual(
      [],
    );
  },
);
