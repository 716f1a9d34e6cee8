// Tests can be half of a project's text, and the analysis seldom looks at one twice.
import { isProgramPath } from "../documents/notebooks/notebook";
import { isCode } from "../project/identifiers";
import { declaredNames } from "../project/outline";
import { isTestSource } from "../project/modules";
import { mayAddressKryolens } from "../project/words";
import type { Workspace } from "../project/workspace";
import { readText } from "./text";

/** With fewer characters than this, the memory is not worth the work. */
const MUCH_TEXT = 4_000_000;

/**
 * Takes from each test what every check needs, and lets go of its text. One that is needed after
 * all is read again, so `unsaved` must list the paths whose text is not on disk.
 */
export function releaseTestTexts(
  workspace: Workspace,
  unsaved: readonly string[] = [],
  least = MUCH_TEXT,
): void {
  const tests = workspace
    .files()
    .filter(
      (file) =>
        file.language &&
        isTestSource(file) &&
        !isProgramPath(file.path) &&
        !unsaved.includes(file.path),
    );
  if (tests.reduce((sum, { content }) => sum + content.peek().length, 0) < least) return;
  for (const file of tests) {
    if (isCode(file)) declaredNames(file);
    if (!mayAddressKryolens(file)) file.content.release(() => textIfReadable(file.path));
  }
}

/** A test that is gone by now has no code. */
function textIfReadable(path: string): string {
  try {
    return readText(path);
  } catch {
    return "";
  }
}
