import { posix } from "node:path";
import { foldersAbove } from "./paths";
import type { SourceFile } from "./workspace";

/**
 * Returns the project's file for the name of a module, as it is written after `from`. An absolute
 * name is looked for from the importing file's folder upwards.
 */
export function pythonModuleFile(from: SourceFile, name: string): SourceFile | undefined {
  const dots = name.search(/[^.]|$/);
  const folders = [...foldersAbove(from.path)];
  const path = name.slice(dots).replaceAll(".", "/");
  const files = path === "" ? ["__init__.py"] : [`${path}.py`, `${path}/__init__.py`];
  return (dots > 0 ? folders.slice(dots - 1, dots) : folders)
    .flatMap((folder) => files.map((each) => from.workspace.file(posix.join(folder, each))))
    .find(Boolean);
}

/** Spells the path of an import as it is written after `from`. An empty part is a leading dot. */
export function moduleNameOf(path: readonly string[]): string {
  return path.at(-1) === "" ? ".".repeat(path.length) : path.join(".");
}
