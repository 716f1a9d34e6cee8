import { CancellationError, commands, window } from "vscode";
import { withoutLinks } from "../../server/src/base/notifications";
import { HistoryError } from "../../server/src/host/history";

const OPEN_SETTING = "Open Setting";
const SET_TOKEN = "Set Token";

function offersFor(error: unknown): string[] {
  if (!(error instanceof HistoryError) || error.remedy === "run") return [];
  return error.remedy === "token" ? [SET_TOKEN, OPEN_SETTING] : [OPEN_SETTING];
}

async function showFailure(error: unknown): Promise<void> {
  const message = `kryolens: ${error instanceof Error ? error.message : String(error)}`;
  const chosen = await window.showErrorMessage(withoutLinks(message), ...offersFor(error));
  if (chosen === SET_TOKEN) await commands.executeCommand("kryolens.setHistoryToken");
  if (chosen === OPEN_SETTING)
    await commands.executeCommand("workbench.action.openSettings", "kryolens.historyServer");
}

/** Runs what the user asked for, and shows why it failed. */
export async function reportingFailure(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof CancellationError) return;
    void showFailure(error);
  }
}
