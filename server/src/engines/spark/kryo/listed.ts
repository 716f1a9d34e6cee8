// The classes, or names of classes, that an expression holds. A class and its name are the same
// here.
import { type Call, isField, type Variable } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { constantText } from "../../../semantic/constants";
import { originOf, type Value } from "../../../semantic/values";
import { findMethods } from "../../../semantic/symbols/members";
import { isObject } from "../../../semantic/symbols/scala-scope";
import { type ClassSymbol, type Field, is, type Method } from "../../../semantic/symbols/symbols";
import { classType, isClass, OBJECT, symbolOf, type Type } from "../../../semantic/symbols/types";
import { type AbstractValue, textOfValue } from "../../../semantic/walk/abstract-values";
import { type Expr, type ParamDecl, writtenName } from "../../../syntax/facts";
import { contentsOf } from "./access-path";
import { enclosingOf } from "../../../semantic/control-flow";
import { maybeSubtype } from "../../../semantic/symbols/hierarchy";
import { binaryNameOf, specializedClass } from "./compiled-names";
import type { RequiredRegistration } from "./required-registration";
import { specializedTuple } from "./runtime-classes";
import { isInBrokenMember } from "../../../semantic/damage";

/** One class whose name is not known, as in `Class.forName(args(0))`. */
export interface UnreadClass {
  mayBe(candidate: Pick<RequiredRegistration, "className" | "symbol">): boolean;
}

/** A binary name. Undefined stands for any number of classes that cannot be known. */
export type ListedClass = string | UnreadClass | undefined;

export function isNamed(listed: ListedClass): listed is string {
  return typeof listed === "string";
}

/** What parameters and loop variables hold at one point of a run. */
export interface ListingFrame {
  /** The key is the `nameSpan` of the variable's declaration. */
  readonly bound: ReadonlyMap<object, readonly ListedClass[]>;
  /** The class of `this`, where that is known. */
  readonly self?: ClassSymbol;
  readonly depth: number;
  /** The code is that of a method which other code of the run calls, perhaps many times. */
  readonly isCalled?: boolean;
  /** Shared by all frames of a run. */
  readonly budget: { left: number };
}

const MAX_DEPTH = 60;
const MAX_STEPS = 100_000;
const UNKNOWN = [undefined];
const ANY_CLASS: UnreadClass = { mayBe: () => true };

const DESCRIPTORS = new Map(
  Object.entries({
    boolean: "Z",
    byte: "B",
    char: "C",
    short: "S",
    int: "I",
    long: "J",
    float: "F",
    double: "D",
  }),
);
const COLLECTION =
  /^(?:Array|Seq|List|Set|Vector|IndexedSeq|ArrayBuffer|ListBuffer|ArrayList|LinkedList|(?:Linked)?HashSet)$/;
const FACTORY =
  /^(?:of|asList|singleton(?:List)?|empty(?:List|Set)?|newArrayList|copyOf|unmodifiable\w+|concat)$/;
const SAME_ITEMS =
  /^(?:to(?:Array|Seq|List|Set|Vector)|as(?:Scala|Java)|stream|iterator|distinct|getName|clone)$/;
const JOINS = /^(?:\+\+|::|:::|:\+|\+:)$/;
const ADDS = /^(?:add(?:All|One)?|append(?:All)?|\+\+?=)$/;

export function newFrame(self?: ClassSymbol): ListingFrame {
  return { bound: new Map(), self, depth: 0, budget: { left: MAX_STEPS } };
}

/** Returns a frame with the parameters bound, or undefined once a run is too deep or too long. */
export function enter(
  frame: ListingFrame,
  params: readonly ParamDecl[] = [],
  values: readonly (readonly ListedClass[])[] = [],
): ListingFrame | undefined {
  if (frame.depth > MAX_DEPTH || frame.budget.left-- < 0) return undefined;
  const added = params.map(({ nameSpan }, i) => [nameSpan, values[i] ?? UNKNOWN] as const);
  return {
    ...frame,
    depth: frame.depth + 1,
    bound: added.length > 0 ? new Map([...frame.bound, ...added]) : frame.bound,
  };
}

