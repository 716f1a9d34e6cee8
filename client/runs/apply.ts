// Writes the recommended settings into the project, each after the user has seen where.
import { type ViewColumn, window, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { withoutLinks } from "../../server/src/base/notifications";
import {
  SET_SPARK_REQUEST,
  type SetSparkParams,
  type SettingPlace,
} from "../../server/src/lsp/protocol";
import type { LocalityReport } from "../../server/src/runs/report";
import { withoutIcons } from "./picker";

const ACTIONS = { change: "Change it here", add: "Add it here", create: "Create this file" };
const NEW_FILE =
  " Spark reads that file if SPARK_CONF_DIR names its folder, or --properties-file names it.";
const MOST_DEFAULTS = 50;

export async function applyAdvice(
  client: LanguageClient,
  { recommendation, program, stages }: LocalityReport,
  viewColumn: ViewColumn,
): Promise<void> {
  const run = { program, sites: stages.flatMap(({ callSite }) => callSite ?? []) };
  // This search also finds the files that git ignores, which the server has not read.
  const found = await workspace.findFiles("**/conf*/spark-defaults.conf", undefined, MOST_DEFAULTS);
  const defaults = found.map((uri) => client.code2ProtocolConverter.asUri(uri));
  for (const { key, value } of recommendation?.changes ?? [])
    if (!(await applySetting(client, { key, value, run, defaults }, viewColumn))) return;
}

function question(places: readonly SettingPlace[]): string {
  if (!places.every(({ isOfRun }) => isOfRun))
    return "It is not certain which job here made this run. Choose only a place that it reads.";
  return places.length > 1
    ? "Code wins over a command, and a command over a file"
    : "Choose the file to write it, or press Escape";
}

/** Returns false if the user backs out. */
async function applySetting(
  client: LanguageClient,
  params: SetSparkParams,
  viewColumn: ViewColumn,
): Promise<boolean> {
  const { key, value } = params;
  const convert = client.protocol2CodeConverter;
  const places = await client.sendRequest<SettingPlace[]>(SET_SPARK_REQUEST, params);
  if (places.length === 0) throw new Error(`Open the project's folder to set ${key} in it.`);
  const shown = (uri: string): string => workspace.asRelativePath(convert.asUri(uri));
  const items = places.map((place) => {
    const line = place.kind === "change" ? `:${place.location.range.start.line + 1}` : "";
    const name = [shown(place.location.uri) + line, ...place.otherFiles.map(shown)].join(", ");
    return {
      place,
      name,
      label: withoutIcons(name),
      description: place.edit ? ACTIONS[place.kind] : "Show it, to change by hand",
      detail: place.job && withoutIcons(`For the job in ${shown(place.job)}`),
    };
  });
  const chosen = await window.showQuickPick(items, {
    title: `Set ${key} to ${value}`,
    placeHolder: question(places),
    ignoreFocusOut: true,
  });
  if (!chosen) return false;

  const { name, place } = chosen;
  const { uri, range } = convert.asLocation(place.location);
  const uris = [uri, ...place.otherFiles.map((each) => convert.asUri(each))];
  const hadChanges = workspace.textDocuments.some(
    (each) => each.isDirty && uris.some((edited) => edited.toString() === each.uri.toString()),
  );
  if (place.edit && !(await workspace.applyEdit(await convert.asWorkspaceEdit(place.edit))))
    throw new Error(`${name} could not be changed.`);
  await window.showTextDocument(uri, { selection: range.with({ end: range.start }), viewColumn });
  if (!place.edit)
    throw new Error(`${name} cannot be changed safely. Set ${key} to ${value} there by hand.`);
  // Saving would also write what the user has typed and not yet chosen to keep.
  let isSaved = !hadChanges;
  for (const each of hadChanges ? [] : uris) {
    const document = await workspace.openTextDocument(each);
    if (document.isDirty && !(await document.save())) isSaved = false;
  }
  const message = `${key} is now ${value} in ${name}${isSaved ? "" : ", which is not saved yet"}.`;
  const hint = place.kind === "create" ? NEW_FILE : "";
  void window.showInformationMessage(withoutLinks(message + hint));
  return true;
}
