// Applies fixes to sources in memory, as `check --fix --unsafe-fixes` would, one fix at a time.
import type { Fix } from "../../server/src/fixes/fix";
import { applyEdits } from "../../server/src/features/edits";
import { findings } from "../../server/src/features/findings";
import type { Workspace } from "../../server/src/project/workspace";
import type { Sources } from "./flink";
import { SOURCE_ROOT } from "./kryolens";

/**
 * Returns the titles that were applied. It ends only when no finding offers a wanted fix, so a
 * second run changes nothing.
 */
export function settle(workspace: Workspace, wanted = (fix: Fix) => !fix.manual) {
  const titles: string[] = [];
  for (;;) {
    const fix = findings(workspace)
      .flatMap((finding) => finding.fixes())
      .find(wanted);
    if (!fix) return titles;
    if (titles.push(fix.title) > 50)
      throw new Error(`the fixes do not settle: ${titles.slice(-3).join(" | ")}`);
    applyEdits(workspace, fix.edits());
  }
}

export function sourcesOf(workspace: Workspace): Sources {
  return Object.fromEntries(
    workspace.files().map(({ path, text }) => [path.slice(SOURCE_ROOT.length), text]),
  );
}
