// Adds settings to the code that makes a job's context, which every way of starting the job passes
// through.
import { indentAt, indentUnit, lineEnding, startsLine } from "../../base/layout";
import { hasMain } from "../../jobs/entry-points";
import { addSetting } from "../settings";
import { readingOf } from "../../options/groups";
import type { Change, Group } from "../../options/setting";
import { confObjectOf } from "../../options/sources/code/groups";
import { kindOf } from "../../options/sources/code/setters";
import {
  isConditionalOn,
  isExpr,
  originOfObject,
  receiversOf,
} from "../../options/sources/code/objects";
import type { Call } from "../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { isClass } from "../../semantic/symbols/types";
import { filesOfJob, launchesOf, startsJob, startsSpark } from "../../jobs/spark";
import { isCodeShared, isGroupShared } from "../../jobs/spark-sharing";
import type { Expr } from "../../syntax/facts";
import { parsed } from "../../semantic/classpath/classes";
import type { SourceFile } from "../../project/workspace";
import { callsTo } from "../../semantic/apis/calls";
import { SPARK } from "../../semantic/apis/spark";
import { normalizedSource } from "../../semantic/source-text";
import { JavaEditor } from "../java-editor";
import { ScalaEditor } from "../scala-editor";

export type KeyAndValue = readonly [key: string, value: string];

const SPARK_CONF = "org.apache.spark.SparkConf";

/** A call that makes a context or a session. */
interface Start {
  readonly file: SourceFile;
  readonly typed: TypedFile;
  readonly call: Call;
  /** The builder whose `getOrCreate` it is. */
  readonly builder: Group | undefined;
}

/** Joins changes, and gives none if one is impossible. An edit that they share is made once. */
export function together(changes: readonly Change[]): Change {
  if (changes.includes(undefined)) return undefined;
  return [
    ...new Map(
      changes.flatMap((change) => change ?? []).map((edit) => [JSON.stringify(edit), edit]),
    ).values(),
  ];
}

export function addToGroup(group: Group, pairs: readonly KeyAndValue[]): Change {
  return together(pairs.map(([key, value]) => addSetting(group, key, value)));
}

function startsIn(file: SourceFile): Start[] {
  const typed = typedFileOf(parsed(file));
  const { groups } = readingOf(file);
  const calls = [...callsTo(file, SPARK.newContext), ...callsTo(file, SPARK.getOrCreate)];
  const starts = calls.flatMap((call): Start[] => {
    if (isClass(call.result, "org.apache.spark.sql.SparkSession")) {
      const builder = groups.find((group) => confObjectOf(group)?.calls.includes(call));
      return builder && startsSpark(builder) ? [{ file, typed, call, builder }] : [];
    }
    const wrapsAnother = SPARK.context.owns(typed.typeOf(call.expr.args[0]));
    return wrapsAnother ? [] : [{ file, typed, call, builder: undefined }];
  });
  const followsContext = ({ call }: Start): boolean =>
    starts.some(
      (other) =>
        !other.builder &&
        other.call.place.member === call.place.member &&
        other.call.expr.end <= call.expr.start &&
        !isConditionalOn(typed, other.call.expr, call.expr),
    );
  return starts.filter((start) => !start.builder || !followsContext(start));
}

/** A bare `getOrCreate` is also how code gets hold of a context that is running. */
function mayOnlyFetch({ call, builder }: Start): boolean {
  const object = builder && confObjectOf(builder);
  if (!object) return call.name === "getOrCreate" && call.expr.args.length === 0;
  return (
    object.fresh && object.calls.every(({ name }) => name === "builder" || name === "getOrCreate")
  );
}

function startsOf(main: SourceFile): Start[] {
  const own = startsIn(main);
  if (!own.every(mayOnlyFetch))
    return own.filter((start) => !mayOnlyFetch(start) || start.call.place.member.name === "main");
  const helpers = filesOfJob(main)
    .filter((file) => file !== main && startsJob(file))
    .flatMap(startsIn)
    .filter(({ file, call }) => !hasMain(file) || call.place.member.name !== "main");
  const makers = helpers.filter((start) => !mayOnlyFetch(start));
  return makers.length > 0 ? [...own, ...makers] : own.length > 0 ? own : helpers;
}

function links(method: string, pairs: readonly KeyAndValue[], gap = ""): string {
  return pairs
    .map(([key, value]) => `${gap}.${method}(${JSON.stringify(key)}, ${JSON.stringify(value)})`)
    .join("");
}

/** What goes before each link that joins the line at `offset`. Several get a line each. */
function gapAt(
  { unit: { text } }: TypedFile,
  offset: number,
  pairs: readonly KeyAndValue[],
): string {
  return pairs.length > 1 ? lineEnding(text) + indentAt(text, offset) + indentUnit(text) : "";
}

/** Whether `.method(...)` may follow an expression as it is written. */
function takesLink({ unit }: TypedFile, expr: Expr): boolean {
  if (expr.kind === "new") return unit.text[expr.end - 1] === ")";
  if (expr.kind !== "call") return expr.kind === "name" || expr.kind === "select";
  if (!expr.target) return true;
  // An infix call has no dot, and a link after it would go to its argument.
  const beforeName = { start: expr.target.end, end: expr.nameSpan.start };
  return normalizedSource(unit, beforeName).includes(".");
}

function insert({ unit }: TypedFile, offset: number, text: string): Change {
  return [{ file: unit.path, start: offset, end: offset, text }];
}

