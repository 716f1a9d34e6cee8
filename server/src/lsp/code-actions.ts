import {
  type ClientCapabilities,
  CodeActionKind,
  type Command,
  LSPErrorCodes,
  ResponseError,
  type CodeAction,
  type CodeActionParams,
} from "vscode-languageserver/node";
import * as z from "zod";
import type { Location } from "../base/text";
import { isProgramPath } from "../documents/notebooks/notebook";
import type { Fix } from "../fixes/fix";
import type { Finding } from "../features/findings";
import { safeEditsOf } from "../features/fix-rounds";
import { measuresAt } from "../features/measure";
import { menuTitle } from "../features/menu-title";
import { cellSpanAt } from "../project/notebooks";
import { commandAfter, offerShowFix, showFix } from "./after-fix";
import { argumentAs, onCommand } from "./commands";
import { toDiagnostic } from "./diagnostics";
import { findingsByPath } from "./findings";
import { canApply, canCreateFiles, toWorkspaceEdit } from "./edits";
import { READ_RULE_COMMAND } from "./protocol";
import type { Feature, Session } from "./session";

const FIX_ALL = `${CodeActionKind.SourceFixAll}.kryolens`;

/** Stands for an action, in a client that knows only commands. */
const APPLY_COMMAND = "kryolens.applyFix";

/** What finds a fix again when its action is resolved. */
const FIX_KEY = z.object({ file: z.string(), id: z.string(), title: z.string() });
type FixKey = z.infer<typeof FIX_KEY>;

const ACTION = z.looseObject({ title: z.string() });

export const codeActions: Feature = (session) => {
  const { connection, client } = session;
  connection.onCodeAction(
    session.handler((params) => {
      const actions = [
        ...actionsAt(session, params),
        ...generatorsAt(session, params),
        ...fixAllIn(session, params),
      ];
      return takesLiterals(client) ? actions : actions.flatMap((each) => asCommand(client, each));
    }),
  );
  connection.onCodeActionResolve(session.handler((action) => resolve(session, action)));
  onCommand(session, APPLY_COMMAND, (action) => apply(session, argumentAs(ACTION, action)));
  offerShowFix(session);
  const codeActionKinds = [CodeActionKind.QuickFix, CodeActionKind.Refactor, FIX_ALL];
  return {
    codeActionProvider: takesLiterals(client) ? { codeActionKinds, resolveProvider: true } : true,
  };
};

function takesLiterals(client: ClientCapabilities): boolean {
  return client.textDocument?.codeAction?.codeActionLiteralSupport !== undefined;
}

/** Asking for a kind asks for those below it too, as `source` does for `source.fixAll`. */
function isAsked({ context: { only } }: CodeActionParams, kind: CodeActionKind): boolean {
  return (
    only?.some((each) => each === CodeActionKind.Empty || `${kind}.`.startsWith(`${each}.`)) ?? true
  );
}

/** The fixes, then the ways to silence the findings, then the rules' pages. */
function actionsAt(session: Session, params: CodeActionParams): CodeAction[] {
  const { documents, workspace, client } = session;
  const place = documents.place(params.textDocument.uri, params.range);
  if (!place || !isAsked(params, CodeActionKind.QuickFix)) return [];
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
function generatorsAt(session: Session, params: CodeActionParams): CodeAction[] {
  const cursor = session.documents.cursor(params.textDocument.uri, params.range.start);
  if (!cursor || !isAsked(params, CodeActionKind.Refactor) || !canCreateFiles(session.client))
    return [];
  // A generated test could not name a class that a notebook defines.
  if (isProgramPath(cursor.file.path)) return [];
  return measuresAt(cursor.file, cursor.offset).map((fix) => {
    const edits = fix.edits();
    return {
      title: fix.title,
      kind: CodeActionKind.Refactor,
      edit: toWorkspaceEdit(session, edits),
      command: commandAfter(session, cursor.file.path, edits, fix.reminder),
    };
  });
}

/** All safe fixes of a file or a cell. Each round costs a check, so no menu gets them unasked. */
function fixAllIn(session: Session, params: CodeActionParams): CodeAction[] {
  const { documents, workspace } = session;
  const place = documents.place(params.textDocument.uri, params.range);
  const file = place && workspace.file(place.file);
  if (!file || !params.context.only || !isAsked(params, FIX_ALL)) return [];
  const cellAt = (at: Location): number | undefined =>
    documents.notebook(file.path) && cellSpanAt(workspace, at)?.cell.number;
  const cell = cellAt(place);
  const edits = safeEditsOf(file, ({ at }) => cellAt(at) === cell);
  if (edits.length === 0) return [];
  const title = "Apply kryolens's safe fixes";
  return [{ title, kind: FIX_ALL, edit: toWorkspaceEdit(session, edits) }];
}

function offer(session: Session, finding: Finding, fix: Fix, isPreferred: boolean): CodeAction[] {
  const { client } = session;
  const edits = fix.edits();
  if (!canApply(client, edits)) return [];
  const { title, omitsRisks } = menuTitle(fix);
  const action = {
    title,
    kind: CodeActionKind.QuickFix,
    diagnostics: [toDiagnostic(session, finding)],
    isPreferred,
    command: commandAfter(session, finding.at.file, edits, omitsRisks ? fix.title : undefined),
  };
  const lazy =
    !takesLiterals(client) ||
    client.textDocument?.codeAction?.resolveSupport?.properties.includes("edit");
  const data: FixKey = { file: finding.at.file, id: idOf(finding), title: fix.title };
  return [lazy ? { ...action, data } : { ...action, edit: toWorkspaceEdit(session, edits) }];
}

function readRule({ rule }: Finding): CodeAction {
  const title = `Read about ${rule}`;
  return {
    title,
    kind: CodeActionKind.QuickFix,
    command: { title, command: READ_RULE_COMMAND, arguments: [rule] },
  };
}

function idOf({ at, rule, message }: Finding): string {
  return `${rule} ${at.start} ${at.end} ${message}`;
}

function resolve(session: Session, action: CodeAction): CodeAction {
  if (!action.data) return action;
  const key = argumentAs(FIX_KEY, action.data);
  const finding = findingsByPath(session.workspace)
    .get(key.file)
    ?.find((each) => idOf(each) === key.id);
  const fix =
    finding &&
    [...finding.fixes(), ...finding.silencers()].find(({ title }) => title === key.title);
  if (!fix)
    throw new ResponseError(
      LSPErrorCodes.ContentModified,
      "The code has changed since this fix was offered.",
    );
  return { ...action, edit: toWorkspaceEdit(session, fix.edits()) };
}

function asCommand(client: ClientCapabilities, action: CodeAction): Command[] {
  const { title, edit, command } = action;
  const data: unknown = action.data;
  if (!edit && !data) return command ? [command] : [];
  return client.workspace?.applyEdit
    ? [{ title, command: APPLY_COMMAND, arguments: [{ title, edit, data, command }] }]
    : [];
}

async function apply(session: Session, action: CodeAction): Promise<void> {
  await session.checked();
  const { title, edit = {}, command } = resolve(session, action);
  const { applied } = await session.connection.workspace.applyEdit({ label: title, edit });
  if (applied && command) await showFix(session, command.arguments?.[0]);
}
