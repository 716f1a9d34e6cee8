// A Scala file may hold several packages. Each has its own classes, and sees its own imports.
import { memo } from "../../base/memo";
import type { FileFacts } from "../../syntax/facts";
import { type ClassPath, type ClassSymbol, packageOf, type Unit } from "./symbols";

/** What resolves a name outside any class. A unit with one package is its own only part. */
export interface UnitPart {
  readonly stub: Pick<FileFacts, "packageName" | "openPackages" | "imports" | "classes">;
  readonly classPath: ClassPath;
  /** The unit's classes that lie in this part's package. */
  readonly classes: readonly ClassSymbol[];
}

const partsByPackaging = memo((unit: Unit) =>
  (unit.stub.packagings ?? []).map((stub): UnitPart => ({
    stub,
    classPath: unit.classPath,
    get classes() {
      return unit.classes.filter(({ name }) => packageOf(name) === stub.packageName);
    },
  })),
);

/** The first part is the outermost. */
export function unitParts(unit: Unit): readonly UnitPart[] {
  return unit.stub.packagings ? partsByPackaging(unit) : [unit];
}

export function unitPartAt(unit: Unit, offset: number): UnitPart {
  if (!unit.stub.packagings) return unit;
  const index = unit.facts.packagings?.findLastIndex(
    ({ start, end }) => start <= offset && offset < end,
  );
  return unitParts(unit)[Math.max(index ?? 0, 0)] ?? unit;
}
