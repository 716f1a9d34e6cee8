// The lines of a stack trace. They are most of a failed job's log, so each is parsed only once.
import type { StackFrame } from "./failure";

/** A line that is one stack frame. */
export interface FrameLine {
  /** It is absent for a frame outside the project. */
  readonly own: StackFrame | undefined;
}

/**
 * A module or a class loader may stand before the class, as in `app//a.B.run(B.java:7)`, and Log4j
 * adds the jar after it.
 */
const JVM_FRAME =
  /^at (?:[\w.@-]*\/){0,2}([^\s(]{1,500})\.[^\s.(]+\(([^:()]*)(?::(-?\d+))?\)(?: ~?\[[^\]]*\])?\s*$/;
const PYTHON_FRAME = /File "([^"]{1,500})", line (\d+)/;

const LONGEST_FRAME = 1000;
const MOST_CACHED = 20_000;
const FOREIGN: FrameLine = { own: undefined };

export class FrameParser {
  private readonly cache = new Map<string, FrameLine>();

  constructor(private readonly isOwn: (frame: StackFrame) => boolean) {}

  jvm(line: string): FrameLine | undefined {
    const start = line.indexOf("at ");
    if (start < 0 || line.length > LONGEST_FRAME) return undefined;
    if (start > 0 && line.charCodeAt(start - 1) > 32) return undefined;
    // An exception that was joined with its first frame is not a mere prefix.
    if (start > 8 && /Exception|Error\b/.test(line.slice(0, start))) return undefined;
    const known = this.cache.get(line.slice(start));
    if (known) return known;
    if (!JVM_FRAME.test(line.slice(start))) return undefined;
    // A copy, because a slice of a string keeps all of that string alive.
    const text = structuredClone(line.slice(start));
    const [, className = "", fileName = "", number] = JVM_FRAME.exec(text) ?? [];
    const parsed = this.lineOf({ className, fileName, line: Number(number) });
    if (this.cache.size >= MOST_CACHED) this.cache.clear();
    this.cache.set(text, parsed);
    return parsed;
  }

  python(line: string): FrameLine | undefined {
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
