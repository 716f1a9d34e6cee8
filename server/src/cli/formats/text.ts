import { styleText } from "node:util";
import { cellPrefix, type Diagnostic, type Excerpt, type PrintedPlace } from "../diagnostics";
import { printable } from "../terminal";

const COLORS = { error: "red", warning: "yellow", info: "blue", hint: "cyan" } as const;
const MAX_WIDTH = 160;
const MAX_RELATED = 3;

function styled(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

function where({ file, line, column }: PrintedPlace): string {
  return printable(`${file}:${line}:${column}`);
}

/**
 * The source line, cut to the part around the finding if it is long, and the carets to go under it.
 */
function excerpt({ text: source, column, endColumn }: Excerpt): {
  code: string;
  margin: string;
  carets: string;
} {
  const from = source.length > MAX_WIDTH ? Math.max(0, column - 1 - MAX_WIDTH / 2) : 0;
  const shown = (end: number): string =>
    (from > 0 ? "..." : "") + printable(source.slice(from, Math.min(end, from + MAX_WIDTH)));
  const widthTo = (end: number): number => shown(end).replaceAll("\t", "    ").length;
  const start = widthTo(column - 1);
  return {
    code:
      shown(source.length).replaceAll("\t", "    ") +
      (source.length > from + MAX_WIDTH ? "..." : ""),
    margin: " ".repeat(start),
    carets: "^".repeat(
      Math.max(1, widthTo(endColumn === undefined ? source.length : endColumn - 1) - start),
    ),
  };
}

export function textLines(diagnostic: Diagnostic): string[] {
  const { source, severity, rule, message, related, fixes } = diagnostic;
  const { line } = source;
  const { code, margin, carets } = excerpt(source);
  const gutter = " ".repeat(String(line).length);
  const notes = [
    ...related
      .slice(0, MAX_RELATED)
      .map((use) => `${where(use)}: ${cellPrefix(use)}${printable(use.message)}`),
    ...(related.length > MAX_RELATED ? [`and ${related.length - MAX_RELATED} more`] : []),
    ...fixes.slice(0, 1).map(({ title }) => `fix: ${printable(title)}`),
  ];
  return [
    `${styled("bold", where(diagnostic))}: ${styled(COLORS[severity], severity)}: ${cellPrefix(diagnostic)}${printable(message)} ${styled("dim", `[${rule}]`)}`,
    `  ${line} | ${code}`,
    `  ${gutter} | ${margin}${styled(COLORS[severity], carets)}`,
    ...notes.map((text) => `  ${gutter} = ${text}`),
    "",
  ];
}
