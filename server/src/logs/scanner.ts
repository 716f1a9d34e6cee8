// Finds the failures in a log that comes in pieces. It keeps each failure once, and nothing else.
import { type Failure, isNote, MOST_FAILURES, type StackFrame } from "./failure";
import { type FrameLine, FrameParser } from "./frames";
import { JOB_FAILED, JOB_FINISHED, TASK_FAILED } from "./gravity";
import { linesIn } from "./records";
import { CAUSE, CUE, keep, readOn, announcementIn } from "./messages";
import { ThrownFailures } from "./thrown";
import { framesOf, MOST_STRAYS, TraceReader } from "./traces";
import { Unwrapper } from "./wrapping";

/** A longer line is read in parts, which overlap by more than a failure message is long. */
const LONGEST_LINE = 1 << 20;
const OVERLAP = 4096;

const OUTCOME = new RegExp(
  [JOB_FAILED, TASK_FAILED, JOB_FINISHED].map((each) => each.source).join("|"),
);
/** Outside a trace, a line without any of these costs one test. */
const NOTABLE = new RegExp(
  `Exception|Error|Throwable|Caused by|Traceback|  File "|${CUE.source}|${OUTCOME.source}`,
);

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
  private strays = 0;
  private line = 0;
  private rest = "";
  /** The line above, if it was passed over. It may be the message that an exception belongs to. */
  private passed: string | undefined;
  private readonly frames: FrameParser;
  private readonly traces: TraceReader;
  private readonly thrown = new ThrownFailures();
  private readonly unwrapper = new Unwrapper((record, line) => this.read(record, line));

  constructor(isOwn: (frame: StackFrame) => boolean, mayBeOwn?: (fileName: string) => boolean) {
    this.frames = new FrameParser(isOwn, mayBeOwn);
    this.traces = new TraceReader(this.frames, (trace) => this.thrown.add(trace));
  }

  write(text: string): void {
    const records = text.split("\n");
    const last = records.pop() ?? "";
    for (const record of records) {
      this.unwrapper.write(this.rest + record, this.line);
      this.rest = "";
      this.line++;
    }
    this.rest += last;
    if (this.rest.length <= LONGEST_LINE) return;
    // Ends at a space, so that no name is cut in two.
    this.unwrapper.write(
      this.rest.slice(0, Math.max(this.rest.lastIndexOf(" "), this.rest.length - OVERLAP / 2)),
      this.line,
    );
    this.rest = this.rest.slice(-OVERLAP);
  }

  end(): LogScan {
    this.unwrapper.write(this.rest, this.line);
    this.unwrapper.end();
    this.close();
    this.traces.close();
    const all = [...this.found.values()];
    const known = all.filter((failure) => !all.some((other) => tellsMore(other, failure)));
    for (const failure of known) failure.messages = this.thrown.messagesAt(failure.logged.line);
    return {
      failures: [...known, ...this.thrown.failures(!known.every(isNote))],
      isCut: this.isCut || this.thrown.isCut,
    };
  }

  private read(record: string, line: number): void {
    const frame = this.frames.jvm(record);
    if (!frame && !this.open && !this.traces.open && !NOTABLE.test(record)) {
      this.passed = record;
      return;
    }
    if (this.passed !== undefined)
      for (const text of linesIn(this.passed)) this.traces.read(text, line - 1);
    this.passed = undefined;
    const belongs = frame
      ? this.readFrame(frame, record, line)
      : linesIn(record)
          .map((text) => {
            const inner = text === record ? undefined : this.frames.jvm(text);
            return inner ? this.readFrame(inner, text, line) : this.readLine(text, line);
          })
          .includes(true);
    this.strays = belongs ? 0 : this.strays + 1;
    if (this.strays > MOST_STRAYS) this.close();
  }

  private readFrame(frame: FrameLine, text: string, line: number): true {
    this.traces.readFrame(frame, text, line);
    if (frame.own && this.open) keep(this.open.frames, frame.own);
    return true;
  }

  private readLine(text: string, line: number): boolean {
    if (OUTCOME.test(text)) this.thrown.noteOutcome(text, line);
    this.traces.read(text, line);
    const trace = this.traces.open;
    const announcement = CUE.test(text) ? announcementIn(text) : undefined;
    if (announcement && !(this.open?.kind === announcement.kind && text.includes(CAUSE))) {
      this.close();
      const { text: words, ...told } = announcement;
      this.open = { fields: [], frames: [], ...told, logged: { line, text: words } };
      this.above = trace && text.includes(CAUSE) ? framesOf(trace) : [];
    }
    const belongs = this.open !== undefined && readOn(this.open, text);
    // A note has no trace.
    if (this.open && isNote(this.open)) this.close();
    else if (announcement && trace) trace.isKnown = true;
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
