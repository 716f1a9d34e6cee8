import { expect, test } from "vitest";
import { check, workspaceOf } from "../../../../../test/support/tester";
import { findings } from "../../../features/findings";
import { KEYS_RULES } from ".";

const OPTIONS = { flink: "1.20", spark: "3.5", rules: KEYS_RULES };
const SPARK = "conf/spark-defaults.conf";
const FLINK = "conf/flink-conf.yaml";
const found = (fixture) => findings(workspaceOf(fixture, OPTIONS), KEYS_RULES);

test.each([
  [SPARK, "spark.executor.memory 7.5g", "invalid-value", '"7.5g"', "spark.executor.memory 7680m"],
  [FLINK, 'parallelism.default: "4"', "invalid-value", "quotes", "parallelism.default: 4"],
  [
    SPARK,
    "spark.executor.cores 4 # four",
    "invalid-value",
    "comment",
    "# four\nspark.executor.cores 4",
  ],
  [
    FLINK,
    "pekko.ask.timeout: 10\u00A0s",
    "invalid-value",
    "no-break space",
    "pekko.ask.timeout: 10 s",
  ],
  [
    FLINK,
    "restart-strategy.type: fixed_delay",
    "unusable-value",
    "fixed-delay",
    "restart-strategy.type: fixed-delay",
  ],
  [
    SPARK,
    "spark.executor.memroy 2g",
    "unknown-key",
    "mean spark.executor.memory",
    "spark.executor.memory 2g",
  ],
  [
    FLINK,
    "pipeline.object_reuse: true",
    "unknown-key",
    "mean pipeline.object-reuse",
    "pipeline.object-reuse: true",
  ],
  [
    SPARK,
    "spark.hadoop.fs.defaultFs x:/",
    "unknown-key",
    "Hadoop",
    "spark.hadoop.fs.defaultFS x:/",
  ],
  [
    SPARK,
    "spark.sql.scripting.enabled true\nspark.master yarn",
    "key-of-other-version",
    "from 4.0",
    "spark.master yarn",
  ],
  [
    FLINK,
    "state.backend: rocksdb",
    "deprecated-key",
    "use state.backend.type",
    "state.backend.type: rocksdb",
  ],
  [
    SPARK,
    "spark.task.cpus 1\nspark.task.cpus 2",
    "duplicate-key",
    '"2" replaces "1"',
    "spark.task.cpus 2",
  ],
  [
    FLINK,
    "state.backend: hashmap\nstate.backend.type: rocksdb",
    "duplicate-key",
    "set too",
    "state.backend.type: rocksdb",
  ],
  [SPARK, "sql.shuffle.partitions 4", "missing-prefix", "drops", "spark.sql.shuffle.partitions 4"],
  [SPARK, "fs.s3a.endpoint x", "missing-prefix", "spark.hadoop.", "spark.hadoop.fs.s3a.endpoint x"],
  [
    FLINK,
    "pipeline.strict-pojo-validation: true",
    "false-advice",
    "no Flink release",
    "pipeline.generic-types: false",
  ],
])("%s with %j draws %s once, and is fixed", (path, text, rule, words, fixed) => {
  for (const eol of ["\n", "\r\n"]) {
    const workspace = workspaceOf(`//- ${path}\n${text}\n`, { ...OPTIONS, eol });
    const all = findings(workspace, KEYS_RULES);
    expect(all).toMatchObject([
      { rule: `config/${rule}`, message: expect.stringContaining(words) },
    ]);
    const edits = [...all[0].fixes()[0].edits()].sort((a, b) => b.start - a.start);
    const after = edits.reduce(
      (old, edit) => old.slice(0, edit.start) + edit.text + old.slice(edit.end),
      workspace.files()[0].text,
    );
    expect(after).toBe(fixed.replaceAll("\n", eol) + eol);
  }
});

test.each([
  ["a key of the user's", `//- ${SPARK}\nspark.myapp.name x\n`],
  ["an add-on's key", `//- ${SPARK}\nspark.databricks.delta.schema.autoMerge.enabled true\n`],
  [
    "a listed prefix",
    `//- ${SPARK}\nspark.executor.memroy 2g\n//- kryolens.json\n{"configPrefixes": ["spark.executor.memr"]}\n`,
  ],
  [
    "a key that code reads",
    `//- ${SPARK}\nspark.executor.memroy 2g\n//- job.py\nKEY = "spark.executor.memroy"\nconf.get(KEY)\n`,
  ],
  [
    "a key set again after a statement",
    "//- flink/q.sql\nSET 'parallelism.default' = '1';\nSELECT 1;\nSET 'parallelism.default' = '2';\n",
  ],
])("%s is left alone", (_, fixture) => {
  expect(found(fixture)).toEqual([]);
});

test("a class is missed only in a package of the project", () => {
  const { fix } = check(
    `
    //- ${SPARK}
    spark.extraListeners com.other.Audit,shop.Audits
    #                                    ^^^^^^^^^^^ warning: did you mean shop.Audit?
    //- Audit.java
    package shop; public class Audit {}
  `,
    OPTIONS,
  );
  expect(fix("Change to shop.Audit")[SPARK]).toBe(
    "spark.extraListeners com.other.Audit,shop.Audit\n",
  );
});

test("a flink-conf.yaml is checked where nothing names a version", () => {
  const all = findings(workspaceOf(`//- ${FLINK}\nparallelism.default: four\n`), KEYS_RULES);
  expect(all).toMatchObject([{ rule: "config/invalid-value" }]);
});
