import { existsSync } from "node:fs";
import { posix } from "node:path";
import { RequestType } from "vscode-languageserver/node";
import type { CallSite } from "../runs/report";
import { fileOfCallSite } from "../features/call-sites";
import { placesToSet } from "../features/spark-setting";
import { workspacePath } from "../host/files";
import { readText } from "../host/text";
import { pathOf } from "./documents";
import { toWorkspaceEdit } from "./edits";
import {
  CALL_SITES_REQUEST,
  SET_SPARK_REQUEST,
  type SetSparkParams,
  type SettingPlace,
} from "./protocol";
import type { Feature, Session } from "./session";

const DEFAULTS = ["conf/spark-defaults.conf", "spark-defaults.conf"];

/** A file of defaults is often ignored by git, and so unread. It counts while `work` runs. */
function withIgnoredDefaults<T>(session: Session, uris: readonly string[], work: () => T): T {
  const { documents, workspace, folders } = session;
  const paths = new Set([
    ...folders.flatMap((folder) => DEFAULTS.map((name) => posix.join(folder, name))),
    ...uris.flatMap((uri) => pathOf(uri) ?? []).map(workspacePath),
  ]);
  const unread = [...paths].filter((path) => !workspace.file(path) && existsSync(path));
  try {
    for (const path of unread) documents.setSaved(path, readText(path));
    return work();
  } finally {
    for (const path of unread) documents.setSaved(path, undefined);
  }
}

function settingPlaces(session: Session, { key, value, run }: SetSparkParams): SettingPlace[] {
  const { documents, workspace, folders } = session;
  return placesToSet(workspace, key, value, folders[0], run).map((place) => {
    const { kind, at, edits, job, isOfRun = false } = place;
    const others = new Set(edits?.map(({ file }) => file).filter((file) => file !== at.file));
    return {
      kind,
      location: documents.location(at),
      edit: edits && toWorkspaceEdit(session, edits),
      job: job && documents.uri(job),
      isOfRun,
      otherFiles: [...others].map((file) => documents.uri(file)),
    };
  });
}

/**
 * Ties a report on Spark runs to the workspace. The client fetches the report, so the server
 * contacts no one.
 */
export const runs: Feature = (session) => {
  const { connection, workspace } = session;
  connection.onRequest(
    new RequestType<{ sites: (CallSite | null)[] }, (string | null)[], void>(CALL_SITES_REQUEST),
    session.handler(({ sites }) =>
      sites.map((site) => (site && fileOfCallSite(workspace, site)?.path) ?? null),
    ),
  );
  connection.onRequest(
    new RequestType<SetSparkParams, SettingPlace[], void>(SET_SPARK_REQUEST),
    session.handler((params) =>
      withIgnoredDefaults(session, params.defaults ?? [], () => settingPlaces(session, params)),
    ),
  );
  return {};
};
