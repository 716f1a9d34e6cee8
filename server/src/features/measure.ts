import { contains } from "../base/text";
import type { Fix } from "../fixes/fix";
import { benchmark, type Offer, pinningTest } from "../fixes/flink/measure";
import { serializedFields } from "../engines/flink/types/pojo";
import { type ClassSymbol, shortName, sourceName } from "../semantic/symbols/symbols";
import { parsed } from "../semantic/classpath/classes";
import { usesEngine } from "../project/engines";
import { isTestSource } from "../project/modules";
import { isCode } from "../project/identifiers";
import { declaredNames } from "../project/outline";
import type { SourceFile } from "../project/workspace";

export interface Measurable {
  readonly file: SourceFile;
  readonly symbol: ClassSymbol;
}

export function measuresOf({ file, symbol }: Measurable): Offer[] {
  return [pinningTest(file, symbol), benchmark(file, symbol)];
}

/** The classes of that name, which may leave out the package and the outer classes. */
export function classesNamed(files: readonly SourceFile[], name: string): Measurable[] {
  const wanted = sourceName(name);
  const simple = shortName(name).replace(/^.*\./, "");
  return files
    .filter((file) => isCode(file) && declaredNames(file).includes(simple))
    .flatMap((file) => parsed(file).classes.map((symbol) => ({ file, symbol })))
    .filter(({ symbol }) => `.${sourceName(symbol.name)}`.endsWith(`.${wanted}`));
}

/** What can be generated for the class whose name is at `offset`. */
export function measuresAt(file: SourceFile, offset: number): Fix[] {
  if (!isCode(file) || isTestSource(file) || !usesEngine(file, "flink")) return [];
  const symbol = parsed(file).classes.find(
    ({ source }) => source && contains(source.declaration.nameSpan, offset),
  );
  const holdsData =
    symbol &&
    !symbol.name.endsWith("$") &&
    symbol.kind !== "enum" &&
    serializedFields(symbol).length > 0;
  return holdsData ? measuresOf({ file, symbol }).filter((offer) => typeof offer !== "string") : [];
}
