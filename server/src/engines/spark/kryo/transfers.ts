// How values pass through the methods of Spark and of the collection libraries.
import { wordSet } from "../../../base/text";
import type { Call } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import type { Expr } from "../../../syntax/facts";
import {
  contentsOf,
  type AccessPath,
  accessPathTo,
  UNKNOWN_PATH,
  recordType,
  type Step,
  targetOf,
  tupleParts,
} from "./access-path";

/** Returns the paths to what a function argument returns. */
export type Results = (expr: Expr | undefined, steps: readonly Step[]) => AccessPath[];

const KEEPS_ITEMS = wordSet(`
  filter filterNot withFilter distinct cache persist unpersist setName localCheckpoint repartition coalesce sample sortBy sortByKey
  sorted sortWith reverse partitionBy repartitionAndSortWithinPartitions subtract subtractByKey intersection window
  collect collectAsMap take takeOrdered top drop tail init slice takeRight dropRight takeWhile dropWhile headOption lastOption find
  toList toSeq toIndexedSeq toVector toArray toSet toMap toBuffer iterator toIterator asScala asJava stream rdd toJavaRDD toOption`);
const MAPS = wordSet("map mapToPair collect");
const FLAT_MAPS = wordSet(
  "flatMap flatMapToPair mapPartitions mapPartitionsToPair mapPartitionsWithIndex transform",
);
const UNITES = wordSet("union ++ ::: ++=");
const ADDS = wordSet(":+ +: :: + +=");
const REDUCES = wordSet("reduceByKey foldByKey reduceByKeyAndWindow");
const COMBINES = wordSet("aggregateByKey combineByKey");
const JOINS = wordSet("join leftOuterJoin rightOuterJoin fullOuterJoin cogroup groupWith");
const PICKS = wordSet("head last first get apply next min max minBy maxBy getFirst getLast orNull");
const COPIES =
  /^(?:parallelize(?:Pairs)?|makeRDD|copyOf|unmodifiable\w+|synchronized\w+|fromJavaRDD|fromRDD)$/;
const LISTS_ITEMS = wordSet(
  "apply of ofNullable asList singleton singletonList singletonMap single newArrayList",
);

/** Builds the paths from which the parts of one call's result come. */
class CallFlow {
  constructor(
    private readonly typed: TypedFile,
    private readonly call: Call,
    private readonly results: Results,
  ) {}

  target(...steps: Step[]): AccessPath[] {
    return [accessPathTo(this.typed, targetOf(this.call), steps)];
  }

  argument(index: number, ...steps: Step[]): AccessPath[] {
    return [accessPathTo(this.typed, this.call.expr.args.at(index), steps)];
  }

  /** Returns the paths to what the call's functions return, and to the zero of a fold. */
  returned(...steps: Step[]): AccessPath[] {
    const { args } = this.call.expr;
    const hasZero = /^(?:fold|aggregate|treeAggregate)/.test(this.call.name);
    const functions = args.filter((arg) => this.typed.functions.has(arg));
    const given = functions.length > 0 ? functions : args.slice(0, 1);
    return [
      ...(hasZero ? this.argument(0, ...steps) : []),
      ...given.flatMap((arg) => this.results(arg, steps)),
    ];
  }

  /** Returns where the items of the result come from. `rest` are the steps into an item. */
  items(rest: readonly Step[]): AccessPath[] | undefined {
    const { name, expr } = this.call;
    if (MAPS.has(name) && expr.args.length > 0 && this.typed.functions.has(expr.args[0] ?? expr))
      return this.returned(...rest);
    if (KEEPS_ITEMS.has(name)) return this.target("item", ...rest);
    if (name === "map") return this.returned(...rest);
    if (FLAT_MAPS.has(name)) return this.returned("item", ...rest);
    if (UNITES.has(name))
      return [...this.target("item", ...rest), ...this.argument(0, "item", ...rest)];
    if (ADDS.has(name)) return [...this.target("item", ...rest), ...this.argument(0, ...rest)];
    if (/^(?:keys|keySet|values)$/.test(name))
      return this.target("item", name === "values" ? 1 : 0, ...rest);
    const [position, ...inner] = rest;
    if (position === 0)
      return /^(?:keyBy|groupBy)$/.test(name) ? this.returned(...inner) : this.keys(inner);
    return position === 1 ? this.values(inner) : undefined;
  }

  private keys(rest: readonly Step[]): AccessPath[] | undefined {
    const { name } = this.call;
    if (name.startsWith("zipWith")) return this.target("item", ...rest);
    return /Values$|ByKey/.test(name) || JOINS.has(name)
      ? this.target("item", 0, ...rest)
      : undefined;
  }

  private values(rest: readonly Step[]): AccessPath[] | undefined {
    const { name } = this.call;
    const [step, ...inner] = rest;
    if (name === "keyBy") return this.target("item", ...rest);
    if (name === "mapValues" || COMBINES.has(name)) return this.returned(...rest);
    if (name === "flatMapValues") return this.returned("item", ...rest);
    if (REDUCES.has(name))
      return [
        ...(name === "foldByKey" ? [] : this.target("item", 1, ...rest)),
        ...this.returned(...rest),
      ];
    if (name === "groupBy" && step === "item") return this.target("item", ...inner);
    if (name.startsWith("groupByKey") && step === "item") return this.target("item", 1, ...inner);
    if (!JOINS.has(name) || typeof step !== "number") return undefined;
    const isWrapped = name !== "join" && name !== (step === 0 ? "leftOuterJoin" : "rightOuterJoin");
    if (isWrapped && inner[0] !== "item") return undefined;
    const steps = inner.slice(isWrapped ? 1 : 0);
    return step === 0
      ? this.target("item", 1, ...steps)
      : this.argument(step - 1, "item", 1, ...steps);
  }

