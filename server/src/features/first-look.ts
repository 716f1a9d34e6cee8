// Answers about one file, before a large project has been checked as a whole.
import { RULES } from "../rules";
import { filesNaming, isCode } from "../project/identifiers";
import { checkedFilesOf } from "../project/notebooks";
import { declaredNames } from "../project/outline";
import type { SourceFile, Workspace } from "../project/workspace";
import { type Finding, findings } from "./findings";
import { flinkDependents, dependsOnFlink } from "../semantic/apis/flink";
import { sparkDependents } from "../semantic/apis/spark";

/** If at most this many files name an engine, the whole check is about as quick as a first look. */
const FEW_FILES = 30;

/** How many other files are searched for the uses that bring a file's classes to Flink. */
const MAX_USERS = 8;

export function isLarge(workspace: Workspace): boolean {
  const left = FEW_FILES - flinkDependents(workspace).length;
  return left < 0 || sparkDependents(workspace).length > left;
}

/** Runs `work` with the focus on a file and a few of its users. */
export function lookingAt<T>(file: SourceFile, work: () => T): T {
  const { workspace } = file;
  const names = isCode(file) ? declaredNames(file).slice(0, MAX_USERS) : [];
  const users = names
    .flatMap((name) => filesNaming(workspace, name))
    .filter((each) => each !== file && dependsOnFlink(each));
  workspace.focus.set([...checkedFilesOf(file), ...[...new Set(users)].slice(0, MAX_USERS)]);
  try {
    return work();
  } finally {
    workspace.focus.set(undefined);
  }
}

/** Returns a file's findings. It may lack some, and has none too many. */
export function firstLookAt(file: SourceFile): Finding[] {
  const rules = RULES.filter(({ isWide }) => !isWide);
  const all = lookingAt(file, () => findings(file.workspace, rules));
  return all.filter(({ at }) => at.file === file.path);
}
