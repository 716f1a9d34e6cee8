// The workflow commands of GitHub Actions, which become annotations on a pull request.
import { cellPrefix, type Diagnostic } from "../diagnostics";
import { printable } from "../terminal";

const COMMANDS = { error: "error", warning: "warning", info: "notice", hint: "notice" };

function escaped(text: string, special: RegExp): string {
  return printable(text.replace(special, encodeURIComponent));
}

export function githubLines(diagnostics: readonly Diagnostic[]): string[] {
  return diagnostics.map((diagnostic) => {
    const { file, line, column, endLine, endColumn, severity, rule, message, related } = diagnostic;
    // GitHub takes columns only for a place on one line.
    const place = {
      file,
      line,
      endLine,
      ...(line === endLine ? { col: column, endColumn } : {}),
      title: rule,
    };
    const properties = Object.entries(place).map(
      ([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`,
    );
    const text = [
      cellPrefix(diagnostic) + message,
      ...related.map((use) => `${use.file}:${use.line}: ${cellPrefix(use)}${use.message}`),
    ].join("\n");
    return `::${COMMANDS[severity]} ${properties.join(",")}::${escaped(text, /[%\r\n]/g)}`;
  });
}
