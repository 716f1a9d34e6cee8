import type { TextDocumentIdentifier } from "vscode-languageserver/node";
import { isJudgedBy } from "../options/judged";
import { engineVersion, judgedBy } from "../project/engines";
import { ENGINES } from "../project/supported";
import {
  ENGINES_CHANGED,
  ENGINES_REQUEST,
  type EngineStatus,
  type InitializationOptions,
} from "./protocol";
import type { Feature, Session } from "./session";

/** Tells which engine versions a file is judged by, and why. */
export const engines: Feature = (session) => {
  const { connection } = session;
  const options = session.params.initializationOptions as InitializationOptions | null | undefined;
  connection.onRequest(
    ENGINES_REQUEST,
    session.handler(({ uri }: TextDocumentIdentifier) => statusOf(session, uri)),
  );
  if (options?.engineNotifications)
    session.onChanged(() => connection.sendNotification(ENGINES_CHANGED));
  return {};
};

function statusOf({ documents }: Session, uri: string): EngineStatus[] {
  const file = documents.file(uri);
  if (!file) return [];
  return ENGINES.filter((engine) => isJudgedBy(file, engine)).map((engine) => {
    const found = engineVersion(file, engine);
    return {
      ...judgedBy(engine, found, { override: `kryolens.${engine}Version` }),
      uri: found.file && documents.uri(found.file),
    };
  });
}
