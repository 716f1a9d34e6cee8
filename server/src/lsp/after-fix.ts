// What follows a fix's edit: the other files that it has changed are shown, and so is what the
// user has yet to know.
import { type Command, MessageType, ShowMessageNotification } from "vscode-languageserver/node";
import * as z from "zod";
import { Lines } from "../base/lines";
import { withoutLinks } from "../base/notifications";
import { editedText, editsByFile, targetOf } from "../features/edits";
import type { Edit } from "../fixes/fix";
import { argumentAs, onCommand } from "./commands";
import type { Session } from "./session";

const SHOW_FIX_COMMAND = "kryolens.showFix";

const AFTERMATH = z.object({
  places: z.array(z.object({ uri: z.string(), line: z.int().nonnegative() })),
  message: z.string().optional(),
});

/** The line on which the largest of a file's edits begins, once all are made. */
function mainLineOf(text: string, edits: readonly Edit[]): number {
  const main = edits.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  const before = editedText(text.slice(0, main.start), edits.slice(0, edits.indexOf(main)));
  return new Lines(before + main.text.slice(0, main.text.search(/\S|$/))).count - 1;
}

/** Returns the command to run after the edits of a fix that was chosen in the file `origin`. */
export function commandAfter(
  { client, documents, workspace }: Session,
  origin: string,
  edits: readonly Edit[],
  message: string | undefined,
): Command | undefined {
  const others = client.window?.showDocument?.support
    ? editsByFile(edits.filter(({ file }) => file !== origin))
    : [];
  const places = [...others].map(([path, own]) => ({
    uri: documents.uri(targetOf(path, own)),
    line: mainLineOf(workspace.file(path)?.text ?? "", own),
  }));
  if (places.length === 0 && message === undefined) return undefined;
  const aftermath: z.infer<typeof AFTERMATH> = { places, message };
  return { title: "Show the fix", command: SHOW_FIX_COMMAND, arguments: [aftermath] };
}

export async function showFix({ connection }: Session, argument: unknown): Promise<void> {
  const { places, message } = argumentAs(AFTERMATH, argument);
  for (const { uri, line } of places) {
    const start = { line, character: 0 };
    // Undo acts on the file that has the focus, and a fix may have left its own file as it was.
    await connection.window.showDocument({
      uri,
      selection: { start, end: start },
      takeFocus: true,
    });
  }
  if (message !== undefined) {
    await connection.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Warning,
      message: withoutLinks(message),
    });
  }
}

export function offerShowFix(session: Session): void {
  onCommand(session, SHOW_FIX_COMMAND, (argument) => showFix(session, argument));
}
