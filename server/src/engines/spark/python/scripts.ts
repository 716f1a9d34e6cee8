// Whether a Python file runs as `__main__`, whose functions and classes cloudpickle sends whole.
import { posix } from "node:path";
import { memo } from "../../../base/memo";
import { tokensOf } from "../../../project/identifiers";
import { isTestSource } from "../../../project/modules";
import type { SourceFile } from "../../../project/workspace";
import { parsed } from "../../../semantic/classpath/classes";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import { NameSet } from "../../../syntax/tokens";
import { expressionsUnder } from "./code";

function isImported(file: SourceFile): boolean {
  const stem = posix.parse(file.path).name;
  const names = new NameSet([stem]);
  const imports = (other: SourceFile): boolean =>
    other.language === "python" &&
    other !== file &&
    !isTestSource(other) &&
    tokensOf(other).mentions(names) &&
    parsed(other).facts.imports.some(({ path }) => path[0] !== "pyspark" && path.includes(stem));
  return stem === "__init__" || file.workspace.files().some(imports);
}

/** A file counts if no other imports it, and its top level has a `__main__` guard or does work. */
export const isScript = memo((file: SourceFile): boolean => {
  const typed = typedFileOf(parsed(file));
  const code = typed.unit.classes[0]?.methods()[0]?.declaration?.body?.();
  if (!code || isTestSource(file)) return false;
  const topLevel = expressionsUnder(code, ({ kind }) => kind !== "lambda");
  const runs = topLevel.some((expr) => {
    if (expr.kind === "literal") return expr.value === "__main__";
    const call = typed.calls.get(expr);
    if (!call || call.name === "<init>") return false;
    const { method, receiver } = call;
    const isOnSparkObject = receiver.kind === "class" && /^pyspark\..*[A-Z]/.test(receiver.name);
    return method !== undefined || isOnSparkObject;
  });
  return runs && !isImported(file);
});
