// Finds the option or the mode that is being typed in code.
import { contains } from "../../../base/text";
import type { SourceFile } from "../../../project/workspace";
import { parsed } from "../../../semantic/classpath/classes";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import type { Expr } from "../../../syntax/facts";
import type { CompletionContext } from "../../setting";
import { formatNamed, sourceSchemaId, type Use } from "../../spark-sources/variant";
import { contentSpan } from "../code/editor";
import { argumentsOf } from "./arguments";
import { chainsOfFile, keyOf, mayUseSparkSql, schemaOf } from "./in-code";

const IN_CODE = { medium: "code", prefix: "", separator: "" } as const;
const MAX_CHAIN = 2000;
const TYPING = /\.\s*(option|mode|outputMode)\s*\(\s*(?:(["'])([\w.]*)\2\s*,\s*)?["']([\w.]*)$/;
const START = /\.\s*(read|write)(Stream)?\b/g;
const FORMAT = /\.\s*format\s*\(\s*["']([\w.]+)["']/;

function inParsedChain(file: SourceFile, offset: number): CompletionContext | undefined {
  const typed = typedFileOf(parsed(file));
  const spanOf = (expr: Expr | undefined) => {
    const isString = expr?.kind === "literal" && expr.type === "string";
    const span = isString ? contentSpan(typed.unit.text, expr) : undefined;
    return span && contains(span, offset) ? span : undefined;
  };
  for (const chain of chainsOfFile(typed)) {
    for (const argument of chain.calls.flatMap((call) => argumentsOf(typed, call, chain.use))) {
      const schema = schemaOf(chain, argument.role);
      const inKey = argument.key.kind === "expression" && spanOf(argument.key.expr);
      if (inKey) return { ...IN_CODE, schema, span: inKey };
      const [inValue, key] = [spanOf(argument.value), keyOf(typed, argument)];
      if (inValue && key !== undefined) return { ...IN_CODE, schema, span: inValue, key };
    }
  }
  return undefined;
}

/** A call whose string is still open does not parse, so the text before it has to tell. */
function inOpenString({ text }: SourceFile, offset: number): CompletionContext | undefined {
  const before = text.slice(Math.max(offset - MAX_CHAIN, 0), offset);
  const [match, start] = [TYPING.exec(before), [...before.matchAll(START)].at(-1)];
  const rest = /^[\w.]*/.exec(text.slice(offset, offset + MAX_CHAIN))?.[0] ?? "";
  if (!match || !start || /["']/.test(text.charAt(offset + rest.length))) return undefined;
  const [, method, , key, typed = ""] = match;
  const schema = sourceSchemaId({
    format: formatNamed(FORMAT.exec(before.slice(start.index))?.[1]),
    use: `${start[1]}${start[2] ?? ""}` as Use,
    form: method === "option" ? "options" : "modes",
  });
  const span = { start: offset - typed.length, end: offset + rest.length };
  return { ...IN_CODE, schema, span, key: method === "option" ? key : method };
}

export function optionContextInCode(
  file: SourceFile,
  offset: number,
): CompletionContext | undefined {
  if (!mayUseSparkSql(file)) return undefined;
  return inOpenString(file, offset) ?? inParsedChain(file, offset);
}
