import { expect, test } from "vitest";
import { FLINK, found, SPARK, testFixed } from "../../../../../test/support/key-rules";
import { duplicateKey } from "./duplicate-key";

testFixed(duplicateKey, [
  [SPARK, "spark.task.cpus 1\nspark.task.cpus 2", '"2" replaces "1"', "spark.task.cpus 2"],
  [
    FLINK,
    "state.backend: hashmap\nstate.backend.type: rocksdb",
    "set too",
    "state.backend.type: rocksdb",
  ],
]);

test.each([
  [
    "a key set again after a statement",
    "//- flink/q.sql\nSET 'parallelism.default' = '1';\nSELECT 1;\nSET 'parallelism.default' = '2';\n",
  ],
])("%s is left alone", (_, fixture) => {
  expect(found(fixture)).toEqual([]);
});

test.each(["", "// Two are faster.", '/* conf.get("a") */'])(
  "a key is set twice in code, with %j between",
  (comment) => {
    const fixture = `//- Job.java
class Job { void run() { new org.apache.spark.SparkConf().set("spark.task.cpus", "1") ${comment}
  .set("spark.task.cpus", "2"); } }`;
    expect(found(fixture)).toMatchObject([{ rule: duplicateKey.id }]);
  },
);
