// What the project's callers pass for a parameter, in Java and Scala.
import { filesNaming } from "../project/identifiers";
import type { SourceFile } from "../project/workspace";
import { callsOfMethod } from "./apis/calls";
import { parsed } from "./classpath/classes";
import { bare } from "./symbols/scala-scope";
import { is, type Method } from "./symbols/symbols";
import { substitute, type Type } from "./symbols/types";
import { isField } from "./typing/typed-body";
import { typedFileOf } from "./typing/typed-file";
import { argumentOf, makerOf, type Value } from "./values";

/** An argument that is not itself a parameter of the method that passes it. */
export interface PassedArgument extends Value {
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
  const { typed, expr } = makerOf(value.typed, value.expr);
  const holder = typed.references.get(expr);
  if (!holder || typed.isAssigned(holder)) return undefined;
  // A parameter of a Scala class is a field too.
  const [methods, nameSpan] = isField(holder)
    ? [holder.owner.methods(), holder.declaration?.nameSpan]
    : [[holder.place.member], holder.nameSpan];
  for (const method of methods) {
    if (method.kind !== "method" || is(method, "varargs")) continue;
    const params = method.declaration?.params ?? [];
    const position = params.findIndex((param) => param.nameSpan.start === nameSpan?.start);
    if (position >= 0) return { method, position, name: holder.name };
  }
  return undefined;
}

/** Returns nothing for a value that does not come from a parameter. Tests do not count. */
export function argumentsPassedFor({ workspace }: SourceFile, value: Value): PassedArgument[] {
  let calls = 0;
  const passedFor = (parameter: Parameter, through: readonly Method[]): PassedArgument[] => {
    const { method, position, name } = parameter;
    if (through.includes(method) || through.length >= MAX_HELPERS) return [];
    const word = method.name === "<init>" ? bare(method.owner.simpleName) : method.name;
    return filesNaming(workspace, word).flatMap((file) => {
      if (calls > MAX_CALLS) return [];
      const typed = typedFileOf(parsed(file));
      return callsOfMethod(typed, method).flatMap((call): PassedArgument[] => {
        const expr = argumentOf(call, position, name);
        if (!expr || ++calls > MAX_CALLS) return [];
        const bind = (type: Type): Type => substitute(type, call.bindings);
        const outer = parameterBehind({ typed, expr });
        if (!outer) return [{ file, typed, expr, bind }];
        return passedFor(outer, [...through, method]).map((passed) => ({
          ...passed,
          bind: (type) => passed.bind(bind(type)),
        }));
      });
    });
  };
  const parameter = parameterBehind(value);
  return parameter ? passedFor(parameter, []) : [];
}
