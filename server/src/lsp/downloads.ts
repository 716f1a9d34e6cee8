import type { LocalCaches } from "../host/caches";
import type { Session } from "./session";

/** The caches lie outside the folders that clients watch, and are too large to watch as a whole. */
const POLL_MS = 3000;

/** With very many dependencies, the pause is this many times as long as the last look took. */
const REST_FACTOR = 500;

/** Checks the workspace again when a jar or a POM that it needs arrives, changes or goes. */
export function followDownloads(session: Session, caches: LocalCaches): void {
  const look = (): void => {
    const start = performance.now();
    if (caches.isOutdated()) session.update(() => caches.forget());
    setTimeout(look, Math.max(POLL_MS, REST_FACTOR * (performance.now() - start))).unref();
  };
  session.onInitialized(look);
}
