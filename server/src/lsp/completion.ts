import {
  type CompletionItem,
  CompletionItemKind,
  type CompletionParams,
  MarkupKind,
  type Position,
} from "vscode-languageserver/node";
import { locate } from "../base/text";
import type { SchemaId } from "../options/setting";
import { completionsAt, explainKey } from "../features/completion";
import { toMarkup } from "./markup";
import type { Feature, Session } from "./session";

interface ItemData {
  readonly uri: string;
  readonly position: Position;
  readonly schema: SchemaId;
  readonly key: string;
}

const KINDS = {
  key: CompletionItemKind.Property,
  family: CompletionItemKind.Module,
  value: CompletionItemKind.EnumMember,
};

export const completion: Feature = (session) => {
  session.connection.onCompletion(
    session.handler((params: CompletionParams) => itemsAt(session, params), "at once"),
  );
  session.connection.onCompletionResolve(
    session.handler((item: CompletionItem) => documented(session, item), "at once"),
  );
  return { completionProvider: { resolveProvider: true, triggerCharacters: [".", "=", "'"] } };
};

function itemsAt(
  session: Session,
  { textDocument: { uri }, position }: CompletionParams,
): CompletionItem[] | null {
  const { documents } = session;
  const cursor = documents.cursor(uri, position);
  const found =
    cursor && session.promptly(cursor.file, () => completionsAt(cursor.file, cursor.offset));
  if (!found) return null;
  const range = documents.range(locate(cursor.file.path, found.span));
  return found.items.map(({ kind, label, text, detail, key }, i) => ({
    label,
    kind: KINDS[kind],
    detail,
    sortText: String(i).padStart(5, "0"),
    textEdit: { range, newText: text },
    data:
      key === undefined
        ? undefined
        : ({ uri, position, schema: found.schema, key } satisfies ItemData),
  }));
}

function documented({ documents, client }: Session, item: CompletionItem): CompletionItem {
  const data = item.data as ItemData | undefined;
  const file = data && documents.cursor(data.uri, data.position)?.file;
  const markdown = file && explainKey(file, data.schema, data.key);
  const rendered =
    client.textDocument?.completion?.completionItem?.documentationFormat?.includes(
      MarkupKind.Markdown,
    ) ?? false;
  return markdown ? { ...item, documentation: toMarkup(markdown, rendered) } : item;
}
