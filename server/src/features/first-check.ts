// The first check of a project, in steps that are short enough to answer requests in between. A
// rule goes through all files at once, so what costs it most is first worked out file by file.
import { shippedPartsIn } from "../engines/flink/shipping/parts";
import { describedIn } from "../engines/flink/types/described";
import { judgedIn } from "../engines/flink/types/verdicts";
import { closureFaultsIn } from "../engines/spark/closures";
import { serializationSitesIn } from "../engines/spark/kryo/requirements";
import { partialProgramsIn } from "../jobs/flink-programs";
import { readingOf } from "../options/groups";
import { isTestSource } from "../project/modules";
import type { SourceFile, Workspace } from "../project/workspace";
import { RULES } from "../rules";
import { flinkDependents } from "../semantic/apis/flink";
import { sparkDependents } from "../semantic/apis/spark";
import { findings } from "./findings";

interface Pass {
  readonly title: string;
  readonly files: (workspace: Workspace) => readonly SourceFile[];
  /** Each is a memo, whose value the rules then find. */
  readonly steps: readonly ((file: SourceFile) => unknown)[];
}

const PASSES: readonly Pass[] = [
  {
    title: "Reading settings",
    files: (workspace) => workspace.files().filter((file) => !isTestSource(file)),
    steps: [readingOf],
  },
  {
    title: "Checking Flink code",
    files: flinkDependents,
    steps: [describedIn, shippedPartsIn, judgedIn, partialProgramsIn],
  },
  {
    title: "Checking Spark code",
    files: sparkDependents,
    steps: [closureFaultsIn, serializationSitesIn],
  },
];

/** Yields after each step, with words for what it is at. The workspace may change in between. */
export function* firstCheckOf(workspace: Workspace): Generator<string> {
  for (const { title, files, steps } of PASSES) {
    const all = attempt(() => files(workspace)) ?? [];
    for (const step of steps) {
      for (const file of all) {
        attempt(() => step(file));
        yield title;
      }
    }
  }
  for (const rule of RULES) {
    findings(workspace, [rule]);
    yield `Checking ${rule.id}`;
  }
}

/** A memo keeps its error, and the rule that asks for it reports that. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
