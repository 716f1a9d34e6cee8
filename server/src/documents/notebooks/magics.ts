// What a cell's magics make of it: which language it is in, and which of its text is code.
import { findNodeAtLocation, type Node, type ParseError, parseTree } from "jsonc-parser";
import type { Span } from "../../base/text";
import { type CellLanguage, type CodeCell, type Dialect, languageNamed } from "./cells";

/** A span of the cell's source, or text that stands in for a magic and is written nowhere. */
export type CodePart = Span | string;

export interface CellCode {
  readonly language: CellLanguage;
  readonly parts: readonly CodePart[];
  /** The code is laid out otherwise than the source, so an edit may not add or remove lines. */
  readonly isReshaped?: boolean;
}

/** Comments may stand above a magic, as a cell's title or a suppression does. */
const FIRST_MAGIC = /^((?:[ \t]*(?:#.*)?\r?\n)*)[ \t]*(%%?)([A-Za-z][\w.-]*)(.*)/;
/** The cell magics that run their body as ordinary code. */
const WRAPPER = /^(?:time|timeit|capture|prun|memit)$/;
/** With one percent sign, these take the whole cell on Databricks. */
const WHOLE_CELL = /^(?:python|py|scala|sql|r|md|md-sandbox|sh|fs|run|skip|flink\.[sb]sql)$/;

/** Stands for whatever `%run` runs. No such module exists, so all its names are unknown. */
export const RUN_MODULE = "__notebook_run__";

/** What another notebook may bring: any name in Python, and any encoder in Scala. */
const RUN_STAND_INS: Record<CellLanguage, string> = {
  python: `from ${RUN_MODULE} import *`,
  scala: `implicit def ${RUN_MODULE}[T]: org.apache.spark.sql.Encoder[T] = ???`,
  sql: "",
};

/** Returns the code of a cell, or undefined if it holds none that kryolens reads. */
export function codeOf({ source, language }: CodeCell, dialect: Dialect): CellCode | undefined {
  const { text } = source;
  const [head = "", , sign, name = "", rest = ""] = FIRST_MAGIC.exec(text) ?? [];
  const takesCell = WHOLE_CELL.test(name) && (dialect === "databricks" || rest.trim() === "");
  const runsOther = name === "run" && (sign === "%%" || takesCell);
  if (runsOther) return language && { language, parts: [RUN_STAND_INS[language]] };
  if (sign === "%" && takesCell)
    return codeIn(languageNamed(name), text, head.length - rest.length);
  if (sign !== "%%") return codeIn(language, text, 0);
  if (name === "configure") return configuration(text, head.length - rest.length);
  if (WRAPPER.test(name)) return codeIn(language, text, head.length);
  if (name !== "spark") return codeIn(languageNamed(name), text, head.length);
  // Synapse means Scala by `%%spark`, and sparkmagic the session's language or the one in a flag.
  const flagged = /(?:-c|--context|-l|--language)[ =](sql|scala|python)\b/.exec(rest)?.[1];
  const remote = dialect === "synapse" ? "scala" : language;
  return codeIn(flagged ? languageNamed(flagged) : remote, text, head.length);
}

function codeIn(
  language: CellLanguage | undefined,
  text: string,
  start: number,
): CellCode | undefined {
  if (!language) return undefined;
  if (language === "python") return pythonCode(text, start);
  const body = text.slice(start);
  // A package cell is compiled apart from the others.
  if (language === "scala" && /^package\s/m.test(body)) return undefined;
  const commands = language === "scala" ? /^(?:%%?|:)[A-Za-z].*/gm : /^%[A-Za-z]+(?: .*)?$/gm;
  const parts: CodePart[] = [];
  let done = start;
  for (const { index, 0: command } of body.matchAll(commands)) {
    parts.push({ start: done, end: start + index });
    if (/^(?:%run|:load)\s/.test(command)) parts.push(RUN_STAND_INS[language]);
    done = start + index + command.length;
  }
  return { language, parts: [...parts, { start: done, end: text.length }] };
}

/** A line magic, a shell command, a request for help, or a command that IPython takes without `%`. */
const COMMAND =
  /(?:[%!?]|[\w.]+\?\??[ \t]*$|(?:pip|conda|cd|ls|cat|mkdir)[ \t]+(?!(?:if|in|is|or|and)\b)[\w~"'$])(?:\\\r?\n|.)*/my;
const ASSIGNED_COMMAND = /([\w., \t]+=[ \t]*)[%!](?:\\\r?\n|.)*/y;
const TIMED = /%time[ \t]+/y;
/** What decides where a statement ends: strings, comments, joined lines, brackets and line breaks. */
const PYTHON_TOKEN =
  /("""|''')(?:\\[^]|[^\\])*?(?:\1|$)|(["'])(?:\\\r?[^]|[^\\\n])*?\2|#.*|\\\r?\n|[()[\]{}\n]/g;

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Returns the offset after the line break that ends a statement. */
function endOfStatement(text: string, start: number): number {
  let depth = 0;
  for (let token = matchAt(PYTHON_TOKEN, text, start); token; token = PYTHON_TOKEN.exec(text)) {
    if ("([{".includes(token[0])) depth++;
    else if (")]}".includes(token[0])) depth--;
    else if (token[0] === "\n" && depth <= 0) return token.index + 1;
  }
  return text.length;
}

function statementFor(command: string): string {
  return /^%run\s/.test(command) ? RUN_STAND_INS.python : "pass";
}

/** As in IPython, a magic counts only where a statement starts, and the first indent is dropped. */
function pythonCode(text: string, start: number): CellCode {
  const margin = /^([ \t]*)[^\s#]/m.exec(text.slice(start))?.[1] ?? "";
  const parts: CodePart[] = [];
  for (let at = start; at < text.length;) {
    const line = text.startsWith(margin, at) ? at + margin.length : at;
    const first = line + (matchAt(/[ \t]*/y, text, line)?.[0].length ?? 0);
    const code = first + (matchAt(TIMED, text, first)?.[0].length ?? 0);
    const command = matchAt(COMMAND, text, code) ?? matchAt(ASSIGNED_COMMAND, text, code);
    const kept = command?.[1]?.length ?? 0;
    at = command ? code + command[0].length : endOfStatement(text, code);
    parts.push({ start: line, end: first }, { start: code, end: command ? code + kept : at });
    if (command) parts.push(kept > 0 ? "get_ipython()" : statementFor(command[0]));
  }
  return { language: "python", parts, isReshaped: margin !== "" };
}

/** Livy and Glue start the session with these settings, so they are read as a `SparkConf`'s. */
function configuration(text: string, from: number): CellCode | undefined {
  const start = text.indexOf("{", from);
  const errors: ParseError[] = [];
  const root = start < 0 ? undefined : parseTree(text.slice(start), errors);
  const conf = root && findNodeAtLocation(root, ["conf"]);
  if (conf?.type !== "object" || errors.length > 0) return undefined;
  const spanOf = ({ offset, length }: Node): Span => ({
    start: start + offset,
    end: start + offset + length,
  });
  const calls = (conf.children ?? []).flatMap(({ children: [key, value] = [] }) => {
    if (!key || !value) return [];
    const isLiteral = value.type === "string" || value.type === "number";
    // A value that Python would read otherwise than JSON does stays unknown.
    const isPlain = isLiteral && !text.slice(spanOf(value).start, spanOf(value).end).includes("\\");
    return ["\n.set(", spanOf(key), ", ", isPlain ? spanOf(value) : "get_ipython()", ")"];
  });
  return { language: "python", parts: ["(pyspark.SparkConf()", ...calls, ")"], isReshaped: true };
}
