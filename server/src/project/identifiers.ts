// The index of identifiers: each source file is lexed once, and every search of the project's code
// goes through its tokens. So a comment can never change an answer.
import { withoutDepending } from "../base/cells";
import { memo, memoBy, STEADY, STEADY_LIST } from "../base/memo";
import type { Span } from "../base/text";
import { lex } from "../syntax/lexer";
import { dottedNameAt } from "../syntax/outline";
import { hashOf, type NameSet, type Tokens } from "../syntax/tokens";
import { MirroredFile, sameOnAllVersions } from "./assumption";
import { isTestSource } from "./modules";
import { bucketOf, NameIndex } from "./name-index";
import { groupsWhere } from "./file-groups";
import type { SourceFile, Workspace } from "./workspace";

export function isScala(file: SourceFile): boolean {
  return file.language === "scala";
}

/** Tells whether a file is Java or Scala. */
export function isCode(file: SourceFile): boolean {
  return file.language === "java" || isScala(file);
}

/** Returns the tokens of a source file. A file of another kind has none. */
export const tokensOf = memo((file: SourceFile): Tokens => {
  if (file instanceof MirroredFile) return tokensOf(file.original);
  const language = file.language;
  return lex(language ?? "java", language ? file.text : "");
}, STEADY);

/**
 * Takes plain data from the tokens of a source file, for a search that visits all files. Hardly
 * anything else asks for those of a test, so they are not kept.
 */
export function skim<T>(file: SourceFile, read: (tokens: Tokens) => T): T {
  if (!file.language || !isTestSource(file)) return read(tokensOf(file));
  // A name that is cut from a text would keep all of that text alive.
  return structuredClone(read(lex(file.language, file.content.borrow())));
}

/**
 * A shortcut: tells whether it can be worth reading a file for code that uses one of `names`.
 * With the shortcuts switched off, it always is.
 */
export function mayMention(file: SourceFile, names: NameSet): boolean {
  return file.workspace.toolkit.withoutShortcuts ?? tokensOf(file).mentions(names);
}

/** Tells whether a file has one of a few names. It is not lexed if its text lacks them all. */
export function mentionsRareName(file: SourceFile, names: NameSet): boolean {
  const text = file.content.borrow();
  return [...names.names].some((name) => text.includes(name)) && tokensOf(file).mentions(names);
}

/** Some of the Java and Scala files apart from tests. An edit changes the index of one group. */
export type CodeGroup = readonly SourceFile[];

export const mainCodeGroups = groupsWhere((file) => isCode(file) && !isTestSource(file));

export const nameIndexOf = memo(
  (group: CodeGroup) => new NameIndex(group, group.map(tokensOf)),
  STEADY,
);

const nameIndexes = memo(
  (workspace: Workspace) => mainCodeGroups(workspace).map(nameIndexOf),
  STEADY,
);

/** Thousands of names are searched for. An edit only repeats the searches in the buckets it touches. */
const checksumsOf = memoBy(
  (workspace: Workspace, bucket) =>
    nameIndexes(workspace).map(({ checksums }) => checksums[Number(bucket)]),
  STEADY_LIST,
);

/** Returns the Java and Scala files, apart from tests, whose code has an identifier. */
export const filesNaming = sameOnAllVersions(
  memoBy((workspace: Workspace, name): readonly SourceFile[] => {
    const hash = hashOf(name);
    const files: SourceFile[] = [];
    mainCodeGroups(workspace);
    checksumsOf(workspace, String(bucketOf(hash)));
    for (const index of withoutDepending(() => nameIndexes(workspace))) {
      if (index.candidatesFor(hash) !== 0) files.push(...index.filesWith(name, hash));
    }
    return files;
  }, STEADY_LIST),
);

/** Returns each identifier of a file once. */
export const identifiersIn = memo((file: SourceFile) => tokensOf(file).distinctNames());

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
