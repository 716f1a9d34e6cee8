import { addTo, memo } from "../base/memo";
import { isSamePlace } from "../base/text";
import { type Finding, findings } from "../features/findings";
import type { Workspace } from "../project/workspace";
import { loggedFindings } from "./explain";

/** Returns the findings of the check and of the log that is shown, by the paths of their files. */
export const findingsByPath = memo(
  (workspace: Workspace): ReadonlyMap<string, readonly Finding[]> => {
    const byPath = new Map<string, Finding[]>();
    const logged = loggedFindings(workspace);
    const isLogged = ({ rule, at }: Finding): boolean =>
      logged.some((each) => each.rule === rule && isSamePlace(each.at, at));
    for (const finding of [...findings(workspace).filter((each) => !isLogged(each)), ...logged])
      addTo(byPath, finding.at.file, finding);
    return byPath;
  },
);
