// Which streams and environments get into code that the walk has not followed.
import { memo } from "../../../base/memo";
import { locate } from "../../../base/text";
import type { FlinkProgram } from "../../../jobs/flink-programs";
import { callsNamedLike } from "../../../semantic/apis/calls";
import { FLINK } from "../../../semantic/apis/flink";
import { isInBrokenMember } from "../../../semantic/damage";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import type { Type } from "../../../semantic/symbols/types";
import { isField } from "../../../semantic/typing/typed-body";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import { parsed } from "../../../semantic/classpath/classes";
import type { SourceFile } from "../../../project/workspace";
import {
  type AbstractValue,
  capturesOf,
  contentsOf,
  type LibraryCall,
  locationOfCall,
  type Site,
} from "../../../semantic/walk/abstract-values";
import { DATA_STREAM, OPERATOR } from "../names";
import type { GraphGap } from "./graph";
import { GIVES_UID, isEnvironmentType, isStreamType } from "./methods";
import type { OperatorDraft, Streams } from "./streams";

export interface Escapes {
  readonly gaps: readonly GraphGap[];
  /** The operators that other code may read from. */
  readonly read: ReadonlySet<OperatorDraft>;
  /** The operators that other code may give a uid or other properties. */
  readonly configured: ReadonlySet<OperatorDraft>;
}

/** These libraries build no operators from the streams that they are given. */
const ONLY_HOLDS = /^(?:java|scala|org\.slf4j|org\.apache\.flink\.api\.java\.tuple)\./;

/** A cast would be needed to give a uid through a plain `DataStream`. */
function takesUid(declared: Type | undefined): boolean {
  return !declared || !isSubtype(declared, DATA_STREAM) || isSubtype(declared, OPERATOR);
}

/** Tells whether a file gives uids through a cast or a transformation, as any stream allows. */
const givesUidsIndirectly = memo((file: SourceFile): boolean => {
  const typed = typedFileOf(parsed(file));
  return callsNamedLike(file, FLINK.uid).some(({ name, expr }) => {
    const written = expr.kind === "call" ? expr.target : undefined;
    const holder = written && typed.references.get(written);
    const target = holder && !isField(holder) ? holder.declaration?.value : written;
    return name === "setUid" || target?.kind === "cast";
  });
});

function ownerOf({ call: { method, receiver } }: LibraryCall): string {
  return method?.owner.name ?? (receiver.kind === "class" ? receiver.name : "");
}

export function escapesOf(program: FlinkProgram, streams: Streams): Escapes {
  const { walk } = program;
  const gaps: GraphGap[] = [];
  const read = new Set<OperatorDraft>();
  const configured = new Set<OperatorDraft>();

  /** The values that hold no stream and no environment. Most calls are given the same few objects. */
  const harmless = new Set<AbstractValue>();

  /** Lets values go, and tells whether a stream or an environment is among what they hold. */
  const release = (values: readonly AbstractValue[], mayConfigure: boolean): boolean => {
    const held = new Set(values);
    let found = false;
    for (const value of held) {
      if (harmless.has(value)) continue;
      const stream = streams.madeAs(value);
      for (const { from } of stream?.sides ?? []) for (const each of from) read.add(each);
      for (const head of mayConfigure ? (stream?.heads ?? []) : []) configured.add(head);
      const isEnvironment = value.kind !== "either" && streams.isEnvironment(value);
      if (stream || isEnvironment || isStreamType(value.type)) found = true;
      // What a library made from a stream was released when that library got it.
      else if (value.kind === "function") for (const each of capturesOf(value)) held.add(each);
      else if (value.kind !== "result") for (const each of contentsOf(value)) held.add(each);
    }
    if (!found) for (const value of held) harmless.add(value);
    return found;
  };
  const releaseAll = (): void => {
    for (const operator of streams.operators) {
      read.add(operator);
      configured.add(operator);
    }
  };
  const addGap = (site: Site, reason: GraphGap["reason"]): void => {
    gaps.push({ at: locationOfCall(site), reason });
  };

  for (const call of streams.otherCalls) {
    const owner = ownerOf(call);
    if (call.receiver?.kind === "list" && call.name === "add") continue;
    const isFlinks = owner.startsWith("org.apache.flink.");
    const onlyHolds = ONLY_HOLDS.test(owner);
    const taken = call.args.filter((arg, i) => {
      const mayConfigure = !isFlinks && takesUid(call.call.method?.params[i]);
      return release([arg], mayConfigure);
    });
    const isOnStream = call.receiver && streams.madeAs(call.receiver);
    if (isOnStream) release([call.receiver], true);
    const builds = taken.length > 0 || isOnStream || isStreamType(call.type);
    if (builds && !onlyHolds) addGap(call, "library");
  }

  for (const gap of walk.gaps) {
    const type = gap.frame.typeOf(gap.expr);
    const isCutShort = gap.reason === "syntax error" || (gap.reason === "limit" && !gap.method);
    if (isCutShort) releaseAll();
    const mayBuild =
      isStreamType(type) || isEnvironmentType(type) || streams.operators.length === 0;
    if (release(gap.values, true) || isCutShort || mayBuild) addGap(gap, gap.reason);
  }

  // The parser leaves out a half-typed statement, which may have given a uid.
  for (const { owner, declaration } of program.members) {
    const unit = owner.source?.unit;
    if (!unit || !declaration || !isInBrokenMember(unit, declaration.nameSpan)) continue;
    gaps.push({ at: locate(unit.path, declaration.nameSpan), reason: "syntax error" });
    releaseAll();
  }

  if (!program.isEntryPoint) {
    release(walk.results, takesUid(program.start?.result) || givesUidsIndirectly(program.file));
    release(walk.stored, true);
  }

  // A uid on a stream that was lost from sight may be for any that went out of sight.
  const isAssigned = new Set(
    streams.operators.flatMap(({ settings }) => settings.map(({ call }) => call)),
  );
  const strays = walk.calls.filter((call) => GIVES_UID.has(call.name) && !isAssigned.has(call));
  if (strays.length > 0) {
    release(walk.stored, true);
    release(
      streams.otherCalls.flatMap(({ args }) => args),
      true,
    );
    release(
      strays.flatMap(({ receiver }) => receiver ?? []),
      true,
    );
  }
  return { gaps, read, configured };
}
