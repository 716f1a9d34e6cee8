// What can be told of source files without parsing them: where a class may be declared, and what
// may extend it. Each answer may hold too much, never too little; the parser has the last word.
import { addTo, memo, memoBy, sameItems, sameJson, STEADY_LIST } from "../base/memo";
import { compact, withinLimits } from "../syntax/cst";
import {
  declaredNamesIn,
  hasPackageBlock,
  packageIn,
  packageObjectsIn,
  parentNamesIn,
  startsWithPackageObject,
} from "../syntax/outline";
import { readScala } from "../syntax/scala";
import type { Tokens } from "../syntax/tokens";
import { MirroredFile, sameOnAllVersions } from "./assumption";
import { isCode, isScala, skim } from "./identifiers";
import { isTestSource } from "./modules";
import type { SourceFile, Workspace } from "./workspace";

export const codeFiles = sameOnAllVersions(
  memo((workspace: Workspace) => workspace.files().filter(isCode), { same: sameItems }),
);

interface Packages {
  /** See `packagesOfFile`. */
  readonly own: readonly string[];
  /** All packages in which the file may declare a class. */
  readonly possible: readonly string[];
}

interface Outline {
  readonly packages: Packages;
  readonly declared: readonly string[];
  readonly extended: readonly string[];
}

const outlineOf: (file: SourceFile) => Outline = memo(
  (file: SourceFile): Outline =>
    file instanceof MirroredFile
      ? outlineOf(file.original)
      : skim(file, (tokens) => readOutline(file, tokens)),
  { same: sameJson, eager: true },
);

function readOutline(file: SourceFile, tokens: Tokens): Outline {
  const language = isScala(file) ? "scala" : "java";
  const header = packageIn(language, tokens);
  const own = isScala(file) ? scalaPackages(file, tokens, header) : [header];
  const declared = compact(declaredNamesIn(language, tokens));
  const hasPackageObject = isScala(file) && declared.includes("package$");
  const possible = hasPackageObject ? [...new Set([...own, header])] : own;
  return {
    packages: { own, possible },
    declared,
    extended: [...new Set(parentNamesIn(language, tokens))],
  };
}

/** `header` is the package of the clauses at the top. */
function scalaPackages({ workspace }: SourceFile, tokens: Tokens, header: string): string[] {
  // Only a parse tells where a package block ends. Few files have one.
  const parsedPackages = (): string[] => {
    const facts = readScala(workspace.toolkit.parse, tokens.text, tokens);
    const used = facts.packagings?.filter(({ classes }) => classes.length > 0) ?? [facts];
    return used.map(({ packageName }) => packageName);
  };
  if (hasPackageBlock(tokens)) return withinLimits(parsedPackages, () => [header]);
  const inner = packageObjectsIn(tokens).map((name) => (header ? `${header}.${name}` : name));
  return inner.length > 0 && startsWithPackageObject(tokens) ? inner : [header, ...inner];
}

/** Each name of the project is resolved through these, so other changes to an outline stop here. */
const packagesOf = memo((file: SourceFile) => outlineOf(file).packages, {
  same: sameJson,
  eager: true,
});

/**
 * Returns the packages that a file has code in. Where it starts with a package object, the package
 * around that is left out, as it is mostly empty.
 */
export function packagesOfFile(file: SourceFile): readonly string[] {
  return packagesOf(file).own;
}

/** Returns a file's package or, where it has several, the one around them all. */
export function packageOfFile(file: SourceFile): string {
  const packages = packagesOfFile(file);
  if (packages.length === 1) return packages[0] ?? "";
  const [first = [], ...others] = packages.map((name) => name.split("."));
  const fork = first.findIndex((part, i) => others.some((other) => other[i] !== part));
  return (fork < 0 ? first : first.slice(0, fork)).join(".");
}

/** Returns the simple names of the classes that a file declares, at any depth. */
export const declaredNames = memo((file: SourceFile) => outlineOf(file).declared, STEADY_LIST);

/**
 * The names that those classes may have: each as a top-level class, and as a member of each class
 * before it.
 */
export const qualifiedNamesIn = memo(
  (file: SourceFile): readonly string[] => {
    const names = declaredNames(file);
    const relative = names.flatMap((name, i) => [
      name,
      ...names.slice(0, i).map((outer) => `${outer}.${name}`),
    ]);
    return packagesOf(file).possible.flatMap((home) =>
      relative.map((name) => (home ? `${home}.${name}` : name)),
    );
  },
  { same: sameItems },
);

function groupFiles(
  files: readonly SourceFile[],
  keysOf: (file: SourceFile) => readonly string[],
): Map<string, SourceFile[]> {
  const groups = new Map<string, SourceFile[]>();
  for (const file of files) for (const key of new Set(keysOf(file))) addTo(groups, key, file);
  return groups;
}

const byPackage = memo((workspace: Workspace) =>
  groupFiles(codeFiles(workspace), (file) => packagesOf(file).possible),
);

function lookUpIn(
  indexOf: (workspace: Workspace) => ReadonlyMap<string, readonly SourceFile[]>,
): (workspace: Workspace, name: string) => readonly SourceFile[] {
  return sameOnAllVersions(
    memoBy((workspace: Workspace, name) => indexOf(workspace).get(name) ?? [], STEADY_LIST),
  );
}

const filesIn = lookUpIn(byPackage);

export const hasPackage = memoBy((workspace: Workspace, name) =>
  filesIn(workspace, name).some((file) => packagesOfFile(file).includes(name)),
);

/** Returns, for each simple name, the files of a package that may declare it. */
export const declarersIn = memoBy((workspace: Workspace, name) =>
  groupFiles(filesIn(workspace, name), declaredNames),
);

const byExtendedName = memo((workspace: Workspace) =>
  groupFiles(codeFiles(workspace), (file) => outlineOf(file).extended),
);

/** The files that may extend or implement a class of that simple name. */
export const extendersOf = lookUpIn(byExtendedName);

/**
 * Returns the code files apart from tests, which bring types to an engine that no job does, and
 * provoke failures on purpose.
 */
export const mainFiles = sameOnAllVersions(
  memo((workspace: Workspace) => codeFiles(workspace).filter((file) => !isTestSource(file)), {
    same: sameItems,
  }),
);

/** Keeps the files that the rules are to go through. */
export function inFocus(
  workspace: Workspace,
  all: (workspace: Workspace) => readonly SourceFile[],
): readonly SourceFile[] {
  const focus = workspace.focus.get();
  if (!focus) return all(workspace);
  const wanted = new Set(focus);
  return all(workspace).filter((file) => wanted.has(file));
}
