import { RequestType } from "vscode-languageserver/node";
import type { CallSite } from "../runs/report";
import { fileOfCallSite } from "../features/call-sites";
import { placesToSet } from "../features/spark-setting";
import { toWorkspaceEdit } from "./edits";
import { CALL_SITES_REQUEST, SET_SPARK_REQUEST, type SettingPlace } from "./protocol";
import type { Feature } from "./session";

/**
 * Ties a report on Spark runs to the workspace. The client fetches the report, so the server
 * contacts no one.
 */
export const runs: Feature = (session) => {
  const { connection, documents, workspace } = session;
  connection.onRequest(
    new RequestType<{ sites: (CallSite | null)[] }, (string | null)[], void>(CALL_SITES_REQUEST),
    session.handler(({ sites }) =>
      sites.map((site) => (site && fileOfCallSite(workspace, site)?.path) ?? null),
    ),
  );
  connection.onRequest(
    new RequestType<{ key: string; value: string }, SettingPlace[], void>(SET_SPARK_REQUEST),
    session.handler(({ key, value }) =>
      placesToSet(workspace, key, value, session.folders[0]).map(({ kind, at, edits }) => ({
        kind,
        location: documents.location(at),
        edit: edits && toWorkspaceEdit(session, edits),
      })),
    ),
  );
  return {};
};