  /** Returns the items of a collection that is built from the arguments. */
  given(rest: readonly Step[]): AccessPath[] | undefined {
    const { typed } = this;
    const { name, expr, result } = this.call;
    const isJavaMap = isSubtype(result, "java.util.Map");
    const [position, ...inner] = rest;
    if (name.startsWith("empty")) return [];
    if (name === "fill") return this.argument(-1, ...rest);
    if (name === "tabulate") return this.results(expr.args.at(-1), rest);
    if (name === "<init>" && !isSubtype(result, "scala.Product"))
      return expr.args
        .filter((arg) => typed.typeOf(arg).kind !== "primitive")
        .map((arg) => accessPathTo(typed, arg, ["item", ...rest]));
    if (name !== "<init>" && !LISTS_ITEMS.has(name)) return undefined;
    if (isJavaMap)
      return expr.args
        .filter((_, i) => i % 2 === position)
        .map((arg) => accessPathTo(typed, arg, inner));
    return expr.args.map((arg) => {
      if (arg.kind === "operator" && arg.operator === "_*")
        return accessPathTo(typed, arg.operands[0], ["item", ...rest]);
      const isSpread =
        typed.unit.facts.language === "java" &&
        expr.args.length === 1 &&
        typed.typeOf(arg).kind === "array";
      return accessPathTo(typed, arg, isSpread ? ["item", ...rest] : rest);
    });
  }
}

/**
 * Returns where the result of a library's method, or a part of it, comes from. Returns undefined if
 * the call makes the value, or if nothing is known of the method.
 */
export function transfer(
  typed: TypedFile,
  call: Call,
  steps: readonly Step[],
  results: Results,
): AccessPath[] | undefined {
  const flow = new CallFlow(typed, call, results);
  const { name, receiver, result, expr } = call;
  const [step, ...rest] = steps;
  const target = targetOf(call);
  const isFactory = name === "<init>" || !target || typed.classNames.has(target);
  if (typeof step === "number" && name === "<init>" && tupleParts(result))
    return flow.argument(step, ...rest);
  if (typeof step === "number" && name === "->")
    return step === 0 ? flow.target(...rest) : flow.argument(0, ...rest);
  if (/^_\d+$/.test(name) && tupleParts(receiver))
    return flow.target(Number(name.slice(1)) - 1, ...steps);
  if (name === "requireNonNull") return flow.argument(0, ...steps);
  if (step === "item" && COPIES.test(name)) return flow.argument(0, ...steps);
  if (isFactory) return step === "item" && contentsOf(result) ? flow.given(rest) : undefined;
  const contents = contentsOf(receiver);
  if (!contents && !recordType(receiver)) return undefined;
  if (/^(?:aggregate|treeAggregate|fold|foldLeft)$/.test(name)) return flow.returned(...steps);
  if (/^(?:reduce|treeReduce)$/.test(name))
    return [...flow.target("item", ...steps), ...flow.returned(...steps)];
  if (
    /^(?:getOrElse|orElse|getOrDefault)$/.test(name) &&
    contents?.[0]?.steps &&
    !isSubtype(result, "scala.Option")
  )
    return [
      ...flow.target(...(contents.at(-1)?.steps ?? []), ...steps),
      ...flow.argument(expr.args.length - 1, ...steps),
    ];
  if (PICKS.has(name)) return contents?.length === 2 ? undefined : flow.target("item", ...steps);
  return step === "item" ? flow.items(rest) : undefined;
}

const TAKES_ITEM = wordSet(
  "map mapToPair flatMap flatMapToPair collect keyBy groupBy sortBy filter foreach forEach reduce treeReduce",
);

/**
 * Returns what a library's method hands to a parameter of the function that it is given. `key` is
 * the call's expression.
 */
export function parameterOf(
  typed: TypedFile,
  key: Expr,
  lambda: Expr<"lambda">,
  index: number,
  steps: readonly Step[],
): AccessPath {
  const call = typed.calls.get(key);
  if (!call || call.method?.owner.source) return UNKNOWN_PATH;
  const { name } = call;
  const target = (...path: Step[]): AccessPath =>
    accessPathTo(typed, targetOf(call), [...path, ...steps]);
  if (TAKES_ITEM.has(name) && (lambda.params.length === 1 || /reduce$/i.test(name)))
    return target("item");
  if (/^(?:mapPartitions(?:ToPair)?|transform|foreachRDD)$/.test(name) && index === 0)
    return target();
  if (/^(?:map|flatMap)Values$/.test(name) || REDUCES.has(name)) return target("item", 1);
  if (!COMBINES.has(name) && !/^(?:aggregate|treeAggregate|foldLeft)$/.test(name))
    return UNKNOWN_PATH;
  const isKeyed = COMBINES.has(name);
  const merges =
    name !== "foldLeft" && call.expr.args.findLast((arg) => typed.functions.has(arg)) === lambda;
  if (lambda.params.length === 2 && (index === 0 || merges))
    return accessPathTo(typed, key, isKeyed ? ["item", 1, ...steps] : steps);
  return lambda.params.length === 1 && name !== "combineByKey"
    ? UNKNOWN_PATH
    : isKeyed
      ? target("item", 1)
      : target("item");
}
