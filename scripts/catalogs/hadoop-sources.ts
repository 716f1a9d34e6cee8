// What Hadoop's sources say of its keys: the getter that reads each, and the old names.
import { entry } from "../../server/src/base/memo";

const COMMENT_OR_LITERAL = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\/\/.*|\/\*[^]*?\*\//g;
const EXPRESSION = String.raw`((?:"[^"\n]*"|[\w.+\s])+)`;
const CONSTANT = new RegExp(String.raw`\bString\s+([A-Z][A-Z\d_]*)\s*=${EXPRESSION};`, "g");
const GETTER = new RegExp(
  String.raw`(?:[cC]onf\w*(?:\(\))?)\s*\.\s*get(\w*)\(${EXPRESSION}[,)]`,
  "g",
);
const DEPRECATION = new RegExp(
  String.raw`(?:DeprecationDelta|addDeprecation)\(${EXPRESSION},${EXPRESSION}[,)]`,
  "g",
);

interface Unit {
  readonly name: string;
  readonly code: string;
}

export interface SourceFacts {
  /** For each key, what follows `get` in the names of the methods that read it. */
  readonly getters: ReadonlyMap<string, ReadonlySet<string>>;
  /** From the old name to the new. */
  readonly renames: ReadonlyMap<string, string>;
}

/**
 * Evaluates a sum of string literals and constants. A name with more than one meaning is unknown.
 */
function evaluator(units: readonly Unit[]): (expression: string, unit: Unit) => string | undefined {
  const constants = new Map<string, { unit: Unit; expression: string }[]>();
  for (const unit of units) {
    for (const [, name = "", expression = ""] of unit.code.matchAll(CONSTANT))
      entry(constants, name, () => []).push({ unit, expression });
  }
  const values = new Map<object, string | undefined>();
  const valueOf = (constant: { unit: Unit; expression: string }): string | undefined => {
    if (!values.has(constant)) {
      values.set(constant, undefined);
      values.set(constant, evaluate(constant.expression, constant.unit));
    }
    return values.get(constant);
  };
  const evaluate = (expression: string, unit: Unit): string | undefined => {
    const terms = (expression.match(/"[^"]*"|[^+"\s][^+"]*/g) ?? []).map((term) => {
      if (term.startsWith('"')) return term.slice(1, -1);
      const path = term.replace(/\s/g, "").split(".");
      const name = path.pop() ?? "";
      const all = (constants.get(name) ?? []).filter((each) => each.expression !== expression);
      const near = all.filter((each) =>
        path.length > 0 ? path.includes(each.unit.name) : each.unit === unit,
      );
      const found = new Set((near.length > 0 ? near : all).map(valueOf));
      if (near.length === 0) found.delete(undefined);
      return found.size === 1 ? [...found][0] : undefined;
    });
    return terms.includes(undefined) ? undefined : terms.join("");
  };
  return evaluate;
}

/** `files` holds Java texts, each with its path. */
export function readSources(files: readonly (readonly [string, string])[]): SourceFacts {
  const units = files.map(([path, text]) => ({
    name: path.replace(/^.*\/|\.java$/g, ""),
    code: text.replace(COMMENT_OR_LITERAL, (token) => (token.startsWith("/") ? " " : token)),
  }));
  const evaluate = evaluator(units);
  const getters = new Map<string, Set<string>>();
  const renames = new Map<string, string>();
  for (const unit of units) {
    for (const [, getter = "", expression = ""] of unit.code.matchAll(GETTER)) {
      const key = evaluate(expression, unit);
      if (key) entry(getters, key, () => new Set()).add(getter);
    }
    for (const [, from = "", to = ""] of unit.code.matchAll(DEPRECATION)) {
      const [old, fresh] = [evaluate(from, unit), evaluate(to, unit)];
      if (old && fresh && old !== fresh) renames.set(old, fresh);
    }
  }
  return { getters, renames };
}
