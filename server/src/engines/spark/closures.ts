// The functions that Spark sends to its executors, and what they take along. They always go by Java
// serialization.
import { memo } from "../../base/memo";
import type { Span } from "../../base/text";
import { type Call, isField, type Variable } from "../../semantic/typing/typed-body";
import { changesOwnObject, isChanged, partsOf, targetOf } from "../../semantic/field-access";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { type Obstacle, obstacleIn } from "../../semantic/serialization/serializable";
import { originOf, type Value } from "../../semantic/values";
import { isSubtype } from "../../semantic/symbols/hierarchy";
import { lineageOf } from "../../semantic/symbols/members";
import { isStaticObject } from "../../semantic/symbols/scala-class";
import { type ClassSymbol, type Field, is, type Method } from "../../semantic/symbols/symbols";
import { isClass, selfType, symbolOf, type Type } from "../../semantic/symbols/types";
import { type Expr, hasModifier } from "../../syntax/facts";
import { parsed } from "../../semantic/classpath/classes";
import type { SourceFile, Workspace } from "../../project/workspace";

/** A place where a function needs the object that it stands in. */
export interface OuterUse {
  readonly expr: Expr;
  /**
   * Absent for `this` itself, and for an anonymous class, which holds the object whether it uses it
   * or not.
   */
  readonly member?: Field | Method;
}

export type Capture =
  | { readonly kind: "variable"; readonly variable: Variable; readonly at: Span }
  | { readonly kind: "this"; readonly owner: ClassSymbol; readonly uses: readonly OuterUse[] }
  /** The function object itself, or the receiver of a method reference. */
  | { readonly kind: "value"; readonly at: Span };

export interface SentValue {
  readonly capture: Capture;
  readonly type: Type;
  /** The expression that gives it, where there is one. */
  readonly value?: Value | undefined;
}

export interface Closure {
  readonly call: Call;
  readonly argument: Expr;
  /** The function, which may be written elsewhere. */
  readonly origin: Value;
}

export interface ClosureFault extends Closure {
  readonly capture: Capture;
  readonly obstacle: Obstacle;
}

const DISTRIBUTED = [
  "rdd.RDD",
  "api.java.JavaRDDLike",
  "streaming.dstream.DStream",
  "streaming.api.java.JavaDStreamLike",
  "sql.Dataset",
  "sql.KeyValueGroupedDataset",
].map((name) => `org.apache.spark.${name}`);

/** These run their function on the driver. */
const ON_DRIVER = /^(?:foreachRDD|transform\w*|->)$/;
/**
 * Found in the name of each method that takes a function, and in a `for`, which calls such methods.
 */
const SENDS =
  /[mM]ap|[fF]ilter|\bfor|[rR]educe|[aA]ggregate|fold|By|collect|[cC]ogroup|zipPartitions|pipe|explode|WithinPartitions|\b(?:max|min|top|takeOrdered)\b/;
const COMPARATOR = "java.util.Comparator";

export function isDistributed(type: Type): boolean {
  return DISTRIBUTED.some((each) => isSubtype(type, each));
}

function sendsFunctions({ name, receiver, method }: Call): boolean {
  return !ON_DRIVER.test(name) && !method?.owner.source && isDistributed(receiver);
}

function isFunctionObject(type: Type): boolean {
  const symbol = symbolOf(type);
  const names = symbol ? lineageOf(symbol).map(({ name }) => name) : [];
  return names.some((name) =>
    /^(?:scala\.Function\d+|org\.apache\.spark\.api\.java\.function\.\w+|java\.util\.Comparator)$/.test(
      name,
    ),
  );
}

/** Each argument of the calls that send functions. */
export const closuresIn = memo((file: SourceFile): Closure[] => {
  const typed = typedFileOf(parsed(file));
  return typed
    .callsNear(SENDS)
    .filter(sendsFunctions)
    .flatMap((call) =>
      call.expr.args.map((argument) => ({ call, argument, origin: originOf(typed, argument) })),
    );
});

