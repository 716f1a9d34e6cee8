// What can be told of source files without parsing them: where a class may be declared, and what
// may extend it. Each answer may hold too much, never too little; the parser has the last word.
import { entry, memo, memoBy, sameItems, sameJson, STEADY_LIST } from "../base/memo";
import { compact, withinLimits } from "../syntax/cst";
import { lex } from "../syntax/lexer";
import {
  declaredNamesIn,
  hasPackageBlock,
  packageIn,
  packageObjectsIn,
  parentNamesIn,
  startsWithPackageObject,
} from "../syntax/outline";
import { readScala } from "../syntax/scala";
import { MirroredFile, sameOnAllVersions } from "./assumption";
import { isCode, isScala, tokensOf } from "./identifiers";
import { isTestSource } from "./modules";
import type { SourceFile, Workspace } from "./workspace";

export const codeFiles = sameOnAllVersions(
  memo((workspace: Workspace) => workspace.files().filter(isCode), { same: sameItems }),
);

interface Outline {
  /** The package of the clauses at the top. */
  readonly header: string;
  readonly declared: readonly string[];
  readonly extended: readonly string[];
}

/** Hardly anything else asks for the tokens of a Java test, so they are not kept. */
const outlineOf: (file: SourceFile) => Outline = memo(
  (file: SourceFile): Outline => {
    if (file instanceof MirroredFile) return outlineOf(file.original);
    const language = isScala(file) ? "scala" : "java";
    const isJavaTest = file.language === "java" && isTestSource(file);
    const tokens = isJavaTest ? lex(language, file.text) : tokensOf(file);
    const outline = {
      header: packageIn(language, tokens),
      declared: compact(declaredNamesIn(language, tokens)),
      extended: compact(parentNamesIn(language, tokens)),
    };
    // A name that is cut from a text keeps all of that text alive.
    return isJavaTest ? structuredClone(outline) : outline;
  },
  { same: sameJson, eager: true },
);

/** Only a parse tells where a package block ends. Few files have one. */
function parsedPackages(file: SourceFile): string[] {
  const { text, workspace } = file;
  return withinLimits(
    () => {
      const facts = readScala(workspace.toolkit.parse, text, tokensOf(file));
      const used = facts.packagings?.filter(({ classes }) => classes.length > 0) ?? [facts];
      return used.map(({ packageName }) => packageName);
    },
    () => [outlineOf(file).header],
  );
}

/**
 * Returns the packages that a file has code in. Where it starts with a package object, the package
 * around that is left out, as it is mostly empty.
 */
export const packagesOfFile = memo((file: SourceFile): readonly string[] => {
  const { header } = outlineOf(file);
  if (!isScala(file)) return [header];
  const tokens = tokensOf(file);
  if (hasPackageBlock(tokens)) return parsedPackages(file);
  const inner = packageObjectsIn(tokens).map((name) => (header ? `${header}.${name}` : name));
  return inner.length > 0 && startsWithPackageObject(tokens) ? inner : [header, ...inner];
}, STEADY_LIST);

/** Returns all packages in which a file may declare a class. */
const possiblePackagesOf = memo((file: SourceFile): readonly string[] => {
  const packages = packagesOfFile(file);
  const hasPackageObject = isScala(file) && declaredNames(file).includes("package$");
  return hasPackageObject ? [...new Set([...packages, outlineOf(file).header])] : packages;
}, STEADY_LIST);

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
    return possiblePackagesOf(file).flatMap((home) =>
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
  for (const file of files)
    for (const key of new Set(keysOf(file))) entry(groups, key, () => []).push(file);
  return groups;
}

const byPackage = memo((workspace: Workspace) =>
  groupFiles(codeFiles(workspace), possiblePackagesOf),
);

function lookUpIn(
  indexOf: (workspace: Workspace) => ReadonlyMap<string, readonly SourceFile[]>,
): (workspace: Workspace, name: string) => readonly SourceFile[] {
  return sameOnAllVersions(
    memoBy((workspace: Workspace, name) => indexOf(workspace).get(name) ?? [], { same: sameItems }),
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

const extendedNames = memo((file: SourceFile) => outlineOf(file).extended, STEADY_LIST);
const byExtendedName = memo((workspace: Workspace) =>
  groupFiles(codeFiles(workspace), extendedNames),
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
