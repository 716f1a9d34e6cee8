// The one place where a log's failure is matched with what the rules predict.
import { memoBy } from "../base/memo";
import type { Location } from "../base/text";
import { mainsOf } from "../fixes/spark/job";
import { mayShareJob } from "../jobs/flink";
import { isPythonFile, scriptsRunning } from "../jobs/spark-sharing";
import { linesOf } from "../project/lines";
import type { SourceFile, Workspace } from "../project/workspace";
import { RULES } from "../rules";
import type { FailureMessage, Report, Rule } from "../rules/rule";
import { flinkFiles } from "../semantic/apis/flink";
import { sparkDependents } from "../semantic/apis/spark";
import { fileOfFrame } from "./code";
import type { FieldName, StackFrame } from "./failure";
import { followReports, type Placement } from "./placement";
import { hasName, isNumberOf, namesIn, prominentNamesIn } from "./subjects";

/** What the rules are told of a failure. */
export interface LoggedFailure {
  /**
   * Each exception of the chain as `class: message`, outermost first. A message includes its
   * further lines, up to the first stack frame.
   */
  readonly messages: readonly string[];
  /** The stack frames in the project's code, innermost first. */
  readonly frames: readonly StackFrame[];
  /** The fields of a serialization trace or stack, innermost first. */
  readonly fields?: readonly FieldName[];
  /** The root cause's innermost frames as the JVM prints them. */
  readonly origin?: readonly string[];
}

/** One of a rule's failure messages, as the log has it. */
interface MessageMatch {
  readonly text: string;
  readonly subjects: readonly string[];
  readonly bareNumber: string | undefined;
  readonly needsFrame: boolean;
}

interface FrameLine {
  readonly file: SourceFile;
  /** Counts from 0. */
  readonly line: number;
}

interface RankedReport {
  readonly rule: Rule;
  readonly report: Report;
  readonly text: string;
  /** Compared from the left, and the higher wins. */
  readonly rank: readonly number[];
}

const LONGEST_MESSAGE = 8000;
const LONGEST_QUOTE = 300;
/** A frame has one line of a statement, and the report may be on another. */
const STATEMENT_LINES = 3;

const reportsOf = memoBy((workspace: Workspace, id: string) => [
  ...(RULES.find((rule) => rule.id === id)?.check(workspace) ?? []),
]);

/** Returns the findings of `check` that predict a failure, or undefined if there are none. */
export function placePredicted(
  workspace: Workspace,
  failure: LoggedFailure,
  rules: readonly Rule[] = RULES,
): Placement | undefined {
  const messages = failure.messages.map((message) => message.slice(0, LONGEST_MESSAGE));
  const frames = failure.frames.flatMap((frame) => {
    const file = fileOfFrame(workspace, frame);
    return file ? { file, line: frame.line - 1 } : [];
  });
  const fields = (failure.fields ?? []).flatMap(({ owner, name }) => namesIn(`${owner} ${name}`));
  const clues = [...new Set([...fields, ...messages.flatMap(prominentNamesIn)])];
  const ranked = rules.flatMap((rule) => {
    const matches = (rule.failures ?? []).flatMap((words) =>
      matchesOf(words, messages, failure.origin),
    );
    const reports = matches.length > 0 ? reportsOf(workspace, rule.id) : [];
    return reports.flatMap(
      (report) => rankReport(workspace, rule, report, matches, frames, clues) ?? [],
    );
  });
  const [best] = ranked.sort(byRank);
  if (!best) return undefined;
  const equals = ranked.filter((each) => each.rule === best.rule && byRank(each, best) === 0);
  return {
    rule: best.rule,
    message: best.text,
    // The log settles what a warning had to leave open.
    severity: "error",
    places: followReports(
      workspace,
      best.rule,
      equals.map(({ report }) => report),
    ),
  };
}

function matchesOf(
  words: FailureMessage,
  messages: readonly string[],
  origin: readonly string[] = [],
): MessageMatch[] {
  const { pattern, subject, isBareNumber, needsFrame, thrownIn } =
    words instanceof RegExp ? { pattern: words } : words;
  if (thrownIn && !thrownIn.test(origin.join("\n"))) return [];
  return messages.flatMap((message) => {
    const match = pattern.exec(message);
    if (!match) return [];
    const subjects = namesIn([subject, ...match.slice(1)].join(" "));
    const bareNumber = isBareNumber && match[1];
    return {
      text: message.split("\n", 1).join(),
      subjects,
      bareNumber,
      needsFrame: needsFrame ?? false,
    };
  });
}

