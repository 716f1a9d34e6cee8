// The field names and positions that Flink refuses: `FieldAccessorFactory` and `ExpressionKeys`.
import { memo } from "../../../base/memo";
import type { SourceFile } from "../../../project/workspace";
import { callsTo } from "../../../semantic/apis/calls";
import { FLINK } from "../../../semantic/apis/flink";
import { parsed, subclassesOf } from "../../../semantic/classpath/classes";
import { constantText } from "../../../semantic/constants";
import { hasBrokenCode, isInBrokenMember } from "../../../semantic/damage";
import { asSuper } from "../../../semantic/symbols/hierarchy";
import { is } from "../../../semantic/symbols/symbols";
import { isClass, show, STRING, symbolOf, type Type } from "../../../semantic/symbols/types";
import type { Call } from "../../../semantic/typing/typed-body";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import type { Expr } from "../../../syntax/facts";
import { DATA_STREAM, STREAMS } from "../names";
import { describedIn } from "../types/described";
import type { TypeInfo } from "../types/type-info";
import { verdictFor } from "../types/verdicts";

/** `info` is the record, or the part of it where the reference fails. */
export type ReferenceFault = { readonly info: TypeInfo } & (
  | { readonly kind: "no-such-name"; readonly name: string }
  | { readonly kind: "no-such-position"; readonly position: number }
  | { readonly kind: "not-a-tuple" | "not-a-pojo" | "not-a-number" }
);

export interface BadReference {
  readonly call: Call;
  readonly argument: Expr;
  readonly fault: ReferenceFault;
}

type Lookup = ReferenceFault | { readonly kind: "found"; readonly info: TypeInfo } | undefined;

const TAKES_FIELDS = /^(?:sum|(?:min|max)(?:By)?|keyBy|project)$/;
const JAVA_STREAMS = [DATA_STREAM, `${STREAMS}.WindowedStream`, `${STREAMS}.AllWindowedStream`];
const SCALA_STREAM = /\.(?:scala|flinkx\.api)\.(?:Data|Keyed|Windowed|AllWindowed)Stream$/;
const NOT_SUMMED = /^(?:String|Big(?:Decimal|Integer)|[bB]oolean|Character|char|Date)$/;

export const badReferencesIn = memo((file: SourceFile): BadReference[] =>
  callsTo(file, FLINK.addOperator)
    .filter(({ name }) => TAKES_FIELDS.test(name))
    .flatMap((call) => {
      const typed = typedFileOf(parsed(file));
      if (isInBrokenMember(typed.unit, call.expr)) return [];
      return call.expr.args.flatMap((argument) => {
        const type = typed.typeOf(argument);
        const isName = isClass(type, STRING);
        const text = isName || show(type) === "int" ? constantText(typed, argument) : undefined;
        const record = text === undefined ? undefined : recordOf(file, call.receiver);
        if (!record || text === undefined) return [];
        const lookup = isName ? byName(record, text) : byPosition(record, Number(text), call.name);
        const fault = lookup?.kind === "found" ? sumFault(call, lookup.info) : lookup;
        return fault && isCertain(file, fault) ? { call, argument, fault } : [];
      });
    }),
);

function recordOf(file: SourceFile, stream: Type): TypeInfo | undefined {
  const derived = stream.kind === "class" && SCALA_STREAM.test(stream.name);
  const base = derived ? stream : JAVA_STREAMS.map((name) => asSuper(stream, name)).find(Boolean);
  const type = base?.args[0];
  const verdict =
    type?.kind === "class" || derived ? type && verdictFor(file, type, { derived }) : undefined;
  return verdict?.kind === "error" ? undefined : verdict;
}

function isTuple({ kind }: TypeInfo): boolean {
  return kind === "tuple" || kind === "case";
}

function isNoPojo({ cause }: TypeInfo): boolean {
  return cause?.kind === "not-pojo" && cause.symbol.source !== undefined;
}

function byPosition(info: TypeInfo, position: number, method: string): Lookup {
  if (isTuple(info)) {
    const part = info.parts[position];
    return part ? { kind: "found", info: part.info } : { kind: "no-such-position", info, position };
  }
  // An aggregation takes a plain value for a tuple of one field.
  const aggregates = method !== "keyBy" && method !== "project";
  if (info.kind === "basic" && aggregates && position === 0) return { kind: "found", info };
  const hasNoPositions = info.kind === "basic" || info.kind === "pojo" || isNoPojo(info);
  return hasNoPositions ? { kind: "not-a-tuple", info } : undefined;
}

function byName(record: TypeInfo, expression: string): Lookup {
  let info = record;
  for (const name of expression.split(".")) {
    // Wildcards and positions have rules of their own in each method.
    if (!/^[\p{L}$][\p{L}\p{N}_$]*$/u.test(name) || info.via || info.custom) return undefined;
    if (isNoPojo(info)) return { kind: "not-a-pojo", info };
    if (info.kind !== "pojo" && info.kind !== "basic" && !isTuple(info)) return undefined;
    const part = info.parts.find(({ step }) => step === name);
    if (!part) return { kind: "no-such-name", info, name };
    info = part.info;
  }
  return { kind: "found", info };
}

function sumFault({ name }: Call, info: TypeInfo): ReferenceFault | undefined {
  const isRefused = name === "sum" && info.kind === "basic" && NOT_SUMMED.test(show(info.type));
  return isRefused ? { kind: "not-a-number", info } : undefined;
}

/** A stream may have been given the type information of a subclass, or one of the job's making. */
function isCertain(file: SourceFile, { kind, info }: ReferenceFault): boolean {
  const symbol = symbolOf(info.type);
  if (info.via || info.custom) return false;
  if (!symbol?.source) return info.kind !== "pojo";
  if (is(symbol, "abstract") || hasBrokenCode(symbol)) return false;
  const mayBeDescribed = kind === "not-a-pojo" && describedIn(file).includes(symbol.name);
  return !mayBeDescribed && subclassesOf(file.workspace, symbol).length === 0;
}
