// Which Spark files of a project may run which others, by the names of the classes that they use.
import { Graph } from "../base/graph";
import { addTo, memoBy, sameItems } from "../base/memo";
import { projectFolderOf } from "../project/modules";
import { declaredNames } from "../project/outline";
import { capitalizedWordsIn } from "../project/words";
import type { SourceFile, Workspace } from "../project/workspace";
import { sparkDependents } from "../semantic/apis/spark";
import { bare } from "../semantic/symbols/scala-scope";

export const sparkFilesIn = memoBy(
  (workspace: Workspace, project) =>
    sparkDependents(workspace).filter((file) => projectFolderOf(file) === project),
  { same: sameItems },
);

/**
 * Returns, for each Spark file of a project, the files whose classes it names and those that name
 * its own.
 */
export const linksIn = memoBy((workspace: Workspace, project) => {
  const files = sparkFilesIn(workspace, project);
  const declarers = new Map<string, SourceFile[]>();
  for (const file of files)
    for (const name of declaredNames(file)) addTo(declarers, bare(name), file);
  const uses = new Map<SourceFile, SourceFile[]>();
  const users = new Map<SourceFile, SourceFile[]>();
  for (const file of files) {
    // The members of a package object are used without its name.
    const named = [...capitalizedWordsIn(file), "package"].map((name) => declarers.get(name) ?? []);
    const used = [...new Set(named.filter((each) => !each.includes(file)).flat())];
    uses.set(file, used);
    for (const each of used) addTo(users, each, file);
  }
  return {
    uses: new Graph(files, (file) => uses.get(file) ?? []),
    users: new Graph(files, (file) => users.get(file) ?? []),
    used: new Set(users.keys()),
  };
});
