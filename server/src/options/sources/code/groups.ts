// Turns the calls on one object into a group of settings.
import { addTo } from "../../../base/memo";
import { contains } from "../../../base/text";
import { tokensOf } from "../../../project/identifiers";
import type { SourceFile } from "../../../project/workspace";
import { branchOf, mayLeaveBetween } from "../../../semantic/control-flow";
import { is } from "../../../semantic/symbols/symbols";
import type { Call } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import type { Expr } from "../../../syntax/facts";
import type { Change, Group, Setting, SettingEdits } from "../../setting";
import type { Draft } from "./drafts";
import { type CodeEditor, contentSpan } from "./editor";
import {
  isConditionalOn,
  isEngineCall,
  isExpr,
  isFresh,
  mayReadSettings,
  type Origin,
  originOfObject,
  receiversOf,
  registersGraphX,
} from "./objects";
import type { Pair } from "./pairs";
import { kindOf, setterOf, settingsClassOf } from "./setters";
import { isMapShared } from "./sharing";
import { timingOf } from "./timing";

/** The object behind a group. */
export interface ConfObject extends Draft {
  readonly typed: TypedFile;
  /** It starts out without settings of the program's own. */
  readonly fresh: boolean;
  /**
   * It may get settings that no group of the project shows: a key is computed, or a library has a
   * hand in it.
   */
  readonly opaque: boolean;
}

/** The file that is being read. */
export interface CodeFile {
  readonly file: SourceFile;
  readonly typed: TypedFile;
  readonly editor: CodeEditor;
}

const objects = new WeakMap<Group, ConfObject>();
/** The call after which a group takes a new setting. */
const lastCalls = new WeakMap<Group, Call>();

/** Returns the object behind a group of Spark's settings in code. */
export function confObjectOf(group: Group): ConfObject | undefined {
  return objects.get(group);
}

/** Returns the innermost call that holds a setting's key. */
export function callOf({ group, keySpan }: Setting): Call | undefined {
  const holdsKey = ({ expr }: Call): boolean =>
    [...expr.args, ...(expr.kind === "call" ? [expr.nameSpan] : [])].some((part) =>
      contains(part, keySpan.start),
    );
  return confObjectOf(group)?.calls.find(holdsKey);
}

/** Returns the objects whose settings a builder copies. */
function copiedBy(typed: TypedFile, { calls }: Draft): Origin[] {
  return calls
    .flatMap(({ name, expr: { args } }) => (name === "config" && args.length === 1 ? args : []))
    .filter((arg) => kindOf(typed.typeOf(arg)))
    .map((arg) => originOfObject(typed, arg));
}

/** Tells whether code that cannot be read makes the object, gets it, or gives it one to copy. */
function meetsLibrary(typed: TypedFile, draft: Draft): boolean {
  const { origin } = draft;
  const isForeign = (call: Call | undefined): boolean =>
    call !== undefined &&
    !(call.method?.owner.source && !is(call.method, "abstract")) &&
    !isEngineCall(call) &&
    !registersGraphX(call);
  const comesFromLibrary = (each: Origin): boolean =>
    isExpr(each) && isForeign(typed.calls.get(each));
  const mentions = isExpr(origin) ? [origin] : typed.mentionsOf(origin);
  return (
    [origin, ...copiedBy(typed, draft)].some(comesFromLibrary) ||
    mentions.some((each) => receiversOf(typed, each).some(isForeign))
  );
}

/** A call in another method than the object's maker may never run, or may run for another job. */
function isWithMaker(typed: TypedFile, { origin }: Draft, { place: { member } }: Call): boolean {
  const maker = isExpr(origin) ? typed.calls.get(origin)?.place.member : undefined;
  const isInitializer = member.kind === "field" || member.name === "<init>";
  return maker === undefined || member === maker || isInitializer;
}

function lastSureCall(typed: TypedFile, draft: Draft): Call | undefined {
  const canBeFollowed = (call: Call): boolean =>
    (setterOf(call)?.kind === "pair" && kindOf(call.receiver) !== undefined) ||
    (kindOf(call.result) === draft.kind && call.name !== "clone");
  return draft.calls.findLast(
    (call) =>
      canBeFollowed(call) &&
      call.name !== "fromMap" &&
      isWithMaker(typed, draft, call) &&
      !isConditionalOn(typed, call.expr, draft.since),
  );
}

