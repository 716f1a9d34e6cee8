// Small workspaces cut out of large projects, so that one mutation is cheap to check.
import { posix } from "node:path";
import { kindOf } from "../../server/src/documents/kinds";
import { isProgramPath } from "../../server/src/documents/notebooks/notebook";
import { loadFolder } from "../../server/src/host/files";
import { sourceFor } from "../../server/src/options/sources";
import { isCode } from "../../server/src/project/identifiers";
import { foldersAbove } from "../../server/src/project/paths";
import { type SourceFile, type Toolkit, Workspace } from "../../server/src/project/workspace";
import { flinkFiles } from "../../server/src/semantic/apis/flink";
import { sparkFiles } from "../../server/src/semantic/apis/spark";
import type { Random } from "../oracle/shapes/random";

const MAX_CHARACTERS = 10_000;
const MAX_NAMED = 6;

/**
 * Returns a function that draws a sample: a job or another file first, then classes that it names,
 * and builds above it.
 */
export function sampler(
  toolkit: Toolkit,
  folders: readonly string[],
): (random: Random) => SourceFile[] {
  const whole = new Workspace(toolkit);
  for (const folder of folders) loadFolder(whole, folder);
  // A notebook is mutated as it is written, and not as the programs that its cells make.
  const isSmall = ({ path, text }: SourceFile) =>
    !isProgramPath(path) && text.length <= MAX_CHARACTERS;
  const written = whole.writtenFiles().filter(isSmall);
  const others = written.filter((file) => !isCode(file));
  const configs = others.filter((file) => sourceFor(file));
  const kinds = [
    flinkFiles(whole),
    flinkFiles(whole),
    sparkFiles(whole),
    sparkFiles(whole),
    configs,
  ]
    .map((files) => files.filter(isSmall))
    .filter((files) => files.length > 0);
  if (kinds.length === 0 && others.length === 0)
    throw new Error(`there is no job or config file in ${folders.join(", ")}`);

  const indexBy = (files: SourceFile[], keyOf: (path: string) => string) => {
    const index = new Map<string, SourceFile[]>();
    for (const file of files)
      index.set(keyOf(file.path), [...(index.get(keyOf(file.path)) ?? []), file]);
    return index;
  };
  const byKind = [...indexBy(written, (path) => kindOf(path)?.id).values()];
  const byName = indexBy(
    whole.files().filter(isCode).filter(isSmall),
    (path) => posix.parse(path).name,
  );
  const byFolder = indexBy(others, (path) => posix.dirname(path).replace(/\/conf$/, ""));
  const jobsByModule = indexBy(
    [...flinkFiles(whole), ...sparkFiles(whole)].filter(isSmall),
    (path) => path.split("/src/")[0],
  );

  return (random) => {
    // Some draws give each kind of file the same chance, however few such files there are.
    const centre = random.pick(
      random.pick(kinds.length > 0 && random.chance(0.6) ? kinds : byKind),
    );
    const above = [...foldersAbove(centre.path)];
    const nearest = (files: SourceFile[] = []) =>
      above
        .map((folder) => files.find(({ path }) => path.startsWith(`${folder}/`)))
        .find(Boolean) ?? [];
    const named = [...new Set(centre.text.match(/\b[A-Z]\w+/g))].flatMap((name) =>
      nearest(byName.get(name)),
    );
    const around = above.flatMap((folder) => byFolder.get(folder)?.slice(0, MAX_NAMED) ?? []);
    // A build is read only for the sake of a job.
    const job = isCode(centre) ? [] : (jobsByModule.get(above[0])?.slice(0, 1) ?? []);
    return [...new Set([centre, ...named.slice(0, MAX_NAMED), ...job, ...around])];
  };
}
