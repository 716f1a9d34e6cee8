// What cloudpickle meets when it pickles a function. It sends a lambda, a nested function and all
// that a script defines by value, with each variable that the code names. A function or a class at
// the top of an importable module goes by name alone. An object goes with all of its attributes.
import { locate, type Location, type Span } from "../../../base/text";
import type { Workspace } from "../../../project/workspace";
import { isConditional } from "../../../semantic/control-flow";
import { lineageOf } from "../../../semantic/symbols/members";
import { type ClassSymbol, type Field, is, type Method } from "../../../semantic/symbols/symbols";
import { symbolOf } from "../../../semantic/symbols/types";
import {
  dottedNameOf,
  globalNameAt,
  variableCalledBy,
} from "../../../semantic/typing/python/dotted-names";
import { importedClass, importedHolder } from "../../../semantic/typing/python/imports";
import { libraryClassName, typeNamed } from "../../../semantic/typing/python/library";
import { isField, type Variable } from "../../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { holderNamedBy } from "../../../semantic/values";
import { isInside } from "../../../syntax/cst";
import type { Expr, ParamDecl } from "../../../syntax/facts";
import {
  argumentsFor,
  decoratorsOf,
  expressionsUnder,
  fileDeclaring,
  functionOf,
  functionOfMethod,
  valuesGivenTo,
} from "./code";
import { isScript } from "./scripts";
import type { PythonTask } from "./tasks";
import { udfMakerOf } from "./udfs";
import { type Unpicklable, unpicklableResult, unpicklableType } from "./unpicklable";

/** One reference on the way from a function to what cannot be pickled. */
export interface PickleStep {
  /** A `use` is a name in a function's code. The others are members of an object or a class. */
  readonly kind: "use" | "attribute" | "method";
  readonly name: string;
  readonly at: Location;
}

export interface PickleFault {
  readonly steps: readonly PickleStep[];
  readonly cause: Unpicklable;
}

type Found = PickleFault | undefined;

/** One function's search looks at no more values than this, and goes no deeper than that. */
const MAX_VALUES = 2000;
const MAX_DEPTH = 60;

const CUSTOM_PICKLING = /^__(?:getstate|reduce|reduce_ex)__$/;
/** These classes of libraries leave the pickling of their subclasses as it is. */
const PLAIN_PARENT = /^(?:abc\.ABC|typing\.Generic|pyspark\.ml\..*)$/;

export function pickleFaultOf(workspace: Workspace, typed: TypedFile, task: PythonTask): Found {
  const search = new PickleSearch(workspace, typed, task.argument);
  if (task.argument) return search.value(typed, task.argument);
  const params = task.fn?.method?.declaration?.params ?? [];
  return task.fn && search.code(typed, params, task.fn.body);
}

function through(step: PickleStep, found: Found): Found {
  return found && { ...found, steps: [step, ...found.steps] };
}

function caused(cause: Unpicklable | undefined): Found {
  return cause && { steps: [], cause };
}

function firstOf<T>(items: Iterable<T>, find: (item: T) => Found): Found {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}

function picklesPlainly(symbol: ClassSymbol): boolean {
  return lineageOf(symbol).every((each) => {
    const parents = [each.superclass() ?? [], each.interfaces()].flat();
    const areKnown = parents.every(
      (parent) => parent.kind === "class" && (parent.symbol ?? PLAIN_PARENT.test(parent.name)),
    );
    return areKnown && !each.methods().some(({ name }) => CUSTOM_PICKLING.test(name));
  });
}

class PickleSearch {
  private valuesLeft = MAX_VALUES;
  /** What is being looked at, so that a cycle ends. */
  private readonly open = new Set<unknown>();

  /** `sent` is the argument of the call in `home` that sends the function. */
  constructor(
    private readonly workspace: Workspace,
    private readonly home: TypedFile,
    private readonly sent: Expr | undefined,
  ) {}

  value(typed: TypedFile, expr: Expr): Found {
    if (this.valuesLeft-- < 0) return undefined;
    return this.once(expr, () => {
      switch (expr.kind) {
        case "lambda":
          return this.function(typed, expr);
        case "cast":
          return this.value(typed, expr.value);
        case "array":
          return firstOf(expr.items, (item) => this.value(typed, item));
        case "choice":
          return this.common(typed, expr.results);
        case "name":
          return this.name(typed, expr);
        case "select":
          return this.attribute(typed, expr);
        case "call":
          return this.result(typed, expr);
        default:
          return undefined;
      }
    });
  }

