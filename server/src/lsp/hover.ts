import { MarkupKind, type Hover, type HoverParams } from "vscode-languageserver/node";
import { locate } from "../base/text";
import { hoverAt } from "../features/hover";
import { toMarkup } from "./markup";
import type { Feature } from "./session";

export const hover: Feature = (session) => {
  const { documents, client } = session;
  const markdown =
    client.textDocument?.hover?.contentFormat?.includes(MarkupKind.Markdown) ?? false;
  session.connection.onHover(
    session.handler(({ textDocument, position }: HoverParams): Hover | null => {
      const file = documents.file(textDocument.uri);
      const found = file && hoverAt(file, documents.offset(file, position));
      return found
        ? {
            contents: toMarkup(found.markdown, markdown),
            range: documents.range(locate(file.path, found.span)),
          }
        : null;
    }),
  );
  return { hoverProvider: true };
};
