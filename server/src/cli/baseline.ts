// The findings that a project has accepted, kept in a file so that only new ones fail a check.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import * as z from "zod";
import { type Lines, withoutBom } from "../base/lines";
import { MASK, masked } from "../base/secrets";
import { traitsOf } from "../documents/formats";
import { Drafts } from "../host/drafts";
import { reasonOf } from "../host/text";
import type { Finding } from "../features/findings";
import { linesToShow } from "../features/secrets";
import { linesOf } from "../project/lines";
import { checkedAt } from "../project/notebooks";
import type { SourceFile } from "../project/workspace";
import type { Project } from "./project";
import { count, jsonText } from "./terminal";

const VERSION = 1;
const MAX_CODE_LENGTH = 200;

const ENTRY = z.object({
  /** The path is relative to the baseline's folder. */
  file: z.string(),
  rule: z.string(),
  severity: z.enum(["error", "warning", "info", "hint"]),
  /** The line on which the finding starts, without its secrets. */
  code: z.string(),
  count: z.int().positive(),
});
const HEAD = z.object({ kryolensBaseline: z.int().positive() });
const BODY = z.object({ findings: z.array(ENTRY) });

type AcceptedFinding = z.infer<typeof ENTRY>;

/** It holds no line number and no message, so it outlasts edits elsewhere and a new wording. */
function keyOf({ file, rule, severity, code }: AcceptedFinding): string {
  return [file, rule, severity, code.replace(/\s/g, "").slice(0, MAX_CODE_LENGTH)].join("\0");
}

/** Groups entries by key, and adds up the counts of equal ones. */
function tally(entries: readonly AcceptedFinding[]): Map<string, AcceptedFinding> {
  const byKey = new Map<string, AcceptedFinding>();
  for (const entry of entries) {
    const key = keyOf(entry);
    byKey.set(key, { ...entry, count: entry.count + (byKey.get(key)?.count ?? 0) });
  }
  return byKey;
}

/**
 * A baseline may hold a line as it is written, so stored lines and fresh ones both pass through
 * this before they are compared.
 */
function withoutSecrets(code: string, path: string): string {
  return masked(code, traitsOf(path).notation).replace(/\*{3,}/g, MASK);
}

function entriesIn(text: string): AcceptedFinding[] {
  let json: unknown;
  try {
    json = JSON.parse(withoutBom(text));
  } catch (cause) {
    throw new Error(/^<{7} /m.test(text) ? "it holds a merge conflict" : "it is not valid JSON", {
      cause,
    });
  }
  const version = HEAD.safeParse(json).data?.kryolensBaseline;
  if (version === undefined) throw new Error("it is not a baseline of kryolens");
  if (version > VERSION)
    throw new Error(
      `its format ${version} is of a newer kryolens, and this one reads format ${VERSION}`,
    );
  const body = BODY.safeParse(json);
  if (!body.success)
    throw new Error(`it is damaged at ${body.error.issues[0]?.path.join(".") ?? "findings"}`);
  return body.data.findings.map((entry) => ({
    ...entry,
    code: withoutSecrets(entry.code, entry.file),
  }));
}

function realPath(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : path;
}

export class Baseline {
  private readonly folder: string;

  private constructor(
    private readonly path: string,
    /** The text is absent for a file that is yet to be written. */
    private readonly text: string | undefined,
    private entries: readonly AcceptedFinding[],
  ) {
    this.folder = realPath(dirname(resolve(path)));
  }

  static read(path: string): Baseline {
    try {
      const text = readFileSync(path, "utf8");
      return new Baseline(path, text, entriesIn(text));
    } catch (error) {
      throw new Error(`cannot read the baseline ${path}: ${reasonOf(error)}`, { cause: error });
    }
  }

  /** A file that holds anything but a baseline is never replaced. */
  static toWrite(path: string): Baseline {
    try {
      const text = existsSync(path) ? readFileSync(path, "utf8") : undefined;
      return new Baseline(path, text, text ? entriesIn(text) : []);
    } catch (error) {
      throw new Error(
        `will not replace ${path}: ${reasonOf(error)}. Remove it, or name another file.`,
        { cause: error },
      );
    }
  }

  /**
   * Returns the findings that the baseline does not accept. Among equal findings in one file, the
   * last count as the new ones. A rule's failure is always new.
   */
  newAmong(project: Project, found: readonly Finding[]): Finding[] {
    const left = tally(this.entries);
    return found.filter((finding) => {
      if (finding.failure) return true;
      const accepted = [linesToShow, linesOf]
        .map((lines) => left.get(keyOf(this.entryOf(project, finding, lines))))
        .find((entry) => entry && entry.count > 0);
      if (accepted) accepted.count--;
      return !accepted;
    });
  }

  /** Accepts the findings. What it held for files that were not checked stays. */
  write(project: Project, found: readonly Finding[]): void {
    const fresh = found
      .filter(({ failure }) => !failure)
      .map((finding) => this.entryOf(project, finding, linesToShow));
    const merged = [...tally([...this.unchecked(project), ...fresh])];
    this.entries = merged.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, entry]) => entry);
    const text = `${jsonText({ kryolensBaseline: VERSION, findings: this.entries })}\n`;
    try {
      const file = resolve(this.path);
      const drafts = new Drafts();
      drafts.edit(file, this.text, [{ file, start: 0, end: this.text?.length ?? 0, text }]);
      drafts.save();
    } catch (error) {
      throw new Error(
        `cannot write the baseline ${this.path}: ${reasonOf((error as Error).cause ?? error)}`,
        { cause: error },
      );
    }
  }

  /** Returns the summary's lines about the baseline, which accepted `hidden` findings. */
  summary(project: Project, hidden: number): string[] {
    const total = (entries: readonly AcceptedFinding[]): number =>
      entries.reduce((sum, entry) => sum + entry.count, 0);
    const gone = total(this.entries) - total(this.unchecked(project)) - hidden;
    return [
      `Left out ${count(hidden, "finding")} that ${this.path} accepts.`,
      ...(gone > 0
        ? [`It accepts ${gone} more that did not occur; --write-baseline drops such entries.`]
        : []),
    ];
  }

  private unchecked(project: Project): AcceptedFinding[] {
    const covered = project.workspace.writtenFiles().filter(({ path }) => project.covers(path));
    const checked = new Set(covered.map(({ path }) => this.nameOf(path)));
    return this.entries.filter(
      ({ file }) => !checked.has(file) && existsSync(resolve(this.folder, file)),
    );
  }

  private nameOf(path: string): string {
    return relative(this.folder, realPath(path)).replaceAll(sep, "/");
  }

  private entryOf(
    { workspace }: Project,
    { at, rule, severity }: Finding,
    lines: (file: SourceFile) => Lines,
  ): AcceptedFinding {
    // A notebook's line is taken from its cell, so that the layout of the JSON does not count.
    const read = checkedAt(workspace, at) ?? at;
    const file = workspace.file(read.file);
    const line = file ? lines(file).content(lines(file).position(read.start).line) : "";
    // Twice the length that counts, since up to half of it is spaces.
    const code = line
      .trim()
      .replace(/\s+/g, " ")
      .slice(0, 2 * MAX_CODE_LENGTH);
    return {
      file: this.nameOf(at.file),
      rule,
      severity,
      code: withoutSecrets(code, at.file),
      count: 1,
    };
  }
}