  /** Looks at a function that goes by value: its defaults, and the outer names in its code. */
  code(typed: TypedFile, params: readonly ParamDecl[], body: Expr): Found {
    const whole = { start: params[0]?.nameSpan.start ?? body.start, end: body.end };
    const defaults = params.flatMap(({ defaultValue }) => defaultValue ?? []);
    const seen = new Set<string>();
    const inCode = (expr: Expr): Found => {
      if (expr.kind !== "name" && (expr.kind !== "call" || expr.target)) return undefined;
      const variable =
        expr.kind === "call" ? variableCalledBy(typed, expr) : typed.references.get(expr);
      const isOwn = variable && !isField(variable) && isInside(variable.nameSpan, whole);
      if (isOwn || seen.has(expr.name)) return undefined;
      seen.add(expr.name);
      const at = expr.kind === "call" ? expr.nameSpan : expr;
      const found = variable ? this.holder(variable) : this.global(typed, expr, whole);
      return through(stepAt(typed, "use", expr.name, at), found);
    };
    const inDefault = (expr: Expr): Found =>
      expr.kind === "name"
        ? through(stepAt(typed, "use", expr.name, expr), this.value(typed, expr))
        : this.value(typed, expr);
    return firstOf(expressionsUnder(body), inCode) ?? firstOf(defaults, inDefault);
  }

  private once(key: unknown, find: () => Found): Found {
    if (this.open.has(key) || this.open.size > MAX_DEPTH) return undefined;
    this.open.add(key);
    const found = find();
    this.open.delete(key);
    return found;
  }

  /** Returns a fault only if each of the values has one. */
  private common(typed: TypedFile, values: readonly Expr[]): Found {
    const found = values.map((value) => this.value(typed, value));
    return found.includes(undefined) ? undefined : found[0];
  }

  private isInScript({ unit }: TypedFile): boolean {
    const file = this.workspace.file(unit.path);
    return file !== undefined && isScript(file);
  }

  private function(typed: TypedFile, fn: Expr<"lambda">): Found {
    const decorators = decoratorsOf(typed.functions.get(fn)?.method);
    // Any other decorator may return an object that goes by name, as `lru_cache` does.
    if (!decorators.every((each) => udfMakerOf(typed, each))) return undefined;
    const holder = typed.holderOf(fn);
    const isTopLevel = fn.method && holder && !isField(holder) && holder.isGlobal;
    // The name of a decorated function stands for the UDF, so the function cannot go by it.
    const goesByName = isTopLevel && decorators.length === 0 && !this.isInScript(typed);
    return goesByName ? undefined : this.code(typed, fn.params, fn.body);
  }

  private name(typed: TypedFile, expr: Expr<"name">): Found {
    const holder = typed.references.get(expr);
    return holder ? this.holder(holder) : this.global(typed, expr, undefined);
  }

  /** Looks at a name that is no variable: a class, an import, or what a shell provides. */
  private global(typed: TypedFile, expr: Expr<"name" | "call">, within: Span | undefined): Found {
    const symbol = typed.classesAt(expr.start).findLast(({ name }) => name === expr.name);
    if (symbol) return this.class(symbol);
    const dotted = globalNameAt(typed, expr.name, expr);
    if (dotted === undefined || dotted.startsWith("builtins."))
      return expr.kind === "name" ? caused(unpicklableType(typed.typeOf(expr))) : undefined;
    // What a function imports itself is looked up in the worker.
    const isImportedWithin = typed.unit.facts.imports.some(
      (each) => within && isInside(each, within) && (each.alias ?? each.path.at(-1)) === expr.name,
    );
    const holder = isImportedWithin ? undefined : importedHolder(typed.unit, dotted);
    return holder && this.holder(holder);
  }

  private holder(holder: Variable | Field): Found {
    const typed = fileDeclaring(holder);
    if (!typed || (!isField(holder) && holder.declaration?.each)) return undefined;
    return this.once(holder, () => {
      const values = valuesGivenTo(typed, holder).filter(
        (value) => !this.derives(typed, value, holder),
      );
      const isParameter = !isField(holder) && !holder.declaration;
      if (isParameter) return values.length === 0 ? this.parameter(typed, holder) : undefined;
      if (values.length === 0) return isField(holder) ? annotatedField(typed, holder) : undefined;
      const found = this.common(typed, values);
      // A helper of a library makes the session, as in `spark = glue.spark_session`.
      const isOpaque = (value: Expr): boolean =>
        (value.kind === "call" || value.kind === "select") &&
        typed.typeOf(value).kind === "unknown";
      return found ?? (values.every(isOpaque) ? byConvention(typed, holder) : undefined);
    });
  }

