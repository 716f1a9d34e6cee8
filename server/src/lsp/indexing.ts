// Reading workspace folders, and the first check of all that they hold.
import { setTimeout as pause } from "node:timers/promises";
import type { WorkDoneProgressReporter } from "vscode-languageserver/node";
import { firstCheckOf } from "../features/first-check";
import { isLarge } from "../features/first-look";
import type { Disk } from "./disk";
import type { Session } from "./session";

/** The work blocks the thread. Messages go out and come in during a pause this long. */
const FLUSH_MS = 5;
const SLICE_MS = 50;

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
    disk.changeFolders(added, removed);
    session.folders = disk.roots;
    session.givesFirstLooks = isLarge(workspace);
  });
  session.whileIndexing(async () => {
    try {
      await warmUp(session, (message) => progress?.report(message));
      connection.console.info(`Read ${workspace.files().length} files.`);
    } finally {
      progress?.done();
    }
  });
}

/** Checks in slices. In the pauses, requests are answered and open files get their first look. */
async function warmUp(session: Session, report: (message: string) => void): Promise<void> {
  let shown: string | undefined;
  const giveWay = async (title: string): Promise<number> => {
    await session.settled();
    if (session.givesFirstLooks && title !== shown) report((shown = title));
    await pause(FLUSH_MS);
    await session.settled();
    session.offerFirstLooks();
    return performance.now();
  };
  let sliceStart = await giveWay("Checking the open files");
  await pause(FLUSH_MS);
  for (const title of firstCheckOf(session.workspace)) {
    if (performance.now() - sliceStart > SLICE_MS) sliceStart = await giveWay(title);
  }
}
