// Reads any exception of the JVM or of Python, with its causes, whatever it says.
import type { FieldName, Gravity, LogPlace, StackFrame } from "./failure";
import type { FrameLine, FrameParser } from "./frames";
import { gravityOf, levelOf } from "./gravity";
import { CAUSE, holderIn, keep, TRACE_LINE } from "./messages";

interface Thrown {
  /** `class: message`, with its further lines. */
  text: string;
  /** Those in the project, innermost first. */
  readonly frames: StackFrame[];
  /** The lines of its innermost frames, whoever owns them. */
  readonly origin: string[];
}

export interface LoggedTrace {
  readonly logged: LogPlace;
  lastLine: number;
  gravity: Gravity;
  /** Outermost first. */
  readonly chain: Thrown[];
  readonly fields: FieldName[];
  /** It holds one of the messages that have a kind of their own. */
  isKnown: boolean;
}

const CLASS = String.raw`(?:[a-z_][\w$]{0,60}\.){1,15}[A-Z][\w$]{0,120}`;
const EXCEPTION = String.raw`(?:[a-z_][\w$]{0,60}\.){1,15}[\w$]{0,120}(?:Exception|Error|Throwable)`;
const HEADER = new RegExp(
  String.raw`(?<=Caused by: |in thread "[^"]{0,200}" )${CLASS}(?::|$)|(?<![^\s"'(\[])${EXCEPTION}(?::|$)|^[A-Z]\w{0,60}(?:Error|Exception): `,
);
/** Any class is an exception if frames follow it. */
const HEADER_ABOVE_FRAMES = new RegExp(String.raw`(?<!\S)${CLASS}(?::|$)`);
const PYTHON_HEADER = /(?<!\S)[\w.]{0,200}(?:Error|Exception|Exit|Interrupt|Iteration)(?::|$)/;
const NESTED = new RegExp(String.raw`(?<![\w.$])${EXCEPTION}(?::|$)`, "g");
export const TRACEBACK = "Traceback (most recent call last)";
const PYTHON_CHAIN = /During handling of the above exception|The above exception was the direct/;

const LONGEST_MESSAGE = 4000;
const LONGEST_CHAIN = 24;
const ORIGIN_FRAMES = 24;
/** Another thread may write a line into a stack trace. Two in a row end it. */
export const MOST_STRAYS = 1;

/** Returns the innermost exception, on one line. An outer one often quotes it. */
export function rootCauseOf(messages: readonly string[]): string {
  const [first = "", second = ""] = (messages.at(-1) ?? "").split("\n", 2);
  const root = first.slice([...first.matchAll(NESTED)].at(-1)?.index ?? 0);
  return root.endsWith(":") ? `${root} ${second.trim()}`.trim() : root;
}

/** Innermost first. The JVM prints a cause without the frames of the exceptions around it. */
export function framesOf({ chain }: LoggedTrace): StackFrame[] {
  const frames: StackFrame[] = [];
  for (const frame of chain.toReversed().flatMap((each) => each.frames)) {
    const isSame = ({ fileName, line }: StackFrame): boolean =>
      fileName === frame.fileName && line === frame.line;
    if (!frames.some(isSame)) keep(frames, frame);
  }
  return frames;
}

/** What the next line is expected to be a part of. */
type Part =
  | { readonly kind: "message" | "frames"; readonly of: Thrown }
  /** Python prints the frames first. `column` is where the lines start, after their prefix. */
  | { readonly kind: "traceback"; readonly of: Thrown; column: number; isAtCode: boolean }
  | { readonly kind: "suppressed"; readonly column: number }
  /** Python prints a cause first, so the next traceback is that of an outer exception. */
  | { readonly kind: "chained" };

export class TraceReader {
  open: LoggedTrace | undefined;
  private part: Part | undefined;
  private strays = 0;
  private previous = "";
  /** The last log message, and its line. */
  private intro = { text: "", line: -1 };

  constructor(
    private readonly frames: FrameParser,
    private readonly emit: (trace: LoggedTrace) => void,
  ) {}

  readFrame({ own }: FrameLine, written: string, line: number): void {
    if (!this.open) {
      // Without an exception above them, the frames only serve a cause that may follow.
      const start = HEADER_ABOVE_FRAMES.exec(this.previous)?.index;
      const text = start === undefined ? "" : this.previous.slice(start);
      this.begin(this.previous, Math.max(line - 1, 0));
      this.add(text);
    }
    if (this.part?.kind === "message") this.part = { kind: "frames", of: this.part.of };
    if (this.part?.kind === "frames") {
      const { frames, origin } = this.part.of;
      if (own) keep(frames, own);
      if (origin.length < ORIGIN_FRAMES) origin.push(written);
    }
    if (this.open) this.open.lastLine = line;
    this.strays = 0;
    this.previous = "";
  }

  read(text: string, line: number): void {
    const isMessage = levelOf(text) !== undefined;
    const belongs =
      this.readPython(text, line) ||
      this.readHeader(text, line, isMessage) ||
      this.readOn(text, isMessage);
    this.strays = belongs ? 0 : this.strays + 1;
    if (belongs && this.open && text !== "") this.open.lastLine = line;
    if (this.strays > MOST_STRAYS) this.close();
    if (isMessage || text.includes("Exception ignored in")) this.intro = { text, line };
    this.previous = text;
  }