  /** Tells whether a value is Spark's own result of a chain on the holder, as in `df = df.drop()`. */
  private derives(typed: TypedFile, value: Expr, holder: Variable | Field): boolean {
    let root = value;
    while (root.kind === "call" && root.target) root = root.target;
    const isOnHolder = root !== value && typed.references.get(root) === holder;
    return isOnHolder && unpicklableType(typed.typeOf(value)) !== undefined;
  }

  private parameter(typed: TypedFile, variable: Variable): Found {
    const { type, place, nameSpan } = variable;
    const symbol = symbolOf(type);
    if (symbol) return this.instance(symbol);
    const params = place.member.kind === "method" ? place.member.declaration?.params : undefined;
    const declared = params?.find((param) => param.nameSpan.start === nameSpan.start);
    const given = argumentsFor(typed, variable);
    const known = given.length > 0 ? given : [declared?.defaultValue ?? []].flat();
    if (known.some(({ kind }) => kind === "literal")) return undefined;
    return (
      this.common(typed, given) ?? caused(unpicklableType(type)) ?? byConvention(typed, variable)
    );
  }

  private attribute(typed: TypedFile, expr: Expr<"select">): Found {
    const holder = holderNamedBy(typed, expr);
    if (holder) return this.holder(holder);
    const method = functionOf({ typed, expr })?.method;
    if (!method) return this.ofLibrary(typed, expr);
    if (decoratorsOf(method).length > 0) return undefined;
    if (is(method, "static"))
      return this.goesByValue(method.owner) ? this.method(method) : undefined;
    // A bound method holds its object.
    const { target } = expr;
    const found = this.value(typed, target);
    return target.kind === "name"
      ? through(stepAt(typed, "use", target.name, target), found)
      : found;
  }

  private result(typed: TypedFile, expr: Expr<"call">): Found {
    const call = typed.calls.get(expr);
    const dotted = dottedNameOf(typed, expr);
    if (dotted === "functools.partial" || udfMakerOf(typed, expr))
      return firstOf(expr.args, (arg) =>
        arg.kind === "name"
          ? through(stepAt(typed, "use", arg.name, arg), this.value(typed, arg))
          : this.value(typed, arg),
      );
    if (call?.name === "<init>") {
      const symbol = symbolOf(call.result) ?? (dotted && importedClass(typed.unit, dotted));
      if (symbol) return this.instance(symbol);
    }
    if (expr.name === "__enter__" && expr.target) {
      // A lock gives a boolean, and an object of the project whatever it likes.
      const found = this.value(typed, expr.target);
      return found?.steps.length === 0 && found.cause.noun !== "a lock" ? found : undefined;
    }
    const helper = call?.method && decoratorsOf(call.method).length === 0 ? call.method : undefined;
    return helper
      ? this.common(typed, typed.returnedBy(helper) ?? [])
      : this.ofLibrary(typed, expr);
  }

  private ofLibrary(typed: TypedFile, expr: Expr<"call" | "select">): Found {
    const cause = unpicklableType(typed.typeOf(expr));
    if (!cause) return caused(unpicklableResult(typed, expr));
    // A variable keeps its type through an assignment of unknown type, as in `df = df.toPandas()`.
    let root: Expr = expr;
    while ((root.kind === "call" || root.kind === "select") && root.target) root = root.target;
    const holder = typed.references.get(root);
    const mayBeStale =
      holder !== undefined &&
      typed.assignedTo(holder).some((value) => typed.typeOf(value).kind === "unknown");
    return mayBeStale ? undefined : caused(cause);
  }

  private instance(symbol: ClassSymbol): Found {
    if (!picklesPlainly(symbol)) return undefined;
    const fields = lineageOf(symbol).flatMap((each) => each.fields());
    const isOnlyOne = (field: Field): boolean =>
      fields.every((other) => other === field || other.name !== field.name);
    const held = fields.filter((field) => isOnlyOne(field) && this.isSet(symbol, field));
    return (
      this.once(symbol, () => firstOf(held, (field) => this.field(field))) ?? this.class(symbol)
    );
  }

