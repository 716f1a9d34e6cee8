import { expect, test } from "vitest";
import { explainedInShop } from "../../../../test/support/shop-logs";

test("a note on a type that returns replaces is harmless", () => {
  const log =
    "INFO TypeExtractor - class shop.Job$Sale is missing a default constructor so it cannot be used as a POJO type and must be processed as GenericType.";
  expect(explainedInShop(log)).toEqual([expect.stringMatching(/^info .* harmless: returns/)]);
});

test("a note on Flink's own class is harmless", () => {
  const log =
    "INFO TypeExtractor - class org.apache.flink.a.Split is missing a default constructor so it cannot be used as a POJO type and must be processed as GenericType.";
  expect(explainedInShop(log)).toEqual([
    expect.stringMatching(/^info .* harmless: Split is Flink's own/),
  ]);
});
