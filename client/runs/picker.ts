import { type QuickPickItem, window } from "vscode";
import type { Run } from "../../server/src/runs/report";
import { formatDuration } from "../../server/src/runs/units";

const BY_ID: QuickPickItem = { label: "$(edit) Enter an application id…", alwaysShow: true };

/** A picker draws `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&");
}

function itemOf({
  id,
  name,
  user,
  started,
  duration,
  finished,
}: Run): QuickPickItem & { id: string } {
  const length = finished ? formatDuration(duration) : "unfinished";
  return {
    id,
    label: withoutIcons(name),
    description: withoutIcons(id),
    detail: withoutIcons(`${new Date(started).toLocaleString()} · ${length} · ${user}`),
  };
}

/** The id of a run, which may be older than those listed. Undefined if the user backs out. */
export async function pickRun(runs: readonly Run[], title: string): Promise<string | undefined> {
  const picked = await window.showQuickPick<QuickPickItem & { id?: string }>(
    [...runs.map(itemOf), BY_ID],
    {
      title,
      placeHolder:
        runs.length > 0
          ? "Filter by name, id, date or user"
          : "The server lists no application to choose",
      matchOnDescription: true,
      matchOnDetail: true,
      ignoreFocusOut: true,
    },
  );
  if (picked !== BY_ID) return picked?.id;
  const typed = await window.showInputBox({
    title,
    prompt: "The application's id, id/attempt, or the address of its page",
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() ? undefined : "Give an id."),
  });
  return typed?.trim();
}
