// When the engine gets the settings of an object.
import type { Call } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import type { Expr } from "../../../syntax/facts";
import { NameSet, type Tokens } from "../../../syntax/tokens";
import type { Timing } from "../../setting";
import type { Draft } from "./drafts";
import { isConditionalOn, isExpr, originOfObject, receiversOf } from "./objects";
import { kindOf } from "./setters";

/** Python's `with` calls `__enter__`, and stops the session at its end. */
const MAY_STOP_SESSION = /^(?:_*stop\w*|close|clear\w+Session|__enter__)$/;
const TRY = new NameSet(["try"]);

function startsSession({ name, receiver }: Call): boolean {
  return name === "getOrCreate" && kindOf(receiver) === "Builder";
}

function hasTryWithResources(tokens: Tokens): boolean {
  return [...tokens.find(TRY)].some((at) => tokens.gapAfter(at).trimStart().startsWith("("));
}

/** Tells whether the same code has started a session before a builder, and has not stopped it. */
function followsSession(typed: TypedFile, builder: Call, origin: Expr): boolean {
  const calls = typed.callsAt(origin.start);
  const isBeside = ({ place }: Call): boolean => place.member === builder.place.member;
  const helperStops = calls.some((call) => !isBeside(call) && call.name === "stop");
  const mayStop = ({ name, method }: Call): boolean =>
    MAY_STOP_SESSION.test(name) || (helperStops && method?.owner.source !== undefined);
  const earlier = calls.filter((call) => isBeside(call) && call.expr.end <= origin.start);
  const last = earlier.findLast((call) => startsSession(call) || mayStop(call));
  if (!last || !startsSession(last) || last.expr.kind !== "call") return false;
  const isSameBuilder = last.expr.target && originOfObject(typed, last.expr.target) === origin;
  return !isSameBuilder && !isConditionalOn(typed, last.expr, origin);
}

export function timingOf(typed: TypedFile, tokens: Tokens, draft: Draft): Timing {
  const { kind, origin, calls, spent } = draft;
  if (spent) return "spent";
  if (kind === "RuntimeConfig" || kind === "SQLContext") return "session";
  const source = isExpr(origin) ? typed.calls.get(origin) : undefined;
  if (!source || !isExpr(origin)) return "start";
  const { name, receiver } = source;
  if (name === "getConf" && receiver.kind === "class" && receiver.name.endsWith("SparkContext"))
    return receiversOf(typed, origin).length === 0 ? "copy" : "start";
  const comesSecond = calls.some(startsSession) && followsSession(typed, source, origin);
  return comesSecond && !hasTryWithResources(tokens) ? "second-builder" : "start";
}
