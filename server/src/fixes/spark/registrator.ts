// The source of a `KryoRegistrator`: a new one, or more lines at the end of one that exists.
import { indentAt, indentUnit, layOut, lineEnd, lineEnding, startsLine } from "../../base/layout";
import { contains } from "../../base/text";
import { typedFileOf } from "../../semantic/typing/typed-file";
import {
  type ClassSource,
  type ClassSymbol,
  shortName,
  type Unit,
} from "../../semantic/symbols/symbols";
import type { RequiredRegistration } from "../../engines/spark/kryo/required-registration";
import { REGISTRATOR } from "../../engines/spark/kryo/registrator";
import type { Expr, MethodDecl } from "../../syntax/facts";
import type { Edit } from "../fix";
import { classLiteral, scalaPath, type SourceScope, siteIn, standardName } from "./class-literals";

const KRYO = "com.esotericsoftware.kryo.Kryo";
const ADVICE = "Add new classes at the end: the order decides their ids.";

/** `taken` is the code that the statements join. Lines have a tab for each level. */
function statements(
  requirements: readonly RequiredRegistration[],
  site: SourceScope,
  kryo: string,
  taken: string,
): string[] {
  const end = site.language === "java" ? ";" : "";
  const literals = requirements.map((requirement) => classLiteral(requirement, site));
  const direct = literals.flatMap((literal) =>
    literal ? [`${kryo}.register(${literal})${end}`] : [],
  );
  const names = requirements
    .filter((_, i) => !literals[i])
    .map(({ className }) => JSON.stringify(className));
  if (names.length === 0) return direct;

  const lang = (name: string): string => standardName(site, `java.lang.${name}`);
  const fresh = (word: string): string =>
    freeName(word, (each) => !new RegExp(`\\b${each}\\b`).test(taken));
  // Spark makes the loader of the job's jars the context's while it runs a registrator.
  const context = `${lang("Thread")}.currentThread().getContextClassLoader${site.language === "java" ? "()" : ""}`;
  const loader = fresh("loader");
  const byName = names.map(
    (name) => `${kryo}.register(${lang("Class")}.forName(${name}, false, ${loader}))${end}`,
  );
  if (site.language === "scala") return [...direct, `val ${loader} = ${context}`, ...byName];
  return [
    ...direct,
    "try {",
    ...[`${lang("ClassLoader")} ${loader} = ${context};`, ...byName].map((line) => `\t${line}`),
    `} catch (ClassNotFoundException ${fresh("e")}) {`,
    `\tthrow new IllegalStateException(${fresh("e")});`,
    "}",
  ];
}

export function freeName(word: string, isFree: (name: string) => boolean): string {
  let name = word;
  for (let number = 2; !isFree(name); number++) name = `${word}${number}`;
  return name;
}

/** The text of a registrator in the language, package and layout of `beside`. */
export function newRegistrator(
  beside: Unit,
  name: string,
  requirements: readonly RequiredRegistration[],
): string {
  const { classPath, facts, text } = beside;
  const { language, packageName } = facts;
  // Scala 2.12 lets a class of the package win over an import.
  const imports = [KRYO, REGISTRATOR].filter(
    (each) => !classPath.topLevel(packageName, shortName(each)),
  );
  const spell = (className: string): string =>
    imports.includes(className) ? shortName(className) : className;
  const site: SourceScope = {
    language,
    packageName,
    classPath,
    meaningOf: (simple) => classPath.topLevel(packageName, simple)?.name,
  };
  const body = statements(requirements, site, "kryo", "").map((line) => `\t\t${line}`);
  const end = language === "java" ? ";" : "";
  const clause = `package ${language === "java" ? packageName : scalaPath(packageName.split("."))}${end}`;
  const opening =
    language === "java"
      ? [
          `public class ${name} implements ${spell(REGISTRATOR)} {`,
          `\t@${standardName(site, "java.lang.Override")}`,
          `\tpublic void registerClasses(${spell(KRYO)} kryo) {`,
        ]
      : [
          `class ${name} extends ${spell(REGISTRATOR)} {`,
          `\toverride def registerClasses(kryo: ${spell(KRYO)}): ${standardName(site, "scala.Unit")} = {`,
        ];
  return layOut(text, [
    ...(packageName ? [clause, ""] : []),
    ...imports.map((imported) => `import ${imported}${end}`),
    "",
    `/** ${ADVICE} */`,
    ...opening,
    ...body,
    "\t}",
    "}",
    "",
  ]);
}

