import { expect, test } from "vitest";
import { explainedInShop } from "../../../../test/support/shop-logs";

test("a result that is too large is put on the limit", () => {
  const log =
    "org.apache.spark.SparkException: Total size of serialized results of 1 tasks (4.2 MiB) is bigger than spark.driver.maxResultSize (2.0 MiB)";
  expect(explainedInShop(log)).toEqual([
    expect.stringMatching(/^error log\/result-too-large \[2m\] .*at least 4.2 MiB/),
  ]);
});
