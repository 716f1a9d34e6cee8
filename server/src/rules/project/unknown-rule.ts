import { distance } from "fastest-levenshtein";
import { locate } from "../../base/text";
import { filesWithSuppressions, suppressionsOf } from "../../project/suppressions";
import type { Workspace } from "../../project/workspace";
import type { Rule } from "../rule";

const MAX_TYPOS = 3;

/** Returns the rules whose ids are nearest to a name, or none if all are far from it. */
function nearestRules(name: string, rules: readonly Rule[]): string[] {
  const typos = (id: string): number =>
    Math.min(distance(name, id), distance(name, id.slice(id.indexOf("/") + 1)));
  const least = Math.min(MAX_TYPOS, ...rules.map(({ id }) => typos(id)));
  return rules.map(({ id }) => id).filter((id) => typos(id) === least);
}

export function noSuchRule(name: string, rules: readonly Rule[]): string {
  const [near] = nearestRules(name, rules);
  return `there is no rule ${JSON.stringify(name)}${near ? `; did you mean "${near}"?` : ""}`;
}

export const unknownRule: Rule = {
  id: "project/unknown-rule",
  severity: "warning",
  docs: {
    summary: "A `kryolens-ignore` comment names no rule, or one that does not exist.",
    why: "Such a comment silences nothing, though whoever reads it will think that it does.",
    example: {
      file: "requirements.txt",
      bad: "# kryolens-ignore unsupported-version\napache-flink==1.16.3\n",
      good: "# kryolens-ignore project/unsupported-version\napache-flink==1.16.3\n",
    },
    fixes: "Where the name is close to that of one rule, a safe fix corrects it.",
  },
  *check(workspace: Workspace, rules: readonly Rule[] = []) {
    for (const file of filesWithSuppressions(workspace)) {
      for (const { marker, rules: named } of suppressionsOf(file)) {
        if (named.length === 0)
          yield {
            at: locate(file.path, marker),
            message: "This comment silences nothing: it names no rule",
          };
        for (const name of named.filter(({ id }) => !rules.some((rule) => rule.id === id))) {
          const at = locate(file.path, name);
          const near = nearestRules(name.id, rules);
          const safe = near.length === 1;
          const risk = safe ? "" : " (one of several rules that it may mean)";
          const fixes = near.map((text) => ({
            title: `Change to ${text}${risk}`,
            safe,
            edits: () => [{ ...at, text }],
          }));
          yield {
            at,
            message: `This comment silences nothing: ${noSuchRule(name.id, rules)}`,
            fixes: () => fixes,
          };
        }
      }
    }
  },
};
