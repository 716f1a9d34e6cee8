// The places where a type reaches an encoder.
import { memo, sameItems } from "../../../base/memo";
import { locate, type Location } from "../../../base/text";
import { isScala, mayMention } from "../../../project/identifiers";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { callsIn, callsNamedLike, callsTo } from "../../../semantic/apis/calls";
import { sparkFiles } from "../../../semantic/apis/spark";
import { ENCODERS } from "../../../semantic/apis/spark-encoders";
import { parsed } from "../../../semantic/classpath/classes";
import { tokensIn } from "../../../semantic/source-text";
import { asSuper, isSubtype } from "../../../semantic/symbols/hierarchy";
import {
  isClass,
  OBJECT,
  partsOf,
  selfType,
  type Type,
  UNKNOWN,
} from "../../../semantic/symbols/types";
import type { Call } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { classArgument } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import { NameSet } from "../../../syntax/tokens";
import type { EncodedType } from "./encoder-of";
import {
  encodedBy,
  encodedByCall,
  implicitEncoderFor,
  passedEncoders,
  typeArgumentOf,
} from "./given-encoders";
import { helperOf, usesThroughHelper } from "./helper-uses";
import type { EncoderStage } from "./verdict";

export type EncoderRole =
  /** The elements of a Dataset. Their rows may become objects anywhere: see `reads.ts`. */
  | "element"
  /** Objects that only become the rows of a DataFrame. */
  | "row"
  | "key"
  | "state"
  /** The three types of an `Aggregator`. */
  | "input"
  | "buffer"
  | "output"
  | "udf-result"
  | "udf-argument"
  /** A generic method of the project passes the type on to an encoder. */
  | "type-argument"
  /** A call of `Encoders`, whatever becomes of its result. */
  | "encoder";

export interface EncoderUse extends EncodedType {
  readonly file: SourceFile;
  readonly call: Call;
  /** The name of the call. */
  readonly at: Location;
  readonly role: EncoderRole;
  /** The stages that this use reaches by itself. */
  readonly stages: readonly EncoderStage[];
}

type Found = EncodedType & Pick<EncoderUse, "role" | "stages">;

const MADE: EncoderStage[] = ["make"];
const WRITTEN: EncoderStage[] = ["make", "write"];
const BOUND: EncoderStage[] = ["make", "bind"];
const STORED: EncoderStage[] = ["make", "write", "bind"];
const READ: EncoderStage[] = ["make", "bind", "read"];
const ROUND_TRIP: EncoderStage[] = ["make", "write", "bind", "read"];

export const DATASET = "org.apache.spark.sql.Dataset";
const GROUPED = "org.apache.spark.sql.KeyValueGroupedDataset";
const COLLECTIONS = ["scala.collection.Iterable", "org.apache.spark.rdd.RDD", "java.util.List"];

function playing(role: EncoderRole, stages: EncoderStage[], types: EncodedType[]): Found[] {
  return types.map((each) => ({ ...each, role, stages }));
}

function elementOf(type: Type): Type {
  if (type.kind === "array") return type.element;
  return COLLECTIONS.flatMap((name) => asSuper(type, name)?.args[0] ?? [])[0] ?? UNKNOWN;
}

/** Returns the parameter types of a Scala function, followed by its result. */
function functionTypes(typed: TypedFile, expr: Expr | undefined): readonly Type[] {
  const type = typed.typeOf(expr);
  const isFunction = type.kind === "class" && /^scala\.Function\d+$/.test(type.name);
  return isFunction ? type.args : [];
}

const ANY = new NameSet(["Any", "AnyRef", "Object"]);

function withoutAny(type: Type): Type {
  if (type.kind === "array") return { ...type, element: withoutAny(type.element) };
  if (type.kind !== "class") return type;
  return type.name === OBJECT ? UNKNOWN : { ...type, args: type.args.map(withoutAny) };
}

/** These calls need not spell their method, as in `ExpressionEncoder[Order]()`. */
function reflectionsIn(file: SourceFile): Call[] {
  const owners = ENCODERS.reflection.requiredInFile;
  if (!owners || !isScala(file) || !mayMention(file, owners)) return [];
  const calls = callsIn(typedFileOf(parsed(file)).bodiesNaming(owners));
  return calls.filter((call) => ENCODERS.reflection.has(call));
}

const TAKES_OBJECTS =
  /^(?:map|flatMap|mapPartitions|reduce|foreach|foreachPartition|rdd|javaRDD|toJavaRDD)$/;

/** The optimizer drops the rows between two steps that both work on objects. */
function handsObjectsOn(typed: TypedFile, { expr }: Call): boolean {
  const holder = typed.holderOf(expr);
  const places = holder?.kind === "variable" ? typed.mentionsOf(holder) : [expr];
  const next = places.map((place) => typed.chainedOn(place)?.name ?? "");
  return next.length > 0 && next.every((name) => TAKES_OBJECTS.test(name));
}

