import { createHash } from "node:crypto";
import { DiagnosticSeverity } from "vscode-languageserver/node";
import type {
  Diagnostic,
  DocumentDiagnosticParams,
  DocumentDiagnosticReport,
} from "vscode-languageserver/node";
import type {
  WorkspaceDiagnosticParams,
  WorkspaceDiagnosticReport,
} from "vscode-languageserver/node";
import { addTo } from "../base/memo";
import { isJupyter } from "../documents/notebooks/notebook";
import type { Severity } from "../rules/rule";
import type { Finding } from "../features/findings";
import { firstLookAt, isLarge } from "../features/first-look";
import { cellSpanAt } from "../project/notebooks";
import { pathOf } from "./documents";
import { findingsAhead, findingsByPath } from "./findings";
import { rulePageUri } from "./rule-pages";
import type { Feature, Session } from "./session";

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** The result id of a file without findings. */
const CLEAN = "clean";

/** The findings of all files, open or not. */
export const diagnostics: Feature = (session) => {
  const { connection, client } = session;
  // A client that cannot be told to ask again would keep an answer that lacks something.
  const refreshes = client.workspace?.diagnostics?.refreshSupport ?? false;
  connection.languages.diagnostics.on(
    refreshes
      ? session.handler(
          (params) => session.scheduler.soon(() => pullDocument(session, params, aheadOfCheck)),
          "at once",
        )
      : session.handler((params) => pullDocument(session, params, afterCheck)),
  );
  connection.languages.diagnostics.onWorkspace(
    session.handler((params) => pullWorkspace(session, params)),
  );
  pushToCells(session);
  if (!client.textDocument?.diagnostic) {
    pushOnChange(session);
    return {};
  }
  if (refreshes) session.onStill(() => connection.languages.diagnostics.refresh());
  return {
    diagnosticProvider: {
      identifier: "kryolens",
      interFileDependencies: true,
      workspaceDiagnostics: true,
    },
  };
};

export function toDiagnostic(session: Session, finding: Finding): Diagnostic {
  const { documents, workspace } = session;
  // Outside a notebook editor, a position in the JSON says little.
  const isInJson = isJupyter(finding.at.file) && !documents.notebook(finding.at.file);
  const cell = isInJson ? cellSpanAt(workspace, finding.at)?.cell : undefined;
  return {
    source: "kryolens",
    code: finding.rule,
    codeDescription: { href: rulePageUri(session, finding.rule) },
    severity: SEVERITIES[finding.severity],
    range: documents.range(finding.at),
    message: cell ? `Cell ${cell.number}: ${finding.message}` : finding.message,
    relatedInformation: finding.related.map(({ at, message }) => ({
      location: documents.location(at),
      message,
    })),
  };
}

type FindingsIn = (session: Session, path: string) => readonly Finding[];

const afterCheck: FindingsIn = ({ workspace }, path) => findingsByPath(workspace).get(path) ?? [];

const aheadOfCheck: FindingsIn = (session, path) => {
  const file = session.workspace.file(path);
  if (session.givesFirstLooks) return file ? firstLookAt(file) : [];
  return file && isLarge(session.workspace)
    ? findingsAhead(file, session.lastFindings)
    : afterCheck(session, path);
};

/**
 * The id covers the version too: a client drops what it holds when a document closes, and then
 * needs all of it again.
 */
function resultFor(
  session: Session,
  path: string,
  findingsIn: FindingsIn,
): { items: Diagnostic[]; resultId: string } {
  const found = session.documents.notebook(path) ? [] : findingsIn(session, path);
  const items = found.map((finding) => toDiagnostic(session, finding));
  if (items.length === 0) return { items, resultId: CLEAN };
  return {
    items,
    resultId: createHash("sha256")
      .update(JSON.stringify([items, session.documents.version(path)]))
      .digest("base64"),
  };
}

function pullDocument(
  session: Session,
  { textDocument, previousResultId }: DocumentDiagnosticParams,
  findingsIn: FindingsIn,
): DocumentDiagnosticReport {
  const { items, resultId } = resultFor(session, pathOf(textDocument.uri) ?? "", findingsIn);
  return resultId === previousResultId
    ? { kind: "unchanged", resultId }
    : { kind: "full", resultId, items };
}

function pullWorkspace(
  session: Session,
  { previousResultIds }: WorkspaceDiagnosticParams,
): WorkspaceDiagnosticReport {
  const known = new Map<string, string>();
  for (const { uri, value } of previousResultIds) {
    const path = pathOf(uri);
    if (path !== undefined) known.set(path, value);
  }
  return {
    items: changesSince(session, known).map(({ path, ...result }) => ({
      kind: "full",
      ...result,
      ...identify(session, path),
    })),
  };
}

function pushOnChange(session: Session): void {
  const known = new Map<string, string>();
  const publish = ({
    path,
    items,
    resultId,
  }: {
    path: string;
    items: Diagnostic[];
    resultId: string;
  }): void => {
    known.set(path, resultId);
    const { uri, version } = identify(session, path);
    void session.connection.sendDiagnostics({
      uri,
      version: version ?? undefined,
      diagnostics: items,
    });
  };
  const lookedAt = new Map<string, number | null>();
  session.onUpdated(async () => {
    for (const path of session.documents.openPaths()) {
      const version = session.documents.version(path);
      if (lookedAt.get(path) === version) continue;
      lookedAt.set(path, version);
      const result = await session.scheduler.soon(() => resultFor(session, path, aheadOfCheck));
      if (result.resultId !== known.get(path)) publish({ path, ...result });
    }
  });
  session.onStill(() => {
    // A newly opened document is answered even when it is clean, so that the client can tell that
    // it was checked.
    for (const path of session.documents.openPaths()) if (!known.has(path)) known.set(path, "");
    for (const change of changesSince(session, known)) publish(change);
  });
}

/** Clients do not ask for the diagnostics of cells, so those are sent to all. */
function pushToCells(session: Session): void {
  const { connection, documents } = session;
  let sent = new Map<string, string>();
  session.onStill(() => {
    const byCell = new Map<string, Diagnostic[]>();
    for (const path of documents.notebookPaths()) {
      for (const finding of afterCheck(session, path)) {
        const uri = documents.inCell(finding.at)?.document.uri;
        if (uri) addTo(byCell, uri, toDiagnostic(session, finding));
      }
    }
    const fresh = new Map([...byCell].map(([uri, items]) => [uri, JSON.stringify(items)]));
    for (const uri of new Set([...sent.keys(), ...fresh.keys()])) {
      if (sent.get(uri) !== fresh.get(uri))
        void connection.sendDiagnostics({ uri, diagnostics: byCell.get(uri) ?? [] });
    }
    sent = fresh;
  });
}

/** The files whose result differs from the one that the client knows. */
function changesSince(session: Session, known: ReadonlyMap<string, string>) {
  const paths = new Set([...findingsByPath(session.workspace).keys(), ...known.keys()]);
  return [...paths]
    .map((path) => ({ path, ...resultFor(session, path, afterCheck) }))
    .filter(({ path, resultId }) => resultId !== known.get(path));
}

function identify({ documents }: Session, path: string): { uri: string; version: number | null } {
  return { uri: documents.uri(path), version: documents.version(path) };
}
