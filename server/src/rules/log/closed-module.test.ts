import { expect, test } from "vitest";
import { explainedInShop } from "../../../../test/support/shop-logs";

test("a closed package gets the option that opens it", () => {
  const log =
    'java.lang.reflect.InaccessibleObjectException: module java.base does not "opens java.util" to unnamed module @4';
  expect(explainedInShop(log)).toEqual([
    expect.stringMatching(
      /^error log\/closed-module .*--add-opens=java.base\/java.util=ALL-UNNAMED to env.java.opts.all/,
    ),
  ]);
});
