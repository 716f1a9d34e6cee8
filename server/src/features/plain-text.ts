import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";

/** Markdown, for a terminal or an editor that does not render it. */
export function plainText(markdown: string): string {
  return plain(Lexer.lex(markdown))
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

function plain(tokens: readonly Token[]): string {
  return (tokens as readonly MarkedToken[]).map(plainToken).join("");
}

function plainTable({ header, rows }: Tokens.Table): string {
  const cells = [header, ...rows].map((row) => row.map(({ tokens }) => plain(tokens)));
  const widths = header.map((_, column) =>
    Math.max(...cells.map((row) => row[column]?.length ?? 0)),
  );
  const lines = cells.map((row) =>
    row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  "),
  );
  return `${lines.map((line) => line.trimEnd()).join("\n")}\n\n`;
}

function plainToken(token: MarkedToken): string {
  switch (token.type) {
    case "list":
      return token.items.map((item) => `\n- ${plain(item.tokens).trim()}`).join("") + "\n";
    case "table":
      return plainTable(token);
    case "link":
      return token.text === token.href ? token.href : `${plain(token.tokens)} (${token.href})`;
    case "heading":
      return `${plain(token.tokens)}\n`;
    case "code":
    case "codespan":
    case "escape":
      return token.text;
    default:
      return "tokens" in token && token.tokens ? plain(token.tokens) : token.raw;
  }
}
