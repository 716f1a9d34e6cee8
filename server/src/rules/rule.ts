import type { Location } from "../base/text";
import type { Fix } from "../fixes/fix";
import type { SourceFile, Workspace } from "../project/workspace";

export type Severity = "error" | "warning" | "info" | "hint";

export interface Report {
  readonly at: Location;
  /** Plain text, on one line. */
  readonly message: string;
  /** Where it differs from the rule's. */
  readonly severity?: Severity;
  readonly related?: readonly { readonly at: Location; readonly message: string }[];
  /** The preferred fix comes first. Computed on demand. */
  readonly fixes?: () => readonly Fix[];
}

/** A rule's manual page, in Markdown. */
export interface RuleDocs {
  /** One sentence. */
  readonly summary: string;
  /** What the engine does, and what that costs. */
  readonly why: string;
  /**
   * The tests check that `bad` draws this rule's finding and that `good` draws at most advice from
   * others. Absent only where none fits a page.
   */
  readonly example?: {
    /** A relative path, such as `Job.java`. */
    readonly file: string;
    readonly flink?: string;
    readonly spark?: string;
    readonly bad: string;
    readonly good: string;
  };
  /** The fixes on offer, and their risk. */
  readonly fixes?: string;
  /** Where the rule stays silent. */
  readonly limits?: string;
}

/**
 * The engine's words for a failure that a rule predicts. A pattern is tried on each exception of a
 * failure, as `class: message`, and is not anchored. What its groups capture, such as a class or a
 * key, is the failure's subject: a log leads only to the reports that name it.
 */
export type FailureMessage =
  | RegExp
  | {
      readonly pattern: RegExp;
      /** The subject as a report names it, where the engine has another word for it. */
      readonly subject?: string;
      /** The first group is a number that the parser has cut from its unit, or from its `0x`. */
      readonly isBareNumber?: true;
      /** Other faults fail in the same words, so the stack trace has to pass the report's place. */
      readonly needsFrame?: true;
      /** The words say too little, so the root cause's innermost frames, one on a line, must match. */
      readonly thrownIn?: RegExp;
    };

export interface Rule {
  readonly id: string;
  readonly severity: Severity;
  readonly docs: RuleDocs;
  /** How the engine words the failures that the rule predicts, so that a log leads to its reports. */
  readonly failures?: readonly FailureMessage[];
  /** What it cannot report without: a git ref to compare with, a log, or a flag of its own. */
  readonly needs?: "ref" | "log" | "flag";
  /**
   * It reads much of the project whichever files are in focus, so it waits for the first full
   * check.
   */
  readonly isWide?: true;
  /**
   * For a rule that walks jobs, which takes long after an edit to code that many of them run. Where
   * this is false, an edited file's diagnostics do not wait for the rule. It should walk no job itself.
   */
  readonly isLikelyIn?: (file: SourceFile) => boolean;
  /** Runs after every edit, so anything costly belongs in a `memo` for each file. */
  check(workspace: Workspace): Iterable<Report>;
}

/** Keeps the first report at each place, for code that several jobs run. */
export function oncePerPlace(reports: readonly Report[]): Report[] {
  const seen = new Set<string>();
  return reports.filter(({ at }) => {
    const place = `${at.start}:${at.file}`;
    return !seen.has(place) && seen.add(place);
  });
}
