// The rule tester. A fixture is one string: `//- PATH` starts a file, and a comment line of carets
// marks a finding in the line above it. Any finding that is not marked fails the test.
//
//   //- Click.java
//   public class Click { public Click(long at) {} }
//   //           ^^^^^ warning: no public no-argument constructor
//
// The carets cover the finding exactly, or its first line if it has several. `^...` marks only
// where it starts, and `<-` in place of carets marks one that starts where the comment does.
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { Lines } from "../../server/src/base/lines";
import type { Fix } from "../../server/src/fixes/fix";
import { loadToolkit } from "../../server/src/host/toolkit";
import type { Rule } from "../../server/src/rules/rule";
import { applyEdits } from "../../server/src/features/edits";
import { type Finding, findings } from "../../server/src/features/findings";
import { SUPPORTED } from "../../server/src/project/supported";
import {
  type Caches,
  type Earlier,
  type Overrides,
  Workspace,
} from "../../server/src/project/workspace";
import {
  expectAllFindingsAhead,
  expectCommentsToChangeNothing,
  expectShortcutsToChangeNothing,
} from "./properties";
import { IS_QUICK_RUN } from "./sample";

export const toolkit = await loadToolkit(fileURLToPath(new URL("../..", import.meta.url)));

/** The folder that a fixture's files are in. */
export const ROOT = "/project";

export interface Options extends Overrides {
  /**
   * Put on the first line of each Java and Scala file, after its `package` clause if it starts with
   * one.
   */
  imports?: string;
  /** In place of all rules. */
  rules?: readonly Rule[];
  /** The line ending of every file. */
  eol?: string;
  /** The version whose savepoints the fixture has to restore. */
  earlier?: Earlier;
  /** Where the jars of its dependencies are. */
  caches?: Caches;
  /**
   * Leaves a version open where the fixture names none, as the product does. Otherwise such a
   * fixture is on the newest.
   */
  openVersions?: boolean;
}

const NEWEST = { flink: SUPPORTED.flink.at(-1), spark: SUPPORTED.spark.at(-1) };

interface Mark {
  line: number;
  column: number;
  length: number | undefined;
  severity: string;
  message: string;
}