/** The group of a `SparkConf` that is made and filled before `conf` hands it to Spark. */
function groupBehind({ file, typed, call }: Start, conf: Expr): Group | undefined {
  const origin = originOfObject(typed, conf);
  const home = isExpr(origin) ? typed.calls.get(origin)?.place.member : undefined;
  return readingOf(file).groups.find((group) => {
    const object = confObjectOf(group);
    const isEarlier = ({ expr, place }: Call): boolean =>
      place.member === call.place.member ? expr.end <= conf.end : place.member === home;
    return (
      startsSpark(group) &&
      object?.origin === origin &&
      object.fresh &&
      object.calls.every(isEarlier)
    );
  });
}

function addToConf(
  main: SourceFile,
  start: Start,
  conf: Expr,
  pairs: readonly KeyAndValue[],
): Change {
  const group = groupBehind(start, conf);
  const beside =
    group && !isGroupShared([main], group) && !setsAny(group, pairs)
      ? addToGroup(group, pairs)
      : undefined;
  return (
    beside ??
    (takesLink(start.typed, conf)
      ? insert(start.typed, conf.end, links("set", pairs, gapAt(start.typed, conf.start, pairs)))
      : undefined)
  );
}

/** A setting of the same key in a later branch would win over one that is added before it. */
function setsAny({ settings }: Group, pairs: readonly KeyAndValue[]): boolean {
  return settings.some((setting) => pairs.some(([key]) => key === setting.key));
}

function addToBuilder(
  main: SourceFile,
  start: Start,
  builder: Group,
  pairs: readonly KeyAndValue[],
): Change {
  const { typed, call } = start;
  const calls = confObjectOf(builder)?.calls ?? [];
  const [conf, second] = calls.flatMap(({ name, expr }) =>
    name === "config" && expr.args.length === 1 ? expr : [],
  );
  const [argument] = conf && !second && !isConditionalOn(typed, conf, call.expr) ? conf.args : [];
  if (argument && groupBehind(start, argument) && !setsAny(builder, pairs))
    return addToConf(main, start, argument, pairs);
  const { expr } = call;
  if (expr.kind !== "call" || !expr.target || !takesLink(typed, expr)) return undefined;
  const { text } = typed.unit;
  const dot = expr.nameSpan.start - 1;
  if (text[dot] !== ".") return insert(typed, expr.target.end, links("config", pairs));
  // Going in before the dot leaves a comment at the end of the line above with its own call.
  const hasOwnLine = startsLine(text, dot);
  const gap = hasOwnLine ? lineEnding(text) + indentAt(text, dot) : gapAt(typed, dot, pairs);
  return insert(
    typed,
    dot,
    (hasOwnLine ? "" : gap) + pairs.map((pair) => links("config", [pair]) + gap).join(""),
  );
}

/**
 * `new SparkContext()` and `new SparkContext(master, name)` each have a twin that also takes a
 * `SparkConf`.
 */
function giveConf({ typed, call }: Start, pairs: readonly KeyAndValue[]): Change {
  const { unit } = typed;
  const { expr, place, receiver } = call;
  const isStreaming = receiver.kind === "class" && receiver.name.includes("Streaming");
  const hasTwin =
    !isStreaming && [0, 2].includes(expr.args.length) && !expr.argNames?.some(Boolean);
  if (!hasTwin || (expr.kind === "new" && expr.body)) return undefined;
  const editor = unit.facts.language === "java" ? new JavaEditor(unit) : new ScalaEditor(unit);
  const conf = `new ${editor.name(SPARK_CONF, place.owner.source?.scope)}()${links("set", pairs, gapAt(typed, expr.start, pairs))}`;
  const last = expr.args.at(-1);
  if (last) editor.insert(last.end, `, ${conf}`);
  else if (unit.text[expr.end - 1] === ")") editor.insert(expr.end - 1, conf);
  else editor.insert(expr.end, `(${conf})`);
  return editor.edits();
}

function addAt(main: SourceFile, start: Start, pairs: readonly KeyAndValue[]): Change {
  const { typed, call, builder } = start;
  if (typed.unit.facts.damaged) return undefined;
  if (builder) return addToBuilder(main, start, builder, pairs);
  const conf = call.expr.args.find((arg) => kindOf(typed.typeOf(arg)) === "SparkConf");
  if (conf) return addToConf(main, start, conf, pairs);
  const isKnown = call.expr.args.every((arg) => typed.typeOf(arg).kind !== "unknown");
  return isKnown ? giveConf(start, pairs) : undefined;
}

/**
 * The job's own `SparkConf` objects that it hands to the project's code, such as a helper that
 * makes the context.
 */
function handedOver(main: SourceFile): Group[] {
  return (launchesOf(main)[0]?.code ?? []).filter((group) => {
    const object = confObjectOf(group);
    if (object?.kind !== "SparkConf" || !isExpr(object.origin) || isGroupShared([main], group))
      return false;
    const uses = receiversOf(object.typed, object.origin);
    const isFilledBefore = (use: Call): boolean =>
      object.calls.every(({ expr }) => expr.end <= use.expr.end);
    return uses.some((use) => use?.method?.owner.source && isFilledBefore(use));
  });
}

/**
 * Adds settings where a job's context is made. Returns undefined if another job runs that code too,
 * and this job gives it no `SparkConf`.
 */
export function addToContext(main: SourceFile, pairs: readonly KeyAndValue[]): Change {
  const starts = startsOf(main);
  if (starts.length > 0 && starts.every(({ call }) => !isCodeShared([main], call.place)))
    return together(starts.map((start) => addAt(main, start, pairs)));
  const code = launchesOf(main)[0]?.code ?? [];
  const confs = handedOver(main);
  const isOverwritten = code.some((group) => setsAny(group, pairs));
  return confs.length > 0 && !isOverwritten
    ? together(confs.map((group) => addToGroup(group, pairs)))
    : undefined;
}
