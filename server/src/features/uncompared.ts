// The stateful operators that a comparison with an earlier version could not judge in full.
import type { Location } from "../base/text";
import { type ComparedOperator, comparedOperators } from "../engines/flink/state/restore";
import type { SourceFile, Workspace } from "../project/workspace";

export interface UncomparedOperator {
  readonly at: Location;
  /** The version that `at` lies in. */
  readonly workspace: Workspace;
  /** Names the operator, and says what is not known of it. */
  readonly reason: string;
}

/** A helper may build the same operator many times, or for many jobs. It counts once. */
export function distinctOperators(workspace: Workspace): ComparedOperator[] {
  const keyOf = ({ at, label, doubt }: ComparedOperator): string =>
    JSON.stringify([at.file, at.start, label, doubt]);
  return [...new Map(comparedOperators(workspace).map((each) => [keyOf(each), each])).values()];
}

export function uncomparedOperators(workspace: Workspace): UncomparedOperator[] {
  return distinctOperators(workspace).flatMap(({ label, at, workspace: home, doubt }) =>
    doubt === undefined
      ? []
      : { at, workspace: home, reason: `${label}: ${doubt}`.replace(/\s+/g, " ") },
  );
}

/** Returns those of one file. One that only the earlier version shows is put at the file's start. */
export function uncomparedIn({
  workspace,
  path,
}: SourceFile): Omit<UncomparedOperator, "workspace">[] {
  return uncomparedOperators(workspace)
    .filter(({ at }) => at.file === path)
    .map(({ at, workspace: home, reason }) => ({
      at: home === workspace ? at : { file: path, start: 0, end: 0 },
      reason: `state not compared in full, for ${reason}`,
    }));
}
