// Which types one file brings to Flink, and how.
import { memo, memoBy } from "../../../base/memo";
import { locate, type Location, type Span } from "../../../base/text";
import type { Body, Call } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { classArgument, originOf } from "../../../semantic/values";
import { ancestryOf, asSuper, isSubtype } from "../../../semantic/symbols/hierarchy";
import { findMethods } from "../../../semantic/symbols/members";
import { ScalaClass } from "../../../semantic/symbols/scala-class";
import { type ClassSymbol, is, shortName, type Unit } from "../../../semantic/symbols/symbols";
import {
  erasure,
  isClass,
  partsOf,
  selfType,
  symbolOf,
  type Type,
  UNKNOWN,
} from "../../../semantic/symbols/types";
import type { Expr } from "../../../syntax/facts";
import { parsed, subclassesOf } from "../../../semantic/classpath/classes";
import { isScala } from "../../../project/identifiers";
import type { SourceFile } from "../../../project/workspace";
import { extractedBy } from "./factories";
import * as flink from "../names";
import {
  isStreamApi,
  laterType,
  nameSpanOf,
  operatorTypes,
  streamCallIn,
  takesTypeInformation,
  typeArgumentOf,
} from "../operators";
import { derivations, scalaApiFor } from "./scala-api";
import type { Erasure, Use } from "./use";

export interface Reach {
  readonly uses: readonly Use[];
  readonly erasures: readonly Erasure[];
  /** Each `new OutputTag<>("id")` that has neither a body nor a type. */
  readonly untypedTags: readonly Call[];
  /** The classes that this file has a `TypeInformation` or a serializer for. */
  readonly described: readonly string[];
}

/** The supertypes, besides functions, whose type arguments are records of a stream. */
const CARRIERS =
  /^org\.apache\.flink\.(api\.connector\.sink2\.Sink|streaming\.api\.operators\.(One|Two)InputStreamOperator|api\.common\.serialization\.(Des|S)erializationSchema)$/;
/** Type parameters that Flink has other serializers for, or never serializes. */
const NOT_RECORDS = new Set(["W", "TXN", "CONTEXT"]);
const NOT_SERIALIZING = /\.(Partitioner|KeySelector)$/;
const EMITS = /^(collect|output|update|add|put|fromData|fromElements)$/;

