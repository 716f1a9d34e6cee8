// Which Kryo fallbacks end up in a savepoint. Each check asks this, so a function's code is followed
// only where the type at hand is given to a descriptor or to `TypeInformation`.
import { memo } from "../../../base/memo";
import { contains } from "../../../base/text";
import { mainProgramsIn } from "../../../jobs/flink-programs";
import { filesNaming } from "../../../project/identifiers";
import { inFocus } from "../../../project/outline";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { callsTo } from "../../../semantic/apis/calls";
import { FLINK, flinkFiles, isFlinkFile } from "../../../semantic/apis/flink";
import { parsed } from "../../../semantic/classpath/classes";
import { lineageOf } from "../../../semantic/symbols/members";
import { erasure, sameType } from "../../../semantic/symbols/types";
import { flinkGraphs, graphOf } from "../graph/build";
import type { JobGraph } from "../graph/graph";
import type { Fallback } from "../types/fallbacks";
import { type KryoPart, kryoParts } from "../types/type-info";
import { type Held, type State, textOfName } from "./description";
import { askingClassesIn, describeClass, isStateful } from "./extraction";
import { mentionsStateAccess } from "./function-states";
import { broadcastStates, builtInStates } from "./operator-states";
import { keysOf } from "./records";

interface HeldPart {
  readonly held: Held;
  readonly part: KryoPart;
  readonly where: string;
}

function partsOfHeld(held: Held, where: string): HeldPart[] {
  return kryoParts(held.info).map((part) => ({ held, part, where }));
}

function partsOfNamed({ name, held }: State): HeldPart[] {
  const text = textOfName(name);
  const where = text === undefined ? "state" : `the state ${JSON.stringify(text)}`;
  return held.flatMap((each) => partsOfHeld(each, where));
}

const heldByOperators = memo((graph: JobGraph): HeldPart[] =>
  graph.operators.flatMap((operator) => {
    const { file, walk } = graph.program;
    const keys = keysOf(file, operator).flatMap((key) => partsOfHeld(key, "state as a key"));
    return [
      ...builtInStates(file, operator)
        .flatMap(({ held }) => held)
        .flatMap((held) => partsOfHeld(held, `the state of ${operator.call.name}`)),
      ...broadcastStates(file, operator, walk).flatMap(partsOfNamed),
      ...(keys.length > 0 && isStateful(graph, operator) ? keys : []),
    ];
  }),
);

const heldByAnyOperator = memo((workspace: Workspace): HeldPart[] => {
  // A first look at a few files does not wait for the graphs of the whole project.
  const graphs = workspace.focus.get()
    ? inFocus(workspace, flinkFiles).flatMap(mainProgramsIn).map(graphOf)
    : flinkGraphs(workspace);
  return graphs.flatMap(heldByOperators);
});

const heldByClassesIn = memo((file: SourceFile): HeldPart[] => {
  const asking = parsed(file).classes.filter((each) => lineageOf(each).some(mentionsStateAccess));
  return [...new Set([...askingClassesIn(file), ...asking.map(describeClass(file))])]
    .flatMap(({ states }) => states)
    .flatMap(partsOfNamed);
});

/** Returns the files that may ask for a state whose descriptor a file makes. */
function usersOf(file: SourceFile): SourceFile[] {
  if (callsTo(file, FLINK.newStateDescriptor).length === 0) return [];
  const naming = parsed(file).classes.flatMap(({ simpleName }) =>
    filesNaming(file.workspace, simpleName),
  );
  return [...new Set(naming)].filter(isFlinkFile);
}

/**
 * Returns the words that complete "It is held in ...", or undefined where no state is known to hold
 * the type.
 */
export function stateHolding(
  workspace: Workspace,
  { at, field, sightings }: Fallback,
): string | undefined {
  const [{ info }] = sightings;
  const uses = sightings.map(({ judged }) => judged.use);
  const isOnUse = uses.some((use) => use.at === at && use.evidence === "extracted");
  const holdsIt = ({ held, part }: HeldPart): boolean => {
    if (!sameType(erasure(part.info.type), erasure(info.type))) return false;
    if (field) return part.trail.some((step) => step.field === field);
    return !isOnUse || (held.at.file === at.file && contains(held.at, at.start));
  };
  const describers = uses
    .filter(
      ({ role, evidence, operator }) => role === "state" || (evidence === "extracted" && !operator),
    )
    .flatMap((use) => workspace.file(use.at.file) ?? []);
  for (const file of new Set([...describers, ...describers.flatMap(usersOf)])) {
    const found = heldByClassesIn(file).find(holdsIt);
    if (found) return found.where;
  }
  const where = heldByAnyOperator(workspace).find(holdsIt)?.where;
  return where ?? (uses.some(({ role }) => role === "state") ? "state" : undefined);
}