export const closureFaultsIn = memo((file: SourceFile): ClosureFault[] => {
  const typed = typedFileOf(parsed(file));
  const faults = closuresIn(file).flatMap((closure) => {
    const fault =
      comparatorFault(typed, closure.argument) ?? faultOf(file.workspace, closure.origin);
    return fault ? { ...closure, ...fault } : [];
  });
  return faults.length > 0 && typed.unit.facts.damaged ? [] : faults;
});

type Fault = Pick<ClosureFault, "capture" | "obstacle">;

/** Unlike Spark's own function types, `Comparator` does not make a lambda serializable. */
function comparatorFault(typed: TypedFile, argument: Expr): Fault | undefined {
  const type = typed.typeOf(argument);
  const isPlain =
    typed.unit.facts.language === "java" &&
    (argument.kind === "lambda" || argument.kind === "methodRef");
  return isPlain && type.kind === "class" && isClass(type, COMPARATOR)
    ? { capture: { kind: "value", at: argument }, obstacle: { type, path: [] } }
    : undefined;
}

function faultOf(workspace: Workspace, origin: Value): Fault | undefined {
  for (const { capture, type, value } of valuesSentWith(origin)) {
    const obstacle = obstacleIn(workspace, type, value);
    if (obstacle) return { capture, obstacle };
  }
  return undefined;
}

/**
 * What Java serialization writes for a function. A variable whose value cannot be known is left
 * out.
 */
export function valuesSentWith({ typed, expr }: Value): SentValue[] {
  const whole = (at: Expr): SentValue => ({
    capture: { kind: "value", at },
    type: typed.typeOf(at),
    value: { typed, expr: at },
  });
  if (expr.kind === "methodRef" && expr.target.kind !== "this")
    return typed.classNames.has(expr.target) ? [] : [whole(expr.target)];
  const isObject = expr.kind === "new" && isFunctionObject(typed.typeOf(expr));
  if (isObject && !expr.body) return [whole(expr)];
  if (!isObject && !typed.functions.has(expr)) return [];
  return [
    ...capturesOf(typed, expr).flatMap((capture) => valueOf(typed, capture) ?? []),
    ...(isObject ? [whole(expr)] : []),
  ];
}

function valueOf(typed: TypedFile, capture: Capture): SentValue | undefined {
  if (capture.kind === "this") return { capture, type: selfType(capture.owner) };
  if (capture.kind !== "variable") return undefined;
  const { variable } = capture;
  const { declaration } = variable;
  const isUnsure =
    typed.isAssigned(variable) ||
    (declaration &&
      /^(?:@\w+\s+)*lazy\b/.test(
        typed.unit.text.slice(declaration.start, declaration.nameSpan.start),
      ));
  const value =
    declaration?.value && !declaration.each ? { typed, expr: declaration.value } : undefined;
  return isUnsure ? undefined : { capture, type: variable.type, value };
}

/**
 * Whether the function changes the object that keeps it from being sent. An executor would change
 * only its own copy.
 */
export function changesCapture({ origin, capture }: ClosureFault): boolean {
  const { typed } = origin;
  if (capture.kind === "this") return changesOwnObject(capture.owner, partsOf(origin));
  const mentions = partsOf(origin).filter(
    ({ expr }) => capture.kind === "variable" && typed.references.get(expr) === capture.variable,
  );
  return mentions.some((mention) => isChanged(mention));
}

function within(outer: Span, { start, end }: Span): boolean {
  return outer.start <= start && end <= outer.end;
}

/**
 * The member of a class in whose code an expression stands, apart from any class inside `expr`
 * itself.
 */
