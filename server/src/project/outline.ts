// What can be told of source files without parsing them: where a class may be declared, and what
// may extend it. Each answer may hold too much, never too little; the parser has the last word.
import { entry, memo, memoBy, sameItems } from "../base/memo";
import { declaredNamesIn, packageIn, parentNamesIn } from "../syntax/outline";
import type { Tokens } from "../syntax/tokens";
import { isCode, isScala, tokensOf } from "./identifiers";
import { isTestSource } from "./modules";
import type { SourceFile, Workspace } from "./workspace";

export const codeFiles = memo((workspace: Workspace) => workspace.files().filter(isCode), {
  same: sameItems,
});

function outline<T>(file: SourceFile, read: (language: "java" | "scala", tokens: Tokens) => T): T {
  return read(isScala(file) ? "scala" : "java", tokensOf(file));
}

export const packageOfFile = memo((file: SourceFile) => outline(file, packageIn));

/** Returns the simple names of the classes that a file declares, at any depth. */
export const declaredNames = memo((file: SourceFile) => outline(file, declaredNamesIn), {
  same: sameItems,
});

/**
 * The names that those classes may have: each as a top-level class, and as a member of each class
 * before it.
 */
export function qualifiedNamesIn(file: SourceFile): string[] {
  const names = declaredNames(file);
  const prefix = packageOfFile(file) && `${packageOfFile(file)}.`;
  return names.flatMap((name, i) => [
    prefix + name,
    ...names.slice(0, i).map((outer) => `${prefix}${outer}.${name}`),
  ]);
}

function groupFiles(
  files: readonly SourceFile[],
  keysOf: (file: SourceFile) => readonly string[],
): Map<string, SourceFile[]> {
  const groups = new Map<string, SourceFile[]>();
  for (const file of files)
    for (const key of new Set(keysOf(file))) entry(groups, key, () => []).push(file);
  return groups;
}

const byPackage = memo((workspace: Workspace) =>
  groupFiles(codeFiles(workspace), (file) => [packageOfFile(file)]),
);
const filesIn = memoBy((workspace: Workspace, name) => byPackage(workspace).get(name) ?? [], {
  same: sameItems,
});

export const hasPackage = memoBy((workspace: Workspace, name) => byPackage(workspace).has(name));

/** Returns, for each simple name, the files of a package that may declare it. */
export const declarersIn = memoBy((workspace: Workspace, name) =>
  groupFiles(filesIn(workspace, name), declaredNames),
);

const extendedNames = memo((file: SourceFile) => outline(file, parentNamesIn), {
  same: sameItems,
});
const byExtendedName = memo((workspace: Workspace) =>
  groupFiles(codeFiles(workspace), extendedNames),
);

/** The files that may extend or implement a class of that simple name. */
export const extendersOf = memoBy(
  (workspace: Workspace, name) => byExtendedName(workspace).get(name) ?? [],
  { same: sameItems },
);

/**
 * Returns the code files apart from tests, which bring types to an engine that no job does, and
 * provoke failures on purpose.
 */
export const mainFiles = memo(
  (workspace: Workspace) => codeFiles(workspace).filter((file) => !isTestSource(file)),
  {
    same: sameItems,
  },
);

/** Keeps the files that the rules are to go through. */
export function inFocus(
  workspace: Workspace,
  all: (workspace: Workspace) => readonly SourceFile[],
): readonly SourceFile[] {
  const focus = workspace.focus.get();
  return focus ? all(workspace).filter((file) => focus.includes(file)) : all(workspace);
}
