import type { TextDocumentIdentifier } from "vscode-languageserver/node";
import { skippedIn } from "../features/skipped";
import { uncomparedIn } from "../features/uncompared";
import { isJudgedBy } from "../options/judged";
import { engineVersion, judgedBy } from "../project/engines";
import { checkedFilesOf } from "../project/notebooks";
import { ENGINES } from "../project/supported";
import {
  ENGINES_CHANGED,
  ENGINES_REQUEST,
  type EngineStatus,
  SKIPPED_REQUEST,
  type SkippedItem,
} from "./protocol";
import type { Feature, Session } from "./session";

/** Tells which engine versions a file is judged by and why, and what of it was skipped. */
export const engines: Feature = (session) => {
  const { connection } = session;
  connection.onRequest(
    ENGINES_REQUEST,
    session.handler(({ uri }: TextDocumentIdentifier) => statusOf(session, uri)),
  );
  connection.onRequest(
    SKIPPED_REQUEST,
    session.handler(({ uri }: TextDocumentIdentifier) => skippedItems(session, uri)),
  );
  if (session.options.engineNotifications)
    session.onChanged(() => connection.sendNotification(ENGINES_CHANGED));
  return {};
};

function statusOf({ documents }: Session, uri: string): EngineStatus[] {
  const written = documents.file(uri);
  const files = written ? checkedFilesOf(written) : [];
  return ENGINES.flatMap((engine) => {
    const file = files.find((each) => isJudgedBy(each, engine));
    if (!file) return [];
    const found = engineVersion(file, engine);
    return {
      ...judgedBy(engine, found, { override: `kryolens.${engine}Version` }),
      uri: found.file && documents.uri(found.file),
    };
  });
}

function skippedItems({ documents }: Session, uri: string): SkippedItem[] {
  const file = documents.file(uri);
  return (file ? [...skippedIn(file), ...uncomparedIn(file)] : []).map(({ at, reason }) => ({
    location: documents.inCell(at) ? documents.location(at) : { uri, range: documents.range(at) },
    reason,
  }));
}
