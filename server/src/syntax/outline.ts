// What the tokens of a Java or Scala file tell without a parse: its package, and the classes that it
// may declare or extend. Each list may hold too much, never too little. The parser has the last word.
import type { JvmLanguage } from "./lexer";
import { NameSet, type Tokens } from "./tokens";

const DECLARES = {
  java: new NameSet(["class", "interface", "enum", "record"]),
  scala: new NameSet(["class", "trait", "enum", "object"]),
};
const EXTENDS = {
  java: new NameSet(["extends", "implements"]),
  scala: new NameSet(["extends", "with"]),
};
const HEADER = {
  java: new NameSet(["package", "import", ...DECLARES.java.names]),
  scala: new NameSet(["package", ...DECLARES.scala.names]),
};

/** The most names that are read after one `extends`. */
const MAX_PARENT_NAMES = 200;

function isBlank(gap: string): boolean {
  return /^[\s`]*$/.test(gap);
}

/** Returns the parts of the dotted name that starts at an identifier. */
export function dottedNameAt(tokens: Tokens, first: number): string[] {
  const parts = [tokens.nameAt(first)];
  for (let at = first; at + 1 < tokens.count && /^[\s`]*\.[\s`]*$/.test(tokens.gapAfter(at)); at++)
    parts.push(tokens.nameAt(at + 1));
  return parts;
}

/** Returns the package of the clauses at the top of a file. Those of Scala add up. */
export function packageIn(language: JvmLanguage, tokens: Tokens): string {
  const parts: string[] = [];
  for (const at of tokens.find(HEADER[language])) {
    if (tokens.nameAt(at) !== "package") break;
    if (language === "scala" && tokens.nameAt(at + 1) === "object") break;
    parts.push(...dottedNameAt(tokens, at + 1));
    if (language === "java") break;
  }
  return parts.join(".");
}

/** Tells whether the first class, trait or object of a Scala file is a package object. */
export function startsWithPackageObject(tokens: Tokens): boolean {
  const [first = 0] = tokens.find(DECLARES.scala);
  return first > 0 && tokens.nameAt(first - 1) === "package";
}

const PACKAGE = new NameSet(["package"]);

/** Tells whether a Scala package clause has a body, in braces or indented. */
export function hasPackageBlock(tokens: Tokens): boolean {
  return Array.from(tokens.find(PACKAGE)).some(
    (at) =>
      isBlank(tokens.gapAfter(at)) &&
      /^[\s`]*[{:]/.test(tokens.gapAfter(at + dottedNameAt(tokens, at + 1).length)),
  );
}

/** Returns the names that follow `package object` in a Scala file. */
export function packageObjectsIn(tokens: Tokens): string[] {
  return Array.from(tokens.find(PACKAGE)).flatMap((at) =>
    tokens.nameAt(at + 1) === "object" && isBlank(tokens.gapAfter(at)) ? tokens.nameAt(at + 2) : [],
  );
}

/** Returns the simple names of the classes at any depth. That of a Scala object ends in `$`. */
export function declaredNamesIn(language: JvmLanguage, tokens: Tokens): string[] {
  return Array.from(tokens.find(DECLARES[language])).flatMap((at) => {
    const [keyword, name] = [tokens.nameAt(at), tokens.nameAt(at + 1)];
    if (name === "" || !isBlank(tokens.gapAfter(at))) return [];
    if (keyword === "record") return /^\s*[<(]/.test(tokens.gapAfter(at + 1)) ? name : [];
    if (keyword !== "object") return name;
    return at > 0 && tokens.nameAt(at - 1) === "package" ? "package$" : `${name}$`;
  });
}

/** Returns every name that stands in a list of parents. */
export function parentNamesIn(language: JvmLanguage, tokens: Tokens): string[] {
  const names: string[] = [];
  for (const keyword of tokens.find(EXTENDS[language])) {
    const last = Math.min(keyword + MAX_PARENT_NAMES, tokens.count - 1);
    for (let at = keyword; at < last && !/[{};()=]/.test(tokens.gapAfter(at)); at++)
      names.push(tokens.nameAt(at + 1));
  }
  return names;
}

const NEW = new NameSet(["new"]);
const JAVA_LITERAL = /"""(?:\\[^]|[^\\])*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g;

/** The most identifiers that are read after one `new`. */
const MAX_CREATION_NAMES = 1000;

/** Tells whether a brace may follow the arguments of the Java `new` at an identifier. */
function mayHaveClassBody(tokens: Tokens, keyword: number): boolean {
  let depth = 0;
  for (let at = keyword; at < Math.min(keyword + MAX_CREATION_NAMES, tokens.count); at++) {
    const gap = tokens.gapAfter(at).replace(JAVA_LITERAL, "");
    for (let i = 0; i < gap.length; i++) {
      if (gap[i] === ";" && depth === 0) return false;
      if (gap[i] === "(") depth++;
      if (gap[i] === ")" && --depth <= 0) return /^\s*\{/.test(gap.slice(i + 1));
    }
  }
  return true;
}

/** Returns the offsets in a Java file at which a class may be declared, with or without a name. */
export function classDeclarationsIn(tokens: Tokens): number[] {
  const isNamed = (at: number): boolean =>
    isBlank(tokens.gapAfter(at)) && /^\s*(?:[<({]|$)/.test(tokens.gapAfter(at + 1));
  return [
    ...Array.from(tokens.find(DECLARES.java)).filter(isNamed),
    ...Array.from(tokens.find(NEW)).filter((at) => mayHaveClassBody(tokens, at)),
  ].map((at) => tokens.startOf(at));
}
