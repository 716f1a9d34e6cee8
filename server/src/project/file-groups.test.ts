import { expect, test } from "vitest";
import { Random } from "../../../test/oracle/shapes/random";
import { workspaceOf } from "../../../test/support/tester";
import { groupsWhere, regroup } from "./file-groups";

test("a new or deleted item changes at most two groups, and all stay in order and small", () => {
  const random = new Random("groups");
  const all = Array.from({ length: 200 }, (_, i) => i);
  let items = all.filter((each) => each % 2 === 0);
  let groups = regroup(items, 8, []);
  for (let step = 0; step < 500; step++) {
    const changed = random.pick(all);
    items = all.filter((each) => items.includes(each) !== (each === changed));
    const fresh = regroup(items, 8, groups);
    expect(fresh.flat()).toEqual(items);
    expect(fresh.filter(({ length }) => length === 0 || length > 8)).toEqual([]);
    expect(fresh.filter((group) => !groups.includes(group)).length).toBeLessThanOrEqual(2);
    groups = fresh;
  }
});

test("a workspace keeps the groups that a new file leaves alone", () => {
  const workspace = workspaceOf(["A", "C", "D", "E"].map((name) => `//- ${name}.java`).join("\n"));
  const groupsOf = groupsWhere(() => true, 2);
  const [, last] = groupsOf(workspace);
  workspace.setFile("/project/B.java", "");
  expect(groupsOf(workspace).map(({ length }) => length)).toEqual([2, 1, 2]);
  expect(groupsOf(workspace).at(-1)).toBe(last);
});
