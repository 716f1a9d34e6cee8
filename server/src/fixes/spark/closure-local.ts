import { addTo } from "../../base/memo";
import { locate } from "../../base/text";
import { listInWords } from "../../engines/flink/types/wording";
import { assignmentTo, isChanged, memberHolding } from "../../semantic/field-access";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { typeOfMember } from "../../semantic/typing/scala/typer";
import { obstacleIn } from "../../semantic/serialization/serializable";
import type { Value } from "../../semantic/values";
import { lineageOf } from "../../semantic/symbols/members";
import { type ClassSymbol, type Field, is, isInner } from "../../semantic/symbols/symbols";
import { isClass, show, STRING, symbolOf, type Type } from "../../semantic/symbols/types";
import { type ClosureFault, closureFaultsIn } from "../../engines/spark/closures";
import { keepsValue } from "../../engines/spark/stable-field";
import { type Cst, isInside, nodesAround, tokensOf } from "../../syntax/cst";
import { type Expr, hasModifier } from "../../syntax/facts";
import type { Workspace } from "../../project/workspace";
import type { Edit, Fix } from "../fix";
import { declareAt, placesBefore } from "../local-place";
import { syntaxTreeOf } from "../syntax-tree";

/**
 * Returns the fix that copies fields to local variables. There is one only if the function just
 * reads fields of its object, and a copy of each would do as well.
 */
export function copyToLocals(workspace: Workspace, fault: ClosureFault): Fix | undefined {
  const { origin, capture } = fault;
  const { typed, expr: fn } = origin;
  const reads = fieldsReadBy(fault);
  if (capture.kind !== "this" || !reads || typed.unit.facts.damaged) return undefined;
  const tree = syntaxTreeOf(workspace, typed.unit);
  const fields = [...reads.keys()];
  const isCopyable = ([field, uses]: [Field, Expr[]]): boolean =>
    lineageOf(capture.owner).includes(field.owner) &&
    canCopy(workspace, field) &&
    uses.every((expr) => isRead({ typed, expr }));
  if (![...reads].every(isCopyable) || needsObjectOtherwise(tree, origin, capture.owner))
    return undefined;
  const place = placesBefore(tree, consumerOf(origin)).find(({ node }) =>
    fields.every((field) => keepsValue(workspace, field, origin, node)),
  );
  const names = namesFor(workspace, tree, fault);
  const copies = Array.from(reads, ([field, uses]) => ({
    field,
    uses,
    name: names.get(field) ?? "",
  }));
  const declarations = copies.flatMap(
    ({ field, uses, name }) => declarationOf(origin, field, uses, name) ?? [],
  );
  if (!place || declarations.length < copies.length || !isInside(fn, place.node)) return undefined;
  return {
    title: `Copy ${listInWords(fields.map(({ name }) => name))} to ${fields.length > 1 ? "locals" : "a local"}`,
    safe: true,
    edits: () => [
      ...declareAt(tree, typed, place, declarations),
      ...copies.flatMap(({ name, uses }) => uses.flatMap((use) => rename(tree, typed, use, name))),
    ],
  };
}

/**
 * Returns the fields that a lambda reads. Returns undefined if it needs more of its object, or
 * reads a field through a local method.
 */
function fieldsReadBy({ origin, capture }: ClosureFault): Map<Field, Expr[]> | undefined {
  if (capture.kind !== "this" || origin.expr.kind !== "lambda") return undefined;
  const reads = new Map<Field, Expr[]>();
  for (const { expr, member } of capture.uses) {
    if (member?.kind !== "field" || !isInside(expr, origin.expr)) return undefined;
    addTo(reads, member, expr);
  }
  return reads;
}

function canCopy(workspace: Workspace, field: Field): boolean {
  const { declaration, owner } = field;
  if (!declaration || !owner.source) return false;
  if (declaration.isByName || hasModifier(declaration, "lazy")) return false;
  const value = declaration.initializer && {
    typed: typedFileOf(owner.source.unit),
    expr: declaration.initializer,
  };
  return !obstacleIn(workspace, typeOfMember(field), value);
}

/** An executor would change only its own copy, so the driver would go on with wrong data. */
function isRead(use: Value): boolean {
  return !assignmentTo(use) && !isChanged(use);
}

/**
 * Whether the function calls `super`, builds an inner class, or has a field as a constant in a
 * pattern.
 */
