// What the rules about loading share.
import { memo } from "../../../base/memo";
import { contains, locate, type Span } from "../../../base/text";
import { fixBy } from "../../../fixes/fix";
import { checkedConfigFiles, readingOf } from "../../../options/groups";
import type { Problem, Repair } from "../../../options/setting";
import { refusalOf } from "../../../jobs/refusals";
import type { SourceFile } from "../../../project/workspace";
import type { Report, Rule } from "../../rule";

/** The value that holds the problem is refused, and has a finding for that. */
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

/** Whether a repair would set a key that is set already, and so change which setting wins. */
function repeatsKey(file: SourceFile, { start }: Span, { keys = [] }: Repair): boolean {
  const group = readingOf(file).groups.find(({ span }) => contains(span, start));
  return (
    new Set(keys).size < keys.length ||
    (group?.settings.some(({ key }) => keys.includes(key)) ?? false)
  );
}

/** A rule's `check`, from the problems of one kind. */
export function eachProblem(kind: Problem["kind"]): Rule["check"] {
  const aboutValue = kind === "comment-in-value" || kind === "misread";
  const reportsIn = memo((file: SourceFile): Report[] =>
    readingOf(file)
      .problems.filter(
        (problem) => problem.kind === kind && !(aboutValue && isInRefusedValue(file, problem)),
      )
      .map(({ span, message, fix }) => ({
        at: locate(file.path, span),
        message,
        fixes: () =>
          fix && !repeatsKey(file, span, fix)
            ? fixBy(fix.title, fix.safe ?? false, fix.change())
            : [],
      })),
  );
  return (workspace) => checkedConfigFiles(workspace).flatMap(reportsIn);
}
