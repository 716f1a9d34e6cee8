// Which History Server is asked, and with which token.
import { ConfigurationTarget, type SecretStorage, window, workspace } from "vscode";
import { HistoryError } from "../../server/src/host/history";
import { serverAddress } from "../../server/src/runs/addresses";
import { originOf, secretName, tokenFor } from "./token";

const SETTING = "historyServer";
const NOT_A_URL = "Give an http or https URL, such as http://localhost:18080.";

export interface Access {
  readonly server: string;
  readonly origin: string;
  readonly token: string | undefined;
  /** The user has just typed it, and no setting holds it. */
  readonly typed: boolean;
}

/**
 * Returns undefined if the user backs out. The editor keeps the value of a workspace that is not
 * trusted out of the setting.
 */
export async function chooseServer(secrets: SecretStorage): Promise<Access | undefined> {
  const settings = workspace.getConfiguration("kryolens");
  const set = settings.get<unknown>(SETTING) ?? "";
  const server = set === "" ? await askForServer() : set;
  if (server === undefined) return undefined;
  const origin = originOf(server);
  if (typeof server !== "string" || !origin)
    throw new HistoryError(`The setting kryolens.${SETTING} is no URL. ${NOT_A_URL}`);
  const typed = set === "";
  const own = typed ? server : settings.inspect(SETTING)?.globalValue;
  return {
    server: server.trim(),
    origin,
    typed,
    token: await tokenFor(origin, own, secrets, process.env),
  };
}

function askForServer(): Thenable<string | undefined> {
  return window.showInputBox({
    title: "Spark History Server",
    prompt: "Its URL. Once it has answered, it is kept in your user settings.",
    placeHolder: "http://localhost:18080",
    ignoreFocusOut: true,
    validateInput: (text) => (originOf(text) ? undefined : NOT_A_URL),
  });
}

/** Settings are plain text and may be synced, so a URL that may hold credentials is not kept. */
export async function remember({ server, typed }: Access): Promise<void> {
  if (!typed || server.includes("@")) return;
  const written = workspace
    .getConfiguration("kryolens")
    .update(SETTING, serverAddress(new URL(server)), ConfigurationTarget.Global);
  // The command goes on without it, and the next one asks again.
  await written.then(undefined, () => undefined);
}

export async function setToken(secrets: SecretStorage): Promise<void> {
  const access = await chooseServer(secrets);
  if (!access) return;
  const token = await window.showInputBox({
    title: `Token for ${access.origin}`,
    prompt: "It is kept in the editor's secret storage, and sent to this origin only.",
    password: true,
    ignoreFocusOut: true,
    validateInput: (text) =>
      /^[!-~]+$/.test(text.trim()) ? undefined : "Give the token alone, without blanks.",
  });
  if (token === undefined) return;
  await secrets.store(secretName(access.origin), token.trim());
  void window.showInformationMessage(`The token for ${access.origin} is stored.`);
}

export async function clearToken(secrets: SecretStorage): Promise<void> {
  const access = await chooseServer(secrets);
  if (!access) return;
  await secrets.delete(secretName(access.origin));
  void window.showInformationMessage(`No token is stored for ${access.origin} now.`);
}
