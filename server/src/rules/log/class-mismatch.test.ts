import { expect, test } from "vitest";
import { explainedInShop } from "../../../../test/support/shop-logs";

test("a lambda that cannot be read back gets advice on the job's jar", () => {
  const log =
    "java.lang.ClassCastException: cannot assign instance of java.lang.invoke.SerializedLambda to field org.apache.spark.rdd.MapPartitionsRDD.f";
  expect(explainedInShop(log)).toEqual([
    expect.stringMatching(/^error log\/class-mismatch \[1\] .*spark\.jars/),
  ]);
});

test("a class of another build is put on its declaration", () => {
  const log =
    "java.io.InvalidClassException: shop.Job$Sale; local class incompatible: stream classdesc serialVersionUID = 1, local class serialVersionUID = 2";
  expect(explainedInShop(log)).toEqual([
    expect.stringMatching(/^error log\/class-mismatch \[Sale\] .*one build/),
  ]);
});
