import type { Location } from "../base/text";
import { classLocation } from "../engines/flink/types/fallbacks";
import { type TypeInfo, kryoParts, pathOf, type Verdict } from "../engines/flink/types/type-info";
import { reachedTypes, verdictFor } from "../engines/flink/types/verdicts";
import { spellingIn } from "../engines/flink/types/wording";
import { classType, symbolOf } from "../semantic/symbols/types";
import { parsed } from "../semantic/classpath/classes";
import { isTestSource } from "../project/modules";
import { isCode } from "../project/identifiers";
import { codeFiles, declaredNames } from "../project/outline";
import { isExcluded } from "../project/settings";
import type { SourceFile, Workspace } from "../project/workspace";
import { type TreeNode, treeOf } from "./serializer-tree";

export interface TypeVerdict {
  readonly class: string;
  readonly kind: Verdict["kind"];
  readonly kryoPaths: readonly string[];
  readonly at: Location;
  /** The tree is absent if extraction fails or the class is unknown. */
  readonly tree: TreeNode | undefined;
}

/**
 * What Flink makes of each named class of a file, whether or not it reaches Flink. A tree has at
 * most `limit` nodes.
 */
export function typeVerdicts(file: SourceFile, limit = 1): TypeVerdict[] {
  return (isCode(file) ? parsed(file).classes : []).map((symbol) => {
    const verdict = verdictFor(file, classType(symbol));
    const kryoPaths =
      verdict.kind === "error" ? [] : kryoParts(verdict).map(({ trail }) => pathOf(trail));
    const at = classLocation(symbol.source ? symbol : (symbol.outer ?? symbol)) ?? {
      file: file.path,
      start: 0,
      end: 0,
    };
    const spell = spellingIn(file.path);
    const isKnown = verdict.kind !== "error" && verdict.kind !== "unknown";
    const tree = isKnown ? treeOf(verdict, { name: spell(verdict.type), spell, limit }) : undefined;
    return { class: symbol.name, kind: verdict.kind, kryoPaths: kryoPaths.sort(), at, tree };
  });
}

/**
 * How many of the project's classes, tests apart, were not checked because they do not reach Flink.
 */
export function classesLeftOut(workspace: Workspace): number {
  if (workspace.overrides.get().allTypes) return 0;
  const files = codeFiles(workspace).filter((file) => !isTestSource(file) && !isExcluded(file));
  const paths = new Set(files.map(({ path }) => path));
  const symbolsIn = (
    info: Pick<TypeInfo, "type"> & Partial<Pick<TypeInfo, "parts">>,
  ): unknown[] => {
    const symbol = symbolOf(info.type);
    return [
      ...(symbol?.simpleName && paths.has(symbol.source?.unit.path ?? "") ? [symbol] : []),
      ...(info.parts ?? []).flatMap((part) => symbolsIn(part.info)),
    ];
  };
  const reached = new Set(reachedTypes(workspace).flatMap(({ verdict }) => symbolsIn(verdict)));
  return files.reduce((sum, file) => sum + declaredNames(file).length, 0) - reached.size;
}
