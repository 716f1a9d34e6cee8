// The project's classes as Spark's encoders see them.
import { entry, memo } from "../base/memo";
import type { Location } from "../base/text";
import type { Version } from "../base/version";
import { beanProperties } from "../engines/spark/encoders/bean-properties";
import { type EncodedType, encoderOf } from "../engines/spark/encoders/encoder-of";
import { directUsesIn, encoderUsesIn } from "../engines/spark/encoders/uses";
import { type Encoding, partsOfEncoding } from "../engines/spark/encoders/verdict";
import { engineVersion, usesEngine } from "../project/engines";
import { isCode } from "../project/identifiers";
import { inFocus } from "../project/outline";
import type { SourceFile, Workspace } from "../project/workspace";
import { sparkFiles } from "../semantic/apis/spark";
import { parsed } from "../semantic/classpath/classes";
import { declarationOf } from "../semantic/symbols/locations";
import { ScalaClass } from "../semantic/symbols/scala-class";
import { isObject } from "../semantic/symbols/scala-scope";
import type { ClassSymbol } from "../semantic/symbols/symbols";
import { classType, symbolOf } from "../semantic/symbols/types";

export interface EncodedClass {
  readonly symbol: ClassSymbol;
  readonly at: Location;
  readonly style: EncodedType["style"];
  readonly spark: Version;
  readonly encoding: Encoding;
  /** Some code hands the class to this encoder, by itself or inside another type. */
  readonly isReached: boolean;
}

/** Returns the classes that reach an encoder, each once for every kind of encoder that it gets. */
export const reachedClasses = memo((workspace: Workspace) => {
  const found = new Map<ClassSymbol, EncodedClass[]>();
  // A first look at a few files does not wait for the helpers of all.
  const usesIn = workspace.focus.get() ? directUsesIn : encoderUsesIn;
  for (const use of inFocus(workspace, sparkFiles).flatMap(usesIn)) {
    const { style, file } = use;
    const spark = engineVersion(file, "spark").version;
    const visit = (encoding: Encoding): void => {
      const symbol = symbolOf(encoding.type);
      const at = symbol && symbol.kind !== "enum" ? declarationOf(symbol) : undefined;
      if (symbol && at) {
        const known = entry(found, symbol, () => []);
        if (!known.some((each) => each.style === style))
          known.push({ symbol, at, style, spark, encoding, isReached: true });
      }
      partsOfEncoding(encoding).forEach(visit);
    };
    const encoding = encoderOf(use, file);
    // A UDF takes an argument that has no encoder as it is.
    if (use.role !== "udf-argument" || encoding.dataType.kind !== "refused") visit(encoding);
  }
  return found;
});

function naturalStyleOf(symbol: ClassSymbol): EncodedType["style"] | undefined {
  if (symbol instanceof ScalaClass)
    return symbol.isCase && !isObject(symbol) ? "product" : undefined;
  const isBean = symbol.kind === "class" && beanProperties(symbol).some(({ setter }) => setter);
  return isBean ? "bean" : undefined;
}

/**
 * Returns the encoders that a class gets. A case class or a bean of Spark code that reaches none
 * is given the one that it would get.
 */
export function encodersOfClass(file: SourceFile, symbol: ClassSymbol): readonly EncodedClass[] {
  const reached = reachedClasses(file.workspace).get(symbol);
  if (reached || !usesEngine(file, "spark")) return reached ?? [];
  const [style, at] = [naturalStyleOf(symbol), declarationOf(symbol)];
  if (!style || !at) return [];
  const encoding = encoderOf({ type: classType(symbol), style }, file);
  const spark = engineVersion(file, "spark").version;
  return [{ symbol, at, style, spark, encoding, isReached: false }];
}

export function encodedClassesIn(file: SourceFile): EncodedClass[] {
  return isCode(file) ? parsed(file).classes.flatMap((each) => encodersOfClass(file, each)) : [];
}
