// Java tests can be half of a project's text, and a check seldom looks at one twice.
import { codeFiles, declaredNames } from "../project/outline";
import { isTestSource } from "../project/modules";
import { mayAddressKryolens } from "../project/words";
import type { Workspace } from "../project/workspace";
import { readText } from "./text";

/** With fewer characters than this, the memory is not worth the work. */
const MUCH_TEXT = 4_000_000;

/**
 * Takes from each Java test what every check needs, and lets go of its text. One that is needed
 * after all is read again, so this is only for a run that writes no file.
 */
export function releaseTestTexts(workspace: Workspace, least = MUCH_TEXT): void {
  const tests = codeFiles(workspace).filter(
    (file) => file.language === "java" && isTestSource(file),
  );
  if (tests.reduce((sum, { text }) => sum + text.length, 0) < least) return;
  for (const file of tests) {
    declaredNames(file);
    if (!mayAddressKryolens(file)) file.content.release(() => readText(file.path));
  }
}
