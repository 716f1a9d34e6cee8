// The index of identifiers: each source file is lexed once, and every search of the project's code
// goes through its tokens. So a comment can never change an answer.
import { memo, memoBy, sameItems } from "../base/memo";
import { type Language, lex } from "../syntax/lexer";
import { NameSet, type Tokens } from "../syntax/tokens";
import { MirroredFile } from "./assumption";
import { isTestSource } from "./modules";
import { groupsOfFiles, type SourceFile, type Workspace } from "./workspace";

export function languageOf({ path }: SourceFile): Language | undefined {
  if (path.endsWith(".java")) return "java";
  if (path.endsWith(".scala")) return "scala";
  return path.endsWith(".py") ? "python" : undefined;
}

export function isScala(file: SourceFile): boolean {
  return languageOf(file) === "scala";
}

/** Tells whether a file is Java or Scala. */
export function isCode(file: SourceFile): boolean {
  return languageOf(file) === "java" || isScala(file);
}

/** Returns the tokens of a source file. A file of another kind has none. */
export const tokensOf = memo((file: SourceFile): Tokens => {
  if (file instanceof MirroredFile) return tokensOf(file.original);
  const language = languageOf(file);
  return lex(language ?? "java", language ? file.text : "");
});

/**
 * A shortcut: tells whether it can be worth reading a file for code that uses one of `names`.
 * With the shortcuts switched off, it always is.
 */
export function mayMention(file: SourceFile, names: NameSet): boolean {
  return file.workspace.toolkit.withoutShortcuts ?? tokensOf(file).mentions(names);
}

const mainCodeGroups = memo((workspace: Workspace) =>
  groupsOfFiles(workspace).map((files) =>
    files.filter((file) => isCode(file) && !isTestSource(file)),
  ),
);

const nameSetOf = memoBy((_: Workspace, name) => new NameSet([name]));

const namingInGroup = memoBy(
  (files: readonly SourceFile[], name) =>
    files.filter((file) => tokensOf(file).mentions(nameSetOf(file.workspace, name))),
  { same: sameItems },
);

/** Returns the Java and Scala files, apart from tests, whose code has an identifier. */
export const filesNaming = memoBy(
  (workspace: Workspace, name) =>
    mainCodeGroups(workspace).flatMap((files) => namingInGroup(files, name)),
  { same: sameItems },
);
