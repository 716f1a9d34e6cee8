import type { CodeLens, CodeLensParams, Command } from "vscode-languageserver/node";
import { classSummaries, type ClassSummary } from "../features/inventory";
import type { Location } from "../base/text";
import { refreshOnChange } from "./lens-refresh";
import { checkedFilesOf } from "../project/notebooks";
import { SHOW_TYPE_COMMAND, type TypeReference } from "./protocol";
import type { Feature, Session } from "./session";

/** The engine's verdict, above each class that reaches it. */
export const codeLens: Feature = (session) => {
  const { connection, documents, client } = session;
  connection.onCodeLens(
    session.handler(({ textDocument }: CodeLensParams): CodeLens[] => {
      const file = session.showsCodeLens ? documents.file(textDocument.uri) : undefined;
      const isInDocument = ({ at }: { at: Location }): boolean =>
        !documents.notebook(file?.path ?? "") || documents.location(at).uri === textDocument.uri;
      const summaries = file ? checkedFilesOf(file).flatMap((each) => classSummaries(each)) : [];
      return summaries.filter(isInDocument).map((each) => ({
        range: documents.range(each.at),
        command: commandFor(session, each),
      }));
    }),
  );
  if (client.workspace?.codeLens?.refreshSupport) refreshOnChange(session);
  return { codeLensProvider: {} };
};

/** In a client without a view of the types, the lens is only a label. */
function commandFor(
  { options, documents }: Session,
  { at, summary, listedAs }: ClassSummary,
): Command {
  if (!options.showTypeCommand) return { title: summary, command: "" };
  const type: TypeReference = { location: documents.location(at), detail: listedAs };
  return { title: summary, command: SHOW_TYPE_COMMAND, arguments: [type] };
}
