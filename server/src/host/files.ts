// Which files on disk belong to a project.
import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { posix, resolve, sep } from "node:path";
import { isRelevant, kindOf } from "../documents/kinds";
import { GRADLE_SETTINGS_FILES, isGenerated, isWithin, JVM_BUILD_FILES } from "../project/paths";
import type { Workspace } from "../project/workspace";
import { type IgnoreRules, isIgnored, rulesAbove, withRulesOf } from "./gitignore";
import { textWorthLoading } from "./selection";
import { reasonOf } from "./text";

/** The form of a path that a `Workspace` takes: absolute, with forward slashes. */
export function workspacePath(path: string): string {
  return resolve(path).replaceAll(sep, "/");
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
      const path = `${folder.replace(/\/$/, "")}/${entry.name}`;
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
    const text = isIgnored(rules, path) ? undefined : textWorthLoading(path);
    if (text !== undefined) this.workspace.setFile(path, text);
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
