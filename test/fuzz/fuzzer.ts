// Mutates real files, and looks for crashes, hangs and fixes that break the syntax.
import { createContext, Script } from "node:vm";
import { RULES } from "../../server/src/rules";
import type { Rule } from "../../server/src/rules/rule";
import { completionsAt } from "../../server/src/features/completion";
import { definitionAt } from "../../server/src/features/definition";
import { editedText, editsByFile, targetOf } from "../../server/src/features/edits";
import { findings } from "../../server/src/features/findings";
import { hoverAt } from "../../server/src/features/hover";
import { type SourceFile, type Toolkit, Workspace } from "../../server/src/project/workspace";
import { Random } from "../oracle/shapes/random";
import { mutate } from "./mutate";
import { sampler } from "./samples";
import { isWellFormed } from "./syntax";

export interface FuzzOptions {
  count: number;
  seed: string;
  /** How many mutations share a sample. */
  batch?: number;
  rules?: readonly Rule[];
  /** One mutation that takes longer has hung. */
  timeoutMs?: number;
}

export interface Outcome {
  path: string;
  /** The sample, with the mutation. */
  workspace: Workspace;
  /** Whether a fix was applied and the result parsed. */
  fixed: boolean;
  fault?: string;
}

/** Throws if `work` takes longer. A test's own timeout cannot stop a loop. */
export function withinTime<T>(timeoutMs: number, work: () => T): T {
  context.work = work;
  return callWork.runInContext(context, { timeout: timeoutMs });
}

const context = createContext();
const callWork = new Script("work()");

function workspaceWith(toolkit: Toolkit, files: readonly SourceFile[]) {
  const workspace = new Workspace(toolkit);
  for (const { path, text } of files) workspace.setFile(path, text);
  return workspace;
}

/**
 * Throws at a fault. Asks what an editor asks at one place, and tries one fix, most often of the
 * mutated file.
 */
function examine(
  workspace: Workspace,
  path: string,
  rules: readonly Rule[],
  random: Random,
): boolean {
  const found = findings(workspace, rules);
  for (const { failure, message, at, related } of found) {
    if (failure) throw new Error(message);
    for (const { file, start, end } of [at, ...related.map((each) => each.at)]) {
      const length = workspace.file(file)?.text.length ?? Infinity;
      if (!(start >= 0 && start <= end && end <= length))
        throw new Error(`a place outside ${file}: ${message}`);
    }
  }
  const mutated = workspace.file(path);
  const offset = random.below(mutated.text.length + 1);
  if (random.chance(0.2))
    for (const ask of [hoverAt, definitionAt, completionsAt]) ask(mutated, offset);
  const own = found.filter(({ at }) => at.file === path);
  const finding = random.pick(own.length > 0 && random.chance(0.7) ? own : found);
  const fix = finding && random.pick(random.chance(0.8) ? finding.fixes() : finding.silencers());
  if (!fix) return false;
  for (const [file, edits] of editsByFile(fix.edits())) {
    const before = workspace.file(file)?.text;
    const { parse } = workspace.toolkit;
    const after = editedText(before ?? "", edits);
    // A fix copies names, so it may carry over damage that the mutation did.
    const wasSound = (each: string) =>
      !workspace.file(each) || isWellFormed(parse, each, workspace.file(each).text);
    if (!isWellFormed(parse, targetOf(file, edits), after) && wasSound(file) && wasSound(path))
      throw new Error(
        `"${fix.title}" of ${finding.rule} breaks the syntax of ${file}: ${JSON.stringify(edits)}`,
      );
  }
  return true;
}

/** Ends at a hang, which leaves the parser and the memos in no state to go on. */
export function* fuzz(
  toolkit: Toolkit,
  folders: readonly string[],
  options: FuzzOptions,
): Generator<Outcome> {
  const { count, seed, batch = 100, rules = RULES, timeoutMs = 120_000 } = options;
  const draw = sampler(toolkit, folders);
  for (let first = 0; first < count; first += batch) {
    const random = new Random(`${seed}/${first}`);
    let sample: SourceFile[];
    let workspace: Workspace;
    // Most real files draw no finding, and so offer no fix to try.
    do {
      sample = draw(random);
      workspace = workspaceWith(toolkit, sample);
      workspace.overrides.set({
        flink: random.mostly(undefined, 0.5, ["1.18", "1.20", "2.0"]),
        allTypes: random.chance(0.3),
      });
    } while (random.chance(0.7) && findings(workspace, rules).length === 0);
    if (random.chance(0.3))
      workspace.earlier.set({ label: "main", workspace: workspaceWith(toolkit, sample) });
    const { path, text } = random.mostly(sample[0], 0.25, sample);
    for (let i = first; i < Math.min(count, first + batch); i++) {
      workspace.setFile(path, mutate(text, random));
      try {
        yield {
          path,
          workspace,
          fixed: withinTime(timeoutMs, () => examine(workspace, path, rules, random)),
        };
      } catch (error) {
        const hung = error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
        yield {
          path,
          workspace,
          fixed: false,
          fault: hung ? `no answer in ${timeoutMs} ms` : error.stack,
        };
        if (hung) return;
      }
    }
  }
}
