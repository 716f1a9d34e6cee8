// Which code reads, assigns and changes the fields of an object.
import { isSubtype } from "./symbols/hierarchy";
import { findMethods, signatureIn } from "./symbols/members";
import { ScalaClass } from "./symbols/scala-class";
import { type ClassSymbol, type Field, is, type Method } from "./symbols/symbols";
import type { Type } from "./symbols/types";
import { isInside } from "../syntax/cst";
import { type Expr, hasModifier } from "../syntax/facts";
import { isAssignment } from "../syntax/scala/operators";
import { type Call, isField } from "./typing/typed-body";
import { type TypedFile, typedFileOf } from "./typing/typed-file";
import type { Value } from "./values";

/** The methods by which the libraries' collections, builders and counters change. */
const MUTATORS =
  /^(?:(?:add|put|set|remove|append|prepend|insert|offer|poll|push|pop|enqueue|dequeue|clear|compute|retain|increment|decrement|getAnd)(?:[A-Z]\w*)?|update|merge|getOrElseUpdate)$/;
const GETTERS = /^(?:get(?:[A-Z]\w*)?|apply|value)$/;
const IMMUTABLE =
  /^(?:java\.(?:lang\.String$|math\.|time\.)|scala\.(?:math|collection\.immutable)\.)/;

/** The expressions around one, innermost first, up to its member. */
export function ancestorsOf({ typed, expr }: Value): Expr[] {
  const all: Expr[] = [];
  for (let parent = typed.parents.get(expr); parent; parent = typed.parents.get(parent))
    all.push(parent);
  return all;
}

/** The field or method whose own code holds an expression. */
export function memberHolding(value: Value): Field | Method | undefined {
  const root = ancestorsOf(value).at(-1) ?? value.expr;
  return value.typed
    .classesAt(root.start)
    .flatMap((owner) => [...declaredFields(owner), ...owner.methods()])
    .find(
      (member) =>
        member.declaration && isInside(root, member.declaration) && rootOf(member) === root,
    );
}

function declaredFields(owner: ClassSymbol): readonly Field[] {
  return owner instanceof ScalaClass ? owner.values() : owner.fields();
}

function rootOf(member: Field | Method): Expr | undefined {
  return member.kind === "field" ? member.declaration?.initializer : member.declaration?.body?.();
}

/** The names, calls and typed expressions in a method's body or a field's initializer. */
export function codeIn(member: Field | Method): Value[] {
  const [unit, root] = [member.owner.source?.unit, rootOf(member)];
  return unit && root ? partsOf({ typed: typedFileOf(unit), expr: root }) : [];
}

export function partsOf({ typed, expr }: Value): Value[] {
  return typed.expressionsIn(expr).map((part) => ({ typed, expr: part }));
}

export function isConstructor(member: Field | Method): member is Method {
  return member.name === "<init>";
}

/**
 * The constructors, initializers and initializer blocks that a class declares for its instances.
 */
export function constructionOf(owner: ClassSymbol): (Field | Method)[] {
  const fields = declaredFields(owner).filter(
    ({ declaration }) => declaration && !hasModifier(declaration, "lazy"),
  );
  return [...fields, ...owner.methods().filter(({ name }) => name.startsWith("<"))].filter(
    (member) => !is(member, "static"),
  );
}

/** What stands before the dot of a selection or a call. */
export function targetOf(expr: Expr): Expr | undefined {
  return expr.kind === "select" || expr.kind === "call" ? expr.target : undefined;
}

/** Whether a name, a selection or a call is of a member of the object that the code runs in. */
export function isOnSelf(expr: Expr): boolean {
  const target = targetOf(expr);
  return expr.kind !== "new" && (!target || target.kind === "this" || target.kind === "super");
}

/**
 * The method that a call runs on an instance of `self`, which may override the one that it names.
 */
export function dispatched(self: ClassSymbol, { method, expr }: Call): Method | undefined {
  if (!method || targetOf(expr)?.kind === "super" || method.name === "<init>") return method;
  return (
    findMethods(self, method.name).find(
      (each) => signatureIn(self, each) === signatureIn(self, method),
    ) ?? method
  );
}

/**
 * Some code, and that of the methods that it calls on its own object, an instance of `self`, at any
 * depth.
 */
