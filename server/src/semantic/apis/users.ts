// Which files can deal with a library: those that name one of its declared classes or their
// packages, and those that name a project class which does, such as a trait that holds the session.
import { entry, memo, memoBy, sameItems, STEADY_LIST } from "../../base/memo";
import { AssumingWorkspace, sameOnAllVersions } from "../../project/assumption";
import {
  type CodeGroup,
  isCode,
  mainCodeGroups,
  nameIndexOf,
  tokensOf,
} from "../../project/identifiers";
import { declaredNames, mainFiles, packageOfFile } from "../../project/outline";
import type { SourceFile, Workspace } from "../../project/workspace";
import { dottedNameAt } from "../../syntax/outline";
import { hashOf, NameSet, type Tokens } from "../../syntax/tokens";
import { packageOf, sourceName } from "../symbols/symbols";
import type { ApiTable } from "./api";
import { isTestSource } from "../../project/modules";

/** Returns a test of whether some code names a class of the table, or a package of one. */
function namesLibrary(table: ApiTable): (tokens: Tokens) => boolean {
  const owners = Object.values(table).flatMap((api) => api.owners);
  const classes = new Set(owners.map((owner) => sourceName(owner).replace(/\$$/, "")));
  const packages = new Set(owners.map(packageOf));
  // A class that a caller has to name, such as `OutputTag`, says nothing of its package.
  const wholePackages = new Set(
    Object.values(table).flatMap((api) => (api.requiredInFile ? [] : api.owners.map(packageOf))),
  );
  const roots = new NameSet(owners.map((owner) => owner.slice(0, owner.indexOf("."))));
  /** Returns the names of the packages just below one, of those that lead to the library. */
  const stepsBelow = (prefix: string): string[] =>
    [...packages].flatMap((each) =>
      each.startsWith(`${prefix}.`) ? each.slice(prefix.length + 1).split(".", 1) : [],
    );
  /** Tells whether a name is the library's, or else which identifiers would lead on to it. */
  const leadsToLibrary = (parts: readonly string[]): boolean | NameSet => {
    const firstClass = parts.findIndex((part) => /^[\p{Lu}_]/u.test(part));
    const home = parts.slice(0, firstClass < 0 ? undefined : firstClass).join(".");
    // Scala's imports and package clauses open a package for relative names.
    const opensPackage = parts.length > 1 && (firstClass < 0 || parts[firstClass] === "_");
    if ((opensPackage ? packages : wholePackages).has(home)) return true;
    if (parts.some((_, i) => classes.has(parts.slice(0, i + 1).join(".")))) return true;
    const steps = opensPackage ? stepsBelow(home) : [];
    return steps.length > 0 && new NameSet(steps);
  };
  // Most names part from the library's at their third part, as `org.apache.paimon` does.
  const libraryParts = new NameSet(owners.map((owner) => owner.split(".")[2] ?? ""));
  const thirdParts = new Set(["_", ...libraryParts.names].map(hashOf));
  const answers = new Map<string, boolean | NameSet>();
  return (tokens) => {
    if (!tokens.mentions(libraryParts)) return false;
    for (const at of tokens.find(roots)) {
      if (tokens.followsDot(at + 2) && !thirdParts.has(tokens.hashes[at + 2] ?? 0)) continue;
      const parts = dottedNameAt(tokens, at);
      const answer = entry(answers, parts.join("."), () => leadsToLibrary(parts));
      if (answer instanceof NameSet ? tokens.mentions(answer) : answer) return true;
    }
    return false;
  };
}

const hashesOfParts = memoBy((_: Workspace, name) => name.split(".").filter(Boolean).map(hashOf));

/** Returns the hashes of the parts of a file's package name. */
function packageHashesOf(file: SourceFile): readonly number[] {
  return hashesOfParts(file.workspace, packageOfFile(file));
}

/**
 * Tells whether code can reach a package: it has to spell each part of that package's name, apart
 * from the start that it shares with its own.
 */
function maySee(file: SourceFile, home: readonly number[]): boolean {
  const own = packageHashesOf(file);
  const fork = home.findIndex((part, i) => part !== own[i]);
  return fork < 0 || home.every((part, i) => i < fork || tokensOf(file).hasHash(part));
}

