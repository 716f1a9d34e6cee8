import {
  CodeActionKind,
  LSPErrorCodes,
  ResponseError,
  type CodeAction,
  type CodeActionParams,
} from "vscode-languageserver/node";
import { isProgramPath } from "../documents/notebooks/notebook";
import type { Fix } from "../fixes/fix";
import type { Finding } from "../features/findings";
import { measuresAt } from "../features/measure";
import { toDiagnostic } from "./diagnostics";
import { findingsByPath } from "./findings";
import { canApply, canCreateFiles, toWorkspaceEdit } from "./edits";
import { READ_RULE_COMMAND } from "./protocol";
import type { Feature, Session } from "./session";

/** What finds a fix's finding again when its action is resolved. */
interface FindingKey {
  readonly file: string;
  readonly id: string;
}

export const codeActions: Feature = (session) => {
  session.connection.onCodeAction(
    session.handler((params) => [...actionsAt(session, params), ...generatorsAt(session, params)]),
  );
  session.connection.onCodeActionResolve(session.handler((action) => resolve(session, action)));
  return {
    codeActionProvider: {
      codeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.Refactor],
      resolveProvider: true,
    },
  };
};

/** The fixes, then the ways to silence the findings, then the rules' pages. */
function actionsAt(
  session: Session,
  { textDocument, range, context }: CodeActionParams,
): CodeAction[] {
  const { documents, workspace, client } = session;
  const place = documents.place(textDocument.uri, range);
  if (
    !place ||
    context.only?.every((kind) => kind !== CodeActionKind.QuickFix && kind !== CodeActionKind.Empty)
  )
    return [];
  const { file, start, end } = place;
  const here = (findingsByPath(workspace).get(file) ?? []).filter(
    ({ at }) => at.start <= end && start <= at.end,
  );
  const actions = [
    ...here.flatMap((finding) =>
      finding
        .fixes()
        .flatMap((fix, index) => offer(session, finding, fix, index === 0 && !fix.manual)),
    ),
    ...here.flatMap((finding) =>
      finding.silencers().flatMap((fix) => offer(session, finding, fix, false)),
    ),
    ...(client.window?.showDocument?.support ? here.map(readRule) : []),
  ];
  // Findings often share a fix, and a menu cannot tell equal titles apart.
  return actions.filter(
    (action, index) => actions.findIndex(({ title }) => title === action.title) === index,
  );
}

/** The test and the benchmark for the class under the cursor. */
function generatorsAt(
  session: Session,
  { textDocument, range, context }: CodeActionParams,
): CodeAction[] {
  const cursor = session.documents.cursor(textDocument.uri, range.start);
  const isAsked =
    context.only?.some(
      (kind) => kind === CodeActionKind.Refactor || kind === CodeActionKind.Empty,
    ) ?? true;
  if (!cursor || !isAsked || !canCreateFiles(session.client)) return [];
  // A generated test could not name a class that a notebook defines.
  if (isProgramPath(cursor.file.path)) return [];
  return measuresAt(cursor.file, cursor.offset).map((fix) => ({
    title: fix.title,
    kind: CodeActionKind.Refactor,
    edit: toWorkspaceEdit(session, fix.edits()),
  }));
}

function offer(session: Session, finding: Finding, fix: Fix, isPreferred: boolean): CodeAction[] {
  const { client } = session;
  const action = {
    title: fix.title,
    kind: CodeActionKind.QuickFix,
    diagnostics: [toDiagnostic(session, finding)],
    isPreferred,
  };
  if (!canApply(client, () => fix.edits())) return [];
  const lazy = client.textDocument?.codeAction?.resolveSupport?.properties.includes("edit");
  return [
    lazy
      ? { ...action, data: keyOf(finding) }
      : { ...action, edit: toWorkspaceEdit(session, fix.edits()) },
  ];
}

function readRule({ rule }: Finding): CodeAction {
  const title = `Read about ${rule}`;
  return {
    title,
    kind: CodeActionKind.QuickFix,
    command: { title, command: READ_RULE_COMMAND, arguments: [rule] },
  };
}

function keyOf({ at, rule, message }: Finding): FindingKey {
  return { file: at.file, id: `${rule} ${at.start} ${at.end} ${message}` };
}

function resolve(session: Session, action: CodeAction): CodeAction {
  const key = action.data as FindingKey | undefined;
  if (!key) return action;
  const finding = findingsByPath(session.workspace)
    .get(key.file)
    ?.find((each) => keyOf(each).id === key.id);
  const fix =
    finding &&
    [...finding.fixes(), ...finding.silencers()].find(({ title }) => title === action.title);
  if (!fix)
    throw new ResponseError(
      LSPErrorCodes.ContentModified,
      "The code has changed since this fix was offered.",
    );
  return { ...action, edit: toWorkspaceEdit(session, fix.edits()) };
}
