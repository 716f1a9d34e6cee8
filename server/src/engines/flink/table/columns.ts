// The columns that a stream's records get in `fromDataStream`. They follow from the stream's
// `TypeInformation`, so `DataTypeExtractor` and its hints have no part in them.
import { memo } from "../../../base/memo";
import { filesNaming } from "../../../project/identifiers";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { callsNamedLike } from "../../../semantic/apis/calls";
import { FLINK_FUNCTIONS } from "../../../semantic/apis/flink-functions";
import { parsed } from "../../../semantic/classpath/classes";
import { isInBrokenMember } from "../../../semantic/damage";
import { asSuper } from "../../../semantic/symbols/hierarchy";
import { type Field, is } from "../../../semantic/symbols/symbols";
import { isClass, show, symbolOf, type Type } from "../../../semantic/symbols/types";
import type { Call } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { originOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import { scalaApiFor } from "../types/scala-api";
import type { TypeInfo, TypePart } from "../types/type-info";
import { verdictFor } from "../types/verdicts";
import { BIG_DECIMAL, conversionName, PREDEFINED } from "./conversions";
import { structureOf } from "./structured";
import { collectionOf, RAW, type TableType, UNKNOWN_TABLE_TYPE } from "./table-type";

export interface StreamConversion {
  readonly file: SourceFile;
  readonly call: Call;
  readonly info: TypeInfo;
}

const JAVA_STREAM = "org.apache.flink.streaming.api.datastream.DataStream";
const SCALA_STREAMS = ["org.apache.flink.streaming.api.scala.DataStream"];
const BASIC_BUT_RAW = /^java\.(?:util\.Date|math\.BigInteger|lang\.Character)$/;

/** The fields of a POJO come by name, or in the order of a constructor that assigns them all. */
function inColumnOrder({ kind, type, parts }: TypeInfo): readonly TypePart[] {
  const symbol = symbolOf(type);
  if (kind !== "pojo" || !symbol) return parts;
  const structure = structureOf(symbol);
  const names =
    structure.kind === "fields"
      ? structure.fields.map(({ name }) => name)
      : parts.map(({ step }) => step).sort();
  return parts.toSorted((a, b) => names.indexOf(a.step) - names.indexOf(b.step));
}

/** Returns the type of the column that holds a value. */
export function columnTypeOf(info: TypeInfo): TableType {
  const name = conversionName(info.type) ?? "";
  const types = (): TableType[] => info.parts.map((part) => columnTypeOf(part.info));
  if (info.via || info.custom) return UNKNOWN_TABLE_TYPE;
  switch (info.kind) {
    case "generic":
    case "enum":
    case "set":
    case "value":
      return RAW;
    case "array":
    case "list":
      if (show(info.type) === "char[]") return RAW;
      return (
        PREDEFINED.get(name) ??
        (info.parts.length === 1 ? collectionOf("ARRAY", ...types()) : UNKNOWN_TABLE_TYPE)
      );
    case "map":
      return collectionOf("MAP", ...types());
    case "pojo":
    case "case":
    case "tuple":
      return {
        root: "ROW",
        parts: inColumnOrder(info).map((part) => ({
          name: part.step,
          type: columnTypeOf(part.info),
        })),
      };
    case "basic":
      if (name === BIG_DECIMAL) return { root: "DECIMAL", sizes: [38, 18] };
      return PREDEFINED.get(name) ?? (BASIC_BUT_RAW.test(name) ? RAW : UNKNOWN_TABLE_TYPE);
    default:
      return UNKNOWN_TABLE_TYPE;
  }
}

export interface RawField {
  readonly field: Field;
  readonly info: TypeInfo;
  /** Why the conversion fails on it, where it cannot even be RAW. */
  readonly refusal?: string;
}

/** Returns the fields that become RAW or fail, those of nested records included. */
export function rawFieldsOf({ parts }: TypeInfo): RawField[] {
  return parts.flatMap(({ field, info }) => {
    if (!field || info.via || info.custom) return [];
    const symbol = info.kind === "pojo" ? symbolOf(info.type) : undefined;
    if (symbol && is(symbol, "abstract"))
      return [{ field, info, refusal: `${symbol.simpleName} is abstract` }];
    if (columnTypeOf(info) !== RAW) return rawFieldsOf(info);
    const isChar = info.kind === "basic" && info.type.kind === "primitive";
    return [isChar ? { field, info, refusal: "a char has no SQL type" } : { field, info }];
  });
}

/** Tells whether a `Schema` is seen to leave the physical columns to the stream. */
function derivesColumns(typed: TypedFile, schema: Expr): boolean {
  let step: Expr | undefined = originOf(typed, schema).expr;
  while (step?.kind === "call" && /^(?:build|columnBy\w+|watermark|primaryKey\w*)$/.test(step.name))
    step = step.target;
  return step?.kind === "call" && step.name === "newBuilder";
}

function recordOf(
  typed: TypedFile,
  { name, expr }: Call,
): { type: Type; derived: boolean } | undefined {
  const [stream, schema] = expr.args.slice(name === "createTemporaryView" ? 1 : 0);
  if (!stream || (schema && !derivesColumns(typed, schema))) return undefined;
  const declared = typed.typeOf(stream);
  const type = [JAVA_STREAM, ...SCALA_STREAMS]
    .map((each) => asSuper(declared, each)?.args[0])
    .find(Boolean);
  return type && { type, derived: SCALA_STREAMS.some((each) => isClass(declared, each)) };
}

const conversionsIn = memo((file: SourceFile): StreamConversion[] =>
  callsNamedLike(file, FLINK_FUNCTIONS.streamToTable).flatMap((call) => {
    const typed = typedFileOf(parsed(file));
    if (call.method?.owner.source || isInBrokenMember(typed.unit, call.expr)) return [];
    const record = recordOf(typed, call);
    if (!record) return [];
    // Beside a Scala API, the type of a Java stream may have been derived by either.
    if (!record.derived && typed.unit.facts.language === "scala" && scalaApiFor(file)) return [];
    const info = verdictFor(file, record.type, { derived: record.derived });
    return info.kind === "pojo" || info.kind === "case" || info.kind === "tuple"
      ? { file, call, info }
      : [];
  }),
);

/** Returns the calls that turn a stream of records with fields into a table. */
export const streamConversionsOf = memo((workspace: Workspace): StreamConversion[] => {
  const files = [...FLINK_FUNCTIONS.streamToTable.methods].flatMap((name) =>
    filesNaming(workspace, name),
  );
  return [...new Set(files)].flatMap(conversionsIn);
});
