// Reading workspace folders, and the first check of all that they hold.
import { setTimeout as pause } from "node:timers/promises";
import type { WorkDoneProgressReporter } from "vscode-languageserver/node";
import { isLarge } from "../features/first-look";
import { releaseTestTexts } from "../host/test-texts";
import { limitYoungHeap, tuneForProjectOf } from "../host/tuning";
import type { Disk } from "./disk";
import { keepHeapInBudget } from "./heap";
import type { Session } from "./session";

/** Reading blocks the thread. The progress goes out during a pause this long. */
const FLUSH_MS = 5;

export function index(
  session: Session,
  disk: Disk,
  added: readonly string[],
  removed: readonly string[],
): void {
  const { connection, workspace } = session;
  let progress: WorkDoneProgressReporter | undefined;
  session.update(async () => {
    progress = await connection.window.createWorkDoneProgress().catch(() => undefined);
    progress?.begin("kryolens", undefined, "Reading the project");
    await pause(FLUSH_MS);
    limitYoungHeap();
    disk.changeFolders(added, removed);
    session.folders = disk.roots;
    tuneForProjectOf(workspace.files().length, "server");
    releaseTestTexts(workspace, session.documents.openPaths());
    if (isLarge(workspace)) {
      session.givesFirstLooks = true;
      progress?.report("Checking the project");
    }
  });
  void session.checked().then(() => {
    connection.console.info(`Read ${workspace.files().length} files.`);
    progress?.done();
    keepHeapInBudget();
  });
}
