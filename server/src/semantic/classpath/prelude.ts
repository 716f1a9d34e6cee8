// The Scala library and the engines' Scala APIs, declared in Scala: their class files hide
// primitives, defaults and implicits. `scripts/prelude.ts` parses them in the build.
import { entry } from "../../base/memo";
import type { FindClass } from "../symbols/binary-class";
import { declareScalaUnit } from "../symbols/scala-class";
import type { ClassPath, ClassSymbol } from "../symbols/symbols";
import { restoredFacts } from "../../syntax/stored-facts";
import type { SignatureFile } from "./signature-file";

export interface Library {
  readonly find: FindClass;
  readonly hasPackage: (name: string) => boolean;
}

/** Java code seldom gets past this test, so its check reads no `.facts` file. */
export function mayBeInPrelude(name: string): boolean {
  return /^(?:prelude|scala|breeze|org\.apache\.(?:spark|flinkx|flink\..*\bscala))\b/.test(name);
}

/**
 * Finds the classes of a `.facts` file. Each top-level one is read when it is first needed.
 * `library` resolves the names in them.
 */
export function preludeOf(file: SignatureFile, library: Library): FindClass {
  const classPath: ClassPath = {
    topLevel: (packageName, name) => library.find(`${packageName}.${name}`),
    hasPackage: library.hasPackage,
    lombokSetting: () => undefined,
  };
  const units = new Map<string, readonly ClassSymbol[] | null>();
  const classesOf = (path: string): readonly ClassSymbol[] | null =>
    entry(units, path, () => {
      const [line] = file.linesOf(path);
      if (line === undefined) return null;
      const { text, facts } = restoredFacts(line.slice(path.length + 1));
      return declareScalaUnit({ path, text, classPath, facts }, true).classes;
    });
  return (name) => {
    const top = name.split("$", 1).join();
    const isMember = name.length > top.length + 1;
    const classes = isMember ? (classesOf(`${top}$`) ?? classesOf(top)) : classesOf(name);
    return classes?.find((symbol) => symbol.name === name);
  };
}
