// Whether a constant or a map can be edited for the sake of one use.
import { posix } from "node:path";
import { tokensOf } from "../../../project/identifiers";
import type { SourceFile } from "../../../project/workspace";
import { parsed } from "../../../semantic/classpath/classes";
import type { MapContents } from "../../../semantic/map-entries";
import { type Field, is } from "../../../semantic/symbols/symbols";
import { isField, type Variable } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { aliasesOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import { NameSet } from "../../../syntax/tokens";

/** Returns the files that may name a variable or a field, its own among them. */
function filesSeeing(file: SourceFile, holder: Variable | Field): SourceFile[] {
  const { workspace } = file;
  const owner = isField(holder) ? holder.owner : holder.place.owner;
  const home = workspace.file(owner.source?.unit.path ?? "") ?? file;
  const language = home.language;
  const isHidden = isField(holder)
    ? is(holder, "private") && language === "java"
    : !holder.isGlobal;
  if (isHidden) return [home];
  const { name, dir } = posix.parse(home.path);
  const module = new NameSet([name === "__init__" ? posix.basename(dir) : name]);
  const canSee = (other: SourceFile): boolean =>
    language === "python"
      ? other.language === "python" && tokensOf(other).mentions(module)
      : other.language === "java" || other.language === "scala";
  const names = new NameSet([holder.name]);
  return workspace
    .files()
    .filter((other) => other === home || (canSee(other) && tokensOf(other).mentions(names)));
}

/**
 * Counts the identifiers of a name outside plain imports. Unlike resolved references, that takes
 * in annotations and patterns.
 */
function occurrences(file: SourceFile, name: string): number {
  const tokens = tokensOf(file);
  const { imports } = parsed(file).facts;
  if (imports.some(({ path, alias }) => alias !== undefined && path.at(-1) === name))
    return Infinity;
  const isImport = (offset: number): boolean =>
    imports.some(({ start, end }) => start <= offset && offset < end);
  return [...tokens.find(new NameSet([name]))].filter((at) => !isImport(tokens.startOf(at))).length;
}

function hasOneUse(file: SourceFile, typed: TypedFile, holder: Variable | Field): boolean {
  if (!isField(holder)) return typed.mentionsOf(holder).length === 1;
  const counts = filesSeeing(file, holder).map((each) => occurrences(each, holder.name));
  const declarationAndUse = 2;
  return counts.reduce((sum, count) => sum + count, 0) === declarationAndUse;
}

/** Tells whether nothing but `use` depends on the constants that it takes its value from. */
export function isOnlyUse(file: SourceFile, typed: TypedFile, use: Expr): boolean {
  return aliasesOf(typed, use).every((alias) => {
    const holder = alias.typed.references.get(alias.expr);
    return !holder || hasOneUse(file, alias.typed, holder);
  });
}

/** Tells whether other code than the call that applies a map may read it. */
export function isMapShared(file: SourceFile, { hasOtherReaders, holders }: MapContents): boolean {
  return hasOtherReaders || holders.some((holder) => filesSeeing(file, holder).length > 1);
}
