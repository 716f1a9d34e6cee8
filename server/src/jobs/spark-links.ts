// Which Spark files of a project may run which others, by the names of the classes that they use.
import { Graph } from "../base/graph";
import { addTo, memo, memoBy, sameItems, STEADY_LIST } from "../base/memo";
import { AssumingWorkspace } from "../project/assumption";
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

const declarersIn = memoBy((workspace: Workspace, project) => {
  const declarers = new Map<string, SourceFile[]>();
  for (const file of sparkFilesIn(workspace, project))
    for (const name of declaredNames(file)) addTo(declarers, bare(name), file);
  return declarers;
});

/**
 * Returns the names of the other Spark files' classes that a file has. Most edits bring no new one,
 * and so leave the links of the project as they are.
 */
const classesNamedIn = memo((file: SourceFile): string[] => {
  const declarers = declarersIn(file.workspace, projectFolderOf(file));
  // The members of a package object are used without its name.
  return [...capitalizedWordsIn(file), "package"].filter(
    (name) => declarers.get(name)?.includes(file) === false,
  );
}, STEADY_LIST);

interface Links {
  /** Leads from a file to those whose classes it names. */
  readonly uses: Graph<SourceFile>;
  /** Leads from a file to those that name its classes. */
  readonly users: Graph<SourceFile>;
}

export const linksIn: (workspace: Workspace, project: string) => Links = memoBy(
  (workspace: Workspace, project): Links => {
    if (workspace instanceof AssumingWorkspace) {
      const { uses, users } = linksIn(workspace.original, project);
      const mirror = (file: SourceFile): SourceFile => workspace.mirror(file);
      return { uses: uses.map(mirror), users: users.map(mirror) };
    }
    const declarers = declarersIn(workspace, project);
    const uses = Graph.of(sparkFilesIn(workspace, project), (file) => {
      const used = new Set<SourceFile>();
      for (const name of classesNamedIn(file))
        for (const each of declarers.get(name) ?? []) used.add(each);
      return [...used];
    });
    return { uses, users: uses.reversed() };
  },
);
