import { posix } from "node:path";
import { memo } from "../../../base/memo";
import { withinLimits } from "../../../syntax/cst";
import type { Importer } from "../../../syntax/python/constants";
import { PythonModule } from "../../../syntax/python/module";
import { foldersAbove } from "../../../project/paths";
import type { SourceFile } from "../../../project/workspace";

const files = new WeakMap<PythonModule, SourceFile>();

export const pythonModuleOf = memo((file: SourceFile): PythonModule => {
  const module = new PythonModule(file.workspace.toolkit.parse, file.text);
  files.set(module, file);
  return module;
});

/** Nothing for a file that is past a limit. */
export function readableModuleOf(file: SourceFile): PythonModule | undefined {
  return withinLimits<PythonModule | undefined>(
    () => pythonModuleOf(file),
    () => undefined,
  );
}

/** Looks for an absolute name from the file's folder upwards. */
export const importFromProject: Importer = (from, name) => {
  const file = files.get(from);
  if (!file) return undefined;
  const dots = name.search(/[^.]|$/);
  const folders = [...foldersAbove(file.path)];
  const path = name.slice(dots).replaceAll(".", "/");
  const found = (dots > 0 ? folders.slice(dots - 1, dots) : folders)
    .flatMap((folder) =>
      [`${path}.py`, `${path}/__init__.py`].map((each) =>
        file.workspace.file(posix.join(folder, each)),
      ),
    )
    .find(Boolean);
  return found && readableModuleOf(found);
};
