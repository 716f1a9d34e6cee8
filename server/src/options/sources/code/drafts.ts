// Gathers the calls that make settings by the object that they are made on.
import { entry } from "../../../base/memo";
import { CONSTRUCTOR } from "../../../semantic/apis/api";
import { mayBeBuiltAt, mayBeCalledAt, type MentionTest } from "../../../semantic/typing/mentions";
import type { Wanted } from "../../../semantic/typing/receivers";
import { typeOfMember } from "../../../semantic/typing/scala/typer";
import { type Body, type Call, isField } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import type { Expr } from "../../../syntax/facts";
import type { Language } from "../../../syntax/lexer";
import { NameSet, type Tokens } from "../../../syntax/tokens";
import {
  isConditionalOn,
  isEngineCall,
  isExpr,
  isFresh,
  type Origin,
  originOfObject,
  receiversOf,
  registersGraphX,
} from "./objects";
import {
  type Kind,
  kindOf,
  SETTER_APIS,
  SETTINGS_CLASSES,
  setterNamesOf,
  setterOf,
  type SettingsClass,
  settingsClassOf,
} from "./setters";

/** One object, and the calls on it. */
export interface Draft {
  readonly kind: Kind;
  readonly settingsClass: SettingsClass;
  readonly origin: Origin;
  /** The point since which the object is there. A call in a later branch may not run. */
  readonly since: Origin | undefined;
  readonly calls: Call[];
  readonly spent?: true;
}

/** Code can make a setting only where it has one of these identifiers. */
export const SETTER_NAMES = setterNamesOf(SETTINGS_CLASSES);

/** The calls that may make a settings object or act on one. */
const SETTER_CALLS: Wanted = {
  methods: new Set(
    SETTER_APIS.flatMap(({ methods }) => [...methods]).filter((name) => name !== CONSTRUCTOR),
  ),
  accepts: (type) =>
    kindOf(type) !== undefined || (type.kind === "class" && STATIC_HELPERS.test(type.name)),
};

/** These have `builder` and `registerKryoClasses`, and hold no settings themselves. */
const STATIC_HELPERS = /(?:SparkSession|SparkSessionCompanion|GraphXUtils)\$?$/;

/** Many classes have static methods of these names. */
const STATIC_MAKERS = new Map([
  ["builder", new NameSet(["SparkSession"])],
  ["fromMap", new NameSet(["Configuration"])],
]);

/** Java names the class before the dot, or else in a static import. Scala may rename it. */
function mayBeStaticCallOn(
  home: NameSet,
  tokens: Tokens,
  index: number,
  language?: Language,
): boolean {
  const before = language === "java" && tokens.followsDot(index) ? tokens.nameAt(index - 1) : "";
  return /^\p{Lu}/u.test(before) ? home.names.has(before) : tokens.mentions(home);
}

/** Tells whether a mention of one of `SETTER_NAMES` may make an object or a setting. */
export function setterMentionIn(language: Language | undefined): MentionTest {
  return (tokens, index) => {
    const name = tokens.nameAt(index);
    if (language === "python") return true;
    const home = STATIC_MAKERS.get(name);
    if (home && !mayBeStaticCallOn(home, tokens, index, language)) return false;
    if (!SETTER_CALLS.methods.has(name))
      return mayBeBuiltAt(tokens, index) || !SETTER_NAMES.names.has(name);
    return language !== "java" || mayBeCalledAt(tokens, index);
  };
}

/** Returns the bodies that make an object or a setting, and those that use a field with one. */
function configuringBodies(typed: TypedFile, setters: NameSet): Body[] {
  const counts = setterMentionIn(typed.unit.stub.language);
  const bodies = typed.bodiesCallingOn(SETTER_CALLS, setters, counts);
  const used = bodies
    .flatMap(({ references }) => [...new Set(references.values())].filter(isField))
    .filter((field) => kindOf(typeOfMember(field)));
  const filled = bodies
    .flatMap(({ calls }) => [...calls])
    .flatMap(([key, { result }]) => (kindOf(result) && typed.holderOf(key)) || [])
    .filter(isField);
  const names = [...used, ...filled].map(({ name }) => name);
  if (names.length === 0) return bodies;
  const wanted = new Set([...bodies, ...typed.bodiesNaming(new NameSet(names))]);
  // The order of the members is the order in which their settings take effect.
  return typed.inOrder(wanted);
}

