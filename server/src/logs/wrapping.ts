// Joins the lines that a terminal or an editor broke at its margin.

/** The margin is found from the start of the log, up to this many lines or characters. */
const HEAD_LINES = 2000;
const HEAD_LENGTH = 1 << 18;
const USUAL_MARGINS = [80, 100, 120, 132, 160, 200];
const WIDEST_MARGIN = 400;
const SHORTEST_PREFIX = 8;
const LONGEST_JOINED = 1 << 14;

const BROKEN_FRAME = /^\s*at(?: *$| [\w$/]+\.[^\s)]*$)/;
const LONE_AT = /^\s*at *$/;
const LINE_START =
  /^(?:\s*$|\s*at(?: *$| [\w$/]+\.)|\s*(?:Caused by|Suppressed|Note|Serialization \w+):|\s+(?:\.\.\. \d|- \w|File ")|\[?\d+[-/]\d\d[-/]\d\d|Exception in thread|Traceback |(?:java|org|com|pyspark|py4j|_pickle)\.[\w.$]+(?:Exception|Error)\b)/;
/** A class to register is joined elsewhere, with the care that a name in a fix needs. */
const LINE_END = /\((?:\w+\.\w+:\d+|Native Method)\)$|Class is not registered: \S+$/;

interface Margin {
  readonly column: number;
  /** Lines are broken at blanks only. */
  readonly keepsWords: boolean;
  readonly widthOf: (line: string) => number;
}

/** A tab that indents a line counts as one column for some tools, and as eight for others. */
const MEASURES: readonly Margin["widthOf"][] = [
  (line) => line.length,
  (line) => line.length + (line.startsWith("\t") ? 7 : 0),
];

function marginOf(lines: readonly string[]): Margin | undefined {
  // Wrapping at blanks leaves a long word, such as a frame, whole.
  const keepsWords = lines.some((line) => LONE_AT.test(line));
  const fitted = keepsWords ? lines.filter((line) => line.trim().includes(" ")) : lines;
  const margins = MEASURES.map((widthOf) => {
    const column = Math.max(0, ...fitted.map(widthOf));
    return {
      column,
      widthOf,
      keepsWords,
      full: lines.filter((line) => widthOf(line) === column).length,
    };
  });
  const [margin] = margins.sort((a, b) => b.full - a.full);
  if (!margin || margin.column > WIDEST_MARGIN) return undefined;
  // The longest line of any log may have such a width by chance.
  const isByChance = margin.full < 2 && lines.some((line) => /\sat \S+\(/.test(line));
  const isWrapped =
    (USUAL_MARGINS.includes(margin.column) && !isByChance) ||
    lines.slice(0, -1).some((line) => BROKEN_FRAME.test(line));
  return isWrapped ? margin : undefined;
}

/** Returns what stood between two lines before they were broken, or undefined if they were not. */
function seamOf(margin: Margin, line: string, next: string): string | undefined {
  const { column, widthOf, keepsWords } = margin;
  if (LINE_START.test(next) || LINE_END.test(line)) return undefined;
  const sharesPrefix = next.startsWith(line.slice(0, SHORTEST_PREFIX));
  if (sharesPrefix) return undefined;
  if (LONE_AT.test(line)) return line.endsWith(" ") ? "" : " ";
  if (widthOf(line) > column) return keepsWords ? " " : undefined;
  if (!keepsWords && (widthOf(line) === column || BROKEN_FRAME.test(line))) return "";
  // A blank at the margin is often trimmed.
  if (!keepsWords && !line.endsWith(" ") && widthOf(line) < column - 1) return undefined;
  const [word = ""] = next.split(" ", 1);
  if (line === "" || widthOf(line) + word.length < column) return undefined;
  return line.endsWith(" ") ? "" : " ";
}

export class Unwrapper {
  /** The lines that wait until the margin is known. */
  private head: [text: string, line: number][] | undefined = [];
  private headLength = 0;
  private margin: Margin | undefined;
  private held: { text: string; last: string; readonly line: number } | undefined;

  constructor(private readonly emit: (text: string, line: number) => void) {}

  write(text: string, line: number): void {
    if (this.head) {
      this.headLength += text.length;
      if (this.head.push([text, line]) >= HEAD_LINES || this.headLength > HEAD_LENGTH) this.start();
    } else if (this.margin) this.join(this.margin, withoutReturn(text), line);
    else this.emit(text, line);
  }

  end(): void {
    this.start();
    if (this.held) this.emit(this.held.text, this.held.line);
  }

  private start(): void {
    const { head } = this;
    if (!head) return;
    this.head = undefined;
    this.margin = marginOf(head.map(([text]) => withoutReturn(text)));
    for (const [text, line] of head) this.write(text, line);
  }

  private join(margin: Margin, text: string, line: number): void {
    const { held } = this;
    const hasRoom = held && held.text.length < LONGEST_JOINED;
    const seam = hasRoom ? seamOf(margin, held.last, text) : undefined;
    if (held && seam !== undefined) {
      held.text += seam + text;
      held.last = text;
      return;
    }
    if (held) this.emit(held.text, held.line);
    this.held = { text, last: text, line };
  }
}

function withoutReturn(text: string): string {
  return text.endsWith("\r") ? text.slice(0, -1) : text;
}
