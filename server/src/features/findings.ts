import { memo } from "../base/memo";
import type { Location } from "../base/text";
import { writtenPath } from "../documents/notebooks/notebook";
import { withoutFrameNames } from "../documents/notebooks/scala-frame";
import type { Fix } from "../fixes/fix";
import { RULES } from "../rules";
import type { Report, Rule, Severity } from "../rules/rule";
import { checkedFilesOf, programAt, writtenAt } from "../project/notebooks";
import { isExcluded, settingsOf } from "../project/settings";
import { isSuppressed } from "../project/suppressions";
import type { SourceFile, Workspace } from "../project/workspace";
import { writtenFix } from "./notebook-fixes";
import { certainReports } from "./open-versions";
import { redactorFor } from "./secrets";
import { silencersFor } from "./silencers";

export interface Finding {
  readonly rule: string;
  readonly severity: Severity;
  readonly at: Location;
  readonly message: string;
  readonly related: readonly { readonly at: Location; readonly message: string }[];
  /** The rule itself broke, so the finding is about the whole check and not about its place. */
  readonly failure?: true;
  /** The preferred fix comes first. */
  fixes(): readonly Fix[];
  /** Returns the edits that silence the finding on its line, in its file and in the project. */
  silencers(): readonly Fix[];
}

/** A rule may ask which rules there are. */
export type Checker = Omit<Rule, "check"> & {
  check(workspace: Workspace, rules: readonly Rule[]): Iterable<Report>;
};

/** A check that has paused goes on with the rule that it was at. */
const keptFindings = memo((workspace: Workspace) =>
  memo((rule: Rule) => findingsOfRule(workspace, rule, RULES)),
);

/** Returns all findings that the user is to see, ordered by place. */
export function findings(workspace: Workspace, rules: readonly Rule[] = RULES): Finding[] {
  const ofRule = (rule: Rule): readonly Finding[] =>
    rules === RULES ? keptFindings(workspace)(rule) : findingsOfRule(workspace, rule, rules);
  return distinctInOrder(rules.flatMap(ofRule));
}

/**
 * Returns a file's findings, without running the rules that are not likely to have one there.
 * `earlier` are those of the last whole check. Their rules do run, so that no finding flickers.
 */
export function likelyFindingsIn(file: SourceFile, earlier: readonly Finding[]): Finding[] {
  const isDue = (rule: Rule): boolean =>
    earlier.some((each) => each.rule === rule.id) || isLikelyToReport(rule, file);
  const all = RULES.filter(isDue).flatMap((rule) => keptFindings(file.workspace)(rule));
  return distinctInOrder(all.filter(({ at }) => at.file === file.path));
}

export function isLikelyToReport(
  { isLikelyIn }: Pick<Rule, "isLikelyIn">,
  file: SourceFile,
): boolean {
  try {
    return !isLikelyIn || checkedFilesOf(file).some(isLikelyIn);
  } catch {
    // The rule then runs and reports its failure, and the other rules' findings are not lost.
    return true;
  }
}

function distinctInOrder(found: readonly Finding[]): Finding[] {
  const unique = new Map<string, Finding>();
  for (const finding of found) {
    const key = JSON.stringify([
      finding.at.file,
      finding.at.start,
      finding.at.end,
      finding.rule,
      finding.message,
    ]);
    if (!unique.has(key)) unique.set(key, finding);
  }
  return inOrder([...unique.values()]);
}

export function inOrder(found: readonly Finding[]): Finding[] {
  return found.toSorted(
    (a, b) =>
      order(a.at.file, b.at.file) ||
      a.at.start - b.at.start ||
      order(a.rule, b.rule) ||
      order(a.message, b.message),
  );
}

function order(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function findingsOfRule(workspace: Workspace, rule: Checker, rules: readonly Rule[]): Finding[] {
  const found: Finding[] = [];
  try {
    for (const report of certainReports(workspace, rule, (each) => rule.check(each, rules)))
      found.push(...admit(workspace, rule, report));
  } catch (error) {
    found.push(...failure(workspace, rule, error));
  }
  return found;
}

/** Applies the settings and suppressions to a report, and takes the secrets out of its words. */
export function admit(
  workspace: Workspace,
  rule: Checker,
  { at, message, severity, related = [], fixes }: Report,
): Finding[] {
  const file = workspace.file(at.file);
  if (!file || isExcluded(file)) return [];
  // What a notebook's program adds around the cells is not the user's code.
  const program = programAt(workspace, at.file);
  if (program && at.start < at.end && !program.cellSpanOf(at)) return [];
  const level = settingsOf(file).rules?.[rule.id] ?? severity ?? rule.severity;
  if (level === "off" || isSuppressed(file, rule.id, at.start)) return [];
  const written = (fix: Fix): Fix[] => writtenFix(workspace, fix, at);
  const silencers = (): Fix[] => silencersFor(file, rule.id, at.start).flatMap(written);
  const withoutSecrets = redactorFor(workspace, [at, ...related.map((each) => each.at)]);
  const redact = (text: string): string => withoutFrameNames(writtenPath(withoutSecrets(text)));
  const redactTitle = (fix: Fix): Fix => ({ ...fix, title: redact(fix.title) });
  return [
    {
      rule: rule.id,
      severity: level,
      at: writtenAt(workspace, at),
      message: redact(message),
      related: related.map((each) => ({
        at: writtenAt(workspace, each.at),
        message: redact(each.message),
      })),
      fixes: () => fixes?.().flatMap(written).map(redactTitle) ?? [],
      silencers,
    },
  ];
}

/** A warning, so that a check that did not finish never passes for a clean one. */
function failure(workspace: Workspace, rule: Checker, error: unknown): Finding[] {
  const file = workspace
    .files()
    .find((each) => !isExcluded(each) && settingsOf(each).rules?.[rule.id] !== "off");
  if (!file) return [];
  const cause = (error instanceof Error ? error.message : String(error)).split("\n")[0];
  const message = `The rule ${rule.id} stopped on an internal error, so some of its findings may be missing: ${cause}`;
  const at = { file: writtenPath(file.path), start: 0, end: 0 };
  return [
    {
      rule: rule.id,
      severity: "warning",
      at,
      message,
      related: [],
      failure: true,
      fixes: () => [],
      silencers: () => [],
    },
  ];
}
