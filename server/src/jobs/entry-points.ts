// Where the programs of a project start.
import { memo, STEADY } from "../base/memo";
import { isCode, isScala, tokensOf } from "../project/identifiers";
import type { SourceFile } from "../project/workspace";
import { parsed, subclassesOf } from "../semantic/classpath/classes";
import { findMethods } from "../semantic/symbols/members";
import { isObject } from "../semantic/symbols/scala-scope";
import { type ClassSymbol, is, type Method } from "../semantic/symbols/symbols";
import type { EntryPoint } from "../semantic/walk/walk";
import { NameSet } from "../syntax/tokens";

const ENTRY_NAMES = new NameSet(["main", "App"]);

/** Tells whether a Java or Scala file declares a `main` method, an `App` or a `@main` function. */
export const hasMain = memo((file: SourceFile): boolean => {
  if (!isCode(file)) return false;
  const tokens = tokensOf(file);
  const follows = (index: number, ...keywords: string[]): boolean =>
    index > 0 && keywords.includes(tokens.nameAt(index - 1));
  return [...tokens.find(ENTRY_NAMES)].some((index) => {
    if (tokens.nameAt(index) === "App")
      return follows(follows(index, "scala") ? index - 1 : index, "extends", "with");
    const isMethod = follows(index, "void", "def") && /^\s*\(/.test(tokens.gapAfter(index));
    return isMethod || tokens.gapAfter(index - 1).endsWith("@");
  });
}, STEADY);

function isMain({ name, stub }: Method): boolean {
  const isAnnotated = stub?.annotations.some(({ path }) => path.at(-1) === "main") ?? false;
  return stub?.body !== undefined && (isAnnotated || (name === "main" && stub.params.length <= 1));
}

function extendsApp({ source }: ClassSymbol): boolean {
  const parents = source?.declaration.interfaces ?? [];
  return parents.some((parent) => parent.kind === "named" && parent.path.at(-1) === "App");
}

/** Returns the programs whose `main` a file declares, with the Scala objects that inherit one. */
export const entryPointsIn = memo(
  (file: SourceFile): EntryPoint[] => {
    if (!hasMain(file)) return [];
    return parsed(file).classes.flatMap((symbol): EntryPoint[] => {
      const mains = symbol.methods().filter(isMain);
      if (mains.length === 0 && !extendsApp(symbol)) return [];
      if (symbol.source?.unit.stub.language === "java")
        return mains.filter((main) => is(main, "static")).map((main) => ({ owner: symbol, main }));
      const owners = isObject(symbol) ? [symbol] : subclassesOf(file.workspace, symbol);
      return owners.filter(isObject).flatMap((owner): EntryPoint[] => {
        if (mains.length === 0) return [{ owner, main: undefined }];
        const inherited = mains.filter((main) => findMethods(owner, main.name).includes(main));
        return inherited.map((main) => ({ owner, main }));
      });
    });
  },
  {
    same: (old, fresh) =>
      old.length === fresh.length &&
      old.every(({ owner, main }, i) => owner === fresh[i]?.owner && main === fresh[i].main),
  },
);

/** Returns the Scala objects of a file that inherit a `main` from another. */
export function inheritedEntryPointsIn(file: SourceFile): EntryPoint[] {
  const objects = isScala(file) ? parsed(file).classes.filter(isObject) : [];
  return objects.flatMap((owner) => {
    const main = findMethods(owner, "main").find(isMain);
    return main ? { owner, main } : [];
  });
}
