import { expect, test } from "vitest";
import { kryoWithMemoryOnly } from "./kryo-with-memory-only";
import { checkScalaJob, KRYO, mark, STRICT } from "../../../../test/support/spark-jobs";

test("a cache of plain objects", () => {
  const found = checkScalaJob(
    [kryoWithMemoryOnly],
    KRYO,
    `orders\n .cache()${mark("info: does not shrink")}`,
  );
  expect(found.fix("Store it")["Job.scala"]).toContain("StorageLevel.MEMORY_ONLY_SER)");
  checkScalaJob([kryoWithMemoryOnly], "", "orders.cache()");
});

test.each([
  ["is cached again", KRYO, "cache()", "orders.persist()"],
  ["has a level of the project's", KRYO, "persist(Levels.MEMORY_ONLY)", ""],
  ["holds classes that must be registered", STRICT, "cache()", ""],
])("an RDD that %s keeps its level", (_, conf, call, more) => {
  const levels =
    "object Levels { val MEMORY_ONLY = org.apache.spark.storage.StorageLevel.MEMORY_ONLY }";
  expect(
    checkScalaJob(
      [kryoWithMemoryOnly],
      conf,
      `orders\n .${call}${mark("info: does not shrink")}\n${more}`,
      levels,
    ).titles(),
  ).toEqual([]);
});
