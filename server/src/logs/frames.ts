// The lines of a stack trace. They are most of a failed job's log, so they are cut apart by
// hand, which is several times faster than a pattern.
import type { StackFrame } from "./failure";

/** A line that is one stack frame. */
export interface FrameLine {
  /** It is absent for a frame outside the project. */
  readonly own: StackFrame | undefined;
}

/** Log4j adds the jar after a frame. */
const AFTER_FRAME = /^(?: ~?\[[^\]]*\])?\s*$/;
const PYTHON_FRAME = /File "([^"]{1,500})", line (\d+)/;

const LONGEST_FRAME = 1000;
const FOREIGN: FrameLine = { own: undefined };

export class FrameParser {
  /** `mayBeOwn` is a shortcut, which rules a frame out by the name of its file. */
  constructor(
    private readonly isOwn: (frame: StackFrame) => boolean,
    private readonly mayBeOwn: (fileName: string) => boolean = () => true,
  ) {}

  jvm(line: string): FrameLine | undefined {
    const start = line.startsWith("\tat ") ? 1 : line.indexOf("at ");
    if (start < 0 || line.length > LONGEST_FRAME) return undefined;
    if (start > 0 && line.charCodeAt(start - 1) > 32) return undefined;
    // An exception that was joined with its first frame is not a mere prefix.
    if (start > 8 && /Exception|Error\b/.test(line.slice(0, start))) return undefined;
    const open = line.indexOf("(", start);
    const close = line.indexOf(")", open);
    const blank = line.indexOf(" ", start + 3);
    if (open < 0 || close < 0 || (blank >= 0 && blank < open)) return undefined;
    if (close < line.length - 1 && !AFTER_FRAME.test(line.slice(close + 1))) return undefined;
    const colon = line.indexOf(":", open);
    if (colon < 0 || colon > close) return FOREIGN;
    const fileName = line.slice(open + 1, colon);
    if (!this.mayBeOwn(fileName)) return FOREIGN;
    const dot = line.lastIndexOf(".", open);
    // A module or a class loader may stand before the class, as in `app//a.B.run(B.java:7)`.
    let first = start + 3;
    for (
      let slash = line.indexOf("/", first);
      slash >= 0 && slash < dot;
      slash = line.indexOf("/", first)
    )
      first = slash + 1;
    return this.lineOf({
      className: line.slice(first, dot),
      fileName,
      line: Number(line.slice(colon + 1, close)),
    });
  }

  python(line: string): FrameLine | undefined {
    if (!line.includes('File "')) return undefined;
    const [, written, number] = PYTHON_FRAME.exec(line) ?? [];
    if (written === undefined) return undefined;
    const path = written.replaceAll("\\", "/");
    const fileName = path.slice(path.lastIndexOf("/") + 1);
    return this.lineOf({ className: "", fileName, path, line: Number(number) });
  }

  private lineOf(frame: StackFrame): FrameLine {
    return frame.line > 0 && this.isOwn(frame) ? { own: frame } : FOREIGN;
  }
}