export function groupOf(code: CodeFile, draft: Draft, pairs: readonly Pair[]): Group {
  const { file, typed, editor } = code;
  const { origin, calls, settingsClass } = draft;
  const uses = isExpr(origin) ? receiversOf(typed, origin) : [undefined];
  const fresh = isFresh(typed, origin);
  const isSeenWhole = fresh && uses.every(isEngineCall);
  const timing = timingOf(typed, tokensOf(file), draft);
  const hasUnknownKey = pairs.some(({ key }) => key === undefined);
  const copiesUnknown = copiedBy(typed, draft).some((each) => !isFresh(typed, each));
  const mayGetMore = timing !== "session" && timing !== "copy" && !isSeenWhole;
  const last = lastSureCall(typed, draft);
  const { adder } = (last && settingsClassOf(last.receiver)) ?? settingsClass;
  const settings: Setting[] = [];
  const group: Group = {
    file,
    schema: settingsClass.schema,
    medium: "code",
    timing,
    span: { start: calls[0]?.expr.start ?? 0, end: calls.at(-1)?.expr.end ?? 0 },
    settings,
    open: mayGetMore || copiesUnknown || hasUnknownKey || isDamaged(typed),
    unguardedEdits: { add: (key, value) => last && editor.addAfter(last, adder, key, value) },
  };
  if (last) lastCalls.set(group, last);
  if (group.schema === "spark") {
    const opaque = hasUnknownKey || isDamaged(typed) || meetsLibrary(typed, draft);
    objects.set(group, { ...draft, typed, fresh, opaque });
  }
  const pairsByKey = new Map<string | undefined, Pair[]>();
  for (const pair of pairs) addTo(pairsByKey, pair.key, pair);
  // Other code runs between the settings of an object that is in use, so a key may well be set twice.
  const isUsedBetween = (key: string): boolean => {
    const [first, ...rest] = (pairsByKey.get(key) ?? []).map(({ call }) => call);
    return rest.some(
      ({ expr, place }) =>
        !isSeenWhole ||
        place.member !== first?.place.member ||
        uses.some((use) => use.expr.start < expr.start),
    );
  };
  for (const pair of pairs) {
    const { key, call } = pair;
    if (key === undefined) continue;
    // A Python function that changes an object of its module runs only if something calls it.
    const mayNotBeCalled =
      typed.unit.facts.language === "python" && !isWithMaker(typed, draft, call);
    const mayNotRun = mayNotBeCalled || isConditionalOn(typed, call.expr, draft.since);
    settings.push(settingOf(code, group, { ...pair, key }, mayNotRun || isUsedBetween(key)));
  }
  return group;
}

/** A statement that a syntax error hides may have made a setting. */
function isDamaged({ unit: { facts } }: TypedFile): boolean {
  return facts.damaged;
}

function settingOf(
  code: CodeFile,
  group: Group,
  pair: Pair & { key: string },
  mayNotRun: boolean,
): Setting {
  const { file, typed } = code;
  const { key, keyExpr, keyAt, value, valueExpr, call } = pair;
  return {
    group,
    key,
    keySpan: contentSpan(typed.unit.text, keyAt),
    value,
    valueSpan: contentSpan(typed.unit.text, valueExpr ?? keyAt),
    implied: !keyExpr,
    conditional: pair.conditional || mayNotRun,
    mayReadSettings: () =>
      value === undefined && valueExpr !== undefined && mayReadSettings(typed, valueExpr),
    runsWith(other) {
      const before = other.file === file ? lastCalls.get(other) : undefined;
      if (!before || before.expr.end > call.expr.start) return false;
      const isSameBranch = branchOf(typed, before) === branchOf(typed, call);
      return isSameBranch && !mayLeaveBetween(typed, before.expr, call.expr);
    },
    unguardedEdits: editsOf(code, pair),
  };
}

function editsOf(
  { file, editor }: CodeFile,
  { call, keyExpr, valueExpr, site }: Pair,
): SettingEdits {
  const isShared = (): boolean => site.kind === "map" && isMapShared(file, site.map);
  const rewrite = (written: Expr | undefined, text: string): Change =>
    written && !isShared() ? editor.rewrite(written, text) : undefined;
  const setter = setterOf(call);
  const takesText = setter?.kind !== "pair" || !setter.takesNoText;
  return {
    rename: (name) => rewrite(keyExpr, name),
    setValue: (text) => (takesText ? rewrite(valueExpr, text) : undefined),
    remove() {
      if (site.kind !== "map") return site.kind === "call" ? editor.removeCall(call) : undefined;
      return site.item && !isShared() ? editor.removeItem(site.item) : undefined;
    },
  };
}