const MAY_EXTRACT =
  /(?<!put|Int|Long)\BStreams?\b|OutputStreamOperator|DataStream|\bvar\b|(?<!\.)\bof\s*\(|Descriptor|OutputTag|DeserializationSchema/;
const MAY_DESCRIBE = /[tT]ypeInfo|TypeExtractor|\bTypes\b|POJO/;
const MAY_DECLARE = /(?<!\.)\bclass\b|\bnew\s+[\w.$]+\s*(?:<[^(;]{0,500})?\([^;{]{0,2000}\)\s*\{/;

/**
 * Found in any Java code that runs the extractor, declares a stream or a class, or describes a
 * type.
 */
function prefilterOfReach(unit: Unit): RegExp {
  const serializers = /typeutils|TypeInfo|TypeSerializer/.test(unit.text) ? [/[sS]erializer/] : [];
  return new RegExp(
    [streamCallIn(unit), MAY_EXTRACT, MAY_DESCRIBE, MAY_DECLARE, ...serializers]
      .map(({ source }) => source)
      .join("|"),
  );
}

export const reachOf = memo((file: SourceFile): Reach => {
  const typed = typedFileOf(parsed(file));
  const bodies = typed.bodies(isScala(file) ? undefined : prefilterOfReach(typed.unit));
  const classes = [...typed.unit.classes, ...bodies.flatMap((body) => body.classes)];
  const calls = bodies.flatMap((body) => [...body.calls.values()]).filter(isWhole);
  const fromOperators = calls.flatMap((call) => operatorTypes(typed, call));
  const generics = classes.filter(
    (symbol) => symbol.typeParams.length > 0 && symbol.simpleName && carriersOf(symbol).length > 0,
  );
  const functions = new Set([
    ...classes,
    ...generics.flatMap((symbol) => subclassesOf(file.workspace, symbol)),
  ]);
  // A half-typed statement may have lost the `returns` or the argument that gives the type.
  const sure = ({ operator }: Use | Erasure): boolean => !operator || !typed.unit.facts.damaged;
  return {
    uses: [
      ...fromOperators.flatMap((each) =>
        "left" in each ? [] : sure(each) ? each : { ...each, evidence: "declared" as const },
      ),
      ...calls.flatMap((call) => extractions(typed, call)),
      ...[...functions].flatMap(classUses),
      ...streamDeclarations(typed, classes, bodies),
    ]
      .filter((use) => use.evidence !== "declared" || !mayBeDerived(file, use.type))
      .concat(
        !isScala(file) || typed.unit.facts.damaged
          ? []
          : calls.flatMap((call) => derivations(file, call)),
      ),
    erasures: fromOperators.filter((each) => "left" in each).filter(sure),
    untypedTags: calls.filter(
      ({ expr, receiver }) =>
        expr.kind === "new" &&
        isClass(receiver, flink.OUTPUT_TAG) &&
        !expr.body &&
        expr.args.length === 1 &&
        !typed.unit.facts.damaged,
    ),
    described: describedIn(typed, classes, bodies),
  };
});

function isWhole({ expr }: Call): boolean {
  return !expr.args.some((arg) => arg.kind === "other" && arg.broken);
}

/**
 * The fields and methods whose type, as it is written, holds `sign`. Resolving a type parses the
 * file that declares it.
 */
function membersOfType(
  typed: TypedFile,
  classes: readonly ClassSymbol[],
  prefilter: RegExp,
): { type: Type; name: string; nameSpan: Span }[] {
  return classes
    .flatMap((symbol) => [...symbol.fields(), ...symbol.methods()])
    .flatMap((member) => {
      const written = "type" in member ? member.declaration?.type : member.declaration?.result;
      if (
        !member.declaration ||
        !written ||
        !prefilter.test(typed.unit.text.slice(written.start, written.end))
      )
        return [];
      return { ...member.declaration, type: "type" in member ? member.type : member.result };
    });
}

/**
 * Where a Scala API is in use, a declaration does not tell that the extractor ever sees the type.
 */
function mayBeDerived(file: SourceFile, type: Type): boolean {
  const touchesScala =
    isScala(file) || partsOf(type).some((part) => symbolOf(part) instanceof ScalaClass);
  return touchesScala && scalaApiFor(file) !== undefined;
}

/** The calls, other than operators, that run the extractor. */
function extractions(typed: TypedFile, call: Call): Use[] {
  const { name, receiver, expr, method } = call;
  const at = (span: Span): Location => locate(typed.unit.path, span);
  const ofClassArguments = (role: string): Use[] =>
    expr.args.flatMap((arg) => {
      const type = classArgument(typed, arg);
      return type
        ? { type: erasure(type), at: at(arg), role, evidence: "extracted", classCall: call }
        : [];
    });
  if (extractedBy(typed, call))
    return ofClassArguments(
      `the argument of ${expr.kind === "call" ? typed.unit.text.slice(expr.target?.start ?? expr.start, expr.nameSpan.end).replace(/\s/g, "") : name}`,
    );
  if (name === "returns" && isSubtype(receiver, flink.OPERATOR))
    return ofClassArguments("the argument of returns");
  if (name === "<init>") {
    if (symbolOf(receiver)?.source) return [];
    if (isSubtype(receiver, flink.STATE_DESCRIPTOR)) return ofClassArguments("state");
    if (isSubtype(receiver, flink.DESERIALIZATION_SCHEMA) && expr.args.length > 0)
      return ofClassArguments("the result of a deserialization schema");
    const base = [flink.TYPE_HINT, flink.OUTPUT_TAG, flink.DESERIALIZATION_SCHEMA].find((each) =>
      isClass(receiver, each),
    );
    const symbol =
      expr.kind === "new" && expr.body && expr.args.length === Number(base === flink.OUTPUT_TAG)
        ? symbolOf(typed.typeOf(expr))
        : undefined;
    const argument = base && symbol && typeArgumentOf(symbol, base, 0);
    return argument
      ? [
          {
            ...argument,
            at: at(nameSpanOf(call)),
            role: `the type of this ${shortName(base)}`,
            evidence: "extracted",
          },
        ]
      : [];
  }
  if (
    !method ||
    method.owner.name !== flink.ENVIRONMENT ||
    !/^from(Data|Elements|Collection)$/.test(name) ||
    takesTypeInformation(method)
  )
    return [];
  if (laterType(typed, expr, new Set()) !== "none") return [];
  const role = `the elements of ${name}`;
  return method.params.some((param) => isClass(param, "java.lang.Class"))
    ? ofClassArguments(role).slice(0, 1)
    : elements(typed, call, role);
}

/** Flink takes the class of the first element, and looks into the values of tuples and rows. */
function elements(typed: TypedFile, call: Call, role: string): Use[] {
  const [first] = call.expr.args;
  const origin = first && originOf(typed, first);
  const isOneByOne =
    call.method?.params[0]?.kind === "array" && typed.typeOf(first).kind !== "array";
  const type =
    isOneByOne && origin
      ? origin.typed.typeOf(origin.expr)
      : (asSuper(call.result, flink.DATA_STREAM)?.args[0] ?? UNKNOWN);
  const symbol = symbolOf(type);
  const at = locate(typed.unit.path, nameSpanOf(call));
  if (!symbol || is(symbol, "abstract") || symbol.name === flink.ROW) return [];
  if (isSubtype(type, flink.TUPLE)) return [{ type, at, role, evidence: "declared" }];
  const isExact = is(symbol, "final") || (isOneByOne && origin?.expr.kind === "new");
  return [{ type: erasure(type), at, role, evidence: isExact ? "extracted" : "implied" }];
}

function carriersOf(symbol: ClassSymbol): Type[] {
  // A dependency's own type parameters need not stand for records.
  const supertypes = [...ancestryOf(symbol).types.values()].filter(
    ({ symbol: each }) => each && !each.source && !each.jar,
  );
  const carriers = supertypes.filter(
    (type) =>
      (isSubtype(type, flink.FUNCTION) && !NOT_SERIALIZING.test(type.name)) ||
      CARRIERS.test(type.name),
  );
  return carriers.flatMap((type) =>
    type.args.filter((_, i) => !NOT_RECORDS.has(type.symbol?.typeParams[i]?.name ?? "")),
  );
}

function classUses(symbol: ClassSymbol): Use[] {
  if (!symbol.source) return [];
  const { unit, declaration } = symbol.source;
  const at = locate(unit.path, declaration.nameSpan);
  const role = `a type argument of ${symbol.simpleName || "this function"}`;
  const uses = carriersOf(symbol).map((type): Use => ({ type, at, role, evidence: "declared" }));
  // A schema extracts its own type argument, unless it hands its superclass a type or answers for
  // itself.
  const extracts =
    symbol.simpleName &&
    isClass(symbol.superclass(), flink.DESERIALIZATION_SCHEMA) &&
    !is(symbol, "abstract");
  const answers =
    findMethods(symbol, "getProducedType").some(({ owner }) => owner.source) ||
    /\b(?:super|Schema\[.*\])\s*\(\s*[^)\s]/.test(unit.text);
  const argument =
    extracts && !answers ? typeArgumentOf(symbol, flink.DESERIALIZATION_SCHEMA, 0) : undefined;
  return argument ? [{ ...argument, at, role, evidence: "extracted" }, ...uses] : uses;
}

/** The variables, fields and methods that are declared as streams. */
function streamDeclarations(
  typed: TypedFile,
  classes: readonly ClassSymbol[],
  bodies: readonly Body[],
): Use[] {
  const declared = [
    ...bodies.flatMap(({ variables }) => variables),
    ...membersOfType(typed, classes, /Stream/),
  ];
  return declared.flatMap(({ type, name, nameSpan }) => {
    if (type.kind !== "class" || !type.symbol || !isStreamApi(type.symbol)) return [];
    const records = type.args.filter(
      (_, i) => !NOT_RECORDS.has(type.symbol?.typeParams[i]?.name ?? ""),
    );
    return records.map((each): Use => ({
      type: each,
      at: locate(typed.unit.path, nameSpan),
      role: `the type of the stream ${name}`,
      evidence: "declared",
    }));
  });
}

function describedIn(
  typed: TypedFile,
  classes: readonly ClassSymbol[],
  bodies: readonly Body[],
): string[] {
  const describers = [flink.TYPE_INFORMATION, flink.TYPE_SERIALIZER, flink.RESULT_TYPE_QUERYABLE];
  const described: Type[] = [];
  const note = (type: Type, bases: readonly string[]): void => {
    for (const base of bases) described.push(...(asSuper(type, base)?.args ?? []));
  };
  for (const symbol of classes) {
    const answers = symbol.methods().some(({ name }) => name === "getProducedType");
    note(selfType(symbol), answers ? describers : describers.slice(0, 2));
  }
  for (const { type } of membersOfType(typed, classes, /TypeInfo|TypeSerializer/))
    note(type, describers.slice(0, 2));
  for (const [expr, type] of bodies.flatMap(({ types }) => [...types]))
    if (expr.kind !== "call" || expr.name !== "getType") note(type, describers.slice(0, 2));
  for (const { name, method, result, expr } of bodies.flatMap(({ calls }) => [...calls.values()])) {
    // A table has a type system of its own.
    if (/^(returns|transform|to\w+Stream)$/.test(name) || (method && takesTypeInformation(method)))
      note(result, [flink.DATA_STREAM]);
    if (
      expr.kind === "new"
        ? /(TypeInfo|Serializer)\w*$/.test(result.kind === "class" ? result.name : "")
        : /^to\w+Stream$/.test(name)
    ) {
      described.push(...expr.args.flatMap((arg) => classArgument(typed, arg) ?? []));
    }
  }
  return [
    ...new Set(
      described.flatMap(partsOf).flatMap((type) => (type.kind === "class" ? type.name : [])),
    ),
  ];
}

/**
 * An object that is handed to Flink as soon as it is made, perhaps as an instance of a superclass.
 */
export interface Emission {
  readonly symbol: ClassSymbol;
  readonly at: Location;
}

/** Those of the classes with a simple name. */
export const emissionsIn = memoBy((file: SourceFile, name): Emission[] => {
  const typed = typedFileOf(parsed(file));
  const calls = typed
    .callsNear(name)
    .filter((call) => isWhole(call) && symbolOf(call.receiver)?.simpleName === name);
  return calls.flatMap((call) => emission(typed, call));
});

function emission(typed: TypedFile, { expr, receiver, place }: Call): Emission[] {
  const symbol = expr.kind === "new" && !expr.body ? symbolOf(receiver) : undefined;
  if (!symbol?.source || !symbolOf(symbol.superclass())?.source) return [];
  let value: Expr = expr;
  let parent = typed.parents.get(value);
  while (parent && (parent.kind === "choice" || parent.kind === "cast" || parent.kind === "lambda"))
    [value, parent] = [parent, typed.parents.get(parent)];
  const callee = parent && typed.calls.get(parent)?.method;
  const toFlink =
    callee?.owner.name.startsWith("org.apache.flink.") &&
    !callee.owner.source &&
    (EMITS.test(callee.name) || value.kind === "lambda");
  const fromFunction =
    parent?.kind === "return" &&
    isSubtype(selfType(place.owner), flink.FUNCTION) &&
    is(place.member, "public");
  return toFlink || fromFunction ? [{ symbol, at: locate(typed.unit.path, expr) }] : [];
}
