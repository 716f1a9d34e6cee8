// What the project passes to a parameter, and what it puts into a field.
import { callersOf, MAX_USING_FILES, typedFilesUsing } from "../../../semantic/callers";
import { type Call, isField, type Variable } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { ancestryOf, isSubtype } from "../../../semantic/symbols/hierarchy";
import { ScalaClass } from "../../../semantic/symbols/scala-class";
import { type ClassSymbol, type Field, is, type Method } from "../../../semantic/symbols/symbols";
import { symbolOf } from "../../../semantic/symbols/types";
import { hasModifier } from "../../../syntax/facts";
import { parsed } from "../../../semantic/classpath/classes";
import { filesNaming } from "../../../project/identifiers";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { isObject } from "../../../semantic/symbols/scala-scope";
import { argumentOf } from "../../../semantic/values";
import { type AccessPath, accessPathTo, UNKNOWN_PATH, type Step, targetOf } from "./access-path";

export function argumentsOf(
  workspace: Workspace,
  method: Method,
  index: number,
  name: string,
  steps: readonly Step[],
): AccessPath[] {
  const { calls, open } = callersOf(workspace, method);
  const isRepeated = is(method, "varargs") && index === method.params.length - 1;
  if (isRepeated) return [UNKNOWN_PATH];
  return [
    ...calls.map(({ typed, call }) => accessPathTo(typed, argumentOf(call, index, name), steps)),
    ...(open ? [UNKNOWN_PATH] : []),
  ];
}

const ADDS_ONE = /^(?:add|addFirst|addLast|addOne|offer|push|set|append|prepend|enqueue|\+=)$/;
const ADDS_MANY = /^(?:addAll|putAll|appendAll|\+\+=)$/;
const PUTS = /^(?:put|putIfAbsent|merge|update|getOrElseUpdate)$/;
const ONLY_READS =
  /^(?:size|isEmpty|nonEmpty|length|contains\w*|stream|iterator|forEach|foreach|toString|clear|remove|keySet|mkString)$/;

/**
 * Returns what the code adds to the collection in a variable or field. A collection that is passed
 * on may get anything.
 */
function additions(
  typed: TypedFile,
  holder: Variable | Field,
  [, ...rest]: readonly Step[],
): AccessPath[] {
  return typed.mentionsOf(holder).flatMap((mention) => {
    const call = typed.chainedOn(mention);
    const parent = typed.parents.get(mention);
    if (!call) return parent?.kind === "assign" && parent.target === mention ? [] : [UNKNOWN_PATH];
    const [position, ...inner] = rest;
    if (ADDS_ONE.test(call.name)) return [accessPathTo(typed, call.expr.args.at(-1), rest)];
    if (ADDS_MANY.test(call.name))
      return [accessPathTo(typed, call.expr.args.at(-1), ["item", ...rest])];
    if (PUTS.test(call.name) && typeof position === "number")
      return [accessPathTo(typed, call.expr.args[position], inner)];
    return ONLY_READS.test(call.name) ? [] : [UNKNOWN_PATH];
  });
}

/** Returns what one file assigns or adds to a variable or field. */
export function changesOf(
  typed: TypedFile,
  holder: Variable | Field,
  steps: readonly Step[],
): AccessPath[] {
  const assigned = typed.assignedTo(holder).map((expr) => accessPathTo(typed, expr, steps));
  const initializer = isField(holder) ? holder.declaration?.initializer : undefined;
  const type = holder.type.kind === "unknown" ? typed.typeOf(initializer) : holder.type;
  const isMutable =
    type.kind === "array" || (type.kind === "class" && /^java\.util\.|\.mutable\./.test(type.name));
  return steps[0] === "item" && isMutable
    ? [...assigned, ...additions(typed, holder, steps)]
    : assigned;
}

/** Returns all that the project puts into a field. */
export function writesOf(workspace: Workspace, field: Field, steps: readonly Step[]): AccessPath[] {
  const { owner, declaration } = field;
  const isSettled = is(field, "final") && steps.length === 0;
  const typedFiles =
    isSettled && owner.source
      ? [typedFileOf(owner.source.unit)]
      : typedFilesUsing(workspace, field, field.name);
  if (!owner.source || !declaration || !typedFiles) return [UNKNOWN_PATH];
  const initial = declaration.initializer
    ? [accessPathTo(typedFileOf(owner.source.unit), declaration.initializer, steps)]
    : [];
  const isAbstract =
    owner instanceof ScalaClass && !declaration.isComponent && !declaration.initializer;
  return [
    ...initial,
    ...(isAbstract ? [UNKNOWN_PATH] : []),
    ...(declaration.isComponent ? constructorArguments(workspace, field, steps) : []),
    ...generatedWrites(workspace, field, steps),
    ...typedFiles.flatMap((typed) => changesOf(typed, field, steps)),
  ];
}

