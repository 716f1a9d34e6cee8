// Encodes a whole class with Kryo, where the job only ever deals with its objects.
import { addTo } from "../../../base/memo";
import { locate, type Span, wordSet } from "../../../base/text";
import { passedEncoders } from "../../../engines/spark/encoders/given-encoders";
import type { EncoderProblem } from "../../../engines/spark/encoders/problems";
import { type EncoderUse, encoderUsesIn } from "../../../engines/spark/encoders/uses";
import { isScala, tokensOf } from "../../../project/identifiers";
import type { SourceFile } from "../../../project/workspace";
import { SPARK, sparkFiles } from "../../../semantic/apis/spark";
import { ENCODERS } from "../../../semantic/apis/spark-encoders";
import { parsed } from "../../../semantic/classpath/classes";
import { destinationsOf } from "../../../semantic/destinations";
import { isHandle } from "../../../semantic/serialization/handles";
import { type ClassSymbol, is, isInner } from "../../../semantic/symbols/symbols";
import { isClass, partsOf, sameType, symbolOf, type Type } from "../../../semantic/symbols/types";
import type { Call } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { type Cst, isInside, nodesAround } from "../../../syntax/cst";
import type { Expr } from "../../../syntax/facts";
import { NameSet } from "../../../syntax/tokens";
import { type Edit, type Fix, fixBy } from "../../fix";
import { declareAt, placesBefore } from "../../local-place";
import { ScalaEditor } from "../../scala-editor";
import { syntaxTreeOf } from "../../syntax-tree";

/** These operations of a Dataset need no column, and give a Dataset of the same objects. */
const KEEPS_OBJECTS = wordSet("filter cache persist unpersist repartition coalesce limit union");
/** These need no column either. */
const ENDS_OBJECTS = wordSet(`
  map flatMap mapPartitions groupByKey foreach foreachPartition reduce rdd javaRDD toJavaRDD
  collect collectAsList first head take takeAsList toLocalIterator count isEmpty show printSchema`);
/** `as` reads columns, and equal keys need not have equal bytes. */
const ROLES = wordSet("element state buffer encoder");
const MAX_STEPS = 100;

export function useKryoEncoder({ use, others, encoding, fault }: EncoderProblem): Fix[] {
  const { type, file } = use;
  const symbol = symbolOf(type);
  // Kryo would take the outer instance along, and cannot set the fields of a record.
  const isBeyondKryo = ["inner-class", "record"].includes(fault.cause.kind);
  if (!symbol || isBeyondKryo || !suitsKryo(symbol) || !isPlainData(encoding.type)) return [];
  const uses = sparkFiles(file.workspace)
    .flatMap(encoderUsesIn)
    .filter((each) => each.style !== "binary" && partsOf(each.type).some(isOf(type)));
  if (![...uses, ...others].every((each) => isOf(type)(each.type) && needsNoColumns(each)))
    return [];
  // An encoder that the code makes itself may be the implicit one, and a second would be ambiguous.
  const isMadeInScala = (each: EncoderUse): boolean =>
    isScala(each.file) && ENCODERS.factory.has(each.call);
  if (uses.some(isMadeInScala) && uses.some(getsImplicit)) return [];
  const byFile = new Map<SourceFile, EncoderUse[]>();
  for (const each of uses) addTo(byFile, each.file, each);
  const edits = Array.from(byFile, ([home, own]) => editsIn(home, own, symbol));
  const title = `Encode ${symbol.simpleName} with Encoders.kryo (its columns become one binary column)`;
  const isWhole = edits.every((each) => each !== undefined);
  return fixBy(title, false, isWhole ? edits.flat() : undefined);
}

function isOf(type: Type): (other: Type) => boolean {
  return (other) => sameType(type, other);
}

function getsImplicit({ call, file }: EncoderUse): boolean {
  return !ENCODERS.factory.has(call) && !passedEncoders(typedFileOf(parsed(file)), call.expr.args);
}

function suitsKryo(symbol: ClassSymbol): boolean {
  const isPlain = symbol.source !== undefined && symbol.typeParams.length === 0;
  return isPlain && is(symbol, "public") && !isInner(symbol) && symbol.kind !== "record";
}

/** A handle, a function or an iterator is no value that Kryo could bring back. */
function isPlainData(type: Type): boolean {
  return type.kind !== "class" || !(isHandle(type) || /^scala\.Function|Iterator$/.test(type.name));
}

