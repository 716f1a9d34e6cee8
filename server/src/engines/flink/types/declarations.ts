// The types that reach Flink by a declaration: as a type argument of a function class, or as the
// records of a variable, field or method that is a stream.
import { locate, type Span } from "../../../base/text";
import { allClassesIn } from "../../../semantic/local-classes";
import { callsIn } from "../../../semantic/apis/calls";
import { FLINK } from "../../../semantic/apis/flink";
import { type Body, type Call, type Variable } from "../../../semantic/typing/typed-body";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import { ancestryOf, isSubtype } from "../../../semantic/symbols/hierarchy";
import { findMethods } from "../../../semantic/symbols/members";
import { type ClassSource, type ClassSymbol, is } from "../../../semantic/symbols/symbols";
import { type ClassType, type Type } from "../../../semantic/symbols/types";
import { type TypeRef } from "../../../syntax/facts";
import { parsed, subclassesOf } from "../../../semantic/classpath/classes";
import { isScala } from "../../../project/identifiers";
import type { SourceFile } from "../../../project/workspace";
import * as flink from "../names";
import { typeArgumentOf } from "../operators";
import type { TypeUse } from "./use";
import { NameSet } from "../../../syntax/tokens";

/** The supertypes, besides functions, whose type arguments are records of a stream. */
const CARRIERS =
  /^org\.apache\.flink\.(api\.connector\.sink2\.Sink|streaming\.api\.operators\.(One|Two)InputStreamOperator|api\.common\.serialization\.(Des|S)erializationSchema)$/;
/** Type parameters that Flink has other serializers for, or never serializes. */
const NOT_RECORDS = new Set(["W", "TXN", "CONTEXT"]);
const NOT_SERIALIZING = /\.(Partitioner|KeySelector)$/;

const STREAM_NAMES = FLINK.streams.owners.map((name) => name.replace(/^.*[.$]/, ""));
/** A Java variable that is a stream is declared with one of these. */
const DECLARES_STREAM = new NameSet([...STREAM_NAMES, "var"]);

/** Returns the uses by a file's function classes, and by the subclasses of the generic ones. */
export function functionClassUses(file: SourceFile): TypeUse[] {
  const classes = allClassesIn(file);
  const generics = classes.filter(
    (symbol) => symbol.typeParams.length > 0 && symbol.simpleName && carriersOf(symbol).length > 0,
  );
  const subclasses = generics.flatMap((symbol) => subclassesOf(file.workspace, symbol));
  return [...new Set([...classes, ...subclasses])].flatMap(classUses);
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
  return carriers.flatMap(recordsOf);
}

function classUses(symbol: ClassSymbol): TypeUse[] {
  if (!symbol.source) return [];
  const { unit, declaration } = symbol.source;
  const at = locate(unit.path, declaration.nameSpan);
  const role = `a type argument of ${symbol.simpleName || "this function"}`;
  const uses = carriersOf(symbol).map((type): TypeUse => ({
    type,
    at,
    role,
    evidence: "declared",
  }));
  // A schema extracts its own type argument.
  const { classes } = ancestryOf(symbol);
  const extracts =
    symbol.simpleName !== "" &&
    classes.find(({ source }) => !source)?.name === flink.DESERIALIZATION_SCHEMA &&
    !is(symbol, "abstract") &&
    !classes.some((each) => each.source && givesProducedType(each, each.source));
  const argument = extracts ? typeArgumentOf(symbol, flink.DESERIALIZATION_SCHEMA, 0) : undefined;
  return argument ? [{ ...argument, at, role, evidence: "extracted" }, ...uses] : uses;
}

/** Tells whether a schema hands its superclass a type, or answers for its type itself. */
function givesProducedType(symbol: ClassSymbol, { unit }: ClassSource): boolean {
  const passesType = (call: Call): boolean =>
    call.place.owner === symbol &&
    FLINK.newDeserializationSchema.has(call) &&
    call.expr.args.length > 0;
  const { identifiers } = FLINK.newDeserializationSchema;
  const typed = typedFileOf(unit);
  // Scala calls the constructor in the `extends` clause, which is not among a member's identifiers.
  const bodies = unit.facts.language === "scala" ? typed.bodies() : typed.bodiesNaming(identifiers);
  return (
    findMethods(symbol, "getProducedType").some(({ owner }) => owner.source) ||
    callsIn(bodies).some(passesType)
  );
}

export interface TypedMember {
  readonly type: Type;
  readonly name: string;
  readonly nameSpan: Span;
}

/**
 * Returns the fields and methods whose type is written with a name that passes a test. Other types
 * are not resolved, since that parses the files that declare them.
 */
export function membersOfType(
  file: SourceFile,
  isWanted: (simpleName: string) => boolean,
): TypedMember[] {
  const passes = (written: TypeRef | undefined): boolean =>
    written?.kind === "named" && isWanted(written.path.at(-1) ?? "");
  return allClassesIn(file).flatMap((symbol) => [
    ...symbol
      .fields()
      .flatMap((field) =>
        field.declaration && passes(field.declaration.type)
          ? { ...field.declaration, type: field.type }
          : [],
      ),
    ...symbol
      .methods()
      .flatMap((method) =>
        method.declaration && passes(method.declaration.result)
          ? { ...method.declaration, type: method.result }
          : [],
      ),
  ]);
}

/** Leaves out the parameters of a Java lambda that have no written type: they declare nothing. */
function declaredVariables({ variables, functions, unit }: Body): Variable[] {
  if (unit.facts.language === "scala") return variables;
  const params = [...functions.keys()].flatMap((expr) =>
    expr.kind === "lambda" ? expr.params : [],
  );
  const inferred = new Set(params.flatMap(({ type, nameSpan }) => (type ? [] : nameSpan.start)));
  return variables.filter(({ nameSpan }) => !inferred.has(nameSpan.start));
}

/** Returns the uses by the variables, fields and methods that are declared as streams. */
export function streamDeclarations(file: SourceFile): TypeUse[] {
  const typed = typedFileOf(parsed(file));
  // Scala infers types and has aliases, so any declaration may be that of a stream.
  const bodies = isScala(file) ? typed.bodies() : typed.bodiesNaming(DECLARES_STREAM);
  const members = membersOfType(file, (name) => isScala(file) || DECLARES_STREAM.names.has(name));
  return [...bodies.flatMap(declaredVariables), ...members].flatMap(({ type, name, nameSpan }) => {
    if (type.kind !== "class" || !FLINK.streams.owners.includes(type.name)) return [];
    const at = locate(file.path, nameSpan);
    const role = `the type of the stream ${name}`;
    return recordsOf(type).map((record): TypeUse => ({
      type: record,
      at,
      role,
      evidence: "declared",
    }));
  });
}

function recordsOf({ args, symbol }: ClassType): Type[] {
  return args.filter((_, i) => !NOT_RECORDS.has(symbol?.typeParams[i]?.name ?? ""));
}
