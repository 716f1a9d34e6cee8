// Gives an operator that makes Avro's generic records the type information for their schema.
import { contains, type Span } from "../../base/text";
import { GENERIC_DATA_RECORD, GENERIC_RECORD } from "../../engines/flink/types/avro";
import { seesFlinkAvro } from "../../engines/flink/compiled-against";
import type { Operator } from "../../engines/flink/types/use";
import { type Call, isField } from "../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { makerOf, originOf, type Value } from "../../semantic/values";
import type { Scope } from "../../semantic/symbols/scope";
import { type Field, is, packageOf } from "../../semantic/symbols/symbols";
import { isClass, symbolOf } from "../../semantic/symbols/types";
import type { Expr } from "../../syntax/facts";
import { parsed } from "../../semantic/classpath/classes";
import { isScala } from "../../project/identifiers";
import type { SourceFile } from "../../project/workspace";
import type { Fix } from "../fix";
import { JavaEditor } from "../java-editor";
import { ScalaEditor } from "../scala-editor";
import { addToOperator } from "./operator-call";
import { isVisibleFrom, mayHoldComment } from "./writable";

const AVRO_TYPE_INFO = "org.apache.flink.formats.avro.typeutils.GenericRecordAvroTypeInfo";
const RECORD_BUILDER = "org.apache.avro.generic.GenericRecordBuilder";

/**
 * There is a fix where every record is made with one schema, and the operator's code can name that
 * schema.
 */
export function giveAvroType(
  file: SourceFile,
  { call, actual, takesReturns, implicitCollector }: Operator,
): Fix | undefined {
  const hasModule = seesFlinkAvro(file);
  if (!takesReturns || !isClass(actual, GENERIC_RECORD) || hasModule === false) return undefined;
  const typed = typedFileOf(parsed(file));
  const editor = isScala(file) ? new ScalaEditor(typed.unit) : new JavaEditor(typed.unit);
  const schemas = recordsOf(typed, call).map((record) => {
    const schema = schemaOf(record);
    return schema && spell(editor, typed, call, schema);
  });
  const [schema, ...others] = new Set(schemas);
  if (!schema || others.length > 0) return undefined;
  const text = `.returns(new ${editor.name(AVRO_TYPE_INFO, call.place.owner.source?.scope)}(${schema}))`;
  if (
    !addToOperator(editor, typed, call, {
      text,
      element: actual,
      needsTypeArgument: implicitCollector,
    })
  )
    return undefined;
  const risk = `unsafe: ${hasModule ? "" : "it needs flink-avro, and "}Avro reads strings back as Utf8`;
  return {
    title: `Add .returns(...) with GenericRecordAvroTypeInfo (${risk})`,
    safe: false,
    edits: () => editor.edits(),
  };
}

/** Returns what an operator's function returns or collects. */
function recordsOf(typed: TypedFile, call: Call): Value[] {
  return call.expr.args.flatMap((arg) => {
    const origin = originOf(typed, arg);
    if (origin.expr.kind === "lambda") {
      const { body } = origin.expr;
      const collected = collectedIn(origin.typed, body);
      return (collected.length > 0 ? collected : resultsOf(origin.typed, body)).map((expr) => ({
        typed: origin.typed,
        expr,
      }));
    }
    const symbol = symbolOf(origin.typed.typeOf(origin.expr));
    const referred = origin.typed.functions.get(origin.expr)?.method;
    return (referred ? [referred] : (symbol?.methods() ?? [])).flatMap((method) => {
      const { owner, declaration, result } = method;
      if (!owner.source || !declaration) return [];
      const home = typedFileOf(owner.source.unit);
      const returned = isClass(result, GENERIC_RECORD) ? (home.returnedBy(method) ?? []) : [];
      return [
        ...returned.flatMap((value) => resultsOf(home, value)),
        ...collectedIn(home, declaration),
      ].map((expr) => ({
        typed: home,
        expr,
      }));
    });
  });
}

function collectedIn(typed: TypedFile, span: Span): Expr[] {
  return typed
    .callsAt(span.start)
    .filter(
      ({ name, expr }) =>
        name === "collect" && expr.args.length === 1 && contains(span, expr.start),
    )
    .flatMap(({ expr }) => expr.args);
}

