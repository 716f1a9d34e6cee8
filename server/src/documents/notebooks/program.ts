// The cells of one language, joined into the source file that the rules read.
import type { Span } from "../../base/text";
import type { CellLanguage, CodeCell, Dialect } from "./cells";
import type { CellCode } from "./magics";
import {
  AFTER_CELL,
  frameEnd,
  frameStart,
  GIVEN_NAMES,
  GIVENS,
  innerFrameStart,
} from "./scala-frame";

/** A span of a cell's source. */
export interface CellSpan extends Span {
  readonly cell: CodeCell;
}

/** A stretch of the program that is copied from a cell. It starts at `offset` in the program. */
interface Segment extends CellSpan {
  readonly offset: number;
  readonly isReshaped: boolean;
}

export interface CellWithCode {
  readonly cell: CodeCell;
  readonly code: CellCode;
}

/** A Jupyter notebook that has none of this is not taken for Spark's, whatever else it calls `sc`. */
const USES_SPARK =
  /\b(?:spark|sqlContext)\s*\\?\s*\.\s*\w|\bpyspark\b|\borg\.apache\.spark\b|\bsc\.(?:parallelize|textFile|broadcast|getConf|hadoopConfiguration|_jsc|_conf)\b/;

const SCALA_DEFINITION =
  /^(?:(?:lazy|case|implicit|final|sealed|abstract) +)*(?:va[lr]|def|class|object|trait|type) +(\w+)/gm;

export class Program {
  text = "";
  private readonly segments: Segment[] = [];

  /** `id` sets the notebook's Scala classes apart from those of other notebooks. */
  constructor(
    language: CellLanguage,
    cells: readonly CellWithCode[],
    dialect: Dialect,
    id: string,
  ) {
    const hasSpark =
      dialect !== "jupyter" || cells.some(({ cell: { source } }) => USES_SPARK.test(source.text));
    if (language === "scala") {
      this.addScala(cells, id, hasSpark);
      return;
    }
    // With PySpark imported, the typer takes `spark` and `sc` for the session and the context.
    if (language === "python" && hasSpark) this.text += "import pyspark\n";
    for (const each of cells) this.add(each, language === "sql" ? "\n;\n" : "\n\n");
  }

  /**
   * The cells are the body of an object. One that defines a name anew opens an object inside it,
   * so that the later definition hides the earlier, as it does in Scala's shell.
   */
  private addScala(cells: readonly CellWithCode[], id: string, hasSpark: boolean): void {
    this.text += frameStart(id) + (hasSpark ? GIVENS : "") + AFTER_CELL;
    let defined = new Set(GIVEN_NAMES);
    let depth = 1;
    for (const each of cells) {
      const { number, source } = each.cell;
      const names = Array.from(source.text.matchAll(SCALA_DEFINITION), (match) => match[1] ?? "");
      if (names.some((defines) => defined.has(defines))) {
        this.text += innerFrameStart(number);
        defined = new Set();
        depth++;
      }
      for (const defines of names) defined.add(defines);
      this.add(each, AFTER_CELL);
    }
    this.text += frameEnd(depth);
  }

  private add({ cell, code }: CellWithCode, ending: string): void {
    for (const part of code.parts) {
      if (typeof part === "string") {
        this.text += part;
        continue;
      }
      if (part.start === part.end) continue;
      const last = this.segments.at(-1);
      const goesOn =
        last?.cell === cell && last.end === part.start && endOf(last) === this.text.length;
      const isReshaped = code.isReshaped ?? false;
      if (goesOn) this.segments.splice(-1, 1, { ...last, end: part.end });
      else this.segments.push({ ...part, cell, offset: this.text.length, isReshaped });
      this.text += cell.source.text.slice(part.start, part.end);
    }
    this.text += ending;
  }

  /** Returns the part of a span that is written in the first cell that it touches. */
  cellSpanOf({ start, end }: Span): CellSpan | undefined {
    const touched = this.segments.filter((each) =>
      start === end
        ? each.offset <= start && start <= endOf(each)
        : each.offset < end && start < endOf(each),
    );
    const [first] = touched;
    const last = touched.findLast(({ cell }) => cell === first?.cell);
    if (!first || !last) return undefined;
    const from = first.start + Math.max(0, start - first.offset);
    const to = last.start + Math.min(end, endOf(last)) - last.offset;
    return { cell: first.cell, start: from, end: start === end ? from : to };
  }

  /** Returns the span of a cell that an edit replaces, if it can be made there without harm. */
  editedSpan(span: Span, replacement: string): CellSpan | undefined {
    const segment = this.segments.findLast(({ offset }) => offset <= span.start);
    if (!segment) return undefined;
    // Removing a cell's last line takes a line break along that only the program has.
    const takesEnding = span.end === endOf(segment) + 1 && this.text[endOf(segment)] === "\n";
    const end = takesEnding && replacement === "" ? endOf(segment) : span.end;
    const changesLines = (replacement + this.text.slice(span.start, end)).includes("\n");
    if (end > endOf(segment) || end < span.start) return undefined;
    if (segment.isReshaped && changesLines) return undefined;
    const shift = segment.start - segment.offset;
    return { cell: segment.cell, start: span.start + shift, end: end + shift };
  }

  /** Returns the offset in the program at which a cell's code starts. */
  startOf(cell: CodeCell): number | undefined {
    const segment = this.segments.find((each) => each.cell === cell);
    // After a cell magic, the code starts with the line break that ends the magic's line.
    return segment && segment.offset + (matchLineBreak(this.text, segment.offset)?.length ?? 0);
  }

  offsetOf(cell: CodeCell, offset: number): number | undefined {
    const segment = this.segments.findLast(
      (each) => each.cell === cell && each.start <= offset && offset <= each.end,
    );
    return segment && segment.offset + offset - segment.start;
  }
}

function endOf({ offset, start, end }: Segment): number {
  return offset + end - start;
}

function matchLineBreak(text: string, offset: number): string | undefined {
  return /^\r?\n/.exec(text.slice(offset, offset + 2))?.[0];
}
