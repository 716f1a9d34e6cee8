// The classes that a file describes to Flink itself, with a `TypeInformation` or a serializer. The
// extractor may never see such a class, so a mere declaration of it draws no finding.
import { memo, sameItems } from "../../../base/memo";
import { allClassesIn } from "../../../semantic/local-classes";
import { callsIn, callsNamedLike, callsTo } from "../../../semantic/apis/calls";
import { FLINK } from "../../../semantic/apis/flink";
import type { Body, Call } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { classArgument } from "../../../semantic/values";
import { asSuper } from "../../../semantic/symbols/hierarchy";
import { type ClassSymbol } from "../../../semantic/symbols/symbols";
import { partsOf, selfType, type Type } from "../../../semantic/symbols/types";
import { parsed } from "../../../semantic/classpath/classes";
import { isScala, tokensOf } from "../../../project/identifiers";
import type { SourceFile } from "../../../project/workspace";
import * as flink from "../names";
import { takesTypeInformation } from "../operators";
import { NameSet } from "../../../syntax/tokens";
import { extractingCallsIn } from "./extractions";
import { membersOfType } from "./declarations";

const DESCRIBERS = [flink.TYPE_INFORMATION, flink.TYPE_SERIALIZER];

/** The classes that describe types are an open set, so they are known by their names. */
const NAMES_TYPE_INFORMATION = /[tT]ypeInfo|TypeExtractor|TypeSerializer|^Types$|^typeutils$|POJO/;
const NAMES_SERIALIZER = /[sS]erializer/;

/** Returns the offsets of the identifiers that suggest a `TypeInformation` or a Flink serializer. */
function describerOffsets(file: SourceFile): number[] {
  const tokens = tokensOf(file);
  const names = tokens.distinctNames();
  const infos = names.filter((name) => NAMES_TYPE_INFORMATION.test(name));
  // Many libraries have serializers, so those count only in a file that has Flink's.
  const hasFlinks = infos.some((name) => /typeutils|TypeInfo|TypeSerializer/.test(name));
  const serializers = hasFlinks ? names.filter((name) => NAMES_SERIALIZER.test(name)) : [];
  return Array.from(tokens.find(new NameSet([...infos, ...serializers])), (at) =>
    tokens.startOf(at),
  );
}

/** Returns the members that build streams, ask for types, or name something that describes one. */
function describingBodies(file: SourceFile, typed: TypedFile): Body[] {
  if (isScala(file)) return typed.bodies();
  const calls = [
    ...callsTo(file, FLINK.addOperator),
    ...callsNamedLike(file, FLINK.tableToStream),
    ...callsNamedLike(file, FLINK.returns),
    ...extractingCallsIn(file),
  ];
  const offsets = [...calls.map(({ expr }) => expr.start), ...describerOffsets(file)];
  return [...new Set(offsets.flatMap((offset) => typed.bodiesAt(offset)))];
}

function argumentsAs(type: Type, bases: readonly string[]): Type[] {
  return bases.flatMap((base) => asSuper(type, base)?.args ?? []);
}

function describedByClass(symbol: ClassSymbol): Type[] {
  const answers = symbol.methods().some(({ name }) => name === "getProducedType");
  return argumentsAs(
    selfType(symbol),
    answers ? [...DESCRIBERS, flink.RESULT_TYPE_QUERYABLE] : DESCRIBERS,
  );
}

function describedByCall(typed: TypedFile, { name, method, result, expr }: Call): Type[] {
  // A table has a type system of its own.
  const leavesTable = FLINK.tableToStream.identifiers.names.has(name);
  const givesStreamType =
    leavesTable ||
    name === "returns" ||
    name === "transform" ||
    (method && takesTypeInformation(method));
  const makesDescriber =
    expr.kind === "new" &&
    result.kind === "class" &&
    /(?:TypeInfo|Serializer)\w*$/.test(result.name);
  const classArguments =
    leavesTable || makesDescriber
      ? expr.args.flatMap((arg) => classArgument(typed, arg) ?? [])
      : [];
  return [...(givesStreamType ? argumentsAs(result, [flink.DATA_STREAM]) : []), ...classArguments];
}

/** Returns the binary names of the classes that a file describes. */
export const describedIn = memo(
  (file: SourceFile): readonly string[] => {
    const typed = typedFileOf(parsed(file));
    const bodies = describingBodies(file, typed);
    const members = membersOfType(file, (name) => /TypeInfo|TypeSerializer/.test(name));
    // A stream's `getType` only repeats what Flink has found.
    const values = bodies
      .flatMap(({ types }) => [...types])
      .filter(([expr]) => expr.kind !== "call" || expr.name !== "getType");
    const described = [
      ...allClassesIn(file).flatMap(describedByClass),
      ...members.flatMap(({ type }) => argumentsAs(type, DESCRIBERS)),
      ...values.flatMap(([, type]) => argumentsAs(type, DESCRIBERS)),
      ...callsIn(bodies).flatMap((call) => describedByCall(typed, call)),
    ];
    const names = described
      .flatMap(partsOf)
      .flatMap((type) => (type.kind === "class" ? type.name : []));
    return [...new Set(names)];
  },
  { same: sameItems },
);
