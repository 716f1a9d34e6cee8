import { CancellationError, window } from "vscode";

/** Runs what the user asked for, and shows why it failed. */
export async function reportingFailure(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof CancellationError) return;
    void window.showErrorMessage(
      withoutLinks(`kryolens: ${error instanceof Error ? error.message : String(error)}`),
    );
  }
}

/**
 * A notification turns `[label](command:...)` into a link, and a message may quote a server or a
 * file's name.
 */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}