function needsObjectOtherwise(tree: Cst, { typed, expr: fn }: Value, owner: ClassSymbol): boolean {
  const lineage = lineageOf(owner);
  const needsObject = (expr: Expr): boolean => {
    const call = typed.calls.get(expr);
    const built = call?.name === "<init>" ? symbolOf(call.receiver) : undefined;
    return (
      expr.kind === "super" ||
      (built?.outer !== undefined && isInner(built) && lineage.includes(built.outer))
    );
  };
  const fields = new Set(lineage.flatMap((each) => each.fields()).map(({ name }) => name));
  const isConstantPattern = (token: Cst): boolean => {
    const written = typed.unit.text.slice(token.start, token.end);
    const isStable = /^[`\p{Lu}]/u.test(written) && fields.has(written.replaceAll("`", ""));
    return (
      isStable &&
      nodesAround(tree, token).some((node) => node.field === "pattern" && isInside(node, fn))
    );
  };
  return (
    typed.expressionsIn(fn).some(needsObject) ||
    tokensOf(nodesAround(tree, fn)[0] ?? tree).some(isConstantPattern)
  );
}

/** The call that a function is an argument of, or else the function. */
function consumerOf({ typed, expr }: Value): Value {
  const parent = typed.parents.get(expr);
  return { typed, expr: parent?.kind === "call" ? parent : expr };
}

/** The fixes of one member are applied together, so each takes names that the others leave free. */
function namesFor(workspace: Workspace, tree: Cst, fault: ClosureFault): Map<Field, string> {
  const { typed, expr: fn } = fault.origin;
  const [member = tree] = nodesAround(tree, fn).filter((_, i, path) =>
    isMemberOfNamedClass(path.slice(i + 1)),
  );
  const taken = new Set(
    tokensOf(member).map(({ start, end }) => typed.unit.text.slice(start, end)),
  );
  const take = (field: Field): [Field, string] => {
    const base = `local${field.name.replace(/[^\p{L}\p{N}]+(.?)|^(.)/gu, (_, a?: string, b?: string) => (a ?? b ?? "").toUpperCase())}`;
    let name = base;
    for (let n = 2; taken.has(name); n++) name = `${base}${n}`;
    taken.add(name);
    return [field, name];
  };
  const namesOf = (each: ClosureFault): Map<Field, string> =>
    new Map([...(fieldsReadBy(each)?.keys() ?? [])].map(take));
  const file = workspace.file(typed.unit.path);
  for (const other of file ? closureFaultsIn(file) : []) {
    const { typed: home, expr } = other.origin;
    if (home === typed && isInside(expr, member) && expr.start < fn.start) namesOf(other);
  }
  return namesOf(fault);
}

/** `around` are the nodes around a node, innermost first. */
function isMemberOfNamedClass(around: readonly Cst[]): boolean {
  const isBody = ({ type }: Cst): boolean =>
    /^(?:class_body|template_body|enum_body_declarations)$/.test(type);
  const isCode = ({ type }: Cst): boolean =>
    /(?:_expression|block|constructor_body|function_definition)$/.test(type);
  return around[0] !== undefined && isBody(around[0]) && !around.some(isCode);
}

function declarationOf(
  fn: Value,
  field: Field,
  uses: readonly Expr[],
  name: string,
): string | undefined {
  const { declaration, owner } = field;
  if (!declaration || !owner.source) return undefined;
  const { text } = owner.source.unit;
  const written = text.slice(declaration.nameSpan.start, declaration.nameSpan.end);
  if (fn.typed.unit.facts.language === "scala") return `val ${name} = this.${written}`;
  // Only a final variable that is set from a constant's simple name is a constant, as a `case`
  // label needs.
  const mayBeConstant =
    is(field, "final") && declaration.initializer !== undefined && field.type.kind !== "array";
  if (isBuiltIn(field.type)) {
    const isConstant = mayBeConstant && uses.some(({ kind }) => kind === "name");
    return isConstant
      ? `final ${show(field.type)} ${name} = ${written};`
      : `${show(field.type)} ${name} = this.${written};`;
  }
  // The type is copied as it is written, so its names must mean the same here.
  const member = memberHolding(fn);
  const variables = member?.kind === "method" ? member.typeParams : [];
  const isHidden = variables.some((variable) =>
    owner.typeParams.some((each) => each.name === variable.name),
  );
  const hasBracketsAfterName = declaration.type.end > declaration.nameSpan.end;
  if (member?.owner !== owner || isHidden || hasBracketsAfterName) return undefined;
  return `${text.slice(declaration.type.start, declaration.type.end)} ${name} = this.${written};`;
}

function isBuiltIn(type: Type): boolean {
  return type.kind === "array"
    ? isBuiltIn(type.element)
    : type.kind === "primitive" || isClass(type, STRING);
}

/**
 * Replaces the name, and takes out a `this.` before it token by token, since a comment may stand
 * between.
 */
function rename(tree: Cst, { unit }: TypedFile, use: Expr, name: string): Edit[] {
  const tokens = tokensOf(nodesAround(tree, use)[0] ?? tree).filter((token) =>
    isInside(token, use),
  );
  return tokens.map((token) => ({
    ...locate(unit.path, token),
    text: token === tokens.at(-1) ? name : "",
  }));
}
