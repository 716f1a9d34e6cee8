// Whether Spark gets to run the project's registrators.
import { memo, sameItems } from "../../../base/memo";
import { ancestryOf, isSubtype } from "../../../semantic/symbols/hierarchy";
import { findMethods } from "../../../semantic/symbols/members";
import { isObject } from "../../../semantic/symbols/scala-scope";
import { type ClassSymbol, is, isInner } from "../../../semantic/symbols/symbols";
import { selfType } from "../../../semantic/symbols/types";
import { parsed, subclassesOf } from "../../../semantic/classpath/classes";
import { isTestSource } from "../../../project/modules";
import { isCode } from "../../../project/identifiers";
import { extendersOf } from "../../../project/outline";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { REGISTRATOR } from "./registrator";

export type Defect =
  "not-a-registrator" | "object" | "abstract" | "inner" | "no-constructor" | "not-public";

/** Why Spark's `getConstructor().newInstance()` gives it no registrator. */
export function defectOf(symbol: ClassSymbol): Defect | undefined {
  if (!symbol.source || symbol.source.unit.facts.damaged) return undefined;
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

const CODE_NOISE = /("(?:\\.|[^"\\\n])*")|\/\*[^]*?(?:\*\/|$)|\/\/.*|^[ \t]*import\s.*/gm;
const OTHER_NOISE = /^[ \t]*#.*/gm;

function mentionsIn(file: SourceFile, name: string): number {
  if (!file.text.includes(name) || isTestSource(file) || file.path.endsWith(".md")) return 0;
  const text = isCode(file)
    ? file.text.replace(CODE_NOISE, "$1")
    : file.text.replace(OTHER_NOISE, "");
  return text.split(/[^\p{L}\p{N}_]+/u).filter((word) => word === name).length;
}

/**
 * Anything but its declaration and constructors counts, since a name can reach Spark in many ways.
 */
function isMentioned(workspace: Workspace, symbol: ClassSymbol): boolean {
  const name = symbol.simpleName.replace(/\$$/, "");
  const isJava = symbol.source?.unit.facts.language === "java";
  const own =
    1 +
    (isJava ? findMethods(symbol, "<init>").filter(({ declaration }) => declaration).length : 0);
  return workspace.files().reduce((sum, file) => sum + mentionsIn(file, name), 0) > own;
}

/** The registrators that nothing names, outside tests. */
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
