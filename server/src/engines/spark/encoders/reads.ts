// The places where the rows of a Dataset become objects again.
import { memo } from "../../../base/memo";
import { locate, type Location } from "../../../base/text";
import type { SourceFile } from "../../../project/workspace";
import { callsTo } from "../../../semantic/apis/calls";
import { sparkFiles } from "../../../semantic/apis/spark";
import { ENCODERS } from "../../../semantic/apis/spark-encoders";
import { parsed } from "../../../semantic/classpath/classes";
import { asSuper } from "../../../semantic/symbols/hierarchy";
import { partsOf, sameType, type Type } from "../../../semantic/symbols/types";
import type { Call } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { makerOf } from "../../../semantic/values";
import { DATASET, type EncoderUse, encoderUsesIn } from "./uses";

export interface DatasetRead {
  readonly element: Type;
  readonly name: string;
  readonly at: Location;
  /** The call that gave the Dataset its encoder, where that can be traced. */
  readonly maker: Call | undefined;
  /** The optimizer hands on the objects of the step before, so they never become rows. */
  readonly isFused: boolean;
}

const ACTIONS = /^(?:collect|collectAsList|first|head|take|takeAsList|tail|toLocalIterator)$/;
const MAX_CHAIN = 50;

function elementOf(type: Type): Type | undefined {
  return asSuper(type, DATASET)?.args[0];
}

function givesEncoder(call: Call): boolean {
  const isAlias = call.name === "as" && sameType(call.receiver, call.result);
  const apis = [ENCODERS.create, ENCODERS.convert, ENCODERS.transform];
  return !isAlias && apis.some((api) => api.has(call));
}

/** Returns the calls that lead to a Dataset, nearest first, up to the one that gives its encoder. */
function chainBefore(start: TypedFile, read: Call): Call[] {
  const chain: Call[] = [];
  let [typed, call] = [start, read];
  while (call.expr.kind === "call" && call.expr.target && chain.length < MAX_CHAIN) {
    const maker = makerOf(typed, call.expr.target);
    const before = maker.typed.calls.get(maker.expr);
    if (!before) break;
    chain.push(before);
    if (givesEncoder(before) || !elementOf(before.receiver)) break;
    [typed, call] = [maker.typed, before];
  }
  return chain;
}

/** `filter` also takes a column or an SQL condition, and then needs no objects. */
function needsObjects(typed: TypedFile, { name, expr }: Call): boolean {
  const [condition] = expr.args;
  if (name !== "filter" || !condition) return true;
  const { typed: home, expr: value } = makerOf(typed, condition);
  const type = typed.typeOf(condition);
  return home.functions.has(value) || (type.kind === "class" && type.name.includes("Function"));
}

function makesObjects(call: Call | undefined): boolean {
  if (!call || !givesEncoder(call) || call.name === "as") return false;
  const source = call.name === "createDataset" ? call.method?.params[0] : call.receiver;
  const isFromRdd = asSuper(source, "org.apache.spark.rdd.RDD") !== undefined;
  return isFromRdd || ENCODERS.transform.has(call);
}

const readsIn = memo((file: SourceFile): DatasetRead[] =>
  callsTo(file, ENCODERS.deserialize).flatMap((call) => {
    const typed = typedFileOf(parsed(file));
    const element = elementOf(call.receiver);
    if (!element || call.expr.kind !== "call" || !needsObjects(typed, call)) return [];
    const chain = chainBefore(typed, call);
    const last = chain.at(-1);
    const isOnlyFiltered = chain.slice(0, -1).every(({ name }) => name === "filter");
    return {
      element,
      name: call.name,
      at: locate(file.path, call.expr.nameSpan),
      maker: last && givesEncoder(last) ? last : undefined,
      isFused: !ACTIONS.test(call.name) && isOnlyFiltered && makesObjects(last),
    };
  }),
);

/**
 * Returns a place where the elements of a use become objects. A Dataset whose maker cannot be
 * traced, such as a parameter, counts if nothing gives its type another kind of encoder.
 */
export function readOf(use: EncoderUse): DatasetRead | undefined {
  const files = sparkFiles(use.file.workspace);
  const hasRival = (): boolean =>
    files
      .flatMap(encoderUsesIn)
      .some((each) => each.style !== use.style && sameType(each.type, use.type));
  const reads = [use.file, ...files].flatMap(readsIn).filter(({ isFused }) => !isFused);
  const holdsIt = ({ element }: DatasetRead): boolean =>
    partsOf(element).some((part) => sameType(part, use.type));
  const traced = reads.find((read) => read.maker === use.call && holdsIt(read));
  const untraced = reads.find(({ maker, element }) => !maker && sameType(element, use.type));
  return traced ?? (untraced && !hasRival() ? untraced : undefined);
}