class UseFinder {
  private readonly typed: TypedFile;

  constructor(private readonly file: SourceFile) {
    this.typed = typedFileOf(parsed(file));
  }

  ofFactory(call: Call): Found[] {
    if (call.name === "tuple") return [];
    const types = encodedByCall(this.typed, call);
    const { owner, member } = call.place;
    const isAggregator = ENCODERS.aggregator.owns(selfType(owner));
    if (isAggregator && member.name === "bufferEncoder")
      return playing("buffer", ROUND_TRIP, types);
    if (isAggregator && member.name === "outputEncoder") return playing("output", WRITTEN, types);
    return playing("encoder", MADE, types);
  }

  ofCreation(call: Call): Found[] {
    const [data, second] = call.expr.args;
    const written = call.expr.kind === "call" && call.expr.typeArgs.length > 0;
    const element = written || !data ? typeArgumentOf(call) : elementOf(this.typed.typeOf(data));
    if (call.name === "emptyDataset")
      return playing("element", BOUND, this.given(call, element, 0));
    if (call.name === "createDataset")
      return playing("element", STORED, this.given(call, element, 1));
    const bean = classArgument(this.typed, second);
    if (bean) return playing("row", WRITTEN, [{ type: bean, style: "bean" }]);
    if (second || !isSubtype(element, "scala.Product")) return [];
    // A local collection is converted without the encoder's serializer.
    const isLocal = isSubtype(this.typed.typeOf(data), "scala.collection.Iterable");
    return playing("row", isLocal ? MADE : WRITTEN, [{ type: element, style: "product" }]);
  }

  ofConversion(call: Call): Found[] {
    if (!ENCODERS.convert.has(call)) return [];
    const types = implicitEncoderFor(elementOf(call.receiver), call, this.file);
    return playing(call.name === "toDS" ? "element" : "row", STORED, types);
  }

  ofTransformation(call: Call): Found[] {
    const { name, result, expr } = call;
    if (name === "as") {
      const isAlias = expr.args.length > 0 && !passedEncoders(this.typed, expr.args);
      const type = asSuper(result, DATASET)?.args[0] ?? typeArgumentOf(call);
      return isAlias ? [] : playing("element", BOUND, this.given(call, type, 0));
    }
    if (name === "transformWithState") return this.ofProcessorOutput(call);
    if (name.endsWith("WithState")) return this.ofStateful(call);
    const [key = UNKNOWN, value = UNKNOWN] = asSuper(result, GROUPED)?.args ?? [];
    if (name === "groupByKey") return playing("key", WRITTEN, this.given(call, key));
    if (name === "mapValues") return playing("element", WRITTEN, this.given(call, value));
    const element = asSuper(result, DATASET)?.args[0] ?? UNKNOWN;
    const stages = handsObjectsOn(this.typed, call) ? BOUND : STORED;
    return playing("element", stages, this.given(call, element));
  }

  ofProcessorState(call: Call): Found[] {
    const passed = passedEncoders(this.typed, call.expr.args);
    if (passed)
      return playing(
        "state",
        ROUND_TRIP,
        passed.flatMap((each) => encodedBy(each)),
      );
    // Without encoders, the call takes only the state's name and its time to live.
    const isImplicit = isScala(this.file) && call.expr.args.length === 2;
    const types = isImplicit && call.result.kind === "class" ? call.result.args : [];
    return playing(
      "state",
      ROUND_TRIP,
      types.flatMap((type) => this.given(call, type, 2)),
    );
  }

  ofUdf(call: Call): Found[] {
    const { name, expr } = call;
    if (name === "udaf") {
      const input = asSuper(this.typed.typeOf(expr.args[0]), ENCODERS.aggregator.owners[0] ?? "");
      const passed = passedEncoders(this.typed, expr.args)?.flatMap((each) => encodedBy(each));
      const isDerived = isScala(this.file) && expr.args.length === 1;
      const derived = { type: input?.args[0] ?? UNKNOWN, style: "product" } as const;
      return playing("input", READ, passed ?? (isDerived ? [derived] : []));
    }
    const arity = name === "udf" ? 1 : 2;
    if (!isScala(this.file) || expr.args.length !== arity) return [];
    const types = functionTypes(this.typed, expr.args.at(-1));
    const hasTypeArguments = expr.kind === "call" && expr.typeArgs.length > 0;
    const result = hasTypeArguments ? typeArgumentOf(call) : types.at(-1);
    const products = (some: readonly Type[]): EncodedType[] =>
      some.map((type) => ({ type, style: "product" }));
    return [
      ...playing("udf-result", WRITTEN, products(result ? [result] : [])),
      ...playing("udf-argument", READ, products(types.slice(0, -1))),
    ];
  }

