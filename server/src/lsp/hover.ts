import { MarkupKind, type Hover, type HoverParams } from "vscode-languageserver/node";
import { locate } from "../base/text";
import { writtenPath } from "../documents/notebooks/notebook";
import { withoutFrameNames } from "../documents/notebooks/scala-frame";
import { hoverAt } from "../features/hover";
import { toMarkup } from "./markup";
import type { HoverContext } from "./protocol";
import type { Feature } from "./session";

export const hover: Feature = (session) => {
  const { documents, client } = session;
  const markdown =
    client.textDocument?.hover?.contentFormat?.includes(MarkupKind.Markdown) ?? false;
  session.connection.onHover(
    session.handler((params: HoverParams & HoverContext): Hover | null => {
      const { textDocument, position, shownMessages } = params;
      const cursor = documents.cursor(textDocument.uri, position);
      const found = cursor && hoverAt(cursor.file, cursor.offset, shownMessages ?? []);
      return found
        ? {
            contents: toMarkup(withoutFrameNames(writtenPath(found.markdown)), markdown),
            range: documents.range(locate(cursor.file.path, found.span)),
          }
        : null;
    }, "at once"),
  );
  return { hoverProvider: true };
};
