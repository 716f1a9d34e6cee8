// Tests of the rules about keys and values. Each case runs all of them, so a second finding fails it.
import { expect, test } from "vitest";
import { findings } from "../../server/src/features/findings";
import { KEYS_RULES } from "../../server/src/rules/config/keys";
import type { Rule } from "../../server/src/rules/rule";
import { workspaceOf } from "./tester";

export const OPTIONS = { flink: "1.20", spark: "3.5", rules: KEYS_RULES };
export const SPARK = "conf/spark-defaults.conf";
export const FLINK = "conf/flink-conf.yaml";

export const found = (fixture: string) => findings(workspaceOf(fixture, OPTIONS), KEYS_RULES);

/** Tests that each text draws one finding of a rule, and what its first fix leaves. */
export function testFixed(
  { id }: Rule,
  cases: [path: string, text: string, words: string, fixed: string][],
): void {
  test.each(cases)("%s with %j is reported once, and fixed", (path, text, words, fixed) => {
    for (const eol of ["\n", "\r\n"]) {
      const workspace = workspaceOf(`//- ${path}\n${text}\n`, { ...OPTIONS, eol });
      const all = findings(workspace, KEYS_RULES);
      expect(all).toMatchObject([{ rule: id, message: expect.stringContaining(words) }]);
      const edits = [...all[0].fixes()[0].edits()].sort((a, b) => b.start - a.start);
      const after = edits.reduce(
        (old, edit) => old.slice(0, edit.start) + edit.text + old.slice(edit.end),
        workspace.files()[0].text,
      );
      expect(after).toBe(fixed.replaceAll("\n", eol) + eol);
    }
  });
}
