import type { DefinitionParams, Location, LocationLink } from "vscode-languageserver/node";
import { locate } from "../base/text";
import { definitionAt } from "../features/definition";
import type { Feature } from "./session";

export const definition: Feature = (session) => {
  const { documents, client } = session;
  session.connection.onDefinition(
    session.handler(
      ({ textDocument, position }: DefinitionParams): Location[] | LocationLink[] | null => {
        const cursor = documents.cursor(textDocument.uri, position);
        const found = cursor && definitionAt(cursor.file, cursor.offset);
        if (!found) return null;
        const places = found.targets.map((target) => documents.location(target));
        if (!client.textDocument?.definition?.linkSupport) return places;
        const originSelectionRange = documents.range(locate(cursor.file.path, found.span));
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
