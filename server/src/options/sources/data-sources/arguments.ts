// The options and modes that one call on a reader or a writer gives.
import type { Span } from "../../../base/text";
import { constantText } from "../../../semantic/constants";
import { type MapContents, mapContentsOf } from "../../../semantic/map-entries";
import { mapLoopOf } from "../../../semantic/map-loops";
import { keywordSpanOf } from "../../../semantic/source-text";
import type { Call } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { argumentOf, makerOf } from "../../../semantic/values";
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
  /** The map comes out of a field or a helper, so other code may change it or use it too. */
  readonly isFromAfar?: boolean;
  readonly conditional?: boolean;
}

/** PySpark's methods take these keywords for themselves. */
const NO_OPTIONS = new Set(
  "path paths name tableName format schema partitionBy queryName".split(" "),
);

/** Where PySpark's writer takes its save mode, if that is given without its keyword. */
const MODE_POSITIONS: Partial<Record<string, number>> = {
  csv: 1,
  json: 1,
  orc: 1,
  parquet: 1,
  jdbc: 2,
  save: 2,
  saveAsTable: 2,
};
/** No more joins of maps than this are taken apart. */
const MAX_JOINS = 8;

/** Returns the two sides of Scala's `++` or Python's `|`. */
function joinedBy(expr: Expr): readonly (Expr | undefined)[] | undefined {
  if (expr.kind === "call" && expr.name === "++") return [expr.target, expr.args[0]];
  return expr.kind === "operator" && expr.operator === "|" ? expr.operands : undefined;
}

function keywordAt(typed: TypedFile, expr: Call["expr"], index: number): OptionKey | undefined {
  const [name, value] = [expr.argNames?.[index], expr.args[index]];
  const span = name && value && keywordSpanOf(typed.unit, value, name);
  return name && span ? { kind: "name", name, span } : undefined;
}

function entriesOf(
  typed: TypedFile,
  call: Call,
  argument: Expr | undefined,
  joins = 0,
): OptionArgument[] {
  if (!argument || joins > MAX_JOINS) return [];
  const common = { call, role: "option" } as const;
  if (argument.kind === "call" && argument.name === "dict" && !argument.target) {
    return argument.args.flatMap((value, i) => {
      const key = keywordAt(typed, argument, i);
      return key ? { ...common, key, value } : [];
    });
  }
  const near = mapContentsOf(typed, argument);
  const maker = near ? undefined : makerOf(typed, argument);
  const far = maker?.typed === typed ? maker.expr : undefined;
  const isFromAfar = far !== undefined && far !== argument;
  const sides = far && joinedBy(far);
  if (sides) {
    // The right side may replace any value of the left one.
    return sides.flatMap((side, i) =>
      entriesOf(typed, call, side, joins + 1).map((each) => ({
        ...each,
        value: i === 0 ? undefined : each.value,
        conditional: true,
        isFromAfar: isFromAfar || each.isFromAfar,
      })),
    );
  }
  const map = near ?? (far && mapContentsOf(typed, far));
  return (map?.entries ?? []).map(({ key, value, conditional }) => ({
    ...common,
    key: { kind: "expression", expr: key },
    value: isFromAfar ? undefined : value,
    map,
    conditional,
    isFromAfar,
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
      if (use === "write" && MODE_POSITIONS[method] === i && expr.kind === "call") {
        const key = { kind: "name", name: "mode", span: expr.nameSpan } as const;
        if (value.kind !== "operator") return [{ call, role: "mode", key, value }];
      }
      const isSpread = value.kind === "operator" && value.operator === "**" && !value.operands[1];
      const spread = isSpread && method !== "jdbc" ? value.operands[0] : undefined;
      const isOwn = ({ key }: OptionArgument): boolean => {
        const written = key.kind === "name" ? key.name : constantText(typed, key.expr);
        return method !== "options" && (NO_OPTIONS.has(written ?? "") || written === modeKeyword);
      };
      return entriesOf(typed, call, spread).flatMap((each) =>
        isOwn(each) ? [] : { ...each, role },
      );
    }
    const key = keywordAt(typed, expr, i);
    if (!key) return [];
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
