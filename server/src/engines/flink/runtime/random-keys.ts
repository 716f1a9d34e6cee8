// The key selectors that give another key each time they are asked about one record.
import { memo } from "../../../base/memo";
import type { SourceFile } from "../../../project/workspace";
import { callsTo } from "../../../semantic/apis/calls";
import { FLINK } from "../../../semantic/apis/flink";
import { parsed } from "../../../semantic/classpath/classes";
import { constantText } from "../../../semantic/constants";
import { targetOf } from "../../../semantic/field-access";
import { returnedFrom } from "../../../semantic/possible-values";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { shortName } from "../../../semantic/symbols/symbols";
import { type Call, isField } from "../../../semantic/typing/typed-body";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import { originOf, type Value } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import { TUPLE } from "../names";
import { codeOfFunction, type FunctionCode } from "./functions";

export interface Unrepeatable {
  readonly kind: "random" | "clock";
  /** Such as `Math.random`. */
  readonly name: string;
  readonly value: Value;
}

export interface RandomKey {
  readonly operator: Call;
  readonly source: Unrepeatable;
  /** The code beside it sets a parallelism of one, where a task has all the key groups. */
  readonly mayRunAlone: boolean;
}

const TAKES_SELECTOR = /^(?:keyBy|where|equalTo)$/;
const RANDOM =
  /^(?:java\.(?:util\.UUID\.randomUUID|lang\.Math\.random)|org\.apache\.commons\.lang3?\.(?:math\.)?Random(?:Utils\.next|StringUtils\.random)\w*)$/;
const CLOCK = /^java\.lang\.System\.(?:currentTimeMillis|nanoTime)$/;
/** The library methods and Scala operators whose result changes with each of their operands. */
const PASSES_ON =
  /^(?:toString|valueOf|format|formatted|concat|join|hashCode|hash|abs|floor|round|floorMod|(?:int|long)Value|to(?:Int|Long)|[-+*/%])$/;
const ARITHMETIC = /^[-+*/%&^]$/;
const FRACTION = /^(?:random|nextDouble|nextFloat)$/;
/** Helpers are followed no deeper than this. */
const MAX_DEPTH = 3;

export const randomKeysIn = memo((file: SourceFile): RandomKey[] =>
  callsTo(file, FLINK.addOperator)
    .filter(({ name }) => TAKES_SELECTOR.test(name))
    .flatMap((operator) => {
      const typed = typedFileOf(parsed(file));
      const source = operator.expr.args
        .flatMap((expr) => codeOfFunction(file.workspace, { typed, expr }, ["getKey"]))
        .map(unrepeatableResultOf)
        .find(Boolean);
      if (!source) return [];
      const mayRunAlone = typed
        .callsNamed("setParallelism")
        .some(({ expr }) => constantText(typed, expr.args[0]) === "1");
      return { operator, source, mayRunAlone };
    }),
);

function unrepeatableResultOf({ code, results }: FunctionCode): Unrepeatable | undefined {
  // A generator that is seeded from the record repeats itself.
  if (code.some(({ expr }) => expr.kind === "call" && expr.name === "setSeed")) return undefined;
  const own = new Set(code.map(({ expr }) => expr));
  const seen = new Set<Expr>();
  const search = (value: Value, depth: number): Unrepeatable | undefined => {
    const { typed, expr } = value;
    if (seen.has(expr)) return undefined;
    seen.add(expr);
    const call = typed.calls.get(expr);
    // What is drawn outside the selector is drawn once.
    const runsEachTime = (each: Expr): boolean => depth > 0 || own.has(each);
    const source =
      call && runsEachTime(expr) ? unrepeatableAt(value, call, runsEachTime) : undefined;
    if (source) return source;
    const helper = call?.name !== "<init>" && runsEachTime(expr) ? call?.method : undefined;
    const returned = helper && depth < MAX_DEPTH ? returnedFrom(helper) : [];
    return (
      operandsOf(value)
        .map((operand) => search({ typed, expr: operand }, depth))
        .find(Boolean) ??
      (returned.length === 1 ? returned.map((each) => search(each, depth + 1))[0] : undefined)
    );
  };
  return results.map((result) => search(result, 0)).find(Boolean);
}

function unrepeatableAt(
  value: Value,
  { receiver, name, expr }: Call,
  runsEachTime: (expr: Expr) => boolean,
): Unrepeatable | undefined {
  if (receiver.kind !== "class") return undefined;
  const found = { name: `${shortName(receiver.name).replace(/\$$/, "")}.${name}`, value };
  if (CLOCK.test(`${receiver.name}.${name}`)) return { kind: "clock", ...found };
  if (RANDOM.test(`${receiver.name}.${name}`)) return { kind: "random", ...found };
  const isGenerator =
    isSubtype(receiver, "java.util.Random") || /^scala\.util\.Random\$?$/.test(receiver.name);
  const target = targetOf(expr);
  if (!isGenerator || !name.startsWith("next") || !target) return undefined;
  const maker = originOf(value.typed, target).expr;
  const isKept = value.typed.references.get(target)?.kind === "field" || !runsEachTime(maker);
  const takesSeed = (maker.kind === "new" || maker.kind === "call") && maker.args.length > 0;
  const hasOneOutcome = constantText(value.typed, expr.args[0]) === "1" && expr.args.length === 1;
  return (takesSeed && !isKept) || hasOneOutcome ? undefined : { kind: "random", ...found };
}

/** Returns the expressions whose change shows in a value. */
function operandsOf({ typed, expr }: Value): readonly Expr[] {
  const holder = typed.references.get(expr);
  if (holder) {
    const initial = isField(holder) ? undefined : holder.declaration?.value;
    return initial && !typed.isAssigned(holder) ? [initial] : [];
  }
  switch (expr.kind) {
    case "cast":
      return isFraction(expr.value) && expr.type.kind === "primitive" ? [] : [expr.value];
    case "operator":
      return ARITHMETIC.test(expr.operator) ? expr.operands : [];
    case "choice":
      return expr.results;
    case "block":
      return expr.items.slice(-1);
    case "new":
    case "call": {
      const call = typed.calls.get(expr);
      const type = typed.typeOf(expr);
      const isTuple =
        isSubtype(type, TUPLE) || (type.kind === "class" && type.name.startsWith("scala.Tuple"));
      if (call?.method?.owner.source) return [];
      if (expr.kind === "new" || expr.name === "of") return isTuple ? expr.args : [];
      const isTruncated = /^(?:floor|to(?:Int|Long))$/.test(expr.name);
      const operands = PASSES_ON.test(expr.name) ? [expr.target ?? [], expr.args].flat() : [];
      return operands.filter((each) => !(isTruncated && isFraction(each)));
    }
    default:
      return [];
  }
}

/** A number below one is always zero once it is truncated. */
function isFraction(expr: Expr): boolean {
  return expr.kind === "call" && FRACTION.test(expr.name) && expr.args.length === 0;
}
