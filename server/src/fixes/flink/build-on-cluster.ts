// Keeps a function's field out of what is shipped, by having its initializer run on the cluster.
import { indentAt, indentUnit, lineEnd, lineEnding } from "../../base/layout";
import { contains } from "../../base/text";
import { atLeast } from "../../base/version";
import { compiledVersion } from "../../engines/flink/compiled-against";
import { callsOfMethod } from "../../semantic/apis/calls";
import { isField } from "../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { obstacleIn } from "../../semantic/serialization/serializable";
import { typeOfMember } from "../../semantic/typing/scala/typer";
import { ancestryOf, isSubtype } from "../../semantic/symbols/hierarchy";
import { findMethods } from "../../semantic/symbols/members";
import { type ClassSource, type Field, is, type Method } from "../../semantic/symbols/symbols";
import { isClass, selfType } from "../../semantic/symbols/types";
import { type Expr, type FieldDecl, hasModifier } from "../../syntax/facts";
import { parsed, subclassesOf } from "../../semantic/classpath/classes";
import { filesNaming } from "../../project/identifiers";
import type { Workspace } from "../../project/workspace";
import type { Fix } from "../fix";
import { JavaEditor, mentions } from "../java-editor";
import { ScalaEditor } from "../scala-editor";
import { declaresThrows } from "./writable";

const RICH_FUNCTION = "org.apache.flink.api.common.functions.RichFunction";
const TABLE_FUNCTION = "org.apache.flink.table.functions.UserDefinedFunction";
const FUNCTION_CONTEXT = "org.apache.flink.table.functions.FunctionContext";
const OPEN_CONTEXT = "org.apache.flink.api.common.functions.OpenContext";
const CONFIGURATION = "org.apache.flink.configuration.Configuration";
/** The methods of a function that Flink calls while it builds the job. */
const CALLED_BY_CLIENT = [
  "getProducedType",
  "setOutputType",
  "setInputType",
  "getTypeInference",
  "getResultType",
  "isDeterministic",
];
/** Those that it calls on the cluster, but before `open`. */
const CALLED_BEFORE_OPEN = ["setRuntimeContext", "initializeState", "restoreState"];
const RISK = "unsafe: its initializer then runs on the cluster";

export function buildOnCluster(workspace: Workspace, field: Field): Fix | undefined {
  const { declaration, owner } = field;
  const { source } = owner;
  const initializer = declaration?.initializer;
  if (!source || !initializer || !canRunLater(workspace, field, source, initializer))
    return undefined;
  return source.unit.facts.language === "scala"
    ? makeLazy(source, declaration)
    : moveToOpen(workspace, field, source, initializer);
}

/**
 * Tells whether the initializer gives the same value later, and nothing needs the field before
 * then.
 */
function canRunLater(
  workspace: Workspace,
  field: Field,
  { unit, declaration }: ClassSource,
  initializer: Expr,
): boolean {
  const typed = typedFileOf(unit);
  const isShared =
    declaration.fields.filter(({ start }) => start === field.declaration?.start).length > 1;
  const readsTheSame = typed
    .expressionsIn(initializer)
    .every((expr) => isSameLater(workspace, typed, field, initializer, expr));
  const users = is(field, "private")
    ? [typed]
    : [typed, ...filesNaming(workspace, field.name).map((file) => typedFileOf(parsed(file)))];
  const isUsedLater = users.every((user) =>
    user
      .mentionsOf(field)
      .every((mention) => runsLater(workspace, field, user, mention, new Set())),
  );
  return readsTheSame && isUsedLater && !isShared && !typed.isAssigned(field);
}

/**
 * Tells whether a part of an initializer reads only what gets to the cluster, and what nothing
 * changes on the way.
 */
function isSameLater(
  workspace: Workspace,
  typed: TypedFile,
  field: Field,
  initializer: Expr,
  expr: Expr,
): boolean {
  const method = typed.calls.get(expr)?.method;
  const callsItself =
    expr.kind === "call" &&
    !expr.target &&
    method !== undefined &&
    method.name !== "<init>" &&
    !is(method, "static");
  if (expr.kind === "this" || (callsItself && !method.owner.source?.declaration.isObject))
    return false;
  const holder = typed.references.get(expr);
  if (!holder) return true;
  if (!isField(holder)) return contains(initializer, holder.nameSpan.start);
  const home = holder.owner.source;
  if (!home) return true;
  const isConstant =
    is(holder, "final") || (is(holder, "private") && home.unit.facts.language === "java");
  if (!isConstant || typedFileOf(home.unit).isAssigned(holder)) return false;
  if (is(holder, "static") || home.declaration.isObject) return true;
  // A constructor or a setter may fill the object after the initializer has read it.
  const type = typeOfMember(holder);
  const isImmutable = type.kind === "primitive" || isClass(type, "java.lang.String");
  const mayChange = typed
    .mentionsOf(holder)
    .some(
      (mention) =>
        !contains(initializer, mention.start) &&
        !runsLater(workspace, field, typed, mention, new Set()),
    );
  return (
    holder.owner === field.owner &&
    !is(holder, "transient") &&
    !obstacleIn(workspace, type) &&
    (isImmutable || !mayChange)
  );
}

/**
 * Tells whether an expression is in a method of the field's class that runs only once the function
 * is open.
 */
