// The values that generic code is given, with the type arguments that come with each.
import { someCallersOf } from "./callers";
import type { SourceFile, Workspace } from "../project/workspace";
import { possibleValuesOf } from "./possible-values";
import { is, type Method } from "./symbols/symbols";
import { substitute, type Type } from "./symbols/types";
import { isField } from "./typing/typed-body";
import { argumentOf, originOf, positionAmong, trailOf, type Value } from "./values";

export interface PassedValue extends Value {
  readonly file: SourceFile;
  /** Fills in the type arguments of the calls that lead from here to the parameter. */
  readonly bind: (type: Type) => Type;
}

interface Parameter {
  readonly method: Method;
  readonly position: number;
  readonly name: string;
}

/** An argument is followed through no more helpers than this. */
const MAX_HELPERS = 5;
/** One question looks at no more calls than this. */
const MAX_CALLS = 200;

/** Returns the parameter that a value comes from, also through a field that it is assigned to. */
function parameterBehind(value: Value): Parameter | undefined {
  // A helper's result is not followed here: its parameters are those of this one call.
  const isResult = ({ typed, expr }: Value): boolean => typed.calls.has(expr);
  const trail = trailOf(value.typed, value.expr);
  const { typed, expr } = trail.find(isResult) ?? trail.at(-1) ?? value;
  const holder = typed.references.get(expr);
  if (!holder || typed.isAssigned(holder)) return undefined;
  // A parameter of a Scala class is a field too.
  const [methods, nameSpan] = isField(holder)
    ? [holder.owner.methods(), holder.declaration?.nameSpan]
    : [[holder.place.member], holder.nameSpan];
  for (const method of methods) {
    if (method.kind !== "method" || is(method, "varargs")) continue;
    const { declaration, name, params } = method;
    // A constructor that Lombok or the compiler writes has the very types of the fields.
    const position = declaration
      ? positionAmong(declaration.params, nameSpan)
      : params.findIndex((param) => name === "<init>" && param === holder.type);
    if (position >= 0) return { method, position, name: holder.name };
  }
  return undefined;
}

/**
 * Returns what a value is where it comes from elsewhere: the arguments for a parameter, or the
 * results of a method of the project and of its overrides. Tests do not count.
 */
export function valuesPassedFor(workspace: Workspace, value: Value): PassedValue[] {
  let calls = 0;
  const inFile = ({ typed, expr }: Value): PassedValue[] => {
    const file = workspace.file(typed.unit.path);
    return file ? [{ file, typed, expr, bind: (type) => type }] : [];
  };
  const resolve = (start: Value, through: readonly Method[]): PassedValue[] => {
    const parameter = parameterBehind(start);
    if (!parameter) {
      const { typed, expr } = originOf(start.typed, start.expr);
      const isResult = expr.kind === "call" && typed.calls.get(expr)?.method?.owner.source;
      if (isResult) return possibleValuesOf(workspace, { typed, expr }).flatMap(inFile);
      return through.length > 0 ? inFile(start) : [];
    }
    const { method, position, name } = parameter;
    if (through.includes(method) || through.length >= MAX_HELPERS) return [];
    return someCallersOf(workspace, method).flatMap(({ call, typed }) => {
      const expr = argumentOf(call, position, name);
      if (!expr || ++calls > MAX_CALLS) return [];
      return resolve({ typed, expr }, [...through, method]).map((passed) => ({
        ...passed,
        bind: (type: Type) => passed.bind(substitute(type, call.bindings)),
      }));
    });
  };
  return resolve(value, []);
}
