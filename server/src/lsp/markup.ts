import { MarkupKind, type MarkupContent } from "vscode-languageserver/node";
import { plainText } from "../features/plain-text";

/** Markdown for a client that renders it, and plain text for one that does not. */
export function toMarkup(markdown: string, rendered: boolean): MarkupContent {
  return rendered
    ? { kind: MarkupKind.Markdown, value: markdown }
    : { kind: MarkupKind.PlainText, value: plainText(markdown) };
}
