// The code that stands around a notebook's Scala cells, to make a source file of them.

/**
 * The cells are not indented, so the frame's lines say that they lie left of the margin. Recovery
 * from a syntax error goes by indentation.
 */
function outdented(levels: number, code: string): string {
  return `/*outdent ${levels}*/ ${code}\n`;
}

/** Returns how far a line lies left of the margin, given the text before its code. */
export function outdentOf(lineStart: string): number {
  return Number(/^\/\*outdent (\d)\*\//.exec(lineStart)?.[1] ?? 0);
}

/** This statement keeps a cell that is half typed from running on into the next. */
export const AFTER_CELL = "\n\n()\n\n";

export const GIVEN_NAMES = ["spark", "sc", "sqlContext"];
export const GIVENS = `val spark: org.apache.spark.sql.SparkSession = ???
val sc: org.apache.spark.SparkContext = ???
val sqlContext: org.apache.spark.sql.SQLContext = ???
import spark.implicits._
`;

/** `id` has eight hexadecimal digits, and sets the classes apart from those of other notebooks. */
export function frameStart(id: string): string {
  return outdented(2, `package notebook${id}`) + outdented(2, "object NotebookCells {");
}

/** Opens an object inside the current one, whose definitions hide the earlier ones. */
export function innerFrameStart(cell: number): string {
  return `${outdented(1, `object NotebookCells${cell} {`)}()\n\n`;
}

export function frameEnd(depth: number): string {
  return outdented(2, "}".repeat(depth));
}

/** Tells whether a binary class name is that of an object that holds cells. */
export function isFrameObject(name: string): boolean {
  return /^notebook[\da-f]{8}\.(?:NotebookCells\d*\$+)+$/.test(name);
}

export function namesFrame(code: string): boolean {
  return /\b(?:notebook[\da-f]{8}|NotebookCells\d*)(?:\b|\$)/.test(code);
}

const FRAME_NAMES = /\b(?:notebook[\da-f]{8}\.)?(?:NotebookCells\d*(?:\.|\\?\$))+/g;

/** Takes the frame's package and objects out of the class names in a text for the user. */
export function withoutFrameNames(text: string): string {
  return text.replace(FRAME_NAMES, "");
}