export function withOwnCalls(self: ClassSymbol, code: readonly Value[]): Value[] {
  const all = [...code];
  const seen = new Set<Method>();
  for (const { typed, expr } of all) {
    const call = typed.calls.get(expr);
    const method = call && isOnSelf(call.expr) ? dispatched(self, call) : undefined;
    if (!method || seen.has(method)) continue;
    seen.add(method);
    all.push(...codeIn(method));
  }
  return all;
}

/** The assignment that has the expression on its left, also with an operator. */
export function assignmentTo({ typed, expr }: Value): Expr<"assign" | "call"> | undefined {
  const parent = typed.parents.get(expr);
  const assigns =
    parent?.kind === "assign" || (parent?.kind === "call" && isAssignment(parent.name));
  return assigns && parent.target === expr ? parent : undefined;
}

/** Whether a method is a getter or a setter that scalac or Lombok writes for a field. */
export function isGeneratedAccessor(
  kind: "getter" | "setter",
  method: Method | undefined,
  field: Field,
): boolean {
  if (method?.owner !== field.owner || method.declaration) return false;
  const capital = field.name.replace(/^./u, (c) => c.toUpperCase());
  return kind === "getter"
    ? method.params.length === 0 &&
        [field.name, `get${capital}`, `is${capital}`].includes(method.name)
    : method.params.length === 1 &&
        [field.name, `${field.name}_$eq`, `set${capital}`].includes(method.name);
}

/**
 * Whether the code around an expression changes the object that it stands for, as `seen.add(x)` and
 * `counts[0]++` do.
 */
export function isChanged(value: Value, seen = new Set<Expr>()): boolean {
  const { typed, expr } = value;
  const parent = typed.parents.get(expr);
  if (!parent || seen.has(expr) || !canChange(typed.typeOf(expr))) return false;
  seen.add(expr);
  const outer = { typed, expr: parent };
  const isPartChanged = (): boolean => assignmentTo(outer) !== undefined || isChanged(outer, seen);
  const isHolderChanged = (home: TypedFile, nameStart: number): boolean => {
    const variable = home.variableAt(nameStart);
    return (
      variable !== undefined &&
      home.mentionsOf(variable).some((each) => isChanged({ typed: home, expr: each }, seen))
    );
  };
  if (parent.kind === "local") return isHolderChanged(typed, parent.nameSpan.start);
  if (parent.kind === "select" || parent.kind === "index")
    return parent.target === expr && isPartChanged();
  if (parent.kind === "methodRef") return MUTATORS.test(parent.name);
  if (parent.kind !== "call") return false;
  const call = typed.calls.get(parent);
  const method = call?.method;
  const home = method?.owner.source?.unit;
  if (parent.args.includes(expr)) {
    const param = method?.declaration?.params[parent.args.indexOf(expr)];
    return (
      home !== undefined &&
      param !== undefined &&
      isHolderChanged(typedFileOf(home), param.nameSpan.start)
    );
  }
  const name = call?.name ?? parent.name;
  const changes =
    method && home && rootOf(method)
      ? changesOwnObject(method.owner, codeIn(method), seen)
      : MUTATORS.test(name) || isAssignment(name);
  return changes || ((GETTERS.test(name) || typed.references.has(parent)) && isPartChanged());
}

/** Spark brings the changes to an accumulator back to the driver. */
function canChange(type: Type): boolean {
  if (type.kind !== "class") return type.kind !== "primitive";
  return !IMMUTABLE.test(type.name) && !isSubtype(type, "org.apache.spark.util.AccumulatorV2");
}

/**
 * Whether code that runs in an instance of `self` changes it. A transient field is taken for a
 * cache.
 */
export function changesOwnObject(
  self: ClassSymbol,
  code: readonly Value[],
  seen = new Set<Expr>(),
): boolean {
  return withOwnCalls(self, code).some((value) => {
    const holder = value.typed.references.get(value.expr);
    const isState =
      holder &&
      isField(holder) &&
      isOnSelf(value.expr) &&
      !is(holder, "static") &&
      !is(holder, "transient");
    return (
      isState &&
      ((!is(holder, "final") && assignmentTo(value) !== undefined) || isChanged(value, seen))
    );
  });
}
