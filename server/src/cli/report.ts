// What `check` and `explain` share: fixing on request, and printing findings in each format.
import { RULES } from "../rules";
import type { Finding } from "../features/findings";
import type { Diagnostic } from "./diagnostics";
import { draftFixes, type Fixed } from "./fixer";
import { unifiedDiff } from "./formats/diff";
import { githubLines } from "./formats/github";
import { sarifLog } from "./formats/sarif";
import { textLines } from "./formats/text";
import type { Project } from "./project";
import type { SkippedPlace } from "./skipped";
import { count, jsonText, note, print, printable, shownPath } from "./terminal";

export interface ReportOptions {
  readonly format: "text" | "json" | "sarif" | "github";
  readonly fix?: boolean;
  readonly unsafeFixes?: boolean;
}

function draft(
  project: Project,
  find: () => readonly Finding[],
  { unsafeFixes }: ReportOptions,
): Fixed {
  const fixed = draftFixes(project.workspace, find, unsafeFixes ?? false, project.follow);
  for (const refusal of fixed.refusals) note(refusal);
  return fixed;
}

function extentOf({ fixes, drafts }: Fixed): string {
  return `${count(fixes, "fix", "fixes")} to ${count(drafts.paths.length, "file")}`;
}

/** Returns the lines for the summary. */
export function fixOnRequest(
  project: Project,
  find: () => readonly Finding[],
  options: ReportOptions,
): string[] {
  if (!options.fix) return [];
  const fixed = draft(project, find, options);
  fixed.drafts.save();
  return [`Applied ${extentOf(fixed)}.`];
}

/** Prints what `--fix` would write, and returns the exit status. */
export function printDiff(
  project: Project,
  find: () => readonly Finding[],
  options: ReportOptions,
): number {
  const fixed = draft(project, find, options);
  const { bytes: diff, redacted } = unifiedDiff(project.workspace.toolkit, fixed.drafts.changes);
  process.stdout.write(
    process.stdout.isTTY ? diff.toString().split(/\r?\n/).map(printable).join("\n") : diff,
  );
  for (const path of redacted)
    note(`the diff hides a secret of ${shownPath(path)}, so git cannot apply it; use --fix`);
  note(
    `would apply ${extentOf(fixed)}${options.unsafeFixes ? "" : "; --unsafe-fixes shows the unsafe ones too"}`,
  );
  return diff.length > 0 ? 1 : 0;
}

/** Returns the exit status. */
export function printReport(
  diagnostics: readonly Diagnostic[],
  { format }: ReportOptions,
  summary: () => string[],
  skipped?: () => readonly SkippedPlace[],
): number {
  const formats = {
    text: () => [...diagnostics.flatMap(textLines), ...summary().map(printable)],
    github: () => [...githubLines(diagnostics), ...summary().map(printable)],
    json: () => [
      jsonText({
        diagnostics: diagnostics.map((diagnostic) => ({ ...diagnostic, source: undefined })),
        skipped: skipped?.(),
      }),
    ],
    sarif: () => [jsonText(sarifLog(diagnostics, RULES, skipped?.()))],
  };
  print(formats[format]());
  return diagnostics.some(({ severity }) => severity === "error" || severity === "warning") ? 1 : 0;
}

/** `done` is such as "Checked 3 files". */
export function findingLines(
  done: string,
  diagnostics: readonly Diagnostic[],
  { fix, unsafeFixes }: ReportOptions,
): string[] {
  const tally = (["error", "warning", "info", "hint"] as const).flatMap((severity) => {
    const amount = diagnostics.filter((diagnostic) => diagnostic.severity === severity).length;
    return amount > 0 ? [count(amount, severity, severity === "info" ? severity : undefined)] : [];
  });
  const safe = diagnostics.filter(({ fixes }) => fixes.some((each) => each.safe)).length;
  const unsafe = diagnostics.filter(({ fixes }) => fixes.length > 0).length - safe;
  return [
    `${done}: ${tally.join(", ") || "no findings"}.`,
    ...(safe > 0 && !fix ? [`${safe} fixable with --fix.`] : []),
    ...(unsafe > 0 && !unsafeFixes
      ? [
          `${unsafe}${safe > 0 ? " more" : ""} fixable with --fix --unsafe-fixes, which may change what the job does or make savepoints unreadable.`,
        ]
      : []),
  ];
}
