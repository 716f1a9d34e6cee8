// The earlier version that `check` compares the project with.
import type { Version } from "../base/version";
import { distinctOperators, uncomparedOperators } from "../features/uncompared";
import { reasonOf } from "../host/text";
import { workspacePath } from "../host/files";
import { readRevisions, resolveRef } from "../host/git";
import { projectFolders } from "../host/project";
import { EarlierVersion, type OldSources } from "../features/earlier-version";
import type { Workspace } from "../project/workspace";
import { versionsOf } from "./project";
import { placeOf } from "./diagnostics";
import { skippedLine, type SkippedPlace } from "./skipped";
import { count, note } from "./terminal";
import { flinkDependents } from "../semantic/apis/flink";

const MOST_LISTED = 20;

export interface RefComparison {
  readonly against?: string;
  readonly fromFlink?: Version;
}

async function sourcesAt(folders: readonly string[], ref: string): Promise<OldSources> {
  try {
    const { texts, skipped } = await readRevisions(
      await Promise.all(folders.map((folder) => resolveRef(folder, ref))),
    );
    for (const each of skipped) note(`skipped ${each}`);
    return { ref, texts };
  } catch (error) {
    throw new Error(`cannot compare with ${JSON.stringify(ref)}: ${reasonOf(error)}`, {
      cause: error,
    });
  }
}

export async function loadEarlier(
  workspace: Workspace,
  paths: readonly string[],
  options: RefComparison,
): Promise<void> {
  const { against, fromFlink } = options;
  const sources =
    against === undefined
      ? undefined
      : await sourcesAt(projectFolders(workspace, paths.map(workspacePath)), against);
  new EarlierVersion(workspace).update(sources, fromFlink);
}

/** Returns the summary's lines about the comparison. */
export function comparisonLines(
  workspace: Workspace,
  { against }: RefComparison,
  listsAll: boolean,
): string[] {
  const earlier = workspace.earlier.get();
  if (!earlier) return [];
  const files = flinkDependents(earlier.workspace);
  if (files.length === 0)
    return [`Compared no state: ${against ?? "the project"} has no Flink code here.`];
  const versions = new Set(versionsOf(files, "flink").map((each) => each.replace(/ \(.*/s, "")));
  return [
    `Compared state with ${against ?? "the same sources"} on ${[...versions].join(" and ")}.`,
    ...coverageLines(workspace, listsAll),
  ];
}

/** Returns the stateful operators that could not be compared in full. */
export function uncomparedPlaces(workspace: Workspace): SkippedPlace[] {
  return uncomparedOperators(workspace).map(({ at, workspace: home, reason }) => ({
    ...placeOf(home, at),
    kind: "state",
    reason,
  }));
}

function coverageLines(workspace: Workspace, listsAll: boolean): string[] {
  const total = distinctOperators(workspace).length;
  const rest = uncomparedPlaces(workspace);
  const compared = `Compared ${total - rest.length} of ${count(total, "stateful operator")}`;
  if (total === 0) return ["Found no stateful operator to compare."];
  if (rest.length === 0) return [`${compared}.`];
  const listed = listsAll ? rest : rest.slice(0, MOST_LISTED);
  const unlisted = rest.length - listed.length;
  return [
    `${compared}. Not compared, or only in part:`,
    ...listed.map(skippedLine),
    ...(unlisted > 0 ? [`  and ${unlisted} more, which --show-skipped lists`] : []),
  ];
}
