// The commands on Spark runs. Nothing is contacted until one of them is run.
import { dirname } from "node:path";
import {
  CancellationError,
  commands,
  Disposable,
  ProgressLocation,
  type SecretStorage,
  window,
  workspace,
} from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { withoutLinks } from "../../server/src/base/notifications";
import {
  compareRuns,
  type HistoryOptions,
  listRuns,
  localityOfRun,
} from "../../server/src/host/history";
import { CALL_SITES_REQUEST } from "../../server/src/lsp/protocol";
import type { RunReport, Run, Thresholds } from "../../server/src/runs/report";
import { withSources } from "../../server/src/runs/sources";
import { type Access, chooseServer, clearToken, remember, setToken } from "./access";
import { reportingFailure } from "./failures";
import { pickRun } from "./picker";
import { showReport } from "./view";

const LISTED = 500;
/** The package's folder, which holds that of the bundle. */
const ROOT = dirname(__dirname);

/** Lets the user choose among the runs, and gives what fetches the report on them. */
type Choice = (
  runs: readonly Run[],
) => Promise<((options: HistoryOptions) => Promise<RunReport>) | undefined>;

/** `client` starts the language server if it has not started. */
export function registerRunCommands(
  secrets: SecretStorage,
  client: () => LanguageClient,
): Disposable {
  const show = async (choose: Choice): Promise<void> => {
    const access = await chooseServer(secrets);
    if (!access) return;
    const runs = await withProgress(access, (options) => listRuns({ ...options, limit: LISTED }));
    await remember(access);
    const fetchReport = await choose(runs);
    if (fetchReport)
      showReport(
        await withProgress(access, async (options) => linked(await fetchReport(options), client())),
        client,
      );
  };
  const register = (name: string, work: () => Promise<void>): Disposable =>
    commands.registerCommand(`kryolens.${name}`, () => reportingFailure(work));
  return Disposable.from(
    register("compareRuns", () => show(chooseTwo)),
    register("showLocality", () => show(chooseOne)),
    register("setHistoryToken", () => setToken(secrets)),
    register("clearHistoryToken", () => clearToken(secrets)),
  );
}

const chooseTwo: Choice = async (runs) => {
  const a = await pickRun(runs, "Run A: before the change");
  if (a === undefined) return undefined;
  const others = runs.filter(({ id }) => id !== a);
  const b = await pickRun(others, "Run B: after the change");
  return b === undefined ? undefined : (options) => compareRuns(a, b, { ...options, root: ROOT });
};

const chooseOne: Choice = async (runs) => {
  const thresholds = thresholdsSet();
  const id = await pickRun(runs, "The run to show locality of");
  return id === undefined ? undefined : (options) => localityOfRun(id, { ...options, thresholds });
};

function thresholdsSet(): Thresholds {
  const read = (name: string, most = Infinity): number => {
    const value = workspace.getConfiguration("kryolens.locality").get(name);
    if (typeof value === "number" && value >= 0 && value <= most) return value;
    throw new Error(
      `The setting kryolens.locality.${name} must be a number from 0${most < Infinity ? ` to ${most}` : " up"}.`,
    );
  };
  return {
    minLocal: read("minLocalPercent", 100) / 100,
    maxAny: read("maxAnyPercent", 100) / 100,
    maxFetchWait: read("maxFetchWaitPercent", 100) / 100,
    maxSchedulerDelay: read("maxSchedulerDelaySeconds") * 1000,
  };
}

function withProgress<T>(
  { server, origin, token }: Access,
  work: (options: HistoryOptions) => Promise<T>,
): Thenable<T> {
  const look = {
    location: ProgressLocation.Notification,
    title: `Reading ${origin}`,
    cancellable: true,
  };
  return window.withProgress(look, (progress, cancellation) => {
    const abort = new AbortController();
    const onProgress = (message: string): void =>
      progress.report({ message: withoutLinks(message) });
    return new Promise<T>((resolve, reject) => {
      cancellation.onCancellationRequested(() => {
        abort.abort();
        reject(new CancellationError());
      });
      work({ server, token, signal: abort.signal, onProgress }).then(resolve, reject);
    });
  });
}

/**
 * The figures do not depend on the language server, so they are shown without links if it fails.
 */
async function linked(report: RunReport, client: LanguageClient): Promise<RunReport> {
  const sites = report.stages.map(({ callSite }) => callSite ?? null);
  try {
    return withSources(
      report,
      await client.sendRequest<(string | null)[]>(CALL_SITES_REQUEST, { sites }),
    );
  } catch (error) {
    client.outputChannel.appendLine(`Stages are not linked to their source: ${String(error)}`);
    return report;
  }
}
