// What can be told of source files without parsing them: where a class may be declared, and what
// may extend it. Each answer may hold too much, never too little; the parser has the last word.
import { entry, memo, memoBy, sameItems } from "../base/memo";
import { isTestSource } from "./modules";
import type { SourceFile, Workspace } from "./workspace";

export function isScala({ path }: SourceFile): boolean {
  return path.endsWith(".scala");
}

export function isCode(file: SourceFile): boolean {
  return file.path.endsWith(".java") || isScala(file);
}

export const codeFiles = memo((workspace: Workspace) => workspace.files().filter(isCode), {
  same: sameItems,
});

/** Skips comments, which may speak of a package too. */
const PACKAGE =
  /\/\*[^]*?(?:\*\/|$)|\/\/.*|\bpackage\s+([\p{L}\p{N}_$]+(?:\s*\.\s*[\p{L}\p{N}_$]+)*)(?:\s*;|[^\S\n]*\n)|\b(?:import|class|interface|enum)\s/gu;

const SCALA_HEADER =
  /\/\*[^]*?(?:\*\/|$)|\/\/.*|\bpackage[ \t]+(object[ \t]+)?([\p{L}\p{N}_$.`]+)|\b(?:class|trait|object|enum)\s/gu;

/** Scala's clauses add up, and a package object lies in the package that it names. */
function scalaPackageOf(text: string): string {
  const parts: string[] = [];
  for (const [match, isObject, name] of text.matchAll(SCALA_HEADER)) {
    if (match.startsWith("/")) continue;
    if (name) parts.push(name.replaceAll("`", ""));
    if (!name || isObject) break;
  }
  return parts.join(".");
}

export const packageOfFile = memo((file: SourceFile): string => {
  if (isScala(file)) return scalaPackageOf(file.text);
  for (const [match, name] of file.text.matchAll(PACKAGE))
    if (!match.startsWith("/")) return name?.replace(/\s/g, "") ?? "";
  return "";
});

const DECLARATION =
  /\/\*[^]*?(?:\*\/|$)|\/\/.*|"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|(?<![.\w$])(?:class|interface|enum|record(?=\s+[^\s<(]+\s*[<(]))\s+([\p{L}\p{N}_$]+)/gu;

const SCALA_DECLARATION =
  /\/\*[^]*?(?:\*\/|$)|\/\/.*|"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|(?<![.\w$])(package\s+object|class|trait|enum|object)\s+([\p{L}\p{N}_$]+)/gu;

function scalaName([, kind, name]: RegExpMatchArray): string | [] {
  if (kind === undefined || name === undefined) return [];
  return kind.startsWith("package") ? "package$" : kind === "object" ? `${name}$` : name;
}

/**
 * The simple names of the classes that a file declares, at any depth. A Scala object's ends in `$`.
 */
export const declaredNames = memo(
  (file: SourceFile) =>
    isScala(file)
      ? Array.from(file.text.matchAll(SCALA_DECLARATION), scalaName).flat()
      : Array.from(file.text.matchAll(DECLARATION), (match) => match[1] ?? []).flat(),
  { same: sameItems },
);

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

/** By simple name, the files of a package that may declare it. */
export const declarersIn = memoBy((workspace: Workspace, name) =>
  groupFiles(filesIn(workspace, name), declaredNames),
);

const PARENTS = /\b(?:extends|implements)\s(?=([^{};()=]{1,2000}))/g;
const SCALA_PARENTS = /\b(?:extends|with)\s(?=([^{};()=]{1,2000}))/g;

const extendedNames = memo(
  (file: SourceFile) =>
    Array.from(file.text.matchAll(isScala(file) ? SCALA_PARENTS : PARENTS)).flatMap(
      (match) => match[1]?.match(/[^\s<>[\],.:]+/g) ?? [],
    ),
  { same: sameItems },
);
const byExtendedName = memo((workspace: Workspace) =>
  groupFiles(codeFiles(workspace), extendedNames),
);

/** The files that may extend or implement a class of that simple name. */
export const extendersOf = memoBy(
  (workspace: Workspace, name) => byExtendedName(workspace).get(name) ?? [],
  { same: sameItems },
);

const FLINK_API =
  /org\.apache\.flinkx\.api|org\.apache\.flink\.(?:streaming\.|api\.(?:common\.(?:functions|state|type|serialization|Exec)|java|scala|connector\.s)|util\.(?:OutputTag|\*)|cep|formats\.json|configuration\.(?:Pipeline|\*))/;

/** Whether a file names one of the Flink APIs through which a type can reach the engine. */
export const namesFlinkApi = memo((file: SourceFile) => FLINK_API.test(file.text));

const SPARK_API =
  /RDD\b|\.rdd\b|DStream|[sS]parkContext|StreamingContext|SparkConf\b|Kryo|kryo|Encoder|\bimplicits\b|SparkSession\s*\.\s*[bB]uilder\b|\bDataset[<[](?!Row\b)|\.(?:persist|foreach(?:Partition|Batch))\b/;

/**
 * Whether a file names one of the Spark APIs that serialize, or set that up. Most code on
 * DataFrames names none.
 */
export const namesSparkApi = memo(
  (file: SourceFile) => file.text.includes("org.apache.spark") && SPARK_API.test(file.text),
);

/**
 * Without test sources: they bring types to an engine that no job does, and provoke failures on
 * purpose.
 */
const mainFiles = memo(
  (workspace: Workspace) => codeFiles(workspace).filter((file) => !isTestSource(file)),
  {
    same: sameItems,
  },
);

/** Those of some files that the rules go through. */
export function inFocus(
  workspace: Workspace,
  all: (workspace: Workspace) => readonly SourceFile[],
): readonly SourceFile[] {
  const focus = workspace.focus.get();
  return focus ? all(workspace).filter((file) => focus.includes(file)) : all(workspace);
}

export const flinkFiles = memo(
  (workspace: Workspace) => mainFiles(workspace).filter(namesFlinkApi),
  { same: sameItems },
);
export const sparkFiles = memo(
  (workspace: Workspace) => mainFiles(workspace).filter(namesSparkApi),
  { same: sameItems },
);
