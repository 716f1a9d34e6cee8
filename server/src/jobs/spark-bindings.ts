// The settings of a helper or a base class as one Spark job makes them: with that job's arguments
// and overrides, and without the branches that it does not take.
import type { Group, Setting } from "../options/setting";
import { callOf, confObjectOf } from "../options/sources/code/groups";
import { isEngineCall, isExpr } from "../options/sources/code/objects";
import type { SourceFile } from "../project/workspace";
import { SPARK } from "../semantic/apis/spark";
import { enclosingOf, mayLeaveBetween } from "../semantic/control-flow";
import { ancestryOf } from "../semantic/symbols/hierarchy";
import { isObject } from "../semantic/symbols/scala-scope";
import { is } from "../semantic/symbols/symbols";
import type { Call } from "../semantic/typing/typed-body";
import {
  type AbstractValue,
  type LibraryCall,
  optionsOf,
  textOfValue,
} from "../semantic/walk/abstract-values";
import type { Frame } from "../semantic/walk/frame";
import { runsWhenever } from "../semantic/walk/guards";
import type { Walk } from "../semantic/walk/walk";
import { wholeWalksFrom } from "./spark-code";

/** These take a key and a value, and replace what the key was. */
const PLAIN_SETTERS = new Set(["set", "config"]);

function framesOf({ frames }: Walk, { place }: Call): Frame[] {
  return frames.filter(({ member }) => member === place.member);
}

function runsIn({ calls }: Walk, { expr }: Call): LibraryCall[] {
  return calls.filter(({ call }) => call.expr === expr);
}

/** Tells whether a walk runs the member around a call, and decides against the call each time. */
function passesOver(walk: Walk, call: Call): boolean {
  const [frame] = framesOf(walk, call);
  if (!frame) return false;
  const nearest = enclosingOf(frame.typed, call.expr).find((expr) => walk.evaluated.has(expr));
  if (nearest?.kind !== "lambda") return nearest?.kind === "choice" || nearest?.kind === "block";
  // Any other function may be called by the library that it is handed to.
  const loops = walk.calls.filter(({ args }) => args.some((arg) => arg.origin?.expr === nearest));
  const isOverNothing = ({ receiver }: LibraryCall): boolean =>
    receiver?.kind === "list" && receiver.isExact && receiver.items.length === 0;
  return loops.length > 0 && loops.every(isOverNothing);
}

/** Tells whether a library, such as a parser of arguments, is handed a function that assigns. */
function mayMissAssignment({ calls, evaluated }: Walk): boolean {
  const assigns = ({ origin }: AbstractValue): boolean => {
    const lambda = origin?.expr;
    if (!origin || lambda?.kind !== "lambda") return false;
    if (evaluated.has(lambda.body)) return false;
    return origin.frame.typed.expressionsIn(lambda).some(({ kind }) => kind === "assign");
  };
  return calls.some(({ call, args }) => args.some(assigns) && !isEngineCall(call));
}

/**
 * Returns each run of a call in the job that starts from `main`, or undefined where they are not
 * all known. A `main` that is not inherited has nothing to bind, so it is not worth a walk.
 */
export function runsOfCall(main: SourceFile, call: Call): LibraryCall[] | undefined {
  const { member, owner } = call.place;
  if (member.name === "main" && (isObject(owner) || is(member, "static"))) return undefined;
  const walks = wholeWalksFrom(main);
  const isKnownIn = (walk: Walk): boolean =>
    (runsIn(walk, call).length > 0 || passesOver(walk, call)) && !mayMissAssignment(walk);
  return walks.length > 0 && walks.every(isKnownIn)
    ? walks.flatMap((walk) => runsIn(walk, call))
    : undefined;
}

/**
 * Tells whether a call runs whenever its object is made. For an object from elsewhere, it has to
 * run whenever the job gets as far as making its context.
 */