function constructorArguments(
  workspace: Workspace,
  { owner, name }: Field,
  steps: readonly Step[],
): AccessPath[] {
  const components = owner.source?.declaration.fields.filter((each) => each.isComponent) ?? [];
  const index = components.findIndex((each) => each.name === name);
  const primary = owner
    .methods()
    .find(
      (each) =>
        each.name === "<init>" &&
        (owner instanceof ScalaClass || each.params.length === components.length),
    );
  if (!primary) return [UNKNOWN_PATH];
  if (owner.source && hasModifier(owner.source.declaration, "implicit"))
    return [...receiversOf(workspace, owner, steps), UNKNOWN_PATH];
  const copies =
    owner instanceof ScalaClass && owner.isCase ? callersOf(workspace, primary, "copy").calls : [];
  return [
    ...argumentsOf(workspace, primary, index, name, steps),
    ...copies.flatMap(({ typed, call }) => {
      const argument = argumentOf(call, index, name);
      return argument ? [accessPathTo(typed, argument, steps)] : [];
    }),
  ];
}

/** An implicit class wraps what its methods are called on. */
function receiversOf(
  workspace: Workspace,
  owner: ClassSymbol,
  steps: readonly Step[],
): AccessPath[] {
  const wrapped = symbolOf(owner.methods()[0]?.params[0])?.name;
  return owner.methods().flatMap((method) =>
    (method.name === "<init>"
      ? []
      : (typedFilesUsing(workspace, method, method.name) ?? [])
    ).flatMap((typed) =>
      typed
        .callsNamed(method.name)
        .filter(
          (call) => !call.method && wrapped !== undefined && isSubtype(call.receiver, wrapped),
        )
        .map((call) => accessPathTo(typed, targetOf(call), steps)),
    ),
  );
}

/** Lombok's constructors, setters and builders have no body to read. */
function generatedWrites(workspace: Workspace, field: Field, steps: readonly Step[]): AccessPath[] {
  const generated = field.owner.methods().filter(({ generatedBy }) => generatedBy);
  const fields = field.owner
    .fields()
    .filter((each) => !is(each, "static") && !(is(each, "final") && each.declaration?.initializer));
  if (!fields.includes(field))
    return generated.length > 0 && steps.length > 0 ? [UNKNOWN_PATH] : [];
  return generated.flatMap((method) => {
    if (method.name.toLowerCase() === `set${field.name.toLowerCase()}`)
      return argumentsOf(workspace, method, 0, field.name, steps);
    if (method.name !== "<init>" || method.params.length === 0)
      return method.name === "builder" || steps.length > 0 ? [UNKNOWN_PATH] : [];
    return method.params.length === fields.length
      ? argumentsOf(workspace, method, fields.indexOf(field), field.name, steps)
      : [UNKNOWN_PATH];
  });
}

/**
 * Tells whether the project builds an instance of a class, or names an object. With `among`, only
 * those files count.
 */
export function isBuilt(
  workspace: Workspace,
  symbol: ClassSymbol,
  among?: readonly SourceFile[],
): boolean {
  const word = symbol.simpleName.replace(/\$$/, "");
  const isCreation = ({ receiver, expr }: Call): boolean => {
    const target = expr.kind === "call" ? expr.target?.kind : undefined;
    // A constructor that calls another makes no further instance.
    return symbolOf(receiver) === symbol && target !== "super" && target !== "this";
  };
  const builds = (typed: TypedFile): boolean =>
    isObject(symbol)
      ? typed
          .bodiesMentioning(word)
          .some(({ classNames }) => [...classNames.values()].some((type) => type.symbol === symbol))
      : typed
          .bodiesCalling(symbol, "<init>")
          .some((body) => body.callsNamed("<init>").some(isCreation));
  return (
    ancestryOf(symbol).classesKnown &&
    filesNaming(workspace, word)
      .filter((file) => among?.includes(file) ?? true)
      .slice(0, MAX_USING_FILES)
      .map(parsed)
      .map(typedFileOf)
      .some(builds)
  );
}
