// Builds the graphs that `graph.ts` describes.
import { memo, sameItems } from "../../../base/memo";
import { locate } from "../../../base/text";
import {
  filesWithMain,
  type FlinkProgram,
  mainProgramsIn,
  partialPrograms,
} from "../../../jobs/flink-programs";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { type Type, UNKNOWN } from "../../../semantic/symbols/types";
import {
  type AbstractValue,
  type LibraryCall,
  locationOfCall,
  textOfValue,
} from "../../../semantic/walk/abstract-values";
import { runsWhenever } from "../../../semantic/walk/guards";
import { TYPE_INFORMATION } from "../names";
import { escapesOf } from "./escapes";
import type { GraphOperator, JobGraph, OperatorUid, OperatorWindow } from "./graph";
import { GIVES_UID, OPENS_WINDOW, recordTypeOf, TAKES_STREAM } from "./methods";
import { mayReachOperators } from "./reach";
import { type OperatorDraft, Streams } from "./streams";

/** The methods that take no function, or take theirs at another place than the first. */
const TAKES_NO_FUNCTION =
  /^(?:from(?!Source)|generateSequence|read|socket|print|write(?!Using)|project|sum$|min|max|asQueryable|execute|collect)/;
const TAKES_TWO_FUNCTIONS = /^(?:reduce|aggregate|apply|select|flatSelect)$/;

function isTypeInformation({ call }: LibraryCall, { type }: AbstractValue, index: number): boolean {
  return [type, call.method?.params[index] ?? UNKNOWN].some((each) =>
    isSubtype(each, TYPE_INFORMATION),
  );
}

function functionsOf(call: LibraryCall): AbstractValue[] {
  const { name, args } = call;
  if (TAKES_NO_FUNCTION.test(name)) return [];
  if (name === "transform") return args.slice(2, 3);
  if (TAKES_STREAM.has(name)) return args.slice(1, 2);
  if (!TAKES_TWO_FUNCTIONS.test(name)) return args.slice(0, 1);
  const isTag = ({ type }: AbstractValue): boolean =>
    isSubtype(type, "org.apache.flink.util.OutputTag");
  return args.filter((arg, i) => !isTypeInformation(call, arg, i) && !isTag(arg));
}

function uidOf({ call: made, settings }: OperatorDraft, escapes: boolean): OperatorUid {
  const all = settings.filter(({ call }) => GIVES_UID.has(call.name));
  const hashes = all.filter(({ call }) => call.name === "setUidHash");
  const given = hashes.length > 0 ? hashes : all;
  const last = given.at(-1);
  if (!last) return { kind: escapes ? "unknown" : "none" };
  const { call, isAmbiguous } = last;
  const isCertain = !isAmbiguous && runsWhenever(call.guard, made.guard);
  const texts = new Set((isCertain ? [last] : given).map((each) => textOfValue(each.call.args[0])));
  return {
    kind: "given",
    call,
    value: texts.size === 1 ? [...texts][0] : undefined,
    at: locate(call.frame.typed.unit.path, call.call.expr.args[0] ?? call.expr),
    isCertain,
  };
}

function argumentOf(calls: readonly LibraryCall[], name: string): AbstractValue | undefined {
  return calls.findLast((call) => call.name === name)?.args[0];
}

function windowOf({ inputs }: OperatorDraft): OperatorWindow | undefined {
  const steps = inputs[0]?.steps ?? [];
  const call = steps.findLast(({ name }) => OPENS_WINDOW.has(name));
  if (!call) return undefined;
  return {
    call,
    assigner: call.name.startsWith("window") ? call.args[0] : undefined,
    trigger: argumentOf(steps, "trigger"),
    evictor: argumentOf(steps, "evictor"),
  };
}

/** `returns` gives the compiler no type, but a lambda's result may be known only from it. */
function outputTypeOf({ call, settings }: OperatorDraft): Type {
  const made = recordTypeOf(call.type);
  const given = argumentOf(
    settings.map((each) => each.call),
    "returns",
  );
  return made.kind === "unknown" && given?.kind === "class" ? given.named : made;
}

/** Returns the graph of one program. */
export const graphOf = memo((program: FlinkProgram): JobGraph => {
  const { calls } = program.walk;
  const streams = new Streams(calls);
  const { gaps, read, configured } = escapesOf(program, streams);
  const inputs = new Set(
    streams.operators.flatMap((each) => each.inputs.flatMap(({ from }) => from)),
  );
  const onEnvironments = calls.filter(
    ({ name, receiver }) =>
      name === "setMaxParallelism" && receiver && streams.isEnvironment(receiver),
  );
  const hasUntracedInput = streams.operators.some(({ inputs }) =>
    inputs.some(({ from }) => from.length === 0),
  );
  // A stream that was lost from sight still belongs to a whole program's only environment.
  const environments = new Set(streams.operators.flatMap(({ environment }) => environment ?? []));
  const [soleEnvironment] = program.isEntryPoint && environments.size === 1 ? environments : [];
  const built = new Map<OperatorDraft, GraphOperator>();
  for (const draft of streams.operators) {
    const { kind, call, environment = soleEnvironment, submission } = draft;
    const mayBeRead = inputs.has(draft) || read.has(draft) || hasUntracedInput;
    if (kind === "source" && !mayBeRead) continue;
    const settings = draft.settings.map((each) => each.call);
    const functions = functionsOf(call);
    const forJob = onEnvironments.findLast(
      ({ receiver }) =>
        !environment || (receiver && streams.environmentOf(receiver) === environment),
    );
    built.set(draft, {
      kind,
      call,
      at: locationOfCall(call),
      function: functions.at(-1),
      functions,
      inputs: draft.inputs.map((input) => ({
        ...input,
        from: input.from.flatMap((each) => built.get(each) ?? []),
      })),
      outputType: outputTypeOf(draft),
      givenType:
        argumentOf(settings, "returns") ??
        call.args.findLast((arg, i) => isTypeInformation(call, arg, i)),
      uid: uidOf(draft, configured.has(draft)),
      window: windowOf(draft),
      maxParallelism: argumentOf(settings, "setMaxParallelism") ?? forJob?.args[0],
      settings,
      escapes: configured.has(draft),
      environment,
      submission,
    });
  }
  const isComplete = program.isEntryPoint && gaps.length === 0;
  return { program, operators: [...built.values()], gaps, isComplete };
});

function graphsFrom(mains: readonly SourceFile[], workspace: Workspace): JobGraph[] {
  return [...mains.flatMap(mainProgramsIn), ...partialPrograms(workspace)].map(graphOf);
}

/** Returns the graphs of the workspace that have an operator. Tests have none. */
export const flinkGraphs = memo(
  (workspace: Workspace): JobGraph[] =>
    graphsFrom(filesWithMain(workspace).filter(mayReachOperators), workspace).filter(
      ({ operators }) => operators.length > 0,
    ),
  { same: sameItems },
);

/** Like `flinkGraphs`, with those whose operators may all be in code that was not followed. */
export const possibleGraphs = memo(
  (workspace: Workspace): JobGraph[] =>
    graphsFrom(filesWithMain(workspace), workspace).filter(
      ({ operators, gaps }) => operators.length + gaps.length > 0,
    ),
  { same: sameItems },
);
