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
  const answer = ({
    textDocument,
    position,
    shownMessages,
  }: HoverParams & HoverContext): Hover | null => {
    const cursor = documents.cursor(textDocument.uri, position);
    const found = cursor && hoverAt(cursor.file, cursor.offset, shownMessages ?? []);
    return found
      ? {
          contents: toMarkup(withoutFrameNames(writtenPath(found.markdown)), markdown),
          range: documents.range(locate(cursor.file.path, found.span)),
        }
      : null;
  };
  // A class's hover asks where the whole project sends that class, which may not be known yet.
  session.connection.onHover(
    session.handler(
      (params: HoverParams) => session.scheduler.alongside(() => answer(params)),
      "at once",
    ),
  );
  return { hoverProvider: true };
};
