// A command that ends before its last line.
import { Lines } from "../../../base/lines";
import type { BrokenContinuation, Command } from "../../../syntax/bash/words";
import type { SourceFile } from "../../../project/workspace";
import type { Problem } from "../../problem";
import type { Change } from "../../setting";

function moveComments(
  { path: file, text }: SourceFile,
  commandStart: number,
  { start, end }: BrokenContinuation,
): Change {
  const lines = new Lines(text);
  const above = (offset: number): string => lines.content(lines.position(offset).line - 1);
  let top = lines.span(lines.position(commandStart).line).start;
  while (top > 1 && above(top).endsWith("\\")) top = lines.span(lines.position(top).line - 1).start;
  const indent = /^[ \t]*/.exec(text.slice(top))?.[0] ?? "";
  const comments = text.slice(start, end).match(/#.*/g) ?? [];
  return [
    {
      file,
      start: top,
      end: top,
      text: comments.map((comment) => indent + comment + lines.eol).join(""),
    },
    { file, start: start + 1, end, text: "" },
  ];
}

export function breakProblems(source: SourceFile, { words, breaks }: Command): Problem[] {
  const { path: file, text } = source;
  return breaks.flatMap((fault): Problem[] => {
    const { start, end, cause } = fault;
    const kind = "comment-after-backslash";
    if (cause === "carriage-return") return [];
    if (cause === "blank") {
      const repair = { change: () => [{ file, start: start + 1, end, text: "" }] };
      return [{ kind, span: { start, end }, cause, repair }];
    }
    const repair = { change: () => moveComments(source, words[0]?.start ?? 0, fault) };
    if (cause === "comment") return [{ kind, span: { start, end }, cause, repair }];
    const comment = { start: text.indexOf("#", start), end };
    return [{ kind, span: comment, cause: "continued-comment", repair }];
  });
}

/** One problem for the whole file. */
export function lineEndingProblems(
  { path: file, text }: SourceFile,
  commands: readonly Command[],
): Problem[] {
  const fault = commands
    .flatMap(({ breaks }) => breaks)
    .find(({ cause }) => cause === "carriage-return");
  if (!fault) return [];
  const change = (): Change =>
    [...text.matchAll(/\r(?=\n)/g)].map(({ index }) => ({
      file,
      start: index,
      end: index + 1,
      text: "",
    }));
  const span = { start: fault.start, end: fault.end };
  return [{ kind: "misread", span, cause: "crlf-in-script", repair: { change } }];
}
