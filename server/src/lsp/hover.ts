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
    if (!cursor) return null;
    const { file, offset } = cursor;
    const found = session.promptly(file, () => hoverAt(file, offset, shownMessages));
    return found
      ? {
          contents: toMarkup(withoutFrameNames(writtenPath(found.markdown)), markdown),
          range: documents.range(locate(file.path, found.span)),
        }
      : null;
  };
  // A class's hover asks where the whole project sends that class, which an edit may have changed.
  session.connection.onHover(
    session.handler(
      (params: HoverParams) => session.scheduler.alongside(() => answer(params)),
      "at once",
    ),
  );
  return { hoverProvider: true };
};
