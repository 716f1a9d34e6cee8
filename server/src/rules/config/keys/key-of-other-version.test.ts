import { expect, test } from "vitest";
import { SPARK, testFixed } from "../../../../../test/support/key-rules";
import { workspaceOf } from "../../../../../test/support/tester";
import { findings } from "../../../features/findings";
import { keyOfOtherVersion } from "./key-of-other-version";

testFixed(keyOfOtherVersion, [
  [SPARK, "spark.sql.scripting.enabled true\nspark.master yarn", "from 4.0", "spark.master yarn"],
]);

test("a security key without a successor is reported, and no fix removes it", () => {
  const text = "//- conf/config.yaml\nsecurity.ssl.enabled: true\nparallelism.default: 2\n";
  const found = findings(workspaceOf(text, { flink: "2.2" }), [keyOfOtherVersion]);
  expect(found.map((each) => each.fixes())).toEqual([[]]);
});