/** Returns the expression for the object that a call makes or acts on. */
function objectOf(typed: TypedFile, key: Expr, call: Call): Expr | undefined {
  if (registersGraphX(call)) return call.expr.args[0];
  if (kindOf(call.result) && isFresh(typed, key)) return key;
  const target = call.expr.kind === "call" && kindOf(call.receiver) ? call.expr.target : undefined;
  const isStatic = target && typed.classNames.has(target) && !kindOf(typed.typeOf(target));
  return isStatic ? undefined : target;
}

/** Returns the session or the table environment of an origin such as `spark.conf`. */
function ownerOf(typed: TypedFile, kind: Kind, origin: Origin): Origin | undefined {
  const isLive = kind === "RuntimeConfig" || kind === "TableConfig";
  const getter = isLive && isExpr(origin) ? typed.calls.get(origin) : undefined;
  const target =
    isEngineCall(getter) && getter.expr.kind === "call" ? getter.expr.target : undefined;
  return target && originOfObject(typed, target);
}

/** `setters` are the identifiers with which this file can make a setting. */
export function draftsOf(typed: TypedFile, setters = SETTER_NAMES): Draft[] {
  const drafts = new Map<Origin, Draft>();
  /** By member and by owner, the first expression that fetches the owner's settings. */
  const firstGetters = new Map<unknown, Map<unknown, Origin>>();
  for (const [key, call] of configuringBodies(typed, setters).flatMap(({ calls }) => [...calls])) {
    const object = objectOf(typed, key, call);
    const type =
      object === key ? call.result : registersGraphX(call) ? typed.typeOf(object) : call.receiver;
    const settingsClass = object && settingsClassOf(type);
    if (!settingsClass) continue;
    const { kind } = settingsClass;
    const own = originOfObject(typed, object);
    // A call on the `Configuration` of a `TableConfig` belongs to that `TableConfig`.
    const owner = ownerOf(typed, (isExpr(own) && kindOf(typed.typeOf(own))) || kind, own);
    const isUndeclared = owner !== undefined && isExpr(owner) && owner.kind === "name";
    const getters = entry(firstGetters, call.place.member, () => new Map<unknown, Origin>());
    const origin = owner ? entry(getters, isUndeclared ? owner.name : owner, () => own) : own;
    const since = isUndeclared ? undefined : (owner ?? origin);
    entry(drafts, origin, () => ({ kind, settingsClass, origin, since, calls: [] })).calls.push(
      call,
    );
  }
  return [...drafts.values()]
    .filter(({ calls }) => calls.some((call) => setterOf(call) ?? registersGraphX(call)))
    .flatMap((draft) => splitAtLastUse(typed, draft));
}

function copiesConf(call: Call | undefined): call is Call {
  if (!isEngineCall(call) || call.receiver.kind !== "class") return false;
  const makesContext =
    call.name === "<init>" && /(?:Spark|Streaming)Context$/.test(call.receiver.name);
  return makesContext || call.name === "config";
}

/** Sets apart the calls on a local `SparkConf` that come after Spark has last copied it. */
function splitAtLastUse(typed: TypedFile, draft: Draft): Draft[] {
  const { kind, origin, calls } = draft;
  if (kind !== "SparkConf" || !isExpr(origin) || !isFresh(typed, origin)) return [draft];
  const uses = receiversOf(typed, origin);
  const member = typed.calls.get(origin)?.place.member;
  const isSure = (use: Call): boolean =>
    use.place.member === member && !isConditionalOn(typed, use.expr, origin);
  if (uses.length === 0 || !uses.every(copiesConf) || !uses.every(isSure)) return [draft];
  const end = Math.max(...uses.map(({ expr }) => expr.end));
  const late = calls.filter(({ expr, place }) => expr.start >= end && place.member === member);
  if (late.length === 0 || late.some(({ name }) => !/^(?:set|register)/.test(name))) return [draft];
  return [
    { ...draft, calls: calls.filter((call) => !late.includes(call)) },
    { ...draft, calls: late, spent: true },
  ];
}
