// The faults that some use of an encoder runs into, each on the declaration that causes it.
import { addTo, memo } from "../../../base/memo";
import type { Location } from "../../../base/text";
import { filesNaming } from "../../../project/identifiers";
import { inFocus } from "../../../project/outline";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { callsNamedLike } from "../../../semantic/apis/calls";
import { sparkFiles } from "../../../semantic/apis/spark";
import { ENCODERS } from "../../../semantic/apis/spark-encoders";
import { declarationOf } from "../../../semantic/symbols/locations";
import { partsOf, type Type } from "../../../semantic/symbols/types";
import { encoderOf } from "./encoder-of";
import { makesPeriodWithDays } from "./lossy-values";
import { type DatasetRead, readOf } from "./reads";
import { type EncoderUse, encoderUsesIn } from "./uses";
import {
  classAtFault,
  type FaultInTree,
  faultsIn,
  fieldAtFault,
  placeOfMember,
  type StructColumn,
} from "./verdict";

export interface EncoderProblem extends FaultInTree {
  /** The field or class at fault, or else the use. */
  readonly at: Location;
  /** The column that is declared at `at`, if one is. */
  readonly column: StructColumn | undefined;
  readonly use: EncoderUse;
  /** Where rows become objects, for a fault that shows only there. */
  readonly read: DatasetRead | undefined;
  /** The other uses that run into it. */
  readonly others: readonly EncoderUse[];
}

/** A field whose type is a variable is not at fault for what the variable stands for. */
function isToBlame({ member }: StructColumn): boolean {
  if (!member || !placeOfMember(member)) return false;
  const declared = member.kind === "field" ? member.type : member.result;
  return partsOf(declared).every(({ kind }) => kind !== "variable");
}

function blame({ fault: { cause }, path }: FaultInTree, use: EncoderUse) {
  const [symbol, field] = [classAtFault(cause), fieldAtFault(cause)];
  const declared = symbol ? declarationOf(symbol) : field && placeOfMember(field);
  if (declared) return { at: declared, column: undefined };
  const column = path.findLast(isToBlame);
  return { at: (column?.member && placeOfMember(column.member)) ?? use.at, column };
}

/** What Spark passes in place of an argument without an encoder can still be one of these. */
const FITS_RAW_VALUES =
  /^(?:scala\.collection\.|scala\.Product$|java\.lang\.(?!Character)|java\.io\.Serializable$|java\.util\.Date$|java\.time\.(?:temporal|chrono)\.|org\.apache\.spark\.)/;

function fitsRawValues(type: Type): boolean {
  return type.kind === "class" ? FITS_RAW_VALUES.test(type.name) : type.kind !== "primitive";
}

/** A UDF takes an argument without an encoder, and casts the column's raw value to its type. */
function faultsOfArgument(use: EncoderUse, faults: readonly FaultInTree[]): readonly FaultInTree[] {
  const refusals = faults.filter(({ fault }) => fault.stage === "make");
  if (refusals.length === 0) return faults;
  const isOption = use.type.kind === "class" && use.type.name === "scala.Option";
  return fitsRawValues(use.type) || isOption ? [] : refusals;
}

const addsOuterScope = memo((workspace: Workspace) =>
  filesNaming(workspace, "addOuterScope").some(
    (file) => callsNamedLike(file, ENCODERS.addOuterScope).length > 0,
  ),
);

function problemsOf(use: EncoderUse): EncoderProblem[] {
  const all = faultsIn(encoderOf(use, use.file));
  const faults = use.role === "udf-argument" ? faultsOfArgument(use, all) : all;
  return faults.flatMap((found) => {
    const { cause, stage, effect } = found.fault;
    if (cause.kind === "period-days" && !makesPeriodWithDays(use.file)) return [];
    if (cause.kind === "inner-class" && addsOuterScope(use.file.workspace)) return [];
    const isReached = use.stages.includes(stage);
    // What is never written is missing as well from objects that are read from other rows.
    const showsOnRead = stage === "read" || effect === "loses";
    const read = !isReached && showsOnRead && use.role === "element" ? readOf(use) : undefined;
    return isReached || read ? { ...found, ...blame(found, use), use, read, others: [] } : [];
  });
}

const problemsIn = memo((file: SourceFile) => encoderUsesIn(file).flatMap(problemsOf));

/** Returns one problem for each place and cause. One that throws stands for a loss there too. */
export const encoderProblems = memo((workspace: Workspace): EncoderProblem[] => {
  const byPlace = new Map<string, EncoderProblem[]>();
  for (const problem of inFocus(workspace, sparkFiles).flatMap(problemsIn)) {
    const { at, fault } = problem;
    addTo(byPlace, `${fault.cause.kind} ${at.start} ${at.file}`, problem);
  }
  return [...byPlace.values()].flatMap((problems) => {
    const first = problems.find(({ fault }) => fault.effect === "throws") ?? problems[0];
    const uses = new Set(problems.map(({ use }) => use));
    const isOther = (use: EncoderUse): boolean => use !== first?.use && use.role !== "encoder";
    return first ? { ...first, others: [...uses].filter(isOther) } : [];
  });
});
