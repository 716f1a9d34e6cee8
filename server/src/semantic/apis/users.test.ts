import { expect, test } from "vitest";
import { workspaceOf } from "../../../../test/support/tester";
import { flinkDependents } from "./flink";

test.each([
  ["package org.apache\npackage object shop { val name = 1 }", 0],
  ["package org.apache\nclass Job(stream: flink.streaming.api.scala.DataStream[Int])", 1],
  ["import org.apache.flink._\nclass Job(stream: streaming.api.scala.DataStream[Int])", 1],
])("a package above Flink's counts only if the code goes on from it (%#)", (code, count) => {
  expect(flinkDependents(workspaceOf(`//- Job.scala\n${code}`))).toHaveLength(count);
});
