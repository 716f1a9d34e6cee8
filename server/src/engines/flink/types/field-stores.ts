// The collections that a project's code puts into a field.
import { memo } from "../../../base/memo";
import { filesNaming } from "../../../project/identifiers";
import type { Workspace } from "../../../project/workspace";
import { callsOfMethod } from "../../../semantic/apis/calls";
import { parsed } from "../../../semantic/classpath/classes";
import { type Field, is, type Method, type Unit } from "../../../semantic/symbols/symbols";
import { sameType, symbolOf } from "../../../semantic/symbols/types";
import { isField } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import type { Value } from "../../../semantic/values";
import { isInside } from "../../../syntax/cst";

const HOLDS_COLLECTIONS = /(?:Object|Serializable|Iterable|Collection|List|Set|Map)$/;

/** Tells whether a field of a type can hold a collection, as one of `List` or `Object` can. */
function mayHoldOne({ type }: Pick<Field, "type">): boolean {
  const symbol = symbolOf(type);
  return type.kind === "class"
    ? !symbol?.source && HOLDS_COLLECTIONS.test(type.name)
    : type.kind === "variable" || type.kind === "unknown";
}

/**
 * Returns the values that are put into a field which can hold a collection: directly, through a
 * setter or through a constructor.
 */
export function collectionsStoredIn(workspace: Workspace, field: Field): Value[] {
  const files = mayHoldOne(field) ? filesNaming(workspace, field.owner.simpleName) : [];
  return files.flatMap((file) => storesOf(parsed(file))(field));
}

const storesOf = memo((unit: Unit) => memo((field: Field) => storesIn(typedFileOf(unit), field)));

/** Returns the methods and constructors that store one of their parameters in a field. */
const settersOf = memo((field: Field): Method[] => {
  const { owner } = field;
  const unit = owner.source?.unit;
  const assigned = unit?.stub.language === "java" ? typedFileOf(unit).assignedTo(field) : undefined;
  const mayAssign = ({ declaration }: Method): boolean =>
    !assigned || !declaration?.body || assigned.some((value) => isInside(value, declaration));
  return owner
    .methods()
    .filter((method) => mayAssign(method) && method.params.some((type) => mayHoldOne({ type })))
    .filter((method) => method.params.some((_, i) => fieldBehind(method, i) === field));
});

function storesIn(typed: TypedFile, field: Field): Value[] {
  const { owner, declaration } = field;
  const isHome = owner.source?.unit === typed.unit;
  const calls = settersOf(field).flatMap((method) => callsOfMethod(typed, method));
  const given = calls.flatMap(({ method, expr: { args, argNames } }) =>
    args.filter((_, i) => method && !argNames?.[i] && fieldBehind(method, i) === field),
  );
  const assigned = isHome || !is(field, "private") ? typed.assignedTo(field) : [];
  const initializer = isHome ? (declaration?.initializer ?? []) : [];
  return [initializer, assigned, given].flat().map((expr) => ({ typed, expr }));
}

/** Returns the field that a method stores one of its parameters in, as it is. */
function fieldBehind(
  { owner, declaration, name, params, generatedBy }: Method,
  index: number,
): Field | undefined {
  if (!owner.source) return undefined;
  const fields = owner.fields().filter((field) => !is(field, "static"));
  const param = declaration?.params[index];
  if (param && declaration.body)
    return assignedFrom(typedFileOf(owner.source.unit), param.nameSpan.start);
  if (name !== "<init>")
    return (
      generatedBy &&
      fields.find((field) =>
        [field.name, `set${field.name}`].some((each) => each.toLowerCase() === name.toLowerCase()),
      )
    );
  // A record's compact constructor may copy what it is given.
  const takesAll =
    fields.length === params.length && fields.every((field, i) => sameType(field.type, params[i]));
  return takesAll &&
    !owner.source.declaration.methods.some((each) => each.name === "<init>" && each.body)
    ? fields[index]
    : undefined;
}

function assignedFrom(typed: TypedFile, paramStart: number): Field | undefined {
  const param = typed.variableAt(paramStart);
  if (!param || typed.isAssigned(param)) return undefined;
  return typed
    .mentionsOf(param)
    .map((mention) => typed.holderOf(mention))
    .find((holder) => holder !== undefined && isField(holder));
}
