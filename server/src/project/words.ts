// Which files hold a word.
import { memo, memoBy, sameItems } from "../base/memo";
import { isTestSource } from "./modules";
import { isCode } from "./outline";
import { groupsOfFiles, type SourceFile, type Workspace } from "./workspace";

const SPECIAL = /[^\p{L}\p{N}_]/u;

function holds({ text }: SourceFile, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (
      SPECIAL.test(text.charAt(at - 1) || " ") &&
      SPECIAL.test(text.charAt(at + word.length) || " ")
    )
      return true;
  }
  return false;
}

const groupsOf = memo((workspace: Workspace) =>
  groupsOfFiles(workspace).map((files) =>
    files.filter((file) => isCode(file) && !isTestSource(file)),
  ),
);

const inGroup = memoBy(
  (files: readonly SourceFile[], word) => files.filter((file) => holds(file, word)),
  { same: sameItems },
);

/** The Java and Scala files, apart from tests, that hold a word. */
export const filesWith = memoBy(
  (workspace: Workspace, word) =>
    word === "" ? [] : groupsOf(workspace).flatMap((files) => inGroup(files, word)),
  { same: sameItems },
);