function arrayName(element: ListedClass): ListedClass {
  if (!isNamed(element)) return undefined;
  return `[${element.startsWith("[") ? element : (DESCRIPTORS.get(element) ?? `L${element};`)}`;
}

function nameOf(type: Type | undefined): ListedClass {
  if (type?.kind === "array") return arrayName(nameOf(type.element));
  if (type?.kind === "primitive") return type.name;
  if (type?.kind !== "class") return undefined;
  if (type.symbol) return binaryNameOf(type.symbol) ?? type.name;
  return type.name.includes(".") ? type.name : undefined;
}

/** Returns the classes in a value that a walk has computed. */
export function listedInWalk(value: AbstractValue): readonly ListedClass[] {
  if (value.kind === "class") return [nameOf(value.named)];
  if (value.kind === "either") return value.options.flatMap(listedInWalk);
  if (value.kind === "list") return value.isExact ? value.items.flatMap(listedInWalk) : UNKNOWN;
  const isLoaded = value.kind === "result" && value.call.name === "forName";
  return [isLoaded ? textOfValue(value.call.args[0]) : undefined];
}

export function listedIn({ typed, expr }: Value, outer: ListingFrame): readonly ListedClass[] {
  const frame = enter(outer);
  if (!frame) return UNKNOWN;
  const of = (each: Expr): readonly ListedClass[] => listedIn({ typed, expr: each }, frame);
  if (expr.kind === "name" && expr.name === "Nil") return [];
  const holder = typed.references.get(expr);
  if (holder) return heldIn(typed, holder, frame);
  switch (expr.kind) {
    case "literal":
      return expr.type === "string" ? [expr.value] : UNKNOWN;
    case "classLiteral": {
      const type = typed.typeOf(expr);
      return [type.kind === "class" ? nameOf(type.args[0]) : undefined];
    }
    case "cast":
      return of(expr.value);
    case "array":
      return expr.items.flatMap(of);
    case "choice":
      return expr.results.flatMap(of);
    case "block":
      return expr.items.slice(-1).flatMap(of);
    case "operator":
      return expr.operator === "_*"
        ? expr.operands.flatMap(of)
        : expr.operator === "+"
          ? joined(expr.operands.map(of))
          : UNKNOWN;
    default: {
      const call = typed.calls.get(expr);
      const own = call && invoke(typed, call, frame);
      if (own)
        return (own.typed.returnedBy(own.method) ?? UNKNOWN).flatMap((each) => resultOf(own, each));
      return expr.kind === "call" || expr.kind === "new"
        ? fromLibrary(typed, expr, frame)
        : UNKNOWN;
    }
  }
}

function resultOf(
  { typed, frame }: ListingInvocation,
  expr: Expr | undefined,
): readonly ListedClass[] {
  return expr ? listedIn({ typed, expr }, frame) : UNKNOWN;
}

function joined(parts: readonly (readonly ListedClass[])[]): ListedClass[] {
  return parts.every((part) => part.length === 1 && isNamed(part[0]))
    ? [parts.flat().filter(isNamed).join("")]
    : UNKNOWN;
}

function separated(
  [separator]: readonly ListedClass[],
  items: readonly ListedClass[],
): ListedClass[] {
  return isNamed(separator) && items.every(isNamed) ? [items.join(separator)] : UNKNOWN;
}

function heldIn(
  from: TypedFile,
  holder: Variable | Field,
  frame: ListingFrame,
): readonly ListedClass[] {
  const bound = isField(holder) ? undefined : frame.bound.get(holder.nameSpan);
  if (bound) return bound;
  const unit = isField(holder) ? holder.owner.source?.unit : from.unit;
  if (!unit || (isField(holder) && isOverridden(holder, frame.self))) return UNKNOWN;
  const typed = typedFileOf(unit);
  const first = isField(holder) ? holder.declaration?.initializer : holder.declaration?.value;
  const values = [...(first ? [first] : []), ...typed.assignedTo(holder)];
  const mayChange = isField(holder)
    ? !is(holder, "final") && !is(holder, "private")
    : !holder.declaration;
  if (values.length === 0 || mayChange) return UNKNOWN;
  const of = (expr: Expr): readonly ListedClass[] => listedIn({ typed, expr }, frame);
  const held = values.flatMap(of);
  const added = typed.mentionsOf(holder).flatMap((mention) => {
    const parent = typed.parents.get(mention);
    if (
      parent?.kind === "index" ||
      (parent && typed.parents.get(parent)?.kind === "assign" && parent.kind === "call")
    )
      return UNKNOWN;
    if (parent?.kind !== "call") return [];
    if (parent.target === mention) return ADDS.test(parent.name) ? parent.args.flatMap(of) : [];
    // An empty list that is handed to a method is there to be filled.
    return held.length === 0 || parent.name === "addAll" ? UNKNOWN : [];
  });
  return [...held, ...added];
}

