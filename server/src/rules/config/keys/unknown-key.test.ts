import { expect, test } from "vitest";
import { FLINK, found, SPARK, testFixed } from "../../../../../test/support/key-rules";
import { unknownKey } from "./unknown-key";

testFixed(unknownKey, [
  [SPARK, "spark.executor.memroy 2g", "mean spark.executor.memory", "spark.executor.memory 2g"],
  [
    FLINK,
    "pipeline.object_reuse: true",
    "mean pipeline.object-reuse",
    "pipeline.object-reuse: true",
  ],
  [SPARK, "spark.hadoop.fs.defaultFs x:/", "Hadoop", "spark.hadoop.fs.defaultFS x:/"],
  [FLINK, "execution.checkpoint.interval: 1s", "mean", "execution.checkpointing.interval: 1s"],
  [FLINK, "table.exec.state.tll: 1h", "mean", "table.exec.state.ttl: 1h"],
  [FLINK, "job.autoscaler.enable: true", "operator has no key", "job.autoscaler.enabled: true"],
  [
    "conf/config.yaml",
    "parallelism.default: 1\nexecution:\n  checkpoiting:\n    interval: 1s\n    timeout: 9s",
    "mean execution.checkpointing.interval",
    "parallelism.default: 1\nexecution:\n  checkpointing:\n    interval: 1s\n    timeout: 9s",
  ],
]);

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
])("%s is left alone", (_, fixture) => {
  expect(found(fixture)).toEqual([]);
});

test.each([
  [SPARK, "spark.storage.memoryFraction 0.4"],
  [SPARK, "spark.shuffle.spill false"],
  [FLINK, "high-availability.zookeeper.path.leader: /leader"],
])("%s with the old key in %j gets no guess", (path, text) => {
  const all = found(`//- ${path}\n${text}\n`);
  expect(all).toMatchObject([{ rule: unknownKey.id, message: expect.stringMatching(/it$/) }]);
  expect(all[0].fixes()).toEqual([]);
});
