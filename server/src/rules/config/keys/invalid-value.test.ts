import { expect, test } from "vitest";
import { FLINK, SPARK, testFixed } from "../../../../../test/support/key-rules";
import { workspaceOf } from "../../../../../test/support/tester";
import { findings } from "../../../features/findings";
import { KEYS_RULES } from ".";
import { invalidValue } from "./invalid-value";

testFixed(invalidValue, [
  [SPARK, "spark.executor.memory 7.5g", '"7.5g"', "spark.executor.memory 7680m"],
  [FLINK, 'parallelism.default: "4"', "quotes", "parallelism.default: 4"],
  [SPARK, "spark.executor.cores 4 # four", "comment", "# four\nspark.executor.cores 4"],
  [FLINK, "pekko.ask.timeout: 10\u00A0s", "no-break space", "pekko.ask.timeout: 10 s"],
]);

test("a flink-conf.yaml is checked where nothing names a version", () => {
  const all = findings(workspaceOf(`//- ${FLINK}\nparallelism.default: four\n`), KEYS_RULES);
  expect(all).toMatchObject([{ rule: "config/invalid-value" }]);
});
