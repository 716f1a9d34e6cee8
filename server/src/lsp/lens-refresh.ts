import type { Session } from "./session";

/**
 * VS Code waits a moment before it asks for lenses again, and never asks if its editor loses the
 * focus meanwhile, as with a click on the types view. So it is told a second time, this much later.
 */
const REPEAT_MS = 1000;

/** Tells the client to ask for its lenses again after each burst of changes. */
export function refreshOnChange(session: Session): void {
  const refresh = (): void =>
    void session.connection
      .sendRequest("workspace/codeLens/refresh")
      .catch((error: unknown) => session.logFailure(error));
  let repeat: NodeJS.Timeout | undefined;
  session.onChanged(() => {
    clearTimeout(repeat);
    repeat = setTimeout(refresh, REPEAT_MS).unref();
    refresh();
  });
}
