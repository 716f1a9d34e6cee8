import type { CodeLens, CodeLensParams } from "vscode-languageserver/node";
import { classSummaries } from "../features/inventory";
import type { Location } from "../base/text";
import { checkedFilesOf } from "../project/notebooks";
import type { Feature } from "./session";

/** The engine's verdict, above each class that reaches it. */
export const codeLens: Feature = (session) => {
  const { connection, documents, client } = session;
  connection.onCodeLens(
    session.handler(({ textDocument }: CodeLensParams): CodeLens[] => {
      const file = session.showsCodeLens ? documents.file(textDocument.uri) : undefined;
      const isInDocument = ({ at }: { at: Location }): boolean =>
        !documents.notebook(file?.path ?? "") || documents.location(at).uri === textDocument.uri;
      const summaries = file ? checkedFilesOf(file).flatMap((each) => classSummaries(each)) : [];
      return summaries.filter(isInDocument).map(({ at, summary }) => ({
        range: documents.range(at),
        command: { title: summary, command: "" },
      }));
    }),
  );
  if (client.workspace?.codeLens?.refreshSupport)
    session.onChanged(() => connection.sendRequest("workspace/codeLens/refresh"));
  return { codeLensProvider: {} };
};
