import { commentFor, traitsOf } from "../documents/formats";
import { posix } from "node:path";
import { findNodeAtLocation, type Node } from "jsonc-parser";
import type { Lines } from "../base/lines";
import type { Fix, Edit } from "../fixes/fix";
import { linesOf } from "../project/lines";
import { projectFolderOf } from "../project/modules";
import { SETTINGS_FILE } from "../project/paths";
import { settingsDocument, settingsFileOf, spanOfNode } from "../project/settings";
import { IGNORE, startOfJoinedLine, suppressionsOf, wordsIn } from "../project/suppressions";
import type { SourceFile } from "../project/workspace";
import { takesComment } from "./comment-places";
import { linesToShow } from "./secrets";

/** The ways to be rid of a finding without mending it: on its line, in its file, in the project. */
export function silencersFor(file: SourceFile, rule: string, offset: number): Fix[] {
  const silencer = (where: string, edit: () => Edit): Fix => ({
    title: `Silence ${rule} ${where}`,
    safe: true,
    edits: () => [edit()],
  });
  const settingsFile = settingsFileOf(file);
  const lines = linesOf(file);
  const { line } = lines.position(offset);
  const first = startOfJoinedLine(lines, line);
  const others = linesJoinedTo(lines, line);
  const word = others.length > 0 ? wordFor(file, line, others) : undefined;
  const reach = others.length > 0 && word === undefined ? "on these joined lines" : "on this line";
  const inComments = [
    ...(takesComment(file, lines.span(first).start)
      ? [silencer(reach, () => aboveLine(file, rule, first, word))]
      : []),
    silencer("in this file", () => inFile(file, rule)),
  ];
  const inProject = silencer("in the project", () =>
    settingsFile ? turnOff(settingsFile, rule) : newSettings(file, rule),
  );
  const canEditSettings = !settingsFile || settingsDocument(settingsFile).problems.length === 0;
  return [
    ...(traitsOf(file.path).comment ? inComments : []),
    ...(canEditSettings ? [inProject] : []),
  ];
}

function comment(file: SourceFile, text: string): string {
  return commentFor(file.path, text) ?? "";
}

function insert(file: SourceFile, offset: number, text: string): Edit {
  return { file: file.path, start: offset, end: offset, text };
}

function indentAt(file: SourceFile, offset: number): string {
  const lines = linesOf(file);
  return /^[ \t]*/.exec(lines.content(lines.position(offset).line))?.[0] ?? "";
}

/** The texts of the other lines that backslashes join with this one. */
function linesJoinedTo(lines: Lines, line: number): string[] {
  const first = startOfJoinedLine(lines, line);
  let last = line;
  while (lines.content(last).endsWith("\\")) last++;
  return Array.from({ length: last - first + 1 }, (_, i) => first + i)
    .filter((each) => each !== line)
    .map((each) => lines.content(each));
}

/**
 * A word that tells a finding's line from the others, and is no secret. A key comes first, since it
 * outlasts a change to its value.
 */
function wordFor(file: SourceFile, line: number, others: readonly string[]): string | undefined {
  const content = linesOf(file).content(line);
  const written = wordsIn(content);
  const taken = new Set(others.flatMap(wordsIn));
  const own = wordsIn(linesToShow(file).content(line)).filter(
    (word) => written.includes(word) && !taken.has(word),
  );
  const keys = own.filter((word) => content.includes(`${word}=`));
  return (keys.length > 0 ? keys : own).sort((a, b) => b.length - a.length)[0];
}

function aboveLine(file: SourceFile, rule: string, line: number, word: string | undefined): Edit {
  const lines = linesOf(file);
  const listed = suppressionsOf(file)
    .find((each) => each.alone && !each.wholeFile && each.line === line - 1 && each.word === word)
    ?.rules.at(-1);
  if (listed) return insert(file, listed.end, `, ${rule}`);
  const { start } = lines.span(line);
  const marker = word === undefined ? IGNORE : `${IGNORE}[${word}]`;
  const text = comment(file, `${marker} ${rule}`);
  return insert(file, start, indentAt(file, start) + text + lines.eol);
}

/**
 * Lines that lose their meaning unless they come first: a shebang, an encoding, a Docker
 * directive.
 */
const LEADING_LINE = /^(?:#!|#.*coding[:=]|#\s*(?:syntax|escape|check)\s*=)/;

/** It has to come first too, and a comment may open on the same line. */
const XML_DECLARATION = /^\uFEFF?<\?xml(?:\s[^>]*)?\?>/;

function inFile(file: SourceFile, rule: string): Edit {
  const listed = suppressionsOf(file)
    .find((each) => each.wholeFile && each.word === undefined)
    ?.rules.at(-1);
  if (listed) return insert(file, listed.end, `, ${rule}`);
  const lines = linesOf(file);
  const text = comment(file, `${IGNORE}-file ${rule}`);
  const declaration = XML_DECLARATION.exec(file.text)?.[0];
  if (declaration) return insert(file, declaration.length, lines.eol + text);
  let line = 0;
  while (LEADING_LINE.test(lines.content(line))) line++;
  return line === 0
    ? insert(file, lines.span(0).start, text + lines.eol)
    : insert(file, lines.span(line - 1).end, lines.eol + text);
}

function settingsText(rule: string, eol: string): string {
  return `${JSON.stringify({ rules: { [rule]: "off" } }, undefined, 2)}\n`.replaceAll("\n", eol);
}

function newSettings(file: SourceFile, rule: string): Edit {
  return {
    file: posix.join(projectFolderOf(file), SETTINGS_FILE),
    start: 0,
    end: 0,
    text: settingsText(rule, linesOf(file).eol),
    create: true,
  };
}

function turnOff(file: SourceFile, rule: string): Edit {
  const { root } = settingsDocument(file);
  if (!root) return insert(file, file.text.length, settingsText(rule, linesOf(file).eol));
  const level = findNodeAtLocation(root, ["rules", rule]);
  if (level) return { file: file.path, ...spanOfNode(level), text: '"off"' };
  const rules = findNodeAtLocation(root, ["rules"]);
  return rules
    ? addProperty(file, rules, { [rule]: "off" })
    : addProperty(file, root, { rules: { [rule]: "off" } });
}

/** Adds to a JSON object in the layout that it has, and touches no other line. */
function addProperty(file: SourceFile, object: Node, property: object): Edit {
  const lines = linesOf(file);
  const unit = /^[ \t]+(?=")/m.exec(file.text)?.[0] ?? "  ";
  const printed = JSON.stringify(property, undefined, unit).replaceAll(
    "\n",
    lines.eol + indentAt(file, object.offset),
  );
  const last = object.children?.at(-1);
  if (!last) return { file: file.path, ...spanOfNode(object), text: printed };
  const inner = printed.slice(1, -1).trimEnd();
  const onOneLine = lines.position(last.offset).line === lines.position(object.offset).line;
  return insert(file, spanOfNode(last).end, `,${onOneLine ? inner.replace(/\s+/g, " ") : inner}`);
}
