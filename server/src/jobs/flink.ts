// Which Flink jobs a piece of code is part of.
import { addTo, memo, sameItems } from "../base/memo";
import { contains, type Span } from "../base/text";
import { filesNaming, isCode } from "../project/identifiers";
import { isOnClassPath } from "../project/modules";
import { declaredNames } from "../project/outline";
import type { SourceFile } from "../project/workspace";
import { parsed } from "../semantic/classpath/classes";
import { hasMain } from "./entry-points";
import { type FlinkProgram, mainProgramsSeeing } from "./flink-programs";

/** A job, as seen from some code that may be part of it. */
export interface JobCode {
  /** Absent where no `main` is known to lead to that code. */
  readonly main: FlinkProgram | undefined;
  /** The file of that code. */
  readonly file: SourceFile;
  /**
   * How the job gets to the code: its walk `runs` it, or `builds` an object of its class, or the
   * job only `names` that class, perhaps by way of others.
   */
  readonly link: "runs" | "builds" | "names" | "none";
}

/** Where more files than this lead to a file, its jobs count as unknown. */
const MAX_USERS = 100;

/** Returns the other files that can see a file, and may name a class of it. */
export const usersOf = memo(
  (file: SourceFile): readonly SourceFile[] => {
    const names = declaredNames(file);
    const topLevel = parsed(file).classes.filter(
      ({ outer, simpleName }) => !outer && names.includes(simpleName),
    );
    const users = new Set(
      topLevel.flatMap(({ simpleName }) => filesNaming(file.workspace, simpleName)),
    );
    return [...users].filter((user) => user !== file && isOnClassPath(user, file));
  },
  { same: sameItems },
);

/** Returns the nearest files with a `main` that lead to a file by the names of classes. */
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

/** Returns, by path, the members that a program runs and the classes whose objects it builds. */
const spansOf = memo(({ members }: FlinkProgram) => {
  const spans = { runs: new Map<string, Span[]>(), builds: new Map<string, Span[]>() };
  for (const { owner, name, declaration } of members) {
    if (!owner.source) continue;
    const { path } = owner.source.unit;
    if (declaration) addTo(spans.runs, path, declaration);
    if (name === "<init>") addTo(spans.builds, path, owner.source.declaration);
  }
  return spans;
});

/** Without an offset, any place in the file will do. */
function mainsThat(link: "runs" | "builds", file: SourceFile, offset?: number): FlinkProgram[] {
  const holdsOffset = (span: Span): boolean => offset === undefined || contains(span, offset);
  return mainProgramsSeeing(file).filter((main) =>
    spansOf(main)[link].get(file.path)?.some(holdsOffset),
  );
}

/** Returns the programs whose walk runs the member at an offset. */
export function mainsRunning(file: SourceFile, offset: number): FlinkProgram[] {
  return mainsThat("runs", file, offset);
}

/** Tells whether the walk from some `main` runs the member at an offset. */
export function isRunFromMain(file: SourceFile, offset: number): boolean {
  return mainsRunning(file, offset).length > 0;
}

/** Returns the jobs of the code at an offset, or of a whole file. There is always one. */
export function jobsAt(file: SourceFile, offset?: number): JobCode[] {
  for (const link of ["runs", "builds"] as const) {
    const mains = mainsThat(link, file, offset);
    if (mains.length > 0) return mains.map((main) => ({ main, file, link }));
  }
  const naming = mainProgramsSeeing(file).filter((main) => jobsOf(file).includes(main.file));
  return naming.length > 0
    ? naming.map((main) => ({ main, file, link: "names" }))
    : [{ main: undefined, file, link: "none" }];
}

/** Returns the job that a program is, or the jobs that it may be a part of. */
export function jobsOfProgram(program: FlinkProgram): JobCode[] {
  const { file, isEntryPoint, start } = program;
  return isEntryPoint
    ? [{ main: program, file, link: "runs" }]
    : jobsAt(file, start?.declaration?.nameSpan.start);
}

/** Tells whether a job may run code that its walk does not show. */
export function mayRunUnseenCode({ main, link }: JobCode): boolean {
  return !main || link !== "runs" || main.walk.gaps.length > 0;
}
