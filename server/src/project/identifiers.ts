// The index of identifiers: each source file is lexed once, and every search of the project's code
// goes through its tokens. So a comment can never change an answer.
import { memo, memoBy, sameItems } from "../base/memo";
import type { Span } from "../base/text";
import { type Language, lex } from "../syntax/lexer";
import { dottedNameAt } from "../syntax/outline";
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

/** Returns each identifier of a file once. */
export const identifiersIn = memo((file: SourceFile): readonly string[] => {
  const tokens = tokensOf(file);
  return [...new Set(Array.from({ length: tokens.count }, (_, at) => tokens.nameAt(at)))];
});

/** Returns the string literals of a file as they are written, quotes included. */
export function stringLiteralsIn(file: SourceFile): string[] {
  const tokens = tokensOf(file);
  return tokens.strings().map(({ start, end }) => tokens.text.slice(start, end));
}

export interface DottedName extends Span {
  readonly parts: readonly string[];
}

/** Returns the dotted names in a file, such as those of imports, that start at one of `roots`. */
export function dottedNamesIn(file: SourceFile, roots: NameSet): DottedName[] {
  const tokens = tokensOf(file);
  return Array.from(tokens.find(roots), (first) => {
    const parts = dottedNameAt(tokens, first);
    const last = first + parts.length - 1;
    const end = tokens.startOf(last) + tokens.nameAt(last).length;
    return { parts, start: tokens.startOf(first), end };
  });
}
