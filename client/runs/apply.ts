// Writes a recommended setting into the project.
import { type ViewColumn, window, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { SET_SPARK_REQUEST, type SettingPlace } from "../../server/src/lsp/protocol";
import type { Recommendation } from "../../server/src/runs/report";
import { withoutLinks } from "./failures";

const ACTIONS = { change: "Change it here", add: "Add it here", create: "Create this file" };
const NEW_FILE =
  " Spark reads that file if SPARK_CONF_DIR names its folder, or --properties-file names it.";

export async function applySetting(
  client: LanguageClient,
  { key, value }: Recommendation,
  viewColumn: ViewColumn,
): Promise<void> {
  const convert = client.protocol2CodeConverter;
  const places = await client.sendRequest<SettingPlace[]>(SET_SPARK_REQUEST, { key, value });
  if (places.length === 0) throw new Error(`Open the project's folder to set ${key} in it.`);
  const items = places.map((place) => {
    const { uri, range } = convert.asLocation(place.location);
    const label =
      workspace.asRelativePath(uri) + (place.kind === "change" ? `:${range.start.line + 1}` : "");
    return {
      edit: place.edit,
      action: place.kind,
      uri,
      range,
      label,
      description: ACTIONS[place.kind],
    };
  });
  const title = `Set ${key} to ${value}`;
  const placeHolder = "Code wins over a command, and a command over a file";
  const chosen =
    items.length === 1 ? items[0] : await window.showQuickPick(items, { title, placeHolder });
  if (!chosen) return;

  const { uri, range, edit, label, action } = chosen;
  const hadChanges = workspace.textDocuments.some(
    (each) => each.uri.toString() === uri.toString() && each.isDirty,
  );
  if (edit && !(await workspace.applyEdit(await convert.asWorkspaceEdit(edit))))
    throw new Error(`${label} could not be changed.`);
  const selection = range.with({ end: range.start });
  const { document } = await window.showTextDocument(uri, { selection, viewColumn });
  if (!edit)
    throw new Error(`${label} cannot be changed safely. Set ${key} to ${value} there by hand.`);
  // Saving would also write what the user has typed and not yet chosen to keep.
  const saved = !hadChanges && (!document.isDirty || (await document.save()));
  const message = `${key} is now ${value} in ${label}${saved ? "" : ", which is not saved yet"}.`;
  void window.showInformationMessage(withoutLinks(message + (action === "create" ? NEW_FILE : "")));
}