/** Returns a search for the files of a group, other than `known`, that may name a class of `files`. */
function searchForUsersOf(
  files: readonly SourceFile[],
  known: ReadonlySet<SourceFile>,
): (group: CodeGroup) => readonly SourceFile[] {
  const classes = files.flatMap((file) =>
    declaredNames(file).map((declared) => {
      const name = declared.replace(/\$$/, "");
      return { name, hash: hashOf(name), home: packageHashesOf(file) };
    }),
  );
  // A package object needs no name.
  const packageObjects = classes.filter(({ name }) => name === "package");
  const named = classes.filter(({ name }) => name !== "package");
  const search = (group: CodeGroup): SourceFile[] => {
    if (group.every((file) => known.has(file))) return [];
    const index = nameIndexOf(group);
    const isUser = group.map(
      (file) => !known.has(file) && packageObjects.some(({ home }) => maySee(file, home)),
    );
    let settled = group.reduce((bits, file, i) => bits | (Number(known.has(file)) << i), 0);
    for (const { name, hash, home } of named) {
      const candidates = index.candidatesFor(hash) & ~settled;
      if (candidates === 0) continue;
      for (const position of index.positionsOf(name, hash, candidates)) {
        const file = group[position];
        if (!file || !maySee(file, home)) continue;
        isUser[position] = true;
        settled |= 1 << position;
      }
    }
    return group.filter((_, i) => isUser[i]);
  };
  return memo(search, STEADY_LIST);
}

/** Each step reads all files, so a longer chain of users makes every file count as one. */
const MAX_STEPS = 40;

/** Returns a search for some files, and for all that lead to one of them by the names of classes. */
export function dependentsOf(
  directUsersIn: (group: CodeGroup) => readonly SourceFile[],
): (workspace: Workspace) => readonly SourceFile[] {
  const searchAt = memoBy((workspace: Workspace, steps) => {
    if (steps === "0") return directUsersIn;
    const nearer = Array.from({ length: Number(steps) }, (_, i) => usersAt(workspace, String(i)));
    return searchForUsersOf(nearer.at(-1) ?? [], new Set(nearer.flat()));
  });
  /** Returns the files that the given number of steps, and no fewer, separate from one. */
  const usersAt: (workspace: Workspace, steps: string) => readonly SourceFile[] = memoBy(
    (workspace: Workspace, steps) => mainCodeGroups(workspace).flatMap(searchAt(workspace, steps)),
    { same: sameItems },
  );
  return sameOnAllVersions(
    memo(
      (workspace: Workspace): readonly SourceFile[] => {
        const users = new Set<SourceFile>();
        for (let steps = 0; usersAt(workspace, String(steps)).length > 0; steps++) {
          if (steps === MAX_STEPS) return mainFiles(workspace);
          for (const user of usersAt(workspace, String(steps))) users.add(user);
        }
        return mainFiles(workspace).filter((file) => users.has(file));
      },
      { same: sameItems },
    ),
  );
}

export interface LibraryUsers {
  /** Returns the Java and Scala files, apart from tests, that can deal with the library. */
  readonly files: (workspace: Workspace) => readonly SourceFile[];
  readonly includes: (file: SourceFile) => boolean;
  /**
   * Returns the files that depend on the library, directly or through the project's classes. It is
   * no shortcut, so it serves where the answer depends on which code is the library's.
   */
  readonly dependents: (workspace: Workspace) => readonly SourceFile[];
  readonly isDependent: (file: SourceFile) => boolean;
  /** Tells whether a file's own code names the library. */
  readonly isDirect: (file: SourceFile) => boolean;
}

function isLookedAt(file: SourceFile): boolean {
  const { workspace } = file;
  return !(workspace instanceof AssumingWorkspace) && !!workspace.focus.peek()?.includes(file);
}

/** A shortcut: with the shortcuts switched off, every file counts as a user. */
export function usersOf(table: ApiTable): LibraryUsers {
  const isNamedIn = memo(namesLibrary(table));
  const isDirect = (file: SourceFile): boolean => isNamedIn(tokensOf(file));
  const directUsersIn = memo((group: CodeGroup) => group.filter(isDirect), STEADY_LIST);
  const dependents = dependentsOf(directUsersIn);
  const asSet = memo((workspace: Workspace) => new Set(dependents(workspace)));
  const isDependent = memo((file: SourceFile) => asSet(file.workspace).has(file));
  const files = (workspace: Workspace): readonly SourceFile[] =>
    workspace.toolkit.withoutShortcuts ? mainFiles(workspace) : dependents(workspace);
  // A first look at a few files does not wait for a search of all.
  const includes = (file: SourceFile): boolean =>
    (file.workspace.toolkit.withoutShortcuts ?? isLookedAt(file))
      ? isCode(file) && !isTestSource(file)
      : isDependent(file);
  return { files, includes, dependents, isDependent, isDirect };
}
