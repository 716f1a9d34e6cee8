import { expect, test } from "vitest";
import { FLINK, testFixed } from "../../../../../test/support/key-rules";
import { workspaceOf } from "../../../../../test/support/tester";
import { findings } from "../../../features/findings";
import { unusableValue } from "./unusable-value";

testFixed(unusableValue, [
  [
    FLINK,
    "restart-strategy.type: fixed_delay",
    "fixed-delay",
    "restart-strategy.type: fixed-delay",
  ],
]);

test.each([
  ["2.3.0", 0],
  ["3.1.2", 1],
  ["3.5.1", 1],
])("on Spark %s, the master yarn-cluster draws %i findings", (version, count) => {
  const text = `//- build.sbt
libraryDependencies += "org.apache.spark" %% "spark-core" % "${version}"
//- run.sh
spark-submit --master yarn-cluster job.jar
`;
  expect(findings(workspaceOf(text), [unusableValue])).toHaveLength(count);
});
