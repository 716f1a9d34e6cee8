// Fixes that hand Flink a `TypeInformation` in Scala.
import { type TypeInfo, isFullyKnown, kryoParts } from "../../engines/flink/types/type-info";
import { TYPE_HINT, TYPE_INFORMATION } from "../../engines/flink/names";
import { mayHoldOrdered } from "../../engines/flink/types/ordered";
import { scalaApiFor } from "../../engines/flink/types/scala-api";
import { isCaseClass } from "../../engines/flink/types/scala-members";
import type { Operator } from "../../engines/flink/types/use";
import { verdictFor } from "../../engines/flink/types/verdicts";
import type { Unit } from "../../semantic/symbols/symbols";
import { identifiersIn } from "../../semantic/source-text";
import type { Call } from "../../semantic/typing/typed-body";
import { typedFileOf } from "../../semantic/typing/typed-file";
import { classArgument } from "../../semantic/values";
import { showScala } from "../../semantic/symbols/scala-show";
import { symbolOf, type Type } from "../../semantic/symbols/types";
import { parsed } from "../../semantic/classpath/classes";
import type { SourceFile } from "../../project/workspace";
import type { Fix } from "../fix";
import { ScalaEditor } from "../scala-editor";
import { addToOperator } from "./operator-call";
import { STRANDS_STATE } from "./risks";
import { isWritable, mayHoldComment } from "./writable";
import { contains } from "../../base/text";

const MACRO = "createTypeInformation";
const MACRO_HOME = /^org\.apache\.flink\.(?:streaming\.)?api\.scala(?:\.createTypeInformation)?$/;
const LIBRARY_IMPLICITS = /^org\.apache\.flinkx\.api\.(?:serializers|auto)$/;

/** Writes the expression that has the file's Scala API derive a type, given as source text. */
type Deriver = (type: string) => string;

/** Tells whether the field, method or variable that is defined around an offset may be implicit. */
function mayDefineImplicit(unit: Unit, offset: number): boolean {
  const typed = typedFileOf(unit);
  const members = typed
    .classesAt(offset)
    .flatMap(({ source }) =>
      source ? [...source.declaration.fields, ...source.declaration.methods] : [],
    );
  const locals = typed
    .bodiesAt(offset)
    .flatMap(({ variables }) => variables)
    .flatMap(({ declaration }) => declaration ?? []);
  const around = [...members, ...locals].filter((each) => contains(each, offset));
  // A definition that is not found is one without a name, as a given can be.
  return (
    around.length === 0 ||
    around.some(({ start, nameSpan }) => {
      const words = identifiersIn(unit, { start, end: nameSpan.end });
      return words.has("implicit") || words.has("given");
    })
  );
}

function deriverAt(
  file: SourceFile,
  editor: ScalaEditor,
  offset: number,
  types: readonly Type[],
): Deriver | undefined {
  const { facts } = editor.unit;
  const { imports } = facts.packagings?.findLast((each) => contains(each, offset)) ?? facts;
  if (scalaApiFor(file) === "library") {
    const hasImplicits = imports.some(
      ({ path, wildcard }) => wildcard && LIBRARY_IMPLICITS.test(path.join(".")),
    );
    // Inside an implicit's own definition, `implicitly` would find that implicit.
    const definesImplicit = mayDefineImplicit(editor.unit, offset);
    if (!hasImplicits) return undefined;
    if (!definesImplicit) return (type) => `implicitly[${editor.name(TYPE_INFORMATION)}[${type}]]`;
    return types.every((type) => isCaseClass(symbolOf(type)))
      ? (type) => `deriveTypeInformation[${type}]`
      : undefined;
  }
  if (scalaApiFor(file) !== "macro") return undefined;
  const [only, ...others] = imports.filter(
    ({ path, wildcard }) => MACRO_HOME.test(path.join(".")) && (wildcard || path.at(-1) === MACRO),
  );
  const isPlain = others.length === 0 && (!only || only.start < (facts.classes[0]?.start ?? 0));
  if (!only) editor.import(`org.apache.flink.api.scala.${MACRO}`);
  return (type) => `${isPlain ? "" : "org.apache.flink.api.scala."}${MACRO}[${type}]`;
}

