// The one registry of file kinds. It says which files the CLI and the server read, which of them
// start the extension, and which wake the pre-commit hook.
import { posix } from "node:path";
import * as evidence from "./evidence";

/** How a file is written, whatever it is for. */
export type Format =
  | "java"
  | "scala"
  | "python"
  | "gradle"
  | "shell"
  | "sql"
  | "yaml"
  | "properties"
  | "xml"
  | "json"
  | "hcl"
  | "toml"
  | "dockerfile"
  | "text";

interface Description {
  /** Patterns for the file's name, in which only `*` is special. */
  readonly names: readonly string[];
  readonly format: Format;
  /** What shows that a workspace with such a file uses Flink or Spark: its name, or its text. */
  readonly evidence?: "name" | evidence.Evidence;
  /** Most such files are other tools', so one is kept only if its text may hold settings. */
  readonly isMostlyForeign?: true;
}

/** The first kind whose names match a file is that file's kind. */
const KINDS = {
  "kryolens-settings": { names: ["kryolens.json"], format: "json", evidence: "name" },
  "flink-conf": {
    names: ["flink-conf.yaml", "flink-conf.yaml.template"],
    format: "yaml",
    evidence: "name",
  },
  "spark-defaults": {
    names: ["spark-defaults.conf", "spark-defaults.conf.template"],
    format: "properties",
    evidence: "name",
  },
  "hadoop-site": {
    names: ["*-site.xml", "*-site.xml.template"],
    format: "xml",
    evidence: evidence.IN_HADOOP_SITE,
  },
  pom: { names: ["pom.xml"], format: "xml", evidence: evidence.IN_BUILD },
  gradle: { names: ["*.gradle", "*.gradle.kts"], format: "gradle", evidence: evidence.IN_BUILD },
  sbt: { names: ["*.sbt"], format: "scala", evidence: evidence.IN_BUILD },
  "version-catalog": { names: ["*.versions.toml"], format: "toml", evidence: evidence.IN_BUILD },
  "python-project": {
    names: ["pyproject.toml"],
    format: "toml",
    evidence: evidence.IN_REQUIREMENTS,
  },
  requirements: {
    names: ["requirements*.txt"],
    format: "text",
    evidence: evidence.IN_REQUIREMENTS,
  },
  "tool-options": { names: ["maven.config", "lombok.config"], format: "text" },
  java: { names: ["*.java"], format: "java", evidence: evidence.IN_JVM_CODE },
  scala: { names: ["*.scala"], format: "scala", evidence: evidence.IN_JVM_CODE },
  python: { names: ["*.py"], format: "python", evidence: evidence.IN_PYTHON },
  jupyter: { names: ["*.ipynb"], format: "json", evidence: evidence.IN_NOTEBOOK },
  shell: {
    names: ["*.sh", "*.bash", "*.sh.template"],
    format: "shell",
    evidence: evidence.IN_SCRIPT,
  },
  sql: { names: ["*.sql"], format: "sql", evidence: evidence.IN_SQL },
  yaml: {
    names: ["*.yaml", "*.yml", "*.yaml.template", "*.yml.template"],
    format: "yaml",
    evidence: evidence.IN_YAML,
  },
  json: { names: ["*.json"], format: "json", evidence: evidence.IN_DATA, isMostlyForeign: true },
  terraform: {
    names: ["*.tf", "*.tfvars"],
    format: "hcl",
    evidence: evidence.IN_DATA,
    isMostlyForeign: true,
  },
  properties: {
    names: ["*.conf", "*.properties", "*.conf.template", "*.properties.template"],
    format: "properties",
    evidence: evidence.IN_PROPERTIES,
  },
  dockerfile: {
    names: ["Dockerfile", "Dockerfile.*", "*.Dockerfile", "*.dockerfile"],
    format: "dockerfile",
    evidence: evidence.IN_SCRIPT,
  },
} as const satisfies Record<string, Description>;

export type KindId = keyof typeof KINDS | "build-logic";

