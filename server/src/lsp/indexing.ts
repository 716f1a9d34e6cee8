// Reading workspace folders, and the first check of all that they hold.
import { setTimeout as pause } from "node:timers/promises";
import type { WorkDoneProgressReporter } from "vscode-languageserver/node";
import { RULES } from "../rules";
import { findings } from "../features/findings";
import { isLarge } from "../features/first-look";
import type { Disk } from "./disk";
import type { Session } from "./session";

/** The work blocks the thread. Messages go out and come in during a pause this long. */
const FLUSH_MS = 5;
const STRETCH_MS = 100;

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

/** Runs each rule once. In the pauses, open files get their first look. */
async function warmUp(session: Session, report: (message: string) => void): Promise<void> {
  let lastPause = -Infinity;
  for (const rule of RULES) {
    if (performance.now() - lastPause > STRETCH_MS) {
      await session.settled();
      if (session.givesFirstLooks) report(`Checking ${rule.id}`);
      await pause(FLUSH_MS);
      await session.settled();
      session.offerFirstLooks();
      await pause(FLUSH_MS);
      lastPause = performance.now();
    }
    findings(session.workspace, [rule]);
  }
}
