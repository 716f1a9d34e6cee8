import { existsSync } from "node:fs";
import { didYouMean, misspelled, nearMatches } from "../options/near";
import type { SchemaId } from "../options/setting";
import { type Subject, subjectIn } from "../options/subject";
import { workspacePath } from "../host/files";
import { loadToolkit } from "../host/toolkit";
import { explanation, noteFor, whyUnread } from "../features/hovers/config-explanation";
import { plainText } from "../features/plain-text";
import { GRADLE_SETTINGS_FILES, JVM_BUILD_FILES, SETTINGS_FILE } from "../project/paths";
import { type Overrides, SourceFile, Workspace } from "../project/workspace";
import { openProject } from "./project";
import { jsonText, print, printable } from "./terminal";

export interface ConfigOptions extends Overrides {
  readonly format: "text" | "json";
}

const PROJECT_FILES = [
  SETTINGS_FILE,
  ...JVM_BUILD_FILES,
  ...GRADLE_SETTINGS_FILES,
  "pyproject.toml",
  "requirements.txt",
];

/**
 * The working folder is read for its versions only if it is a project: it may as well be the user's
 * home.
 */
async function workspaceHere(root: string, options: Overrides): Promise<Workspace> {
  if (PROJECT_FILES.some((name) => existsSync(name)))
    return (await openProject(root, ["."], options)).workspace;
  const workspace = new Workspace(await loadToolkit(root));
  workspace.overrides.set({ flink: options.flink, spark: options.spark });
  return workspace;
}

function schemasFor(key: string, { flink, spark }: Overrides): SchemaId[] {
  if (/^spark\./i.test(key)) return ["spark"];
  return spark && !flink ? ["spark", "hadoop", "flink"] : ["flink", "hadoop", "spark"];
}

function unknownKey(key: string, subjects: readonly Subject[]): Error {
  const why = subjects.map(whyUnread).find(Boolean);
  if (why) return new Error(why);
  const matches = (find: typeof misspelled): string[] =>
    subjects.flatMap((subject) =>
      find(subject.catalog, subject.key).map((match) => subject.prefix + match),
    );
  const prefixed = subjects.some(({ catalog }) => catalog.find(`spark.${key}`))
    ? [`spark.${key}`]
    : [];
  const slips = [...prefixed, ...matches(misspelled)];
  const near = [...new Set(slips.length > 0 ? slips : matches(nearMatches))].slice(0, 3);
  const titles = subjects.map(({ catalog }) => catalog.title).join(", ");
  return new Error(`no key ${JSON.stringify(key)} in ${titles}${didYouMean(near)}`);
}

export async function config(root: string, key: string, options: ConfigOptions): Promise<void> {
  const workspace = await workspaceHere(root, options);
  const { toolkit } = workspace;
  const here = new SourceFile(workspace, workspacePath("config.yaml"), "");
  const subjects = schemasFor(key, options).map((schema) => subjectIn(here, schema, key));
  const subject = subjects.find(({ facts }) => facts);
  if (!subject) throw unknownKey(key, subjects);
  const { catalog, facts } = subject;
  const markdown = explanation(toolkit, subject) ?? "";
  if (options.format === "text") {
    print(plainText(markdown).split("\n").map(printable));
    return;
  }
  const about = { system: catalog.schema, engine: catalog.title, link: catalog.link(subject.key) };
  print([jsonText({ ...facts, key, ...about, note: noteFor(toolkit, subject), markdown })]);
}
