import { locate } from "../base/text";
import { RULES } from "../rules";
import { unusedSuppression } from "../rules/project/unused-suppression";
import type { Rule } from "../rules/rule";
import { settingsOf } from "../project/settings";
import { type Suppression, suppressionsAt, suppressionsOf } from "../project/suppressions";
import type { Workspace } from "../project/workspace";
import { admit, type Checker, type Finding } from "./findings";
import { certainReports } from "./open-versions";

/** The comments that silence some report of a rule. If the rule fails, that is unknown. */
function usedFor(
  workspace: Workspace,
  rule: Checker,
  rules: readonly Rule[],
): Set<Suppression> | undefined {
  try {
    const used = [...certainReports(workspace, rule, (each) => rule.check(each, rules))].flatMap(
      ({ at }) => {
        const file = workspace.file(at.file);
        return file ? suppressionsAt(file, rule.id, at.start) : [];
      },
    );
    return new Set(used);
  } catch {
    // `findings` reports the failure.
    return undefined;
  }
}

/**
 * A finding on each name in a `kryolens-ignore` comment whose rule ran, and had nothing to report
 * there.
 */
export function unusedSuppressions(
  workspace: Workspace,
  hasRef: boolean,
  rules: readonly Rule[] = RULES,
): Finding[] {
  const mentions = workspace
    .files()
    .flatMap((file) =>
      suppressionsOf(file).flatMap((comment) =>
        comment.rules.map((name) => ({ file, comment, name })),
      ),
    );
  const running = rules.filter(({ needs }) => needs === undefined || (needs === "ref" && hasRef));
  return running.flatMap((rule) => {
    const own = mentions.filter(
      ({ file, name }) => name.id === rule.id && settingsOf(file).rules?.[rule.id] !== "off",
    );
    const used = own.length > 0 ? usedFor(workspace, rule, rules) : undefined;
    const unused = used ? own.filter(({ comment }) => !used.has(comment)) : [];
    return unused.flatMap(({ file, comment, name }) => {
      const message = `This comment is not needed for ${rule.id}, which finds nothing ${comment.wholeFile ? "in this file" : "here"}`;
      return admit(workspace, unusedSuppression, { at: locate(file.path, name), message });
    });
  });
}
