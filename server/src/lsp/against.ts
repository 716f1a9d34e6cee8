import { MessageType, ShowMessageNotification } from "vscode-languageserver/node";
import { withoutLinks } from "../base/notifications";
import { reasonOf } from "../host/text";
import { readRevisions, resolveRef, type Revision } from "../host/git";
import { EarlierVersion, type OldSources } from "../features/earlier-version";
import type { Feature, Session } from "./session";

/**
 * Git is asked, because a ref may live in a file of its own, a packed list or a table, and outside
 * the watched folders.
 */
const POLL_MS = 3000;

/** Compares the workspace with the git ref in the settings, and follows that ref as it moves. */
export const against: Feature = (session) => {
  const follower = new Follower(session);
  session.afterEachUpdate(() => follower.catchUp());
  const poll = (): void =>
    void setTimeout(() => void follower.look().finally(poll), POLL_MS).unref();
  session.onInitialized(poll);
  return {};
};

/** Each workspace folder has its revision, or the reason why it has none. */
type Resolved = readonly (Revision | string)[];

class Follower {
  private readonly earlier: EarlierVersion;
  private sources: OldSources | undefined;
  private asked = "";
  private resolved = "[]";
  private complaint: string | undefined;

  constructor(private readonly session: Session) {
    this.earlier = new EarlierVersion(session.workspace);
  }

  async catchUp(): Promise<void> {
    const asked = JSON.stringify([this.session.against, this.session.folders]);
    if (asked !== this.asked) {
      this.asked = asked;
      await this.load();
    }
    this.earlier.update(this.sources);
  }

  /** Requests do not wait for this, unless the ref has moved. */
  async look(): Promise<void> {
    if (JSON.stringify(await this.resolve()) !== this.resolved)
      this.session.update(() => this.load());
  }

  private resolve(): Promise<Resolved> {
    const { against: ref, folders } = this.session;
    return Promise.all(ref ? folders.map((folder) => resolveRef(folder, ref).catch(reasonOf)) : []);
  }

  private async load(): Promise<void> {
    const { against: ref = "", connection } = this.session;
    const resolved = await this.resolve();
    this.resolved = JSON.stringify(resolved);
    this.sources = undefined;
    const revisions = resolved.filter((each) => typeof each !== "string");
    let reason = resolved.find((each) => typeof each === "string");
    try {
      const { texts, skipped } = await readRevisions(revisions);
      for (const each of skipped) connection.console.warn(`Skipped ${each}.`);
      if (revisions.length > 0) this.sources = { ref, texts };
    } catch (error) {
      reason = reasonOf(error);
    }
    const message =
      reason && withoutLinks(`kryolens cannot compare with ${JSON.stringify(ref)}: ${reason}.`);
    if (message && message !== this.complaint) {
      void connection.sendNotification(ShowMessageNotification.type, {
        type: MessageType.Warning,
        message,
      });
    }
    this.complaint = message;
  }
}