function canSpell(file: SourceFile, type: Type): boolean {
  const unit = parsed(file);
  return isWritable(type, unit.facts.packageName, unit);
}

/**
 * A derived serializer reads a collection back as its declared class, so a `TreeMap` in a `Map`
 * field comes back unsorted.
 */
function losesOrder(file: SourceFile, { parts }: TypeInfo): boolean {
  return parts.some(
    ({ field, info }) => (field && mayHoldOrdered(file.workspace, field)) || losesOrder(file, info),
  );
}

/**
 * The macro takes any type, and may leave it to Kryo all the same. A library does not compile where
 * it has no serializer.
 */
function isDerivable(file: SourceFile, type: Type): boolean {
  const verdict = verdictFor(file, type, { derived: true });
  if (verdict.kind === "error" || !canSpell(file, type) || losesOrder(file, verdict)) return false;
  return scalaApiFor(file) === "macro"
    ? verdict.kind !== "generic"
    : isFullyKnown(verdict) && kryoParts(verdict).length === 0;
}

/** Puts a derived `TypeInformation` in the place of each `classOf` of a call. */
export function deriveInsteadOfClass(file: SourceFile, { expr, name }: Call): Fix | undefined {
  const unit = parsed(file);
  const typed = typedFileOf(unit);
  const classes = expr.args.flatMap((arg) => {
    const type = classArgument(typed, arg);
    return type ? { arg, type } : [];
  });
  const editor = new ScalaEditor(unit);
  const derive = deriverAt(
    file,
    editor,
    expr.start,
    classes.map(({ type }) => type),
  );
  const isDescriptor = name === "<init>" && expr.kind === "new";
  if (!derive || unit.facts.damaged || !(isDescriptor || name === "of" || name === "returns"))
    return undefined;
  if (
    !classes.every(({ type }) => canSpell(file, type)) ||
    !classes.some(({ type }) => isDerivable(file, type))
  )
    return undefined;
  for (const { arg } of classes) {
    const replaced = name === "of" ? expr : arg;
    if (arg.kind !== "classLiteral" || mayHoldComment(unit, replaced)) return undefined;
    editor.replace(replaced, derive(unit.text.slice(arg.type.start, arg.type.end)));
  }
  const what = scalaApiFor(file) === "macro" ? MACRO : "a derived TypeInformation";
  return {
    title: `Use ${what} in place of classOf (${STRANDS_STATE})`,
    safe: false,
    edits: () => editor.edits(),
  };
}

/**
 * Tells Flink the type of a Java operator. With `runsToday`, only a native serializer is worth the
 * change.
 */
export function addScalaReturns(
  file: SourceFile,
  operator: Operator,
  runsToday: boolean,
): Fix | undefined {
  const { call, actual, takesReturns, implicitCollector } = operator;
  const { expr, place } = call;
  const { source } = place.owner;
  if (!source || expr.kind !== "call" || !takesReturns || implicitCollector) return undefined;
  const { unit, scope } = source;
  const editor = new ScalaEditor(unit);
  const written = editor.type(actual, scope);
  const derive =
    actual.kind !== "primitive" && isDerivable(file, actual)
      ? deriverAt(file, editor, expr.start, [actual])
      : undefined;
  const native = actual.kind === "primitive" ? `classOf[${written}]` : derive?.(written);
  if (runsToday && !native) return undefined;
  const text = `.returns(${native ?? `new ${editor.name(TYPE_HINT, scope)}[${written}] {}`})`;
  if (!addToOperator(editor, typedFileOf(unit), call, { text, element: actual })) return undefined;
  const title = `Add .returns(...) for ${showScala(actual)}`;
  return {
    title: runsToday ? `${title} (${STRANDS_STATE})` : title,
    safe: !runsToday,
    edits: () => editor.edits(),
  };
}
