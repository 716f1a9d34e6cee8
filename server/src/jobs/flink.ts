// Which jobs a file's code is part of. A job is known by the file that holds its entry point.
import { memo, sameItems } from "../base/memo";
import { parsed } from "../semantic/classpath/classes";
import { isOnClassPath } from "../project/modules";
import { filesNaming, isCode } from "../project/identifiers";
import { declaredNames } from "../project/outline";
import type { SourceFile } from "../project/workspace";
import { hasMain } from "./entry-points";

/** Where more files than this lead to a file, its jobs count as unknown. */
const MAX_USERS = 100;

/** Returns the other files that can see a file, and may name a class of it. */
export function usersOf(file: SourceFile): SourceFile[] {
  const names = declaredNames(file);
  const topLevel = parsed(file).classes.filter(
    ({ outer, simpleName }) => !outer && names.includes(simpleName),
  );
  const users = new Set(
    topLevel.flatMap(({ simpleName }) => filesNaming(file.workspace, simpleName)),
  );
  return [...users].filter((user) => user !== file && isOnClassPath(user, file));
}

/** Returns the nearest entry points that lead to a file, or none where they are unknown. */
export const jobsOf = memo(
  (file: SourceFile): readonly SourceFile[] => {
    const found = new Set(isCode(file) ? [file] : []);
    for (const each of found) {
      if (found.size > MAX_USERS) return [];
      if (!hasMain(each)) for (const user of usersOf(each)) found.add(user);
    }
    return [...found].filter(hasMain);
  },
  { same: sameItems },
);

/**
 * Tells whether one job may run both files. That is false only where the jobs of both are known.
 */
export function mayShareJob(a: SourceFile, b: SourceFile): boolean {
  if (a === b) return true;
  const [first, second] = [jobsOf(a), jobsOf(b)];
  return first.length === 0 || second.length === 0 || first.some((job) => second.includes(job));
}