function runsLater(
  workspace: Workspace,
  field: Field,
  typed: TypedFile,
  expr: Expr,
  seen: Set<Method>,
): boolean {
  const { owner } = field;
  const method = owner
    .methods()
    .find(({ declaration }) => declaration && contains(declaration, expr.start));
  if (typed.unit !== owner.source?.unit || !method || method.name.startsWith("<")) return false;
  const isEarly =
    CALLED_BY_CLIENT.includes(method.name) ||
    (typed.unit.facts.language === "java" && CALLED_BEFORE_OPEN.includes(method.name));
  if (isEarly || seen.has(method)) return !isEarly;
  seen.add(method);
  const isFlinks = ancestryOf(owner).lineage.some(
    (parent) =>
      parent !== owner &&
      parent.name.startsWith("org.apache.flink.") &&
      parent.methods().some(({ name }) => name === method.name),
  );
  const callers = isFlinks
    ? [typed]
    : [typed, ...filesNaming(workspace, method.name).map((file) => typedFileOf(parsed(file)))];
  return callers.every((caller) =>
    callsOfMethod(caller, method).every((call) =>
      runsLater(workspace, field, caller, call.expr, seen),
    ),
  );
}

function makeLazy({ unit }: ClassSource, declaration: FieldDecl): Fix | undefined {
  const keyword = declaration.modifiers.find(({ word }) => word === "val");
  if (!keyword || hasModifier(declaration, "override")) return undefined;
  const editor = new ScalaEditor(unit);
  editor.insert(declaration.start, "@transient ");
  editor.insert(keyword.start, "lazy ");
  return {
    title: `Make ${declaration.name} a @transient lazy val (${RISK})`,
    safe: false,
    edits: () => editor.edits(),
  };
}

function moveToOpen(
  workspace: Workspace,
  { owner, name, declaration }: Field,
  source: ClassSource,
  initializer: Expr,
): Fix | undefined {
  const { unit, scope } = source;
  const { text } = unit;
  const file = workspace.file(unit.path);
  const [open, ...others] = findMethods(owner, "open").filter((method) => method.owner.source);
  const body =
    open?.owner === owner && isOpenOfFlink(open) ? open.declaration?.body?.() : undefined;
  const isOfTableApi = isSubtype(selfType(owner), TABLE_FUNCTION);
  if (
    !file ||
    !declaration ||
    !(isOfTableApi || isSubtype(selfType(owner), RICH_FUNCTION)) ||
    (open && !body) ||
    others.length > 0
  )
    return undefined;
  const mayBeSkipped =
    (!open && is(owner, "abstract")) ||
    subclassesOf(workspace, owner).some((each) => each.methods().some(isOpenOfFlink));
  const constructors = owner.methods().filter((method) => method.name === "<init>");
  // Lombok gives a field that is no longer final a parameter of its own.
  const changesConstructor = constructors.some(
    ({ generatedBy }) =>
      generatedBy &&
      !/^(?:Data|(?:No|Required)ArgsConstructor)$/.test(generatedBy.path.at(-1) ?? ""),
  );
  const cannotThrow =
    open !== undefined && !declaresThrows(open) && constructors.some(declaresThrows);
  // Anything else between the name and the value is a comment or the brackets of an array.
  const isPlain =
    text.slice(declaration.nameSpan.end, initializer.start).trim() === "=" &&
    /^\s*;$/.test(text.slice(initializer.end, declaration.end));
  if (mayBeSkipped || changesConstructor || cannotThrow || !isPlain) return undefined;
  const hasContext = isOfTableApi || atLeast(compiledVersion(file), "1.19");
  const parameter = open?.declaration?.params[0]?.name ?? (hasContext ? "context" : "parameters");
  const value = text.slice(initializer.start, initializer.end);
  const isBareArray = initializer.kind === "array" && !initializer.type;
  if (isBareArray || mentions(value, parameter)) return undefined;
  const editor = new JavaEditor(unit);
  const statement = `this.${name} = ${value};`;
  editor.modify(declaration, ["transient"], ["final"]);
  editor.replace({ start: declaration.nameSpan.end, end: initializer.end }, "");
  if (body) {
    const afterBrace = text.slice(body.start + 1, lineEnd(text, body.start));
    const at = body.start + 1 + (/^\s*\/\//.test(afterBrace) ? afterBrace.length : 0);
    editor.insert(
      at,
      lineEnding(text) +
        indentAt(text, open?.declaration?.nameSpan.start ?? body.start) +
        indentUnit(text) +
        statement,
    );
  } else {
    const context = isOfTableApi ? FUNCTION_CONTEXT : OPEN_CONTEXT;
    const type = editor.name(hasContext ? context : CONFIGURATION, scope);
    editor.addMember(source, [
      "@Override",
      `public void open(${type} ${parameter}) throws Exception {`,
      `\t${statement}`,
      "}",
    ]);
  }
  return {
    title: `Make ${name} transient and set it in open (${RISK})`,
    safe: false,
    edits: () => editor.edits(),
  };
}

function isOpenOfFlink({ name, params }: Method): boolean {
  return (
    name === "open" &&
    params.length === 1 &&
    [OPEN_CONTEXT, CONFIGURATION, FUNCTION_CONTEXT].some((each) => isClass(params[0], each))
  );
}
