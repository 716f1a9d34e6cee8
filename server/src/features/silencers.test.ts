import { describe, expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { applyEdits } from "./edits";
import { findings } from "./findings";

describe.each(["\n", "\r\n"])("in a continued command, with %j", (eol) => {
  function open(lines: string[], comment = "") {
    const workspace = workspaceOf("");
    const text = `#!/bin/sh\n${comment}${lines.join(" \\\n  ")}\n`;
    workspace.setFile("/project/run.sh", text.replaceAll("\n", eol));
    const file = fileOf(workspace, "run.sh");
    const rule = {
      id: "test/bad",
      severity: "warning",
      check: () =>
        Array.from(file.text.matchAll(/BAD/g), ({ index }) => ({
          at: { file: file.path, start: index, end: index + 3 },
          message: /\S*$/.exec(file.text.slice(0, index))[0],
        })),
    };
    const found = () => findings(workspace, [rule]);
    const silence = (index: number) => {
      const [fix] = found()[index].silencers();
      applyEdits(workspace, fix.edits());
      return fix.title;
    };
    return { file, silence, left: () => found().map(({ message }) => message) };
  }
  const COMMAND = ["spark-submit --conf a.b=BAD", "--conf a.b.c=BAD", "--num-executors BAD a.py"];

  test.each([
    [0, "a.b", ["a.b.c=", ""]],
    [1, "a.b.c", ["a.b=", ""]],
    [2, "num-executors", ["a.b=", "a.b.c="]],
  ])("line %i is silenced alone, by the word %s", (index, word, rest) => {
    const { file, silence, left } = open(COMMAND);
    expect(silence(index)).toBe("Silence test/bad on this line");
    expect(file.text).toContain(`# kryolens-ignore[${word}] test/bad${eol}spark-submit`);
    expect(left()).toEqual(rest);
  });

  test("one line is silenced after another", () => {
    const { silence, left } = open(COMMAND);
    silence(0);
    silence(0);
    expect(left()).toEqual([""]);
  });

  test("a comment without a word silences the whole command, whatever its reason says", () => {
    expect(open(COMMAND, "# kryolens-ignore test/bad [a.b] is ours\n").left()).toEqual([]);
  });

  test("a secret is not copied, and a line that nothing else tells apart says so", () => {
    const { file, silence } = open(["run", "-Da.password=hunter2abc BAD", "-Da.password=x BAD"]);
    expect(silence(0)).toBe("Silence test/bad on these joined lines");
    expect(file.text).toContain(`# kryolens-ignore test/bad${eol}run`);
  });
});
