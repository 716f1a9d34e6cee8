// Apache Spark keeps any quotes but backquotes in the value of a SET. Its platforms differ on that.
import { usesEngine } from "../../project/engines";
import { platformsOf } from "../../project/platforms";
import type { SourceFile } from "../../project/workspace";
import type { Operand } from "../../syntax/sql/assignments";

/** Returns a value as Apache Spark takes it from a script. */
export function withKeptQuotes(value: Operand, script: string): Operand {
  if (value.quote !== "'") return value;
  const [start, end] = [value.start - 1, value.end + Number(script[value.end] === "'")];
  return { start, end, text: script.slice(start, end), quote: "" };
}

/** Tells whether a value is in quotes, and the file may run where those are dropped. */
export function hasUnclearQuotes(file: SourceFile, { text }: Operand): boolean {
  if (!/^["']/.test(text)) return false;
  const isClosed = /^(["']).*\1$/.test(text);
  return !isClosed || !usesEngine(file, "spark") || platformsOf(file).length > 0;
}
