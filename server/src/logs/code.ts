// The workspace's files, lines, classes and fields, by the names that a log has for them.
import { posix } from "node:path";
import { addTo, memo } from "../base/memo";
import { locate, type Location } from "../base/text";
import { namedType } from "../semantic/symbols/scope";
import { type ClassSymbol, type Field, packageOf } from "../semantic/symbols/symbols";
import { classPathOf } from "../semantic/classpath/classes";
import { linesOf } from "../project/lines";
import { codeFiles, declarersIn, qualifiedNamesIn } from "../project/outline";
import type { SourceFile, Workspace } from "../project/workspace";
import type { FieldName, StackFrame } from "./failure";

export const filesByName = memo((workspace: Workspace) => {
  const byName = new Map<string, SourceFile[]>();
  const scripts = workspace.files().filter(({ path }) => path.endsWith(".py"));
  for (const file of [...codeFiles(workspace), ...scripts])
    addTo(byName, posix.basename(file.path), file);
  return byName;
});

const PYTHON_LIBRARY =
  /\/(?:pyspark|py4j|pyflink|apache_beam|(?:site|dist)-packages|lib(?:64)?\/python[\d.]+)\//;

/** A job runs from another folder than it is written in, so only the end of a path can match. */
function scriptAt(path: string, namesakes: readonly SourceFile[]): SourceFile | undefined {
  const logged = path.split("/").reverse();
  const [best, second] = namesakes
    .map((file) => {
      const parts = file.path.split("/").reverse();
      const shared = parts.findIndex((part, index) => part !== logged[index]);
      return { file, shared: shared < 0 ? parts.length : shared };
    })
    .sort((a, b) => b.shared - a.shared);
  if (!best || best.shared === second?.shared) return undefined;
  return best.shared > 1 || !PYTHON_LIBRARY.test(path) ? best.file : undefined;
}

export function fileOfFrame(
  workspace: Workspace,
  { className, fileName, path }: StackFrame,
): SourceFile | undefined {
  const namesakes = filesByName(workspace).get(fileName);
  if (!namesakes) return undefined;
  if (path !== undefined) return scriptAt(path, namesakes);
  if (fileName.endsWith(".py")) return undefined;
  const [top] = className.split("$");
  return namesakes.find((file) =>
    qualifiedNamesIn(file).some((name) => name.replace(/\$$/, "") === top),
  );
}

/** Makes a frame for a file that a log names without its class, if only one file has that name. */
export function frameInOnlyFile(workspace: Workspace, fileName = ""): StackFrame | undefined {
  const [file, other] = filesByName(workspace).get(fileName) ?? [];
  const [name] = file && !other && !fileName.endsWith(".py") ? qualifiedNamesIn(file) : [];
  return name === undefined ? undefined : { className: name, fileName, line: 1 };
}

/** Finds a class by its binary name, if the project has its source. */
export function classNamed(
  workspace: Workspace,
  name: string | undefined,
): ClassSymbol | undefined {
  if (name === undefined) return undefined;
  const [top = ""] = name.slice(name.lastIndexOf(".") + 1).split("$");
  const declarers = declarersIn(workspace, packageOf(name));
  return [top, `${top}$`]
    .flatMap((each) => declarers.get(each) ?? [])
    .map((file) => namedType(classPathOf(file), name).symbol)
    .find((symbol) => symbol?.source);
}

export function fieldNamed(workspace: Workspace, { owner, name }: FieldName): Field | undefined {
  return classNamed(workspace, owner)
    ?.fields()
    .find((field) => field.name === name && field.declaration);
}

export function lineOf(workspace: Workspace, { file, start }: Location): number | undefined {
  const source = workspace.file(file);
  return source && linesOf(source).position(start).line + 1;
}

/**
 * Finds the line of a frame again after edits, by its text. It answers undefined once that line is
 * changed, and is itself undefined where no frame names a line of the workspace.
 */
export function followLine(
  workspace: Workspace,
  frames: readonly StackFrame[],
): (() => Location | undefined) | undefined {
  for (const frame of frames) {
    const first = fileOfFrame(workspace, frame);
    const code =
      first &&
      linesOf(first)
        .content(frame.line - 1)
        .trim();
    if (!code) continue;
    return () => {
      const file = workspace.file(first.path);
      if (!file) return undefined;
      const lines = linesOf(file);
      const [line] = Array.from({ length: lines.count }, (_, index) => index)
        .filter((index) => lines.content(index).trim() === code)
        .sort((a, b) => Math.abs(a + 1 - frame.line) - Math.abs(b + 1 - frame.line));
      if (line === undefined) return undefined;
      const start = file.text.indexOf(code, lines.span(line).start);
      return locate(file.path, { start, end: start + code.length });
    };
  }
  return undefined;
}