/** Returns the values that a body may end with. */
function resultsOf(typed: TypedFile, body: Expr): Expr[] {
  const returnsIn = (expr: Expr): Expr[] => {
    if (expr.kind === "return") return expr.value ? [expr.value] : [];
    return expr.kind === "block" || expr.kind === "other" ? expr.items.flatMap(returnsIn) : [];
  };
  if (body.kind !== "block") return [body];
  const last = typed.unit.facts.language === "scala" ? body.items.slice(-1) : [];
  return [...returnsIn(body), ...last.flatMap((item) => resultsOf(typed, item))];
}

/**
 * Returns the argument of the `new GenericData.Record` or the `new GenericRecordBuilder` that a
 * record comes from.
 */
function schemaOf(record: Value): Value | undefined {
  const { typed, expr } = makerOf(record.typed, record.expr);
  const type = typed.typeOf(expr);
  if (expr.kind === "call" && expr.target && ["set", "build"].includes(expr.name))
    return schemaOf({ typed, expr: expr.target });
  const [schema, ...others] =
    expr.kind === "new" && (isClass(type, GENERIC_DATA_RECORD) || isClass(type, RECORD_BUILDER))
      ? expr.args
      : [];
  return schema && others.length === 0 ? { typed, expr: schema } : undefined;
}

/**
 * Returns source text that gives the schema at the operator: a constant, a variable that its lambda
 * captures, or a copy of the expression.
 */
function spell(
  editor: JavaEditor | ScalaEditor,
  typed: TypedFile,
  call: Call,
  schema: Value,
): string | undefined {
  const scope = call.place.owner.source?.scope;
  const holder = schema.typed.references.get(schema.expr);
  if (holder && isField(holder) && isVisibleConstant(holder, typed) && editor instanceof JavaEditor)
    return `${editor.name(holder.owner.name, scope)}.${holder.name}`;
  if (schema.typed !== typed || !scope) return undefined;
  const isCaptured =
    holder &&
    contains(call.expr, schema.expr.start) &&
    !contains(
      call.expr,
      (isField(holder) ? holder.declaration : holder)?.nameSpan.start ?? call.expr.start,
    );
  if (isCaptured && !isField(holder) && !typed.isAssigned(holder)) return holder.name;
  const { typed: home, expr } = originOf(typed, schema.expr);
  const canCopy =
    home === typed && isSelfContained(expr, scope) && !mayHoldComment(typed.unit, expr);
  return canCopy ? typed.unit.text.slice(expr.start, expr.end) : undefined;
}

function isVisibleConstant(field: Field, { unit }: TypedFile): boolean {
  const { packageName } = unit.facts;
  const isNear =
    field.owner.source?.unit === unit ||
    (!is(field, "private") && packageOf(field.owner.name) === packageName);
  const isJava = field.owner.source?.unit.facts.language === "java";
  return (
    isJava &&
    is(field, "static") &&
    is(field, "final") &&
    (isNear || is(field, "public")) &&
    isVisibleFrom(field.owner, packageName, unit)
  );
}

/**
 * Tells whether an expression is made of nothing but literals and Avro's own classes, so that it
 * means the same anywhere in its file.
 */
function isSelfContained(expr: Expr | undefined, scope: Scope): boolean {
  const isAvro = (name = ""): boolean => {
    const imported = scope.unit.facts.imports.find(
      ({ path, wildcard, alias }) => !wildcard && !alias && path.at(-1) === name,
    );
    return (scope.find(name)?.name ?? imported?.path.join(".") ?? "").startsWith(
      "org.apache.avro.",
    );
  };
  const all = (parts: readonly (Expr | undefined)[]): boolean =>
    parts.every((part) => isSelfContained(part, scope));
  switch (expr?.kind) {
    case "literal":
      return true;
    case "name":
      return isAvro(expr.name);
    case "select":
      return all([expr.target]);
    case "operator":
      return all(expr.operands);
    case "call":
      return all([expr.target, ...expr.args]);
    case "new":
      return (
        expr.type.kind === "named" && isAvro(expr.type.path[0]) && !expr.body && all(expr.args)
      );
    default:
      return false;
  }
}
