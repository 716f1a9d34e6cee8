import { expect, test } from "vitest";
import { toolkit, workspaceOf } from "../../../../test/support/tester";
import { findings } from "../../features/findings";
import { Workspace } from "../../project/workspace";

/** Returns the text under each finding in a `kryolens.json`, and its message. */
function problemsIn(json: string) {
  const workspace = workspaceOf(`//- kryolens.json\n${json}`);
  return findings(workspace).map(({ rule, at, message }) => {
    expect(rule).toBe("project/invalid-settings");
    return [workspace.file(at.file).text.slice(at.start, at.end), message];
  });
}

test("valid settings draw nothing", () => {
  expect(problemsIn('{ "flink": "1.20", "rules": { "config/syntax": "off" } }')).toEqual([]);
});

test("a value of the wrong kind is reported at the value", () => {
  expect(problemsIn('{ "flink": 1.20 }').map(([text]) => text)).toEqual(["1.20"]);
});

test("a misspelled rule is reported with the nearest one", () => {
  expect(problemsIn('{ "rules": { "config/sintax": "off" } }')).toEqual([
    ['"config/sintax"', expect.stringContaining('did you mean "config/syntax"?')],
  ]);
});

test("a file that is not JSON is reported", () => {
  expect(problemsIn('{ "flink" "1.20" }')).toHaveLength(1);
});

test("a comment that opens at the end of the file is reported inside it", () => {
  const workspace = new Workspace(toolkit);
  workspace.setFile("/kryolens.json", "{} /*");
  expect(findings(workspace).map(({ at }) => [at.start, at.end])).toEqual([[3, 5]]);
});