  close(): void {
    const trace = this.open;
    this.open = this.part = undefined;
    if (trace?.chain.some(({ text }) => text !== "")) this.emit(trace);
  }

  private begin(header: string, line: number): void {
    this.close();
    const intro = line - this.intro.line <= 1 ? this.intro.text : "";
    this.open = {
      logged: { line, text: header.slice(0, 200) },
      lastLine: line,
      gravity: gravityOf(header, intro),
      chain: [],
      fields: [],
      isKnown: false,
    };
  }

  private add(text: string, isOuter = false): Thrown {
    const thrown = { text: text.slice(0, LONGEST_MESSAGE), frames: [], origin: [] };
    const chain = this.open?.chain ?? [];
    if (chain.length >= LONGEST_CHAIN) chain.splice(LONGEST_CHAIN / 2, 1);
    if (isOuter) chain.unshift(thrown);
    else chain.push(thrown);
    this.part = { kind: "message", of: thrown };
    return thrown;
  }

  private readPython(text: string, line: number): boolean {
    const { part } = this;
    if (part && text.includes("above exception") && PYTHON_CHAIN.test(text)) {
      this.part = { kind: "chained" };
      return true;
    }
    const frame = this.frames.python(text);
    if (text.includes(TRACEBACK) || (frame && part?.kind !== "traceback")) {
      // The JVM quotes a worker's traceback in the message of its own exception.
      const isQuoted = part?.kind === "message" && /Python|Py4J/.test(part.of.text);
      const isInside = isQuoted || part?.kind === "chained";
      if (!isInside || HEADER.test(text)) this.readHeader(text, line, levelOf(text) !== undefined);
      if (!isInside && this.open?.lastLine !== line && !HEADER.test(text)) this.begin(text, line);
      if (!this.open) this.begin(text, line);
      const of = this.add(frame ? "" : TRACEBACK, part?.kind === "chained");
      this.part = { kind: "traceback", of, column: 0, isAtCode: false };
      if (!frame) return true;
    }
    if (this.part?.kind !== "traceback") return false;
    return this.readTraceback(this.part, text, frame);
  }

  private readTraceback(
    part: Extract<Part, { kind: "traceback" }>,
    text: string,
    frame: FrameLine | undefined,
  ): boolean {
    const { of, column, isAtCode } = part;
    part.isAtCode = frame !== undefined;
    if (frame) {
      part.column = Math.max(text.indexOf('File "') - 2, 0);
      if (frame.own) of.frames.unshift(frame.own);
      of.frames.length = Math.min(of.frames.length, LONGEST_CHAIN);
      return true;
    }
    const isUnindented = /^[A-Za-z_][\w.]*(?:: |:?$)/.test(text.slice(column));
    const start = isUnindented ? column : isAtCode ? undefined : PYTHON_HEADER.exec(text)?.index;
    if (start === undefined) return isAtCode || levelOf(text) === undefined;
    of.text = text.slice(start, start + LONGEST_MESSAGE);
    this.part = { kind: "message", of };
    return true;
  }

  private readHeader(text: string, line: number, isMessage: boolean): boolean {
    const start = /Exception|Error|Throwable|Caused by/.test(text)
      ? HEADER.exec(text)?.index
      : undefined;
    if (start === undefined) return false;
    const { part } = this;
    const before = text.slice(0, start);
    const isCause = before.endsWith(CAUSE);
    if (part && before.endsWith("Suppressed: ")) {
      const column = start - "Suppressed: ".length;
      if (part.kind !== "suppressed") this.part = { kind: "suppressed", column };
      return true;
    }
    // A cause of a suppressed exception is indented as that is.
    const isIndented = /\s\s$|\t$/.test(before.slice(0, -CAUSE.length));
    if (isCause && part?.kind === "suppressed" && isIndented && start - CAUSE.length >= part.column)
      return true;
    // A serialization stack may show an exception as the value of a field.
    if (part?.kind === "message" && /(?:^|\s)- \w+ /.test(before)) return false;
    const isQuoted = part?.kind === "message" && !isMessage && /:$|^\S*Py4J/.test(part.of.text);
    if (!part || !(isCause || isQuoted)) this.begin(text, line);
    this.add(text.slice(start));
    return true;
  }

  private readOn(text: string, isMessage: boolean): boolean {
    const { open, part } = this;
    if (!open || !part) return false;
    if (part.kind !== "message" || isMessage) return TRACE_LINE.test(text);
    const holder = holderIn(text, part.of.text.includes("Serialization trace:"));
    const isNew = !open.fields.some(
      (each) => each.owner === holder?.owner && each.name === holder.name,
    );
    if (holder && isNew) keep(open.fields, holder);
    if (part.of.text.length >= LONGEST_MESSAGE) return true;
    part.of.text += `\n${text.slice(0, LONGEST_MESSAGE)}`;
    return true;
  }
}