function placeOf(
  typed: TypedFile,
  expr: Expr,
): { owner: ClassSymbol; isStatic: boolean } | undefined {
  const holds = (member: Field | Method): boolean =>
    member.declaration !== undefined && within(member.declaration, expr);
  const owner = typed
    .classesAt(expr.start)
    .findLast(({ source }) => source && within(source.declaration.bodySpan, expr));
  const member = owner && [...owner.fields(), ...owner.methods()].find(holds);
  return (
    owner && {
      owner,
      isStatic: isStaticObject(owner) || (member !== undefined && is(member, "static")),
    }
  );
}

function capturesOf(typed: TypedFile, fn: Expr): Capture[] {
  const variables = new Map<Variable, Span>();
  const uses: OuterUse[] = [];
  const place = placeOf(typed, fn);
  // A Scala function takes along what the local methods that it calls need.
  const bodies = new Set<Span>([fn]);
  for (const body of bodies) {
    for (const expr of typed.expressionsIn(body)) {
      const holder = typed.references.get(expr);
      if (!holder || isField(holder) || within(body, holder.nameSpan)) continue;
      if (holder.declaration?.isDef) bodies.add(holder.declaration);
      else if (!variables.has(holder)) variables.set(holder, expr);
    }
    if (place && !place.isStatic) uses.push(...outerUses(typed, body, place.owner));
  }
  if (place && !place.isStatic && fn.kind === "new" && typed.unit.facts.language === "java")
    uses.push({ expr: fn });
  return [
    ...Array.from(variables, ([variable, at]): Capture => ({ kind: "variable", variable, at })),
    ...(place && uses.length > 0
      ? [
          {
            kind: "this",
            owner: place.owner,
            uses: uses.sort((a, b) => a.expr.start - b.expr.start),
          } as const,
        ]
      : []),
  ];
}

/**
 * scalac writes the value of such a field in place of its name. So does javac, but its lambda still
 * takes the object.
 */
function isInlined({ declaration, owner }: Field): boolean {
  if (declaration?.initializer?.kind !== "literal" || !hasModifier(declaration, "final"))
    return false;
  return (
    owner.source?.unit.facts.language === "scala" && declaration.type.start === declaration.type.end
  );
}

function outerUses(typed: TypedFile, body: Span, owner: ClassSymbol): OuterUse[] {
  const inner = typed
    .classesAt(body.start)
    .filter(({ source }) => source && within(body, source.declaration));
  const around: ClassSymbol[] = [];
  for (let each: ClassSymbol | undefined = owner; each && !isStaticObject(each); each = each.outer)
    around.push(...lineageOf(each));
  const isOuter = (member: Field | Method, expr: Expr): boolean =>
    !is(member, "static") &&
    around.includes(member.owner) &&
    !inner.some(
      (each) =>
        each.source &&
        within(each.source.declaration, expr) &&
        lineageOf(each).includes(member.owner),
    );
  const isBare = (expr: Expr): boolean =>
    expr.kind === "name" || (expr.kind === "call" && !expr.target);
  const uses: OuterUse[] = [];
  for (const expr of typed.expressionsIn(body)) {
    const [holder, call] = [typed.references.get(expr), typed.calls.get(expr)];
    if (holder && isField(holder) && isBare(expr) && isOuter(holder, expr) && !isInlined(holder))
      uses.push({ expr, member: holder });
    if (call?.method && call.name !== "<init>" && isBare(call.expr) && isOuter(call.method, expr))
      uses.push({ expr, member: call.method });
    if (expr.kind !== "this" || symbolOf(typed.typeOf(expr)) !== owner) continue;
    const parent = typed.parents.get(expr);
    // In Scala's `this.rates(i)`, the field has an expression of its own inside the call.
    const selection =
      parent &&
      typed
        .expressionsIn(parent)
        .find((each) => targetOf(each) === expr && typed.references.has(each));
    const field = selection && typed.references.get(selection);
    uses.push(selection && field && isField(field) ? { expr: selection, member: field } : { expr });
  }
  return uses;
}