function surelyRuns(walk: Walk, call: Call, group: Group): boolean {
  const object = confObjectOf(group);
  const starts = walk.calls.filter((each) =>
    object?.fresh
      ? each.expr === object.origin
      : SPARK.newContext.has(each.call) || SPARK.getOrCreate.has(each.call),
  );
  return runsIn(walk, call).some(
    ({ guard }) => !guard || starts.some((start) => runsWhenever(guard, start.guard)),
  );
}

interface MadeSetting {
  readonly setting: Setting;
  readonly call: Call | undefined;
  readonly runs: readonly LibraryCall[] | undefined;
}

/** Tells whether a call's own method makes the object, and cannot return between the two. */
function followsMaker({ group }: Setting, call: Call): boolean {
  const object = confObjectOf(group);
  if (!object?.fresh || !isExpr(object.origin)) return false;
  return !mayLeaveBetween(object.typed, object.origin, call.expr);
}

function madeBy(main: SourceFile, setting: Setting): MadeSetting {
  const call = callOf(setting);
  const isLiteral = call?.expr.args.every(({ kind }) => kind === "literal");
  const isSameForAll = call && isLiteral && !setting.conditional && followsMaker(setting, call);
  return { setting, call, runs: call && !isSameForAll ? runsOfCall(main, call) : undefined };
}

function isConditionalFor(
  main: SourceFile,
  setting: Setting,
  call: Call,
  isAlone: boolean,
): boolean {
  const walks = wholeWalksFrom(main);
  const isSure = walks.every((walk) => surelyRuns(walk, call, setting.group));
  // A helper that is handed the object may itself be called under a condition.
  if (!setting.conditional) return !isSure && !followsMaker(setting, call);
  const runsOnce = walks.every(
    (walk) => framesOf(walk, call).filter(({ isLambda }) => !isLambda).length === 1,
  );
  const isPlain = PLAIN_SETTERS.has(call.name) && call.expr.args.length === 2;
  return !(isSure && runsOnce && isAlone && (isPlain || call.name === "registerKryoClasses"));
}

/** Returns the values that the runs give a setting, unless one of them is not known. */
function valuesOf({ name, expr }: Call, runs: readonly LibraryCall[]): string[] | undefined {
  if (!PLAIN_SETTERS.has(name) || expr.args.length !== 2 || expr.argNames?.some(Boolean))
    return undefined;
  const texts = runs.flatMap(({ args }) => (args[1] ? optionsOf(args[1]) : [])).map(textOfValue);
  return texts.every((text) => text !== undefined) ? [...new Set(texts)] : undefined;
}

/** Tells whether a subclass computes an argument, so that the base class's value does not hold. */
function takesOverride({ frame: { member }, args }: LibraryCall): boolean {
  return args.flatMap(optionsOf).some(({ origin }) => {
    const maker = origin?.frame.member.owner;
    return maker && maker !== member.owner && ancestryOf(maker).types.has(member.owner.name);
  });
}

/** Returns a group's settings of one key, as the job that starts from `main` makes them. */
export function settingsAsRun(main: SourceFile, { settings }: Group, key: string): Setting[] {
  const made = settings
    .filter((setting) => setting.key === key)
    .map((setting) => madeBy(main, setting))
    .filter(({ runs }) => runs?.length !== 0);
  return made.flatMap(({ setting, call, runs }) => {
    if (!call || !runs) return setting;
    const conditional = isConditionalFor(main, setting, call, made.length === 1);
    const values = valuesOf(call, runs);
    const unguardedEdits = { ...setting.unguardedEdits, setValue: () => undefined };
    if (!values && !setting.implied && runs.some(takesOverride))
      return { ...setting, value: undefined, isOverridden: true, conditional, unguardedEdits };
    return (values ?? [setting.value]).map((value, i): Setting => {
      const isAlternative = conditional || i > 0;
      if (value === setting.value)
        return isAlternative === Boolean(setting.conditional)
          ? setting
          : { ...setting, conditional: isAlternative };
      // The value is written at a caller or in a subclass, so it cannot be changed here.
      return { ...setting, value, conditional: isAlternative, unguardedEdits };
    });
  });
}
