// Which files on disk belong to a project, and reading them.
import { isUtf8 } from "node:buffer";
import {
  closeSync,
  constants,
  type Dirent,
  existsSync,
  openSync,
  readSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
} from "node:fs";
import { posix, resolve, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import { traitsOf } from "../documents/formats";
import { UNDECODABLE } from "../documents/encoding";
import { isRelevant, kindOf, mayBeScript, SHELL_SHEBANG } from "../documents/kinds";
import { mayHoldSettings } from "../documents/mentions";
import { readJupyter } from "../documents/notebooks/jupyter";
import { isJupyter } from "../documents/notebooks/notebook";
import { GRADLE_SETTINGS_FILES, isGenerated, isWithin, JVM_BUILD_FILES } from "../project/paths";
import type { Workspace } from "../project/workspace";
import { type IgnoreRules, isIgnored, rulesAbove, withRulesOf } from "./gitignore";
import { readWithoutOutputs } from "./notebook-outputs";

/** The form of a path that a `Workspace` takes: absolute, with forward slashes. */
export function workspacePath(path: string): string {
  return resolve(path).replaceAll(sep, "/");
}

export const MAX_FILE_MEGABYTES = 16;

/**
 * Keeps a byte order mark. Throws for a file that is unreadable, huge or not text: see `reasonOf`.
 */
export function readText(path: string): string {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error("it is not a regular file");
  if (isJupyter(path)) return notebookText(path);
  requireSmall(stats.size);
  const text = withoutNul(decode(path, readFileSync(path)));
  if (traitsOf(path).needsLineFeeds && !text.includes("\n") && text.trimEnd().includes("\r"))
    throw new Error("its lines end in CR alone; save it with LF or CRLF");
  return text;
}

/** A JSON or Terraform file of this size is data, and not written by hand. */
const MAX_DEFINITION_BYTES = 2 ** 19;
let scratch: Buffer | undefined;

/** Tells whether a file is worth loading, at the cost of one read into a shared buffer. */
export function holdsSettings(path: string): boolean {
  scratch ??= Buffer.allocUnsafe(MAX_DEFINITION_BYTES);
  let descriptor: number | undefined;
  try {
    // Without this flag, a pipe of that name would keep the check waiting.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const size = readSync(descriptor, scratch);
    return size < scratch.length && mayHoldSettings(scratch.toString("latin1", 0, size));
  } catch {
    // Loading the file reports why it cannot be read.
    return true;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function decode(path: string, bytes: Buffer): string {
  const isMarked = /(?:^|[\\/])config\.yaml$/.test(path) && !isUtf8(bytes);
  return isMarked ? bytes.toString().replaceAll("\uFFFD", UNDECODABLE) : bytes.toString();
}

/** Tells whether a file is of a kind that is read: by its name, or as a script by its first line. */
export function isReadable(path: string): boolean {
  if (isRelevant(path) || !mayBeScript(path)) return isRelevant(path);
  const head = Buffer.alloc(80);
  let descriptor: number | undefined;
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MAX_DEFINITION_BYTES) return false;
    descriptor = openSync(path, "r");
    return SHELL_SHEBANG.test(head.toString("latin1", 0, readSync(descriptor, head)));
  } catch {
    return false;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** The limit on a notebook's size does not count its outputs. */
function notebookText(path: string): string {
  const text = textOf(readWithoutOutputs(path, MAX_FILE_MEGABYTES * 2 ** 20));
  // This throws for a damaged notebook.
  readJupyter(path, text);
  return text;
}

function requireSmall(size: number): void {
  if (size > MAX_FILE_MEGABYTES * 2 ** 20)
    throw new Error(`it is larger than ${MAX_FILE_MEGABYTES} MB`);
}

/** Does what `readText` does, for bytes that come from elsewhere. */
export function textOf(bytes: Buffer): string {
  requireSmall(bytes.length);
  return withoutNul(bytes.toString());
}

function withoutNul(text: string): string {
  if (text.includes("\0")) throw new Error("it is binary or UTF-16, not UTF-8 text");
  return text;
}

/** Why a file operation failed, in a few words and without the path. */
export function reasonOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

export interface Skipped {
  readonly path: string;
  readonly reason: string;
}

/**
 * Puts the relevant files below `folder` into the workspace, and returns those that could not be
 * read. With `only`, a file or folder below `folder`, it loads just what a full load would take
 * from there.
 */
export function loadFolder(
  workspace: Pick<Workspace, "setFile">,
  folder: string,
  only?: string,
): Skipped[] {
  return new Walk(workspace, workspacePath(folder), only).run();
}

const TOOL_FOLDERS = new Set([
  ...[
    ".git",
    ".hg",
    ".svn",
    ".idea",
    ".gradle",
    ".metals",
    ".bloop",
    ".bsp",
    ".scala-build",
    ".history",
  ],
  ...["node_modules", "__pycache__", "site-packages", ".venv", ".tox", ".ipynb_checkpoints"],
]);

export function isInToolFolder(relativePath: string): boolean {
  return relativePath.split("/").some((name) => TOOL_FOLDERS.has(name));
}

const OUTPUT_FOLDERS = new Set(["target", "build", "out"]);
const BUILD_ROOT_ENTRIES = new Set([
  ...JVM_BUILD_FILES,
  ...GRADLE_SETTINGS_FILES,
  "build.properties",
  "pyproject.toml",
  "setup.py",
  "src",
]);

/**
 * A package or a module may be named `build` too. Output lies beside a build, and is no build
 * itself.
 */
function isBuildOutput(path: string, siblings: readonly Dirent[]): boolean {
  if (
    !OUTPUT_FOLDERS.has(posix.basename(path)) ||
    !siblings.some(({ name }) => BUILD_ROOT_ENTRIES.has(name))
  )
    return false;
  return ![...JVM_BUILD_FILES, "src/main"].some((name) => existsSync(posix.join(path, name)));
}

class Walk {
  private readonly skipped: Skipped[] = [];
  /** The real paths of the trees that are being read. A link into one of them would repeat it. */
  private readonly trees: string[] = [];

  constructor(
    private readonly workspace: Pick<Workspace, "setFile">,
    private readonly root: string,
    private readonly only: string | undefined,
  ) {}

  run(): Skipped[] {
    this.attempt(this.root, () => {
      this.trees.push(workspacePath(realpathSync(this.root)));
      this.folder(this.root, rulesAbove(this.root));
    });
    return this.skipped;
  }

  private attempt(path: string, work: () => void): void {
    if (this.only !== undefined && !isWithin(path, this.only) && !isWithin(this.only, path)) return;
    try {
      work();
    } catch (error) {
      this.skipped.push({ path, reason: reasonOf(error) });
    }
  }

  private folder(folder: string, inherited: IgnoreRules): void {
    const entries = readdirSync(folder, { withFileTypes: true });
    if (entries.some(({ name }) => name === "pyvenv.cfg")) return;
    const rules = entries.some(({ name }) => name === ".gitignore")
      ? withRulesOf(folder, inherited)
      : inherited;
    for (const entry of entries) {
      const path = posix.join(folder, entry.name);
      if (TOOL_FOLDERS.has(entry.name) || (entry.isFile() && !kindOf(path))) continue;
      this.attempt(path, () => {
        if (entry.isSymbolicLink()) this.link(path, rules);
        else if (!entry.isDirectory()) this.file(path, rules);
        else if (isBuildOutput(path, entries)) this.output(path);
        else if (!isIgnored(rules, `${path}/`)) this.folder(path, rules);
      });
    }
  }

  private file(path: string, rules: IgnoreRules): void {
    const kind = kindOf(path);
    if (!kind || (kind.isMostlyForeign && !holdsSettings(path)) || isIgnored(rules, path)) return;
    if (isReadable(path)) this.workspace.setFile(path, readText(path));
  }

  private link(path: string, rules: IgnoreRules): void {
    if (
      isIgnored(rules, path) ||
      isIgnored(rules, `${path}/`) ||
      (!isRelevant(path) && !existsSync(path))
    )
      return;
    const target = workspacePath(realpathSync(path));
    if (this.trees.some((tree) => isWithin(tree, target))) return;
    if (this.trees.some((tree) => isWithin(target, tree)))
      throw new Error("it is a link to a folder that holds the project");
    this.trees.push(target);
    if (statSync(target).isDirectory()) this.folder(path, rules);
    else this.file(path, rules);
  }

  /** Loads the generated sources in a build's output, whatever .gitignore says of them. */
  private output(folder: string): void {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = posix.join(folder, entry.name);
      this.attempt(path, () => {
        if (entry.isFile() && /\.(?:java|scala)$/.test(path) && isGenerated(path))
          this.file(path, []);
        else if (
          entry.isDirectory() &&
          (isGenerated(`${path}/`) || entry.name.startsWith("scala-"))
        )
          this.output(path);
      });
    }
  }
}