const HEADER = /^\s*\/\/- (\S+)\s*$/;
const CARETS = /^(\s*)(?:\/\/|#|--)\s*(?:(\^+)(\.\.\.)?|<-) (error|warning|info|hint)(?:: (.*))?$/d;

function dedent(fixture: string) {
  const lines = fixture
    .replace(/^\n/, "")
    .replace(/\n[ \t]*$/, "\n")
    .split("\n");
  const margin = Math.min(
    ...lines.filter((line) => line.trim()).map((line) => line.search(/[^ ]/)),
  );
  return lines.map((line) => line.slice(margin));
}

function parseFixture(fixture: string, { imports, eol = "\n" }: Options) {
  const files: { path: string; lines: string[]; marks: Mark[] }[] = [];
  for (const line of dedent(fixture)) {
    const header = HEADER.exec(line);
    if (header) files.at(-1)?.lines.push("");
    if (header || files.length === 0)
      files.push({ path: posix.resolve(ROOT, header?.[1] ?? "Main.java"), lines: [], marks: [] });
    const { lines, marks } = files.at(-1)!;
    const carets = CARETS.exec(line);
    if (carets) {
      const [, indent, run, open, severity, message = ""] = carets;
      const column = carets.indices?.[2]?.[0] ?? indent.length;
      marks.push({
        line: lines.length - 1,
        column,
        length: open ? undefined : run?.length,
        severity,
        message,
      });
    } else if (!header) lines.push(line);
  }
  return files.map(({ path, lines, marks }) => {
    if (imports && /\.(java|scala)$/.test(path))
      addImports(lines, marks, imports.replace(/\s*\n\s*/g, " ").trim());
    return { path, text: lines.join(eol), marks };
  });
}

function addImports(lines: string[], marks: Mark[], imports: string) {
  const [clause] = /^(?:package [\w.]+;?)?/.exec(lines[0])!;
  const added = clause === "" ? `${imports} ` : `${clause.endsWith(";") ? "" : ";"} ${imports}`;
  lines[0] = clause + added + lines[0].slice(clause.length);
  for (const mark of marks)
    if (mark.line === 0 && mark.column >= clause.length) mark.column += added.length;
}

export function workspaceOf(fixture: string, options: Options = {}) {
  const workspace = new Workspace(
    options.caches ? { ...toolkit, caches: options.caches } : toolkit,
    options.openVersions ? {} : NEWEST,
  );
  workspace.overrides.set({
    flink: options.flink,
    spark: options.spark,
    allTypes: options.allTypes,
  });
  workspace.earlier.set(options.earlier);
  for (const { path, text } of parseFixture(fixture, options)) workspace.setFile(path, text);
  return workspace;
}

/** The file of a fixture, by the path in its header. */
export function fileOf(workspace: Workspace, path: string) {
  const file = workspace.file(posix.resolve(ROOT, path));
  if (!file) throw new Error(`the fixture has no ${path}`);
  return file;
}

function markOf(workspace: Workspace, { at, severity, message }: Finding): Mark {
  const lines = new Lines(fileOf(workspace, at.file).text);
  const { line, column } = lines.position(at.start);
  return {
    line,
    column,
    length: Math.min(at.end, lines.span(line).end) - at.start,
    severity,
    message,
  };
}

function matches(want: Mark, got: Mark) {
  const samePlace =
    want.line === got.line &&
    want.column === got.column &&
    (want.length ?? got.length) === got.length;
  return samePlace && want.severity === got.severity && got.message.includes(want.message);
}

function show(path: string, { line, column, length, severity, message }: Mark) {
  return `${posix.relative(ROOT, path)}:${line + 1}:${column + 1}+${length ?? "?"} ${severity}: ${message}`;
}

/**
 * Asserts that a fixture draws the findings that it marks and no others, also with comments added
 * and with the shortcuts switched off.
 */
export function check(fixture: string, options: Options = {}) {
  const workspace = workspaceOf(fixture, options);
  const found = findings(workspace, options.rules);
  const unexpected = found.map((finding) => ({
    path: finding.at.file,
    mark: markOf(workspace, finding),
  }));
  const missing = [];
  for (const { path, marks } of parseFixture(fixture, options)) {
    for (const want of marks) {
      const index = unexpected.findIndex((got) => got.path === path && matches(want, got.mark));
      if (index < 0) missing.push(show(path, want));
      else unexpected.splice(index, 1);
    }
  }
  expect({ missing, unexpected: unexpected.map(({ path, mark }) => show(path, mark)) }).toEqual({
    missing: [],
    unexpected: [],
  });
  if (!IS_QUICK_RUN) {
    expectShortcutsToChangeNothing(workspace, options.rules);
    if (options.rules?.some(({ isLikelyIn }) => isLikelyIn) ?? true)
      expectAllFindingsAhead(workspace);
    expectCommentsToChangeNothing(workspace, options.rules);
  }
  return {
    workspace,
    findings: found,
    /** The titles of the fixes on offer. */
    titles: () => found.flatMap((finding) => finding.fixes().map(({ title }) => title)),
    /**
     * Applies the first fix or silencer whose title starts so to a copy of the fixture. Returns all
     * texts, by path.
     */
    fix: (titlePrefix: string) => applyFix(workspaceOf(fixture, options), titlePrefix, options),
  };
}

function applyFix(
  workspace: Workspace,
  titlePrefix: string,
  { rules }: Options,
): Record<string, string> {
  const before = findings(workspace, rules);
  const offers = before.flatMap((finding) =>
    [...finding.fixes(), ...finding.silencers()].map((fix): [Finding, Fix] => [finding, fix]),
  );
  const offer = offers.find(([, { title }]) => title.startsWith(titlePrefix));
  if (!offer)
    throw new Error(
      `no fix starts with "${titlePrefix}" among: ${offers.map(([, { title }]) => title).join(" | ")}`,
    );
  const [finding, fix] = offer;
  const brokenBefore = brokenFiles(workspace);
  applyEdits(workspace, fix.edits());
  expect(brokenFiles(workspace), "files with a syntax error").toEqual(brokenBefore);
  const alike = (all: Finding[]) =>
    all.filter(({ rule, message }) => rule === finding.rule && message === finding.message).length;
  const after = findings(workspace, rules);
  expect(after.filter(({ failure }) => failure)).toEqual([]);
  expect(alike(after), `after the fix: ${finding.message}`).toBeLessThan(alike(before));
  return Object.fromEntries(
    workspace.writtenFiles().map(({ path, text }) => [posix.relative(ROOT, path), text]),
  );
}

function brokenFiles(workspace: Workspace) {
  return workspace
    .files()
    .flatMap(({ path, text }) =>
      path.endsWith(".java") && toolkit.parse("java", text).hasError ? [path] : [],
    );
}
