// Whether Spark gets to run the project's registrators.
import { memo, sameItems } from "../../../base/memo";
import { filesSpelling, namesInData } from "../../../project/words";
import { ancestryOf, isSubtype } from "../../../semantic/symbols/hierarchy";
import { findMethods } from "../../../semantic/symbols/members";
import { isObject } from "../../../semantic/symbols/scala-scope";
import { type ClassSymbol, is, isInner } from "../../../semantic/symbols/symbols";
import { selfType } from "../../../semantic/symbols/types";
import { parsed, subclassesOf } from "../../../semantic/classpath/classes";
import { isTestSource } from "../../../project/modules";
import { tokensOf } from "../../../project/identifiers";
import { extendersOf } from "../../../project/outline";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { NameSet, type Tokens } from "../../../syntax/tokens";
import { REGISTRATOR } from "./registrator";
import { mayHideMembers } from "../../../semantic/damage";

export type Defect =
  "not-a-registrator" | "object" | "abstract" | "inner" | "no-constructor" | "not-public";

/** Why Spark's `getConstructor().newInstance()` gives it no registrator. */
export function defectOf(symbol: ClassSymbol): Defect | undefined {
  if (!symbol.source || mayHideMembers(symbol)) return undefined;
  if (!isSubtype(selfType(symbol), REGISTRATOR) && ancestryOf(symbol).allKnown)
    return "not-a-registrator";
  if (isObject(symbol)) return "object";
  if (is(symbol, "abstract")) return "abstract";
  if (isInner(symbol)) return "inner";
  const constructors = findMethods(symbol, "<init>");
  const empty = constructors.find(({ params }) => params.length === 0);
  if (!empty && constructors.length > 0) return "no-constructor";
  // The JVM sees a protected class as public, but not the constructor that it gets by default.
  const isOpen =
    is(symbol, "public") || (is(symbol, "protected") && empty?.declaration !== undefined);
  return isOpen && (!empty || is(empty, "public")) ? undefined : "not-public";
}

export function fileOfClass(workspace: Workspace, { source }: ClassSymbol): SourceFile | undefined {
  return source && workspace.file(source.unit.path);
}

/** Tells whether an identifier stands on a line that starts with `import`. */
function isImported(tokens: Tokens, index: number): boolean {
  let first = index;
  while (first > 0 && !/[\r\n;]/.test(tokens.gapAfter(first - 1))) first--;
  return tokens.nameAt(first) === "import";
}

/** Counts a name in a file's code, strings and data, but not in its imports. */
function mentionsIn(file: SourceFile, name: string, names: NameSet): number {
  const tokens = tokensOf(file);
  const inCode = [...tokens.find(names)].filter((index) => !isImported(tokens, index));
  const inData = namesInData(file, name).filter((each) => each.split(/[$.-]/).includes(name));
  return inCode.length + inData.length;
}

const mainFilesSpelling = filesSpelling((file) => !isTestSource(file));

/**
 * Anything but its declaration and constructors counts, since a name can reach Spark in many ways.
 */
function isMentioned(workspace: Workspace, symbol: ClassSymbol): boolean {
  const name = symbol.simpleName.replace(/\$$/, "");
  const isJava = symbol.source?.unit.facts.language === "java";
  const own =
    1 +
    (isJava ? findMethods(symbol, "<init>").filter(({ declaration }) => declaration).length : 0);
  const names = new NameSet([name]);
  const files = mainFilesSpelling(workspace, name);
  return files.reduce((sum, file) => sum + mentionsIn(file, name, names), 0) > own;
}

/** Returns the registrators that nothing names, outside tests. */
export const unwiredRegistrators = memo(
  (workspace: Workspace): ClassSymbol[] => {
    const direct = extendersOf(workspace, "KryoRegistrator")
      .filter((file) => !isTestSource(file))
      .flatMap((file) => parsed(file).classes)
      .filter((symbol) => isSubtype(selfType(symbol), REGISTRATOR));
    return [
      ...new Set(direct.flatMap((symbol) => [symbol, ...subclassesOf(workspace, symbol)])),
    ].filter((symbol) => {
      const file = fileOfClass(workspace, symbol);
      return (
        file && !isTestSource(file) && !is(symbol, "abstract") && !isMentioned(workspace, symbol)
      );
    });
  },
  { same: sameItems },
);