function isOverridden(field: Field, self: ClassSymbol | undefined): boolean {
  const nearest = self && findMethods(self, field.name)[0];
  return nearest !== undefined && nearest.owner !== field.owner;
}

function fromLibrary(
  typed: TypedFile,
  expr: Expr<"call" | "new">,
  frame: ListingFrame,
): readonly ListedClass[] {
  const of = (each: Expr | undefined): readonly ListedClass[] =>
    each ? listedIn({ typed, expr: each }, frame) : UNKNOWN;
  const { args } = expr;
  if (expr.kind === "new") {
    const isCollection =
      expr.type.kind === "named" && COLLECTION.test(expr.type.path.at(-1) ?? "") && !expr.body;
    return isCollection ? args.filter(({ kind }) => kind !== "literal").flatMap(of) : UNKNOWN;
  }
  const { name, target } = expr;
  if (COLLECTION.test(name)) return args.flatMap(of);
  if (FACTORY.test(name) && target && typed.classNames.has(target)) return args.flatMap(of);
  if (/^(?:forName|classForName|loadClass)$/.test(name)) {
    const names = of(args[0]);
    return names.includes(undefined) && runsOnce(typed, expr, frame) ? [ANY_CLASS] : names;
  }
  if (SAME_ITEMS.test(name)) return of(target);
  if (JOINS.test(name))
    return (name.endsWith(":") ? [...args, target] : [target, ...args]).flatMap(of);
  if (name === "+") return joined([target, ...args].map(of));
  if (name === "mkString" && args.length === 1) return separated(of(args[0]), of(target));
  if (name === "join") return separated(of(args[0]), args.slice(1).flatMap(of));
  if (name === "getCanonicalName")
    return of(target).map((each) => (isNamed(each) && !/[$[]/.test(each) ? each : undefined));
  if (name === "arrayType") return of(target).map(arrayName);
  if (name === "getClass" && target) return classOfValue(typed, target, frame);
  const [fn] = args;
  if ((name === "map" || name === "flatMap") && fn)
    return of(target).flatMap((item) => mapped(typed, fn, item, frame));
  return [constantText(typed, expr)];
}

/** Tells whether an expression stands in no loop, function or helper. */
function runsOnce(typed: TypedFile, expr: Expr, { isCalled }: ListingFrame): boolean {
  const mayRepeat = (each: Expr): boolean =>
    each.kind === "lambda" || (each.kind === "block" && each.conditional);
  return !isCalled && !enclosingOf(typed, expr).some(mayRepeat);
}

function mapped(
  typed: TypedFile,
  fn: Expr,
  item: ListedClass,
  frame: ListingFrame,
): readonly ListedClass[] {
  if (fn.kind === "methodRef" || (fn.kind === "call" && fn.args.length === 0))
    return /^(?:forName|getName)$/.test(fn.name) ? [item] : UNKNOWN;
  const inner = fn.kind === "lambda" && enter(frame, fn.params, [[item]]);
  return inner ? listedIn({ typed, expr: fn.body }, inner) : UNKNOWN;
}

function classOfValue(typed: TypedFile, expr: Expr, frame: ListingFrame): readonly ListedClass[] {
  const [element, ...sizes] = expr.kind === "call" && expr.name === "newInstance" ? expr.args : [];
  if (element && sizes.length === 1)
    return listedIn({ typed, expr: element }, frame).map(arrayName);
  const origin = originOf(typed, expr);
  const type = origin.typed.typeOf(origin.expr);
  if (hasExactType(origin))
    return [(type.kind === "class" ? specializedClass(type) : undefined) ?? nameOf(type)];
  if (isLibraryValue(origin)) return [libraryClassLike(type)];
  return runsOnce(typed, expr, frame) ? [classBelow(type)] : UNKNOWN;
}

/** The class behind a collection of the JDK is the JDK's, and that behind one of Scala is Scala's. */
function libraryClassLike(type: Type): UnreadClass {
  const root = type.kind === "class" ? type.name.slice(0, type.name.indexOf(".") + 1) : "";
  return { mayBe: ({ className, symbol }) => !symbol?.source && className.startsWith(root) };
}

/** Returns the class of a value of which only the static type is known. */
function classBelow(type: Type): UnreadClass {
  if (type.kind !== "class" || !type.symbol || type.name === OBJECT) return ANY_CLASS;
  return {
    mayBe: ({ className, symbol }) =>
      !className.startsWith("[") &&
      (symbol ? maybeSubtype(classType(symbol), type.name) : !type.symbol?.source),
  };
}

/** Tells whether a value's class at run time is the one of its static type. */
function hasExactType({ typed, expr }: Value): boolean {
  const type = typed.typeOf(expr);
  const symbol = symbolOf(type);
  const call = typed.calls.get(expr);
  if (expr.kind === "array" || isObject(symbol)) return true;
  if (type.kind === "array") return expr.kind === "new" || isClass(call?.receiver, "scala.Array$");
  // Scala has a subclass of `Tuple2` for each pair of primitives.
  if (specializedTuple(type)) return false;
  if (expr.kind === "new") return !expr.body;
  return call?.name === "<init>" || (symbol?.source !== undefined && is(symbol, "final"));
}

/** Tells whether a library makes a value, and not only hands back one of the project's. */
function isLibraryValue({ typed, expr }: Value): boolean {
  const type = typed.typeOf(expr);
  if (type.kind !== "class" || !/^(?:java|scala)\./.test(type.name)) return false;
  if (type.name === "scala.Enumeration$Value") return writtenName(expr) === "Value";
  const method = typed.calls.get(expr)?.method;
  const isMadeByLibrary = method && !method.owner.source && method.result.kind !== "variable";
  return (isMadeByLibrary ?? expr.kind === "new") && contentsOf(type) !== undefined;
}

export interface ListingInvocation {
  readonly method: Method;
  readonly typed: TypedFile;
  readonly body: Expr;
  readonly frame: ListingFrame;
}

/** Returns the project's method that a call runs, with its parameters bound. */
export function invoke(
  typed: TypedFile,
  call: Call,
  frame: ListingFrame,
): ListingInvocation | undefined {
  const { expr, method: declared } = call;
  if (!declared?.owner.source || expr.kind === "new") return undefined;
  const onThis = !expr.target || expr.target.kind === "this";
  const self = onThis || expr.target.kind === "super" ? frame.self : symbolOf(call.receiver);
  const overrides = onThis && self ? findMethods(self, call.name) : [];
  const alike = overrides.filter(({ params }) => params.length === declared.params.length);
  const method =
    alike.includes(declared) || alike.length === 0
      ? declared
      : alike.length === 1
        ? alike[0]
        : undefined;
  const args = expr.args.map((arg) =>
    expr.argNames?.some(Boolean) ? UNKNOWN : listedIn({ typed, expr: arg }, frame),
  );
  return method && runOf(method, args, { ...frame, self, isCalled: true });
}

export function runOf(
  method: Method,
  args: readonly (readonly ListedClass[])[],
  outer: ListingFrame,
): ListingInvocation | undefined {
  const { declaration } = method;
  const unit = method.owner.source?.unit;
  if (!declaration?.body || !unit || isInBrokenMember(unit, declaration)) return undefined;
  const last = declaration.params.length - 1;
  const values = declaration.varargs ? [...args.slice(0, last), args.slice(last).flat()] : args;
  const frame = enter(outer, declaration.params, values);
  return frame && { method, typed: typedFileOf(unit), body: declaration.body(), frame };
}