/** Returns undefined if the report is about something else than what failed. */
function rankReport(
  workspace: Workspace,
  rule: Rule,
  report: Report,
  matches: readonly MessageMatch[],
  frames: readonly FrameLine[],
  clues: readonly string[],
): RankedReport | undefined {
  const severity = report.severity ?? rule.severity;
  if (severity === "info" || severity === "hint") return undefined;
  const parts = [report, ...(report.related ?? [])];
  const words = parts
    .flatMap(({ at, message }) => [message, codeAt(workspace, at)])
    .join("\n")
    .toLowerCase();
  const distance = Math.min(...parts.map(({ at }) => linesFromFrames(at, frames)));
  const isNamed = ({ subjects, bareNumber }: MessageMatch): boolean =>
    subjects.some((name) => hasName(words, name)) ||
    (bareNumber !== undefined && isNumberOf(codeAt(workspace, report.at), bareNumber));
  const fitting = matches.filter((match) => {
    if (match.needsFrame && distance > STATEMENT_LINES) return false;
    return match.subjects.length === 0 || isNamed(match);
  });
  // Where the failure has a subject, a match without one is only the exception around it.
  const isOfOtherSubject =
    matches.some(({ subjects }) => subjects.length > 0) && !fitting.some(isNamed);
  const match = fitting.find(isNamed) ?? fitting[0];
  if (!match || (isOfOtherSubject && distance > 0)) return undefined;
  if (distance === Infinity && isOfOtherJob(workspace, parts, frames)) return undefined;
  const rank = [
    Number(isNamed(match)),
    Number(distance === 0),
    Number(severity === "error"),
    clues.filter((name) => hasName(words, name)).length,
    Number(distance <= STATEMENT_LINES),
    Number(distance < Infinity),
  ];
  return { rule, report, text: match.text, rank };
}

function byRank(a: RankedReport, b: RankedReport): number {
  return b.rank.map((value, i) => value - (a.rank[i] ?? 0)).find((gap) => gap !== 0) ?? 0;
}

function codeAt(workspace: Workspace, { file, start, end }: Location): string {
  return workspace.file(file)?.text.slice(start, Math.min(end, start + LONGEST_QUOTE)) ?? "";
}

/** Counts the lines between a place and the nearest frame in its file. */
function linesFromFrames(at: Location, frames: readonly FrameLine[]): number {
  const distances = frames
    .filter(({ file }) => file.path === at.file)
    .map(({ file, line }) => {
      const lines = linesOf(file);
      return Math.max(lines.position(at.start).line - line, line - lines.position(at.end).line, 0);
    });
  return Math.min(...distances);
}

/** Whether the stack trace comes from a job that runs none of a report's code. */
function isOfOtherJob(
  workspace: Workspace,
  parts: readonly { at: Location }[],
  frames: readonly FrameLine[],
): boolean {
  const entry = frames.at(-1)?.file;
  const files = parts.flatMap(({ at }) => workspace.file(at.file) ?? []);
  return entry !== undefined && files.every((file) => areApart(file, entry));
}

function areApart(a: SourceFile, b: SourceFile): boolean {
  const areAmong = (files: readonly SourceFile[]): boolean =>
    files.includes(a) && files.includes(b);
  const shareNone = (entriesOf: (file: SourceFile) => readonly SourceFile[]): boolean => {
    const [ours, theirs] = [entriesOf(a), entriesOf(b)];
    return ours.length > 0 && theirs.length > 0 && !ours.some((each) => theirs.includes(each));
  };
  if (isPythonFile(a) || isPythonFile(b))
    return isPythonFile(a) && isPythonFile(b) && shareNone(scriptsRunning);
  if (areAmong(flinkFiles(a.workspace))) return !mayShareJob(a, b);
  return areAmong(sparkDependents(a.workspace)) && shareNone(mainsOf);
}
