// How Java and Scala source spells the `Class` of a binary name.
import type { Language } from "../../syntax/lexer";
import { typedFileOf } from "../../semantic/typing/typed-file";
import { isStaticObject } from "../../semantic/symbols/scala-class";
import { isObject } from "../../semantic/symbols/scala-scope";
import {
  type ClassPath,
  type ClassSource,
  type ClassSymbol,
  is,
  isInner,
  packageOf,
  sourceName,
} from "../../semantic/symbols/symbols";
import type { RequiredRegistration } from "../../engines/spark/kryo/required-registration";
import { normalizedSource } from "../../semantic/source-text";
import { NameSet } from "../../syntax/tokens";

/** What names mean at the place where a class literal is to be written. */
export interface SourceScope {
  readonly language: Language;
  readonly packageName: string;
  readonly classPath: ClassPath;
  /** The binary name that a simple name stands for there. */
  meaningOf(simpleName: string): string | undefined;
  /** Whether the name of a top-level package may mean something else there. */
  hides?(packageName: string): boolean;
}

const PRIMITIVES: Record<string, string> = {
  Z: "boolean",
  B: "byte",
  C: "char",
  S: "short",
  I: "int",
  J: "long",
  F: "float",
  D: "double",
};

const SCALA_KEYWORDS = new Set(
  (
    "abstract case catch class def do else enum export extends false final finally for forSome given if implicit import lazy " +
    "macro match new null object override package private protected return sealed super then this throw trait true try type " +
    "val var while with yield"
  ).split(" "),
);

/** What `import org.apache.spark._` brings in, and projects also use as a top-level package. */
const SPARK_PACKAGES = new Set(
  "api broadcast internal io memory metrics ml network resource security sql status storage streaming ui util".split(
    " ",
  ),
);

export function siteIn({ unit, scope }: ClassSource): SourceScope {
  const { language } = unit.facts;
  const { packageName, imports } = scope.part.stub;
  const hides = (name: string): boolean => {
    const isImported = imports.some(({ path, wildcard, alias }) =>
      wildcard
        ? path.join(".") === "org.apache.spark" && SPARK_PACKAGES.has(name)
        : (alias ?? path.at(-1)) === name,
    );
    const isMember = unit.classes.some((each) =>
      [...each.fields(), ...each.methods()].some((member) => member.name === name),
    );
    const isLocal = typedFileOf(unit)
      .bodiesNaming(new NameSet([name]))
      .some(({ variables }) => variables.some((variable) => variable.name === name));
    return isImported || isMember || isLocal || packageName.split(".").slice(1).includes(name);
  };
  return {
    language,
    packageName,
    classPath: unit.classPath,
    meaningOf: (name) => scope.find(name)?.name,
    hides,
  };
}

export function scalaPath(parts: readonly string[]): string {
  return parts
    .map((part) => (SCALA_KEYWORDS.has(part) || !isPlain(part) ? `\`${part}\`` : part))
    .join(".");
}

/**
 * A class that needs no import, such as `java.lang.Thread`. It is spelled in full where the project
 * has one of that name.
 */
export function standardName(site: SourceScope, className: string): string {
  const simple = className.slice(className.lastIndexOf(".") + 1);
  return /^(?:java\.lang|scala)\.\w+$/.test(site.meaningOf(simple) ?? className)
    ? simple
    : className;
}

/** Returns the class literal for a class, or undefined if the source may be unable to name it. */
export function classLiteral(
  requirement: Pick<RequiredRegistration, "className" | "symbol" | "unresolvedArity">,
  site: SourceScope,
): string | undefined {
  const { className, symbol, unresolvedArity } = requirement;
  const depth = className.lastIndexOf("[") + 1;
  const primitive = depth > 0 ? PRIMITIVES[className.slice(depth)] : undefined;
  const name = depth > 0 ? className.slice(depth + 1, -1) : className;
  const element =
    symbol?.name === name
      ? symbol
      : site.classPath.topLevel(packageOf(name), name.replace(/^.*\./, ""));
  if (site.language === "java") {
    const type = primitive ?? (element && pathTo(element, site)?.join("."));
    return type && `${type}${"[]".repeat(depth)}.class`;
  }
  const type = primitive
    ? standardName(site, `scala.${primitive.replace(/^./, (first) => first.toUpperCase())}`)
    : element
      ? scalaType(element, site)
      : unresolvedType(name, unresolvedArity, site);
  return (
    type &&
    `classOf[${`${standardName(site, "scala.Array")}[`.repeat(depth)}${type}${"]".repeat(depth)}]`
  );
}

function wildcards(arity: number): string {
  return arity > 0 ? `[${Array.from({ length: arity }, () => "_").join(", ")}]` : "";
}

/** The compiler follows an alias to its class, which loading by name would not. */
function unresolvedType(
  name: string,
  arity: number | undefined,
  site: SourceScope,
): string | undefined {
  return arity === undefined
    ? undefined
    : scalaPath(rooted(sourceName(name).split("."), site)) + wildcards(arity);
}

function rooted(path: readonly string[], site: SourceScope): string[] {
  return site.language === "scala" && site.hides?.(path[0] ?? "") ? ["_root_", ...path] : [...path];
}

function scalaType(symbol: ClassSymbol, site: SourceScope): string | undefined {
  const path = pathTo(symbol, site);
  if (!path || isHigherKinded(symbol)) return undefined;
  return scalaPath(path) + wildcards(symbol.typeParams.length);
}

function isHigherKinded({ source, typeParams }: ClassSymbol): boolean {
  if (!source || typeParams.length === 0) return false;
  const { nameSpan, end } = source.declaration;
  const header = normalizedSource(source.unit, { start: nameSpan.end, end });
  return typeParams.some(({ name }) => header.includes(`${name}[`));
}

function pathTo(symbol: ClassSymbol, site: SourceScope): string[] | undefined {
  const chain: ClassSymbol[] = [];
  for (let each: ClassSymbol | undefined = symbol; each; each = each.outer) chain.unshift(each);
  if (isObject(symbol) || !chain.every((each) => isNameable(each, site))) return undefined;
  const [top = symbol] = chain;
  const names = chain.map(({ simpleName }) => simpleName.replace(/\$$/, ""));
  if (!names.every(isPlain) || names[0] === "package") return undefined;
  if (site.meaningOf(top.simpleName) === top.name) return names;
  const packageName = packageOf(top.name);
  return packageName === "" ? undefined : rooted([...packageName.split("."), ...names], site);
}

function isNameable(symbol: ClassSymbol, site: SourceScope): boolean {
  const { source, outer, name } = symbol;
  // The class files of Scala libraries call their private classes public.
  if (!source) return name.startsWith("java.") && is(symbol, "public") && !isInner(symbol);
  if (!source.unit.classes.includes(symbol)) return false;
  if (source.unit.facts.language === "java") {
    const isVisible =
      is(symbol, "public") || (!is(symbol, "private") && packageOf(name) === site.packageName);
    return isVisible && !isInner(symbol);
  }
  const isRestricted = source.declaration.modifiers.some(({ word }) =>
    /^(?:private|protected)/.test(word),
  );
  return site.language === "scala" && !isRestricted && (!outer || isStaticObject(outer));
}

function isPlain(name: string): boolean {
  return /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name);
}
