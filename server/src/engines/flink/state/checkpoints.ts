// Whether a project's state is meant to outlive a run.
import { memo, sameItems } from "../../../base/memo";
import { groupsAround } from "../../../options/groups";
import { textOf, settingIn } from "../../../options/setting";
import { flinkFiles } from "../../../semantic/apis/flink";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import { constantText } from "../../../semantic/constants";
import { parsed } from "../../../semantic/classpath/classes";
import { projectFolderOf } from "../../../project/modules";
import type { SourceFile, Workspace } from "../../../project/workspace";

const ENABLES = /\b(?:enableCheckpointing|setCheckpointInterval)\b/;
const ZERO = /^0+\s*[a-z]*$/i;

const enablesCheckpoints = memo((file: SourceFile): boolean => {
  if (!ENABLES.test(file.text)) return false;
  return typedFileOf(parsed(file))
    .callsNear(ENABLES)
    .some(({ name, method }) => ENABLES.test(name) && !method?.owner.source);
});

const enablers = memo((workspace: Workspace) => flinkFiles(workspace).filter(enablesCheckpoints), {
  same: sameItems,
});

/** Whether any code or configuration of the file's project turns checkpoints on. */
export const takesCheckpoints = memo(
  (file: SourceFile): boolean =>
    enablers(file.workspace).some((each) => projectFolderOf(each) === projectFolderOf(file)) ||
    groupsAround(file, "flink").some((group) => {
      const interval = settingIn(group, "execution.checkpointing.interval");
      return interval !== undefined && !ZERO.test(textOf(interval) ?? "");
    }),
);

/** A job in batch mode takes neither checkpoints nor savepoints. */
export const runsAsBatch = memo((file: SourceFile): boolean => {
  const typed = typedFileOf(parsed(file));
  return typed.callsNear(/\bset(?:RuntimeMode|String)?\b/).some(({ name, expr: { args } }) => {
    const last = args.at(-1);
    const word =
      last && "name" in last && last.name === "BATCH" ? last.name : constantText(typed, last);
    return /^set(?:RuntimeMode|String)?$/.test(name) && word?.toUpperCase() === "BATCH";
  });
});
