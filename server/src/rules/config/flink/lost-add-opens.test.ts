import { expect, test } from "vitest";
import { workspaceOf } from "../../../../../test/support/tester";
import { findings } from "../../../features/findings";
import { lostAddOpens } from "./lost-add-opens";

const OPENS = "--add-opens=java.base/java.util=ALL-UNNAMED";

test.each([
  ["1.20-java17", "-Da=b", 1],
  ["1.20-java17", `-Da=b # ${OPENS}`, 1],
  ["1.20-java11", "-Da=b", 0],
  ["1.20", "-Da=b", 0],
  ["1.20-java17", `-Da=b ${OPENS}`, 0],
  ["1.20-java17", `-Da=b\nenv.java.default-opts.all: ${OPENS}`, 0],
  [`1.20-java17\nENV JDK_JAVA_OPTIONS=${OPENS}`, "-Da=b", 0],
])("the image %j with the options %j draws %i", (tag, options, count) => {
  const fixture = `//- Dockerfile\nFROM flink:${tag}\n//- conf/config.yaml\nenv.java.opts.all: ${options}\n`;
  expect(findings(workspaceOf(fixture, { flink: "1.20" }), [lostAddOpens])).toHaveLength(count);
});
