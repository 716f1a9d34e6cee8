// Finds the failures in a log that comes in pieces. It keeps each failure once, and nothing else.
import type { Failure, StackFrame } from "./failure";
import { linesIn } from "./records";
import { CAUSE, CUE, framesAbove, readOn, announcementIn } from "./messages";

export const MOST_FAILURES = 1000;
/** A longer line is read in parts, which overlap by more than a failure message is long. */
const LONGEST_LINE = 1 << 20;
const OVERLAP = 4096;
/** Another thread may write a line into a stack trace. Two in a row end it. */
const MOST_STRAYS = 1;
/** How many lines above a cause are searched for frames. */
const LOOK_BACK = 200;

export interface LogScan {
  readonly failures: readonly Failure[];
  /** The log holds more than `MOST_FAILURES`. */
  readonly isCut: boolean;
}

export class Scanner {
  private readonly found = new Map<string, Failure>();
  private isCut = false;
  /** The failure whose stack trace is being read. */
  private open: Failure | undefined;
  /** Its frames, if it is a cause that has none of its own. */
  private above: StackFrame[] = [];
  private recent: string[] = [];
  private strays = 0;
  private line = 0;
  private rest = "";

  constructor(private readonly isOwn: (frame: StackFrame) => boolean) {}

  write(text: string): void {
    const records = text.split("\n");
    const last = records.pop() ?? "";
    for (const record of records) {
      this.read(this.rest + record);
      this.rest = "";
      this.line++;
    }
    this.rest += last;
    if (this.rest.length <= LONGEST_LINE) return;
    // Ends at a space, so that no name is cut in two.
    this.read(
      this.rest.slice(0, Math.max(this.rest.lastIndexOf(" "), this.rest.length - OVERLAP / 2)),
    );
    this.rest = this.rest.slice(-OVERLAP);
  }

  end(): LogScan {
    this.read(this.rest);
    this.close();
    const all = [...this.found.values()];
    return {
      failures: all.filter((failure) => !all.some((other) => tellsMore(other, failure))),
      isCut: this.isCut,
    };
  }

  private read(record: string): void {
    if (!this.open && !CUE.test(record)) {
      this.remember(record);
      return;
    }
    const belongs = linesIn(record).map((line) => this.readLine(line));
    this.strays = belongs.includes(true) ? 0 : this.strays + 1;
    if (this.strays > MOST_STRAYS) this.close();
  }

  private remember(line: string): void {
    if (this.recent.push(line.length > OVERLAP ? "" : line) > 2 * LOOK_BACK)
      this.recent = this.recent.slice(-LOOK_BACK);
  }

  private readLine(line: string): boolean {
    const announcement = CUE.test(line) ? announcementIn(line) : undefined;
    if (announcement && !(this.open?.kind === announcement.kind && line.includes(CAUSE))) {
      this.close();
      const { text, ...told } = announcement;
      this.open = { fields: [], frames: [], ...told, logged: { line: this.line, text } };
      const before = line.includes(CAUSE) ? this.recent.slice(-LOOK_BACK) : [];
      this.above = framesAbove(
        before.flatMap((each) => linesIn(each)),
        this.isOwn,
      );
    }
    this.remember(line);
    const belongs = this.open !== undefined && readOn(this.open, line, this.isOwn);
    // These are notes without a trace.
    if (this.open?.kind === "not-pojo" || this.open?.kind === "generic-field") this.close();
    return belongs || announcement !== undefined;
  }

  private close(): void {
    const failure = this.open;
    this.open = undefined;
    if (!failure) return;
    if (failure.frames.length === 0) failure.frames.push(...this.above);
    const key = JSON.stringify([
      failure.kind,
      failure.className,
      failure.reason,
      failure.fields[0],
      failure.frames[0],
    ]);
    const known = this.found.get(key);
    if (known && failure.excess) known.excess = Math.max(known.excess ?? 0, failure.excess);
    if (known) return;
    // A copy, because a slice of a string keeps all of that string alive.
    if (this.found.size < MOST_FAILURES) this.found.set(key, structuredClone(failure));
    else this.isCut = true;
  }
}

/**
 * An executor, the driver and a one-line summary each log one failure, with more or less of its
 * trace.
 */
function tellsMore(other: Failure, failure: Failure): boolean {
  if (other === failure || other.kind !== failure.kind || other.reason !== failure.reason)
    return false;
  if ((other.excess ?? 0) < (failure.excess ?? 0)) return false;
  const clues = ({ className, fields, frames }: Failure): unknown[] => [
    className,
    fields[0],
    frames[0],
  ];
  const theirs = clues(other);
  return clues(failure).every(
    (clue, i) => clue === undefined || JSON.stringify(clue) === JSON.stringify(theirs[i]),
  );
}
