// The nulls that a function puts into a tuple, where the field's serializer takes none.
import { someCallersOf } from "../../../semantic/callers";
import { memo } from "../../../base/memo";
import type { SourceFile } from "../../../project/workspace";
import { callsTo } from "../../../semantic/apis/calls";
import { FLINK } from "../../../semantic/apis/flink";
import { parsed } from "../../../semantic/classpath/classes";
import { isInBrokenMember } from "../../../semantic/damage";
import { asSuper, isSubtype } from "../../../semantic/symbols/hierarchy";
import { symbolOf } from "../../../semantic/symbols/types";
import { type Call, isField } from "../../../semantic/typing/typed-body";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import type { Value } from "../../../semantic/values";
import { DATA_STREAM, TUPLE } from "../names";
import { infoOfArgument } from "../types/given-info";
import type { TypeInfo, TypePart } from "../types/type-info";
import { verdictFor } from "../types/verdicts";
import { codeOfFunction } from "./functions";

export interface NullField {
  /** The literal. */
  readonly value: Value;
  readonly part: TypePart;
  /** The call that sends the record to another task. */
  readonly exchange: { readonly call: Call; readonly path: string };
}

const MAPPERS = ["map", "map1", "map2"];
const COLLECTORS = ["flatMap", "processElement"].flatMap((name) => [name, `${name}1`, `${name}2`]);
const COLLECTOR = "org.apache.flink.util.Collector";
const EXCHANGES =
  /^(?:keyBy|rebalance|rescale|shuffle|global|broadcast|partitionCustom|windowAll|countWindowAll)$/;
/** These hand on every record as it is. */
const KEEPS_RECORDS =
  /^(?:returns|name|uid|setDescription|set(?:Max)?Parallelism|slotSharingGroup|disableChaining|startNewChain|assignTimestampsAndWatermarks|union)$/;
const BOX = /^java\.lang\.(?:Integer|Long|Short|Byte|Double|Float|Boolean|Character)$/;
/** A stream is followed through no more expressions than this. */
const MAX_VISITS = 50;

export const nullFieldsIn = memo((file: SourceFile): NullField[] =>
  callsTo(file, FLINK.addOperator).flatMap((operator) => {
    const typed = typedFileOf(parsed(file));
    const record = asSuper(operator.result, DATA_STREAM)?.args[0];
    const mayBeTuple = record !== undefined && (!symbolOf(record) || isSubtype(record, TUPLE));
    if (!mayBeTuple || isInBrokenMember(typed.unit, operator.expr)) return [];
    const nulls = recordsOf(file, operator).flatMap((each) => nullsIn(each, []));
    if (nulls.length === 0) return [];
    const { exchange, returns } = followStream(file, { typed, expr: operator.expr });
    const given = returns ?? (operator.name.startsWith("from") ? undefined : operator.expr.args[1]);
    const info = given ? infoOfArgument(file, typed, given) : verdictFor(file, record);
    if (!exchange || info.kind === "error") return [];
    return nulls.flatMap(({ value, positions }) => {
      const part = partAt(info, positions);
      return part && refusesNull(part.info) ? { value, part, exchange } : [];
    });
  }),
);

/** Returns the expressions that an operator's function emits. */
function recordsOf(file: SourceFile, { name, expr }: Call): readonly Value[] {
  const [argument] = expr.args;
  if (!argument || !["map", "flatMap", "process"].includes(name)) return [];
  const fn = { typed: typedFileOf(parsed(file)), expr: argument };
  if (name === "map")
    return codeOfFunction(file.workspace, fn, MAPPERS).flatMap(({ results }) => results);
  return codeOfFunction(file.workspace, fn, COLLECTORS)
    .flatMap(({ code }) => code)
    .flatMap(({ typed, expr: part }) => {
      const call = typed.calls.get(part);
      const target = part.kind === "call" ? part.target : undefined;
      const holder = target && typed.references.get(target);
      const isParameter = holder?.kind === "variable" && !holder.declaration;
      const emits = call?.name === "collect" && isParameter && isSubtype(call.receiver, COLLECTOR);
      return emits ? call.expr.args.map((each) => ({ typed, expr: each })) : [];
    });
}

interface NullAt {
  readonly value: Value;
  /** The position in the record, then those in the tuples inside it. */
  readonly positions: readonly number[];
}

function nullsIn(value: Value, positions: readonly number[]): NullAt[] {
  const { typed, expr } = value;
  if (expr.kind === "literal")
    return expr.type === "null" && positions.length > 0 ? [{ value, positions }] : [];
  if (expr.kind === "cast") return nullsIn({ typed, expr: expr.value }, positions);
  if (expr.kind === "choice")
    return expr.results.flatMap((each) => nullsIn({ typed, expr: each }, positions));
  const variable = typed.references.get(expr);
  if (variable && !isField(variable)) {
    // Any other mention may fill the field, or keep the record from being emitted.
    const initial =
      typed.mentionsOf(variable).length === 1 ? variable.declaration?.value : undefined;
    return initial ? nullsIn({ typed, expr: initial }, positions) : [];
  }
  const call = typed.calls.get(expr);
  const isOwnTuple = call?.receiver.kind === "class" && call.receiver.name.startsWith(TUPLE);
  if (!isOwnTuple || (call.name !== "of" && call.name !== "<init>")) return [];
  return call.expr.args.flatMap((each, i) => nullsIn({ typed, expr: each }, [...positions, i]));
}

function partAt(info: TypeInfo, [first, ...rest]: readonly number[]): TypePart | undefined {
  const part = info.kind === "tuple" && first !== undefined ? info.parts[first] : undefined;
  return part && rest.length > 0 ? partAt(part.info, rest) : part;
}

function refusesNull({ kind, type, via, custom }: TypeInfo): boolean {
  if (via ?? custom) return false;
  if (kind === "basic") return type.kind !== "class" || BOX.test(type.name);
  return kind === "tuple" || kind === "enum" || kind === "array";
}

/** Chained operators only copy a record, so a null does harm where it leaves its task. */
function followStream(
  { workspace }: SourceFile,
  start: Value,
): { exchange?: NullField["exchange"]; returns?: Value["expr"] } {
  const pending = [start];
  let returns: Value["expr"] | undefined;
  for (const { typed, expr } of pending) {
    if (pending.length > MAX_VISITS) break;
    const next = typed.chainedOn(expr);
    if (next && EXCHANGES.test(next.name))
      return { exchange: { call: next, path: typed.unit.path }, returns };
    if (next?.name === "returns") {
      if (typed !== start.typed) break;
      returns ??= next.expr.args[0];
    }
    if (next && KEEPS_RECORDS.test(next.name)) pending.push({ typed, expr: next.expr });
    const holder = typed.holderOf(expr);
    if (holder && !isField(holder) && !typed.isAssigned(holder))
      pending.push(...typed.mentionsOf(holder).map((each) => ({ typed, expr: each })));
    const helper = typed.returnerOf(expr);
    if (helper)
      pending.push(
        ...someCallersOf(workspace, helper).map(({ typed, call }) => ({ typed, expr: call.expr })),
      );
  }
  return {};
}
