import type { DefinitionParams, Location, LocationLink } from "vscode-languageserver/node";
import { locate } from "../base/text";
import { definitionAt } from "../features/definition";
import type { Feature } from "./session";

export const definition: Feature = (session) => {
  const { documents, client } = session;
  session.connection.onDefinition(
    session.handler(
      ({ textDocument, position }: DefinitionParams): Location[] | LocationLink[] | null => {
        const file = documents.file(textDocument.uri);
        const found = file && definitionAt(file, documents.offset(file, position));
        if (!found) return null;
        const places = found.targets.map((target) => ({
          uri: documents.uri(target.file),
          range: documents.range(target),
        }));
        if (!client.textDocument?.definition?.linkSupport) return places;
        const originSelectionRange = documents.range(locate(file.path, found.span));
        return places.map(({ uri, range }) => ({
          originSelectionRange,
          targetUri: uri,
          targetRange: range,
          targetSelectionRange: range,
        }));
      },
    ),
  );
  return { definitionProvider: true };
};
