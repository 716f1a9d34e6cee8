// Tests of the rules about loading. Each case runs all of them, so a second finding fails it.
import { expect, test } from "vitest";
import { applyEdits } from "../../server/src/features/edits";
import { findings } from "../../server/src/features/findings";
import { Workspace } from "../../server/src/project/workspace";
import { LOADING_RULES } from "../../server/src/rules/config/loading";
import type { Rule } from "../../server/src/rules/rule";
import { toolkit } from "./tester";

export const SPARK = "spark-defaults.conf";
export const OLD = "flink-conf.yaml";
export const NEW = "config.yaml";
export const SITE = "core-site.xml";
export const COMPOSE = "services:\n  a:\n    environment:\n      FLINK_PROPERTIES: |\n        ";
const LINE_ENDINGS = ["\n", "\r\n"];

export const property = (body: string) =>
  `<configuration>\n<property>${body}</property>\n</configuration>\n`;

export function checked(name: string, text: string, flink = name === OLD ? "1.18" : "2.2") {
  const workspace = new Workspace(toolkit);
  workspace.overrides.set({ flink, spark: "3.5" });
  workspace.setFile(`/p/conf/${name}`, text);
  return { workspace, found: findings(workspace, LOADING_RULES) };
}

type Case = [name: string, text: string, marked: string, message: string, fixed?: string];

/** Tests that each file draws one finding of a rule, and what its fix leaves. */
export function testReported({ id }: Rule, cases: Case[]): void {
  test.each(cases)("%s: %j", (name, text, marked, message, fixed) => {
    for (const eol of LINE_ENDINGS) {
      const saved = text.replaceAll("\n", eol);
      const { workspace, found } = checked(name, saved);
      expect(found.map(({ rule, at }) => [rule, saved.slice(at.start, at.end)])).toEqual([
        [id, marked],
      ]);
      expect(found[0].message).toContain(message);
      const [fix] = found[0].fixes();
      if (fix) applyEdits(workspace, fix.edits());
      expect(fix && workspace.files()[0].text).toBe(fixed?.replaceAll("\n", eol));
    }
  });
}

export function testLeftAlone(cases: [name: string, text: string][]): void {
  test.each(cases)("%s is left alone: %j", (name, text) => {
    for (const eol of LINE_ENDINGS)
      expect(checked(name, text.replaceAll("\n", eol)).found).toEqual([]);
  });
}