  /** Tells whether each object has an attribute by the time that it is sent. */
  private isSet(symbol: ClassSymbol, field: Field): boolean {
    const typed = fileDeclaring(field);
    if (!typed) return false;
    const isDeleted = typed.mentionsOf(field).some((mention) => {
      const parent = typed.parents.get(mention);
      return parent?.kind === "operator" && parent.operator === "del";
    });
    if (isDeleted) return false;
    const values = typed.assignedTo(field).filter((each) => !isConditional(typed, each, undefined));
    if (values.length === 0) return isDataclassField(typed, field);
    const { sent } = this;
    return field.owner.methods().some(({ name, declaration }) => {
      const own = values.filter((value) => declaration && isInside(value, declaration));
      if (name === "<init>") return own.length > 0 && runsConstructor(symbol, field.owner);
      const sendsHere = typed === this.home && sent && declaration && isInside(sent, declaration);
      return sendsHere && own.some(({ end }) => end <= sent.start);
    });
  }

  private field(field: Field): Found {
    const typed = fileDeclaring(field);
    const at = field.declaration?.nameSpan;
    return typed && at && through(stepAt(typed, "attribute", field.name, at), this.holder(field));
  }

  private goesByValue({ source }: ClassSymbol): boolean {
    const typed = source && typedFileOf(source.unit);
    if (!typed) return false;
    const functions = typed.bodiesAt(0).flatMap(({ returned }) => [...returned.keys()]);
    const isLocal = functions.some(
      ({ declaration }) => declaration && isInside(source.declaration, declaration),
    );
    return isLocal || this.isInScript(typed);
  }

  /** A class that goes by value takes its attributes along, and what any of its methods names. */
  private class(symbol: ClassSymbol): Found {
    const inClass = (each: ClassSymbol): Found => {
      const attributes = each.fields().filter(({ declaration }) => declaration?.initializer);
      const methods = each.methods().filter(({ name }) => name !== "<block>");
      return (
        firstOf(attributes, (field) => this.field(field)) ??
        firstOf(methods, (method) => this.method(method))
      );
    };
    const sent = lineageOf(symbol).filter((each) => this.goesByValue(each));
    return firstOf(sent, (each) => this.once(each.source, () => inClass(each)));
  }

  private method(method: Method): Found {
    const [fn, { declaration }] = [functionOfMethod(method), method];
    if (!fn || !declaration || decoratorsOf(method).length > 0) return undefined;
    const step = stepAt(fn.typed, "method", declaration.name, declaration.nameSpan);
    return this.once(method, () => through(step, this.code(fn.typed, declaration.params, fn.body)));
  }
}

function stepAt(typed: TypedFile, kind: PickleStep["kind"], name: string, at: Span): PickleStep {
  return { kind, name, at: locate(typed.unit.path, at) };
}

/** Tells whether making an object of a class runs the constructor of one of its parents. */
function runsConstructor(symbol: ClassSymbol, parent: ClassSymbol): boolean {
  const lineage = lineageOf(symbol);
  return lineage.slice(0, lineage.indexOf(parent)).every((each) => {
    const own = functionOfMethod(each.methods().find(({ name }) => name === "<init>"));
    const callsParent = (expr: Expr): boolean => expr.kind === "call" && expr.name === "__init__";
    return !own || expressionsUnder(own.body).some(callsParent);
  });
}

function isDataclassField(typed: TypedFile, { owner, declaration }: Field): boolean {
  const isDataclass = owner.source?.declaration.annotations.some(
    ({ decorator }) => decorator && dottedNameOf(typed, decorator) === "dataclasses.dataclass",
  );
  return isDataclass === true && !declaration?.initializer;
}

function annotatedField(typed: TypedFile, { declaration }: Field): Found {
  if (declaration?.type.kind !== "named") return undefined;
  const [first = "", ...rest] = declaration.type.path;
  const name = libraryClassName([globalNameAt(typed, first, declaration), ...rest].join("."));
  return name === undefined ? undefined : caused(unpicklableType(typeNamed(name)));
}

/** Trusts a name such as `spark` or `sc` where the code also uses it as Spark's object. */
function byConvention(typed: TypedFile, holder: Variable | Field): Found {
  return firstOf(typed.mentionsOf(holder), (mention) => {
    const cause = unpicklableType(typed.typeOf(mention));
    const parent = typed.parents.get(mention);
    const isUsedSo = parent !== undefined && typed.calls.get(parent)?.result.kind === "class";
    return cause?.kind === "driver" && (isUsedSo || holder.name.includes("spark"))
      ? caused(cause)
      : undefined;
  });
}