  /**
   * A class file shows `Object` for a Scala primitive in a type argument. So an inferred `Any`
   * counts only where the code at hand writes one.
   */
  trusted(type: Type, { place, expr }: Call): Type {
    if (!isScala(this.file) || !partsOf(type).some((part) => isClass(part, OBJECT))) return type;
    const called = expr.args.map((arg) => this.typed.functions.get(arg)?.method);
    const isWritten = [place.member, ...called].some((member) => {
      const unit = member?.owner.source?.unit;
      return unit && member.declaration && tokensIn(unit).mentions(ANY, member.declaration);
    });
    return isWritten ? type : withoutAny(type);
  }

  /** The first encoder is that of the output. A second one is that of the initial state. */
  private ofProcessorOutput(call: Call): Found[] {
    const { args } = call.expr;
    const [passed] = passedEncoders(this.typed, args) ?? [];
    if (passed) return playing("element", STORED, encodedBy(passed));
    const processor = asSuper(this.typed.typeOf(args[0]), ENCODERS.processor.owners[0] ?? "");
    const last = this.typed.typeOf(args.at(-1));
    const mayEndInEncoder = args.length > 3 && !isSubtype(last, GROUPED);
    return mayEndInEncoder
      ? []
      : playing("element", STORED, this.given(call, processor?.args[2] ?? UNKNOWN, 4));
  }

  private ofStateful(call: Call): Found[] {
    const passed = passedEncoders(this.typed, call.expr.args);
    const stateOf = (type: Type): Type[] =>
      type.kind === "class" && type.name.endsWith(".GroupState") ? type.args.slice(0, 1) : [];
    const declared = call.expr.args.flatMap((arg) => functionTypes(this.typed, arg));
    const state = declared.flatMap(stateOf)[0] ?? typeArgumentOf(call);
    const output = asSuper(call.result, DATASET)?.args[0] ?? UNKNOWN;
    const given = (position: number, type: Type): EncodedType[] => {
      if (!passed) return this.given(call, type);
      const value = passed.length === 2 ? passed[position] : undefined;
      return value ? encodedBy(value) : [];
    };
    return [
      ...playing("state", ROUND_TRIP, given(0, state)),
      ...playing("element", STORED, given(1, output)),
    ];
  }

  /**
   * Returns the encoder that a call gets for a type. In Scala, an argument beyond `arity`, or after
   * the function, is an encoder even where its type is not known.
   */
  private given(call: Call, type: Type, arity?: number): EncodedType[] {
    const { args } = call.expr;
    const passed = passedEncoders(this.typed, args);
    if (passed) return passed.flatMap((each) => encodedBy(each));
    const lastFunction = args.findLastIndex((arg) => functionTypes(this.typed, arg).length > 0);
    const expected = arity ?? Math.max(lastFunction + 1, 1);
    const isImplicit = isScala(this.file) && args.length <= expected && type.kind !== "unknown";
    return isImplicit ? implicitEncoderFor(type, call, this.file) : [];
  }
}

/** Returns a file's uses without those through generic helpers, which may be in any file. */
export const directUsesIn = memo((file: SourceFile): EncoderUse[] => {
  const usesOf = (calls: readonly Call[], find: (finder: UseFinder, call: Call) => Found[]) =>
    calls.flatMap((call) => {
      const at = locate(file.path, call.expr.kind === "call" ? call.expr.nameSpan : call.expr);
      const finder = new UseFinder(file);
      return find(finder, call).map((found) => ({
        ...found,
        type: finder.trusted(found.type, call),
        file,
        call,
        at,
      }));
    });
  const conversions = isScala(file) ? callsNamedLike(file, ENCODERS.convert) : [];
  const udfs = callsNamedLike(file, ENCODERS.udf).filter((call) => ENCODERS.udf.has(call));
  const registered = isScala(file) ? callsTo(file, ENCODERS.registerUdf) : [];
  return [
    ...usesOf(callsTo(file, ENCODERS.create), (finder, call) => finder.ofCreation(call)),
    ...usesOf(conversions, (finder, call) => finder.ofConversion(call)),
    ...usesOf(callsTo(file, ENCODERS.transform), (finder, call) => finder.ofTransformation(call)),
    ...usesOf(callsTo(file, ENCODERS.state), (finder, call) => finder.ofProcessorState(call)),
    ...usesOf([...udfs, ...registered], (finder, call) => finder.ofUdf(call)),
    ...usesOf([...callsTo(file, ENCODERS.factory), ...reflectionsIn(file)], (finder, call) =>
      finder.ofFactory(call),
    ),
  ].filter(({ type }) => type.kind !== "unknown");
});

const usesInHelpers = memo(
  (workspace: Workspace) => sparkFiles(workspace).flatMap(directUsesIn).filter(helperOf),
  { same: sameItems },
);

export const encoderUsesIn = memo((file: SourceFile): EncoderUse[] => [
  ...directUsesIn(file),
  ...usesInHelpers(file.workspace).flatMap((use) => usesThroughHelper(use, file)),
]);
