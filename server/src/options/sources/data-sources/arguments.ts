// The options and modes that one call on a reader or a writer gives.
import type { Span } from "../../../base/text";
import { type MapContents, mapContentsOf } from "../../../semantic/map-entries";
import { mapLoopOf } from "../../../semantic/map-loops";
import { keywordSpanOf } from "../../../semantic/source-text";
import type { Call } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { argumentOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import type { Use } from "../../spark-sources/variant";
import { ENDS, FORMAT_METHODS } from "./chains";

export type OptionKey =
  | { readonly kind: "expression"; readonly expr: Expr }
  /** Python's keyword argument, or the name of a method such as `mode`. */
  | { readonly kind: "name"; readonly name: string; readonly span: Span };

export interface OptionArgument {
  readonly call: Call;
  /** A `parameter` is a keyword that the method has to declare. */
  readonly role: "option" | "parameter" | "mode";
  readonly key: OptionKey;
  readonly value: Expr | undefined;
  /** The map that it comes from. */
  readonly map?: MapContents;
  readonly conditional?: boolean;
}

/** PySpark's methods take these keywords for themselves. */
const NO_OPTIONS = new Set(
  "path paths name tableName format schema partitionBy queryName".split(" "),
);

function entriesOf(typed: TypedFile, call: Call, argument: Expr | undefined): OptionArgument[] {
  const map = argument && mapContentsOf(typed, argument);
  return (map?.entries ?? []).map(({ key, value, conditional }) => ({
    call,
    role: "option",
    key: { kind: "expression", expr: key },
    value,
    map,
    conditional,
  }));
}

function pairOf(typed: TypedFile, call: Call): OptionArgument[] {
  const [key, value] = [argumentOf(call, 0, "key"), argumentOf(call, 1, "value")];
  if (!key) return [];
  const loop = mapLoopOf(typed, key, value);
  if (!loop) return [{ call, role: "option", key: { kind: "expression", expr: key }, value }];
  const entries = entriesOf(typed, call, loop.map);
  return loop.keepsValue ? entries : entries.map((each) => ({ ...each, value: undefined }));
}

function keywordsOf(typed: TypedFile, call: Call, use: Use): OptionArgument[] {
  const { name: method, expr } = call;
  const modeKeyword = { write: "mode", writeStream: "outputMode" }[use as string];
  // The reader's `parquet` takes any keyword, and hands on only those that it knows.
  const isDeclared = FORMAT_METHODS.has(method) && !(method === "parquet" && use === "read");
  return expr.args.flatMap((value, i): OptionArgument[] => {
    const name = expr.argNames?.[i];
    const role = isDeclared ? "parameter" : "option";
    if (name === undefined) {
      const isSpread = value.kind === "operator" && value.operator === "**" && !value.operands[1];
      const spread = isSpread && method !== "jdbc" ? value.operands[0] : undefined;
      const isOwn = ({ key }: OptionArgument): boolean =>
        method !== "options" &&
        key.kind === "expression" &&
        (key.expr.kind !== "literal" ||
          NO_OPTIONS.has(key.expr.value) ||
          key.expr.value === modeKeyword);
      return entriesOf(typed, call, spread).flatMap((each) =>
        isOwn(each) ? [] : { ...each, role },
      );
    }
    const span = keywordSpanOf(typed.unit, value, name);
    if (!span) return [];
    const key = { kind: "name", name, span } as const;
    if (method === "options") return [{ call, role, key, value }];
    if (name === modeKeyword) return [{ call, role: "mode", key, value }];
    return NO_OPTIONS.has(name) || method === "jdbc" ? [] : [{ call, role, key, value }];
  });
}

export function argumentsOf(typed: TypedFile, call: Call, use: Use): OptionArgument[] {
  const { name, expr } = call;
  if (expr.kind !== "call") return [];
  if (name === "option") return pairOf(typed, call);
  if (name === "mode" || name === "outputMode")
    return [
      { call, role: "mode", key: { kind: "name", name, span: expr.nameSpan }, value: expr.args[0] },
    ];
  const isPython = typed.unit.facts.language === "python";
  if (!isPython && name === "options") return entriesOf(typed, call, expr.args[0]);
  const properties = isPython ? argumentOf(call, Infinity, "properties") : expr.args.at(-1);
  const takesKeywords = name === "options" || ENDS.has(name) || FORMAT_METHODS.has(name);
  return [
    ...(name === "jdbc" ? entriesOf(typed, call, properties) : []),
    ...(isPython && takesKeywords ? keywordsOf(typed, call, use) : []),
  ];
}
