import { expect, test } from "vitest";
import { FLINK_IMPORTS } from "../../../test/support/flink";
import { job, ORDER } from "../../../test/support/flink-state";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { uncomparedIn } from "./uncompared";

test("a file lists its own operators that were not compared", () => {
  const summed = (uid: string) => `orders.keyBy(o -> o.id).sum("n").uid(${uid});`;
  const fixture = ORDER + job(summed('"fixed"') + summed('System.getenv("UID")'));
  const open = () => workspaceOf(fixture, { flink: "1.20", imports: FLINK_IMPORTS });
  const workspace = open();
  const reasons = (name: string) =>
    uncomparedIn(fileOf(workspace, name)).map((each) => each.reason);
  expect(reasons("Job.java")).toEqual([]);
  workspace.earlier.set({ label: "main", workspace: open() });
  expect(reasons("Job.java")).toEqual([
    "state not compared in full, for sum: its uid is computed at run time",
  ]);
  expect(reasons("Order.java")).toEqual([]);
});
