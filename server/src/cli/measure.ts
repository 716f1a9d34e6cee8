import { classesNamed, measuresOf } from "../features/measure";
import type { Overrides } from "../project/workspace";
import { applyInTurn } from "./fixer";
import { openProject } from "./project";
import { note, print, printable, shownPath } from "./terminal";

export async function measure(
  root: string,
  name: string,
  paths: readonly string[],
  options: Overrides,
): Promise<void> {
  const project = await openProject(root, paths, options);
  const found = classesNamed(project.files(), name);
  const [only] = found;
  if (!only) throw new Error(`there is no class named ${name} in ${paths.join(", ")}`);
  if (found.length > 1) {
    throw new Error(
      `${name} may mean ${found.map(({ symbol, file }) => `${symbol.name} in ${shownPath(file.path)}`).join(" or ")}`,
    );
  }
  const offers = measuresOf(only);
  const reasons = offers.filter((offer) => typeof offer === "string");
  if (reasons.length === offers.length)
    throw new Error(`nothing was written: ${reasons.join(", and ")}`);
  for (const reason of reasons) note(reason);
  const fixes = offers.filter((offer) => typeof offer !== "string");
  const steps = fixes.map((fix) => () => fix);
  print(
    applyInTurn(project.workspace, steps).paths.map((path) =>
      printable(`Wrote ${shownPath(path)}`),
    ),
  );
  for (const { reminder } of fixes) if (reminder) note(reminder);
}
