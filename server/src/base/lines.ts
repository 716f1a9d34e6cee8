import type { Span } from "./text";

/** Both count from 0. A column counts UTF-16 code units, and a byte order mark is none. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** The lines of a text. LF, CRLF and a lone CR each end one. */
export class Lines {
  private readonly starts: number[];
  private readonly ends: number[] = [];
  /** The first line ending in the text, or LF. */
  readonly eol: string;

  constructor(readonly text: string) {
    this.starts = [text.startsWith("\uFEFF") ? 1 : 0];
    for (const ending of text.matchAll(/\r\n?|\n/g)) {
      this.ends.push(ending.index);
      this.starts.push(ending.index + ending[0].length);
    }
    this.ends.push(text.length);
    this.eol = text.slice(this.ends[0], this.starts[1]) || "\n";
  }

  get count(): number {
    return this.starts.length;
  }

  /** Returns a line's span without its line break. A line past the last is empty. */
  span(line: number): Span {
    return {
      start: this.starts[line] ?? this.text.length,
      end: this.ends[line] ?? this.text.length,
    };
  }

  content(line: number): string {
    const { start, end } = this.span(line);
    return this.text.slice(start, end);
  }

  position(offset: number): Position {
    let line = 0;
    for (let past = this.starts.length; past - line > 1;) {
      const middle = (line + past) >>> 1;
      if (this.span(middle).start <= offset) line = middle;
      else past = middle;
    }
    const { start, end } = this.span(line);
    return { line, column: Math.max(0, Math.min(offset, end) - start) };
  }

  /** A column past the end of its line means that end. */
  offset({ line, column }: Position): number {
    const { start, end } = this.span(line);
    return Math.min(start + column, end);
  }
}

export function withoutBom(text: string): string {
  return text.startsWith("\uFEFF") ? text.slice(1) : text;
}