export interface FileKind extends Description {
  readonly id: KindId;
}

export const FILE_KINDS: readonly FileKind[] = Object.entries(KINDS).map(([id, description]) => ({
  id: id as KindId,
  ...description,
}));

/** A source file of a Gradle build's own logic, where its versions may be kept. */
export const BUILD_LOGIC_SOURCE =
  /\/(?:buildSrc|build-logic(?:\/[^/]+)?)\/src\/main\/.*\.(?:kt|groovy|java)$/;

/** Kotlin and Groovy files are read only as a build's logic, which their folder tells. */
const BUILD_LOGIC: FileKind = { id: "build-logic", names: ["*.kt", "*.groovy"], format: "gradle" };

/** A file without an extension is loaded only if its first line names a shell. */
const SCRIPT: FileKind = {
  id: "shell",
  names: [],
  format: "shell",
  evidence: (text, path) => SHELL_SHEBANG.test(text) && evidence.IN_SCRIPT(text, path),
};

export const SHELL_SHEBANG = /^(?:\uFEFF|\xEF\xBB\xBF)?#!.*[/ ](?:ba|z|k|da)?sh\b/;

const LONGEST_SCRIPT_NAME = 48;

/** A glob cannot say "no dot", so this one has an alternative for each length of a name. */
export const SCRIPT_GLOB = `**/{${Array.from({ length: LONGEST_SCRIPT_NAME }, (_, i) => "[!.]".repeat(i + 1)).join()}}`;

export function mayBeScript(path: string): boolean {
  return /(?:^|\/)[^./]+$/.test(path);
}

export function isTemplate(path: string): boolean {
  return path.endsWith(".template");
}

/** Returns the path of the file that a template becomes, and any other path as it is. */
export function filledPath(path: string): string {
  return path.replace(/\.template$/, "");
}

function patternOf(names: readonly string[]): string {
  return names.map((name) => name.replaceAll(".", "\\.").replaceAll("*", "[^/]*")).join("|");
}

/** It has one group for each kind. */
const NAME = new RegExp(
  `^(?:${FILE_KINDS.map(({ names }) => `(${patternOf(names)})`).join("|")})$`,
);

/** Returns the kind of a file, or undefined if kryolens does not read such files. */
export function kindOf(path: string): FileKind | undefined {
  const groups = NAME.exec(posix.basename(path));
  if (groups) return FILE_KINDS[groups.indexOf(groups[0], 1) - 1];
  if (mayBeScript(path)) return SCRIPT;
  return BUILD_LOGIC_SOURCE.test(path) ? BUILD_LOGIC : undefined;
}

export function formatOf(path: string): Format | undefined {
  return kindOf(path)?.format;
}

/** Tells whether a file's name alone shows that it is read. */
export function isRelevant(path: string): boolean {
  const kind = kindOf(path);
  return kind !== undefined && kind !== SCRIPT;
}

/** Returns a glob for the files of some kinds. VS Code's globs cannot nest braces. */
export function globOf(kinds: readonly FileKind[]): string {
  const names = kinds.flatMap((kind) => kind.names);
  return names.length === 1 ? `**/${names.join()}` : `**/{${names.join(",")}}`;
}

export const RELEVANT_GLOB = globOf(FILE_KINDS);

/** The notebooks that a notebook editor syncs cell by cell. */
export const NOTEBOOKS = { scheme: "file", pattern: "**/*.ipynb" };

/** The `files` pattern of the pre-commit hook. */
export const HOOK_PATTERN = `(^|/)(${patternOf([...FILE_KINDS, BUILD_LOGIC].flatMap(({ names }) => names))})$`;

/** Tells whether a file shows that its workspace uses Flink or Spark. */
export function showsEngine(path: string, text: () => string): boolean {
  const kind = kindOf(path);
  if (!kind) return false;
  if (kind.evidence === "name") return true;
  const written = text();
  return evidence.IN_ANY_FILE(written, path) || (kind.evidence?.(written, path) ?? false);
}
