import { setTimeout as pause } from "node:timers/promises";
import { Emitter, LSPErrorCodes, ResponseError } from "vscode-languageserver/node";
import type {
  CancellationToken,
  ClientCapabilities,
  Connection,
  InitializeParams,
  ServerCapabilities,
} from "vscode-languageserver/node";
import { lookingAt } from "../features/first-look";
import type { SourceFile, Workspace } from "../project/workspace";
import { Documents } from "./documents";
import { type FindingsByPath, findingsByPath } from "./findings";
import type { InitializationOptions } from "./protocol";
import { giveWay, Scheduler } from "./scheduler";

/** Registers its handlers, and returns what it adds to the server's capabilities. */
export type Feature = (session: Session) => ServerCapabilities;

/**
 * How long the workspace must be still before the client gets its diagnostics, and before it is
 * told to ask for all else.
 */
const STILL_MS = 2;
const QUIET_MS = 150;

/**
 * A change that takes this long is followed by a pause, in which the cancellations that were sent
 * meanwhile are read.
 */
const SLOW_MS = 100;
const PAUSE_MS = 10;

async function withPauseIfSlow(change: () => void | Promise<void>): Promise<void> {
  const start = performance.now();
  await change();
  if (performance.now() - start >= SLOW_MS) await pause(PAUSE_MS);
}

/** What the features share: one client, one workspace, and the order of changes and requests. */
export class Session {
  readonly client: ClientCapabilities;
  readonly options: InitializationOptions;
  readonly documents: Documents;
  showsCodeLens = true;
  /** The git ref to compare with. */
  against: string | undefined;
  folders: readonly string[] = [];
  readonly scheduler = new Scheduler(() => this.updates);
  /** The project is large, and has not been checked as a whole yet. The next check clears this. */
  givesFirstLooks = false;
  /** What the last whole check has found. */
  lastFindings: FindingsByPath = new Map();
  private isShutDown = false;
  private readonly followUps: (() => Promise<void>)[] = [];
  private readonly initialized = new Emitter<void>();
  private readonly changed = new Emitter<void>();
  private updates: Promise<void> = Promise.resolve();
  private readonly still = new Emitter<void>();
  private readonly updated = new Emitter<void>();
  private timers: NodeJS.Timeout[] = [];
  private checking: Promise<void> | undefined;

  readonly onInitialized = this.initialized.event;

  constructor(
    readonly connection: Connection,
    readonly params: InitializeParams,
    readonly workspace: Workspace,
    /** The package's folder. */
    readonly root: string,
  ) {
    this.client = params.capabilities;
    this.options = (params.initializationOptions ?? {}) as InitializationOptions;
    this.documents = new Documents(workspace);
    connection.onInitialized(() => void this.initialized.fire());
    connection.onShutdown(() => void (this.isShutDown = true));
  }

  /** Changes the workspace, after all changes that came before. */
  update(change: () => void | Promise<void>): void {
    this.updates = this.updates
      .then(() => withPauseIfSlow(change))
      .then(() => Promise.all(this.followUps.map((followUp) => followUp())))
      .catch((error: unknown) => this.logFailure(error))
      .then(() => {
        for (const timer of this.timers) clearTimeout(timer);
        const after = (ms: number, event: Emitter<void>): NodeJS.Timeout =>
          setTimeout(() => void this.checked().then(() => void event.fire()), ms);
        this.timers = [after(STILL_MS, this.still), after(QUIET_MS, this.changed)];
        this.updated.fire();
      });
  }

  /** Resolves when the workspace has been checked, with all the changes that were sent so far. */
  async checked(): Promise<void> {
    for (let seen; seen !== this.updates;) {
      seen = this.updates;
      await (this.checking ??= this.check());
    }
  }

  private async check(): Promise<void> {
    try {
      await this.updates;
      // Those who open a file are heard before the first slice.
      if (this.givesFirstLooks) await giveWay();
      this.lastFindings = await this.scheduler.inBackground(() => findingsByPath(this.workspace));
    } catch (error) {
      this.logFailure(error);
    }
    this.checking = undefined;
    this.givesFirstLooks = false;
  }

  /** Calls `listener` after each change, before the project is checked. */
  onUpdated(listener: () => unknown): void {
    this.listen(this.updated, listener);
  }

  /** Calls `listener` as soon as no change is waiting. */
  onStill(listener: () => unknown): void {
    this.listen(this.still, listener);
  }

  /** Registers work that depends on the workspace and is no memo. Requests wait for it. */
  afterEachUpdate(followUp: () => Promise<void>): void {
    this.followUps.push(followUp);
  }

  /** Calls `listener` after each burst of changes. */
  onChanged(listener: () => unknown): void {
    this.listen(this.changed, listener);
  }

  private listen({ event }: Emitter<void>, listener: () => unknown): void {
    event(() => {
      // A client that was told to ask again now would only be refused.
      if (this.isShutDown) return;
      Promise.resolve()
        .then(listener)
        .catch((error: unknown) => this.logFailure(error));
    });
  }

  /**
   * Makes a request handler that sees all changes sent before the request, and that fails alone.
   * `when` says whether it waits until the workspace has been checked.
   */
  handler<P, R>(
    answer: (params: P, token: CancellationToken) => R | Promise<R>,
    when: "at once" | "after the check" = "after the check",
  ): (params: P, token: CancellationToken) => Promise<R> {
    return async (params, token) => {
      await this.updates;
      if (when === "after the check") await this.checked();
      if (token.isCancellationRequested)
        throw new ResponseError(LSPErrorCodes.RequestCancelled, "The request was cancelled.");
      try {
        return await answer(params, token);
      } catch (error) {
        if (!(error instanceof ResponseError)) this.logFailure(error);
        throw error;
      }
    };
  }

  /** Answers a question about a file without waiting for the first check of a large project. */
  promptly<T>(file: SourceFile, answer: () => T): T {
    return this.givesFirstLooks ? lookingAt(file, answer) : answer();
  }

  logFailure(error: unknown): void {
    this.connection.console.error(
      error instanceof Error ? (error.stack ?? error.message) : String(error),
    );
  }
}
