import { addTo, memo } from "../base/memo";
import { isSamePlace } from "../base/text";
import { type Finding, findings, likelyFindingsIn } from "../features/findings";
import type { SourceFile, Workspace } from "../project/workspace";
import { loggedFindings } from "./explain";

export type FindingsByPath = ReadonlyMap<string, readonly Finding[]>;

/** A finding that a log confirms stands in for the rule's own. */
function withLogged(found: readonly Finding[], logged: readonly Finding[]): Finding[] {
  const isLogged = ({ rule, at }: Finding): boolean =>
    logged.some((each) => each.rule === rule && isSamePlace(each.at, at));
  return [...found.filter((each) => !isLogged(each)), ...logged];
}

/** Returns the findings of the check and of the log that is shown, by the paths of their files. */
export const findingsByPath = memo((workspace: Workspace): FindingsByPath => {
  const byPath = new Map<string, Finding[]>();
  for (const finding of withLogged(findings(workspace), loggedFindings(workspace)))
    addTo(byPath, finding.at.file, finding);
  return byPath;
});

/** Returns those of one file, before the project is checked again. */
export function findingsAhead(file: SourceFile, last: FindingsByPath): Finding[] {
  const logged = loggedFindings(file.workspace).filter(({ at }) => at.file === file.path);
  return withLogged(likelyFindingsIn(file, last.get(file.path) ?? []), logged);
}
