import type { CodeLens, CodeLensParams } from "vscode-languageserver/node";
import { classSummaries } from "../features/inventory";
import type { Feature } from "./session";

/** The engine's verdict, above each class that reaches it. */
export const codeLens: Feature = (session) => {
  const { connection, documents, client } = session;
  connection.onCodeLens(
    session.handler(({ textDocument }: CodeLensParams): CodeLens[] => {
      const file = session.showsCodeLens ? documents.file(textDocument.uri) : undefined;
      return (file ? classSummaries(file) : []).map(({ at, summary }) => ({
        range: documents.range(at),
        command: { title: summary, command: "" },
      }));
    }),
  );
  if (client.workspace?.codeLens?.refreshSupport)
    session.onChanged(() => connection.sendRequest("workspace/codeLens/refresh"));
  return { codeLensProvider: {} };
};
