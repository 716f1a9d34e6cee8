// The words of a file outside its comments. They answer whether a file may name something in a way
// that no reader follows, such as a class in a string or a key in a template.
import { memo, memoBy, sameItems, STEADY, STEADY_LIST } from "../base/memo";
import type { Span } from "../base/text";
import { filesWhereText, MirroredFile, sameOnAllVersions } from "./assumption";
import { tokensOf } from "./identifiers";
import { groupsWhere } from "./file-groups";
import type { SourceFile, Workspace } from "./workspace";

// In each pattern the group is a comment. Strings are matched too, so that none starts inside one.
const HASH_COMMENT = /(?<!\S)(#.*)/g;
const COMMENTS: readonly (readonly [path: RegExp, comment: RegExp])[] = [
  [/\.xml$/, /(<!--[^]*?-->)/g],
  [/\.sql$/, /'[^'\n]*'|(--.*|\/\*[^]*?\*\/)/g],
  [
    /\.(?:sbt|gradle|kts?|groovy)$/,
    /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(\/\/.*|\/\*[^]*?\*\/)/g,
  ],
  [/\.json$/, /"(?:\\.|[^"\\\n])*"|(\/\/.*)/g],
  [/\.properties$/, /(^[ \t]*!.*|(?<!\S)#.*)/gm],
  [/\.conf$/, /(^[ \t]*!.*|(?<!\S)(?:(?:#|\/\/).*|\/\*[^]*?\*\/))/gm],
  [/\.ya?ml$/, /((?<!\S)#.*|\{\{-? ?\/\*[^]*?\*\/ ?-?\}\})/g],
];

/** Returns the string literals of a source file, or all of another file apart from its comments. */
function dataIn(file: SourceFile): string {
  const { path, text } = file;
  if (path.endsWith(".md")) return "";
  if (file.language) {
    return tokensOf(file)
      .strings()
      .map(({ start, end }) => text.slice(start, end))
      .join("\n");
  }
  return withoutComments(file);
}

/** Returns the text of a file that is not source code, with blanks in place of its comments. */
function withoutComments({ path, text }: SourceFile): string {
  const pattern = COMMENTS.find(([name]) => name.test(path))?.[1] ?? HASH_COMMENT;
  return text.replace(pattern, (match, comment?: string) =>
    comment === undefined ? match : " ".repeat(match.length),
  );
}

/**
 * Returns where a build file or a manifest spells a version, for choice on a line that names the
 * engine. A manifest writes 1.16 as `v1_16`.
 */
export function mentionOfVersion(file: SourceFile, engine: string, version: string): Span {
  const spelled = version.replace(/[^\w-]/g, ".");
  const text = withoutComments(file);
  const [start, end] = [`${engine}.*?(${spelled})`, `(${spelled})`]
    .map((source) => new RegExp(source, "id").exec(text)?.indices?.[1])
    .find(Boolean) ?? [0, 0];
  return { start, end };
}

/** A quick test that is false only where `namesInData` finds nothing. */
export function mayHaveName(file: SourceFile, part: string): boolean {
  return file.text.includes(part);
}

/**
 * Returns a search for the files, of those that pass a test, whose code or data may have a part of
 * a name. An edit repeats it in one group of files.
 */
export function filesSpelling(
  isWanted: (file: SourceFile) => boolean,
): (workspace: Workspace, part: string) => readonly SourceFile[] {
  const groupsOf = groupsWhere(isWanted);
  const spellersIn = memoBy(
    (group: readonly SourceFile[], part) => group.filter((file) => mayHaveName(file, part)),
    STEADY_LIST,
  );
  return sameOnAllVersions(
    memoBy(
      (workspace: Workspace, part) =>
        groupsOf(workspace).flatMap((group) => spellersIn(group, part)),
      { same: sameItems },
    ),
  );
}

/** A quick test that is false only where a file has no comment for kryolens. */
export const mayAddressKryolens = memo(
  (file: SourceFile) => mayHaveName(file, "kryolens-"),
  STEADY,
);

/**
 * Returns a search for the files, of those that pass a test, whose code or data may have some
 * words. An edit repeats it in that file alone.
 */
export function filesWithWords(
  words: RegExp,
  isWanted: (file: SourceFile) => boolean = () => true,
): (workspace: Workspace) => readonly SourceFile[] {
  const matches = memo((file: SourceFile) => file.content.borrow().search(words) >= 0, STEADY);
  return filesWhereText((file) => isWanted(file) && matches(file));
}

/** Returns the dotted names in a file's strings and data that have `part` in them. */
export function namesInData(file: SourceFile, part: string): string[] {
  if (!mayHaveName(file, part)) return [];
  const names = dataIn(file).match(/[\p{L}\p{N}_$.-]+/gu) ?? [];
  return names.filter((name) => name.includes(part));
}

/** Returns a file's capitalized identifiers, and the capitalized words in its strings. */
export const capitalizedWordsIn: (file: SourceFile) => string[] = memo((file: SourceFile) => {
  if (file instanceof MirroredFile) return capitalizedWordsIn(file.original);
  const all = `${tokensOf(file).distinctNames().join(" ")} ${dataIn(file)}`;
  // A word that is cut from a text would keep all of that text alive.
  return structuredClone([...new Set(all.match(/\b\p{Lu}[\p{L}\p{N}_]*/gu))]);
}, STEADY_LIST);