/** Undefined where the class has no `registerClasses` of its own that can take more. */
export function appendToRegistrator(
  { source }: ClassSymbol,
  requirements: readonly RequiredRegistration[],
): Edit[] | undefined {
  const method = source?.declaration.methods.find(
    ({ name, params }) => name === "registerClasses" && params.length === 1,
  );
  const [body, kryo] = [method?.body?.(), method?.params[0]?.name];
  if (!source || !method || !body || !kryo || source.unit.facts.damaged) return undefined;
  if (!reachesEnd(source.unit, body)) return undefined;
  const site = siteIn(source);
  const code = source.unit.text.slice(method.start, method.end);
  const added = statements(requirements, site, kryo, code);
  return added.length > 0 ? appendLines(source, method, body, added) : [];
}

/**
 * False where lines at the end of a body may be skipped, or where the compiler would call them
 * unreachable.
 */
function reachesEnd(unit: Unit, body: Expr): boolean {
  const last = body.kind === "block" ? body.items.at(-1) : body;
  const inside = typedFileOf(unit)
    .bodiesAt(body.start)
    .flatMap(({ parents }) => [...parents.keys()]);
  const functions = inside.filter(({ kind }) => kind === "lambda" || kind === "new");
  const leaves = (expr: Expr): boolean =>
    expr.kind === "return" && !functions.some((each) => contains(each, expr.start));
  return !inside.some(leaves) && !(last?.kind === "other" && last.throws);
}

function appendLines(
  { unit }: ClassSource,
  method: MethodDecl,
  body: Expr,
  lines: readonly string[],
): Edit[] | undefined {
  const header = method.nameSpan.start;
  const { text, path: file } = unit;
  const eol = lineEnding(text);
  const insert = (at: number, added: string): Edit => ({ file, start: at, end: at, text: added });
  const outer = indentAt(text, header);
  const hasBraces = text[body.start] === "{";
  const first =
    body.kind === "block" && (hasBraces || /\s/.test(text.charAt(body.start)))
      ? (body.items[0] ?? body)
      : body;
  const ownsLine =
    first.start > header && text[first.start] !== "{" && startsLine(text, first.start);
  const inner = ownsLine ? indentAt(text, first.start) : outer + indentUnit(text);
  const block = eol + layOut(text, lines, inner);
  const end = text.slice(0, body.end).trimEnd().length;

  if (hasBraces && text[end - 1] === "}") {
    const content = text.slice(0, end - 1).trimEnd().length;
    return startsLine(text, end - 1)
      ? [insert(lineEnd(text, content), block)]
      : [{ file, start: content, end: end - 1, text: block + eol + outer }];
  }
  // Scala, without braces. It gets them, since Scala 2 takes only one expression for the body.
  const rest = text.slice(end, lineEnd(text, end));
  const after = /^\s*(?:\/\/.*)?$/.test(rest) ? end + rest.length : end;
  const signatureEnd = (method.result ?? method.params[0]?.type ?? method.nameSpan).end;
  const upToEquals = /^[\s)]*=/.exec(text.slice(signatureEnd, first.start))?.[0];
  if (upToEquals === undefined) return undefined;
  const equals = signatureEnd + upToEquals.length;
  const between = text.slice(equals, first.start).trimEnd();
  const opening = ownsLine
    ? insert(equals, " {")
    : { file, start: equals, end: first.start, text: ` {${between}${eol}${inner}` };
  return [opening, insert(after, `${block}${eol}${outer}}`)];
}
