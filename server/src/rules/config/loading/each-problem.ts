// Turns the problems that the readers find into reports, in the words of a rule.
import { memo } from "../../../base/memo";
import { contains, locate, type Span } from "../../../base/text";
import { HOLE } from "../../../documents/templates";
import { fixBy } from "../../../fixes/fix";
import { checkedConfigFiles, readingOf } from "../../../options/groups";
import { refusalOf } from "../../../jobs/refusals";
import type { Problem, ProblemKind, Repair } from "../../../options/problem";
import type { SourceFile } from "../../../project/workspace";
import type { Report, Rule } from "../../rule";

const MAX_QUOTED = 80;

/** Tells whether the problem lies in a value that is refused, and has a finding for that. */
function isInRefusedValue(file: SourceFile, { span }: Problem): boolean {
  return readingOf(file).groups.some(({ settings }) =>
    settings.some(
      (setting) =>
        setting.valueSpan.start <= span.start &&
        span.end <= setting.valueSpan.end &&
        refusalOf(setting) !== undefined,
    ),
  );
}

/** Tells whether a repair would set a key that is set already, and so change which setting wins. */
function repeatsKey(file: SourceFile, { start }: Span, { keys = [] }: Repair): boolean {
  const group = readingOf(file).groups.find(({ span }) => contains(span, start));
  return (
    new Set(keys).size < keys.length ||
    (group?.settings.some(({ key }) => keys.includes(key)) ?? false)
  );
}

export interface ProblemWording {
  readonly message: string;
  /** The title of the repair, where there is one. That of an unsafe repair says what changes. */
  readonly title?: string;
}

/** Quotes a user's text for a message: on one line, short, and with a template's holes marked. */
export function quoted(text: string): string {
  const shown = text
    .replaceAll(HOLE, "…")
    .replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1));
  return `"${shown.length > MAX_QUOTED ? `${shown.slice(0, MAX_QUOTED)}…` : shown}"`;
}

/** Makes a rule's `check` from its wording of the problems of one kind. */
export function eachProblem<K extends ProblemKind>(
  kind: K,
  word: (problem: Problem<K>) => ProblemWording,
): Rule["check"] {
  const isAboutValue = kind === "comment-in-value" || kind === "misread";
  const isOfKind = (problem: Problem): problem is Problem & Problem<K> => problem.kind === kind;
  const reportOf = (file: SourceFile, problem: Problem & Problem<K>): Report => {
    const { span, repair }: Problem = problem;
    const { message, title } = word(problem);
    const fixes = () =>
      title && repair && !repeatsKey(file, span, repair)
        ? fixBy(title, repair.safe ?? false, repair.change())
        : [];
    return { at: locate(file.path, span), message, fixes };
  };
  const reportsIn = memo((file: SourceFile): Report[] =>
    readingOf(file)
      .problems.filter(isOfKind)
      .filter((problem) => !(isAboutValue && isInRefusedValue(file, problem)))
      .map((problem) => reportOf(file, problem)),
  );
  return (workspace) => checkedConfigFiles(workspace).flatMap(reportsIn);
}