function needsNoColumns({ role, call, file, type }: EncoderUse): boolean {
  if (!ROLES.has(role) || call.name === "as") return false;
  const typed = typedFileOf(parsed(file));
  if (role === "element") return staysObjects(typed, call.expr);
  if (role !== "encoder") return true;
  // An encoder that is passed on is judged at the call that takes it.
  const isJudged = (taker: Call | undefined): boolean =>
    encoderUsesIn(file).some((each) => each.call === taker && sameType(each.type, type));
  const takers = destinationsOf(typed, call.expr, () => true);
  return !typed.chainedOn(call.expr) && takers.every(isJudged);
}

/** Tells whether all that happens to a Dataset is in sight, and works on its objects. */
function staysObjects(typed: TypedFile, start: Expr): boolean {
  const isColumn = (arg: Expr): boolean =>
    !typed.functions.has(arg.kind === "cast" ? arg.value : arg) &&
    !SPARK.dataset.owns(typed.typeOf(arg)) &&
    typed.typeOf(arg).kind !== "primitive" &&
    !isClass(typed.typeOf(arg), "org.apache.spark.storage.StorageLevel");
  const places = new Set([start]);
  for (const expr of places) {
    const [next, holder] = [typed.chainedOn(expr), typed.holderOf(expr)];
    const parent = typed.parents.get(expr);
    if (places.size > MAX_STEPS) return false;
    if (next && KEEPS_OBJECTS.has(next.name) && !next.expr.args.some(isColumn))
      places.add(next.expr);
    else if (next) {
      if (!ENDS_OBJECTS.has(next.name)) return false;
    } else if (holder?.kind === "variable")
      for (const mention of typed.mentionsOf(holder)) places.add(mention);
    else {
      const isResult = typed.unit.facts.language === "scala" && parent?.kind === "block";
      if (parent?.kind !== "block" || (isResult && parent.items.at(-1) === expr)) return false;
    }
  }
  return true;
}

function editsIn(
  file: SourceFile,
  uses: readonly EncoderUse[],
  symbol: ClassSymbol,
): Edit[] | undefined {
  const unit = parsed(file);
  if (unit.facts.damaged) return undefined;
  const factories = uses.filter(({ call }) => ENCODERS.factory.has(call));
  const renames = factories.flatMap(({ call: { expr } }) =>
    expr.kind === "call" && expr.target
      ? { ...locate(file.path, expr.nameSpan), text: "kryo" }
      : [],
  );
  if (renames.length < factories.length) return undefined;
  const implicit = uses.filter(getsImplicit);
  if (implicit.length === 0) return renames;
  const declared = isScala(file) ? declareImplicits(file, implicit, symbol) : undefined;
  return declared && [...renames, ...declared];
}

/** Declares an implicit encoder before each use that does not see one of an earlier use. */
function declareImplicits(
  file: SourceFile,
  uses: readonly EncoderUse[],
  symbol: ClassSymbol,
): Edit[] | undefined {
  const unit = parsed(file);
  const typed = typedFileOf(unit);
  const tree = syntaxTreeOf(file.workspace, unit);
  const name = `${symbol.simpleName.replace(/^./u, (first) => first.toLowerCase())}Encoder`;
  if (tokensOf(file).mentions(new NameSet([name]))) return undefined;
  const editor = new ScalaEditor(unit);
  const [encoder, encoders] = ["Encoder", "Encoders"].map((each) =>
    editor.name(`org.apache.spark.sql.${each}`),
  );
  const edits: Edit[] = [];
  const covered: Span[] = [];
  for (const { call, type } of uses.toSorted((a, b) => a.at.start - b.at.start)) {
    if (covered.some((span) => isInside(call.expr, span))) continue;
    const [place] = placesBefore(tree, { typed, expr: call.expr });
    if (!place) return undefined;
    const spelled = editor.type(type, call.place.owner.source?.scope);
    const declaration = `implicit val ${name}: ${encoder}[${spelled}] = ${encoders}.kryo[${spelled}]`;
    edits.push(...declareAt(tree, typed, place, [declaration]));
    const scope = place.kind === "before" ? parentOf(tree, place.node) : place.node;
    covered.push({ start: place.node.start, end: scope.end });
  }
  return [...editor.edits(), ...edits];
}

function parentOf(tree: Cst, node: Cst): Cst {
  const path = nodesAround(tree, node);
  return path[path.indexOf(node) + 1] ?? node;
}
