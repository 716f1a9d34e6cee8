// Settings in Java and Scala code.
import { entry } from "../../base/memo";
import { type Body, type Call, isField } from "../../semantic/typing/typed-body";
import { typeOfMember } from "../../semantic/typing/scala/typer";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { type Field, is } from "../../semantic/symbols/symbols";
import { isClass } from "../../semantic/symbols/types";
import { parsed } from "../../semantic/classpath/classes";
import { engineVersion } from "../../project/engines";
import type { SourceFile } from "../../project/workspace";
import { flinkOptionKey } from "../flink/options";
import {
  type Group,
  NOTHING,
  type Reading,
  type Setting,
  type CompletionContext,
  type Source,
  type SchemaId,
  type Timing,
} from "../setting";
import { CallEditor, contentSpan } from "./jvm/edits";
import {
  isConditional,
  isExpr,
  isFresh,
  type Kind,
  kindOf,
  mayLeaveBetween,
  mayReadSettings,
  type Origin,
  originOfObject,
  receiversOf,
  scopeOf,
} from "./jvm/objects";
import { pairsOf, SETTERS } from "./jvm/pairs";

const API = /org\.apache\.(?:spark|flink\.(?:configuration|table)|hadoop\.conf)\b/;
const SETS =
  /\.\s*(?:set(?:String|Integer|Int|Long|Boolean|Float|Double|IfMissing|IfUnset|All|Conf)?|config|registerKryoClasses)\s*\(|new\s+SparkConf\b|SparkSession\s*\.\s*builder/;
const CONFIGURES =
  /\b(?:set(?:String|Integer|Int|Long|Boolean|Float|Double|IfMissing|IfUnset|All|Conf|Master|AppName)?|config|master|appName|registerKryoClasses|add(?:Resource|Configuration))\s*[("{]|\bSparkConf\b|SparkSession\s*\.\s*builder/;
const ADDS: Partial<Record<Kind, string>> = {
  Builder: "config",
  SQLContext: "setConf",
  Configuration: "setString",
};

/** One object, and the calls on it. */
interface Draft {
  readonly kind: Kind;
  readonly origin: Origin;
  readonly calls: Call[];
  readonly spent?: true;
}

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

const objects = new WeakMap<Group, ConfObject>();
/** The call after which a group takes a new setting. */
const lastCalls = new WeakMap<Group, Call>();

/** Undefined for a group that is not in Java or Scala. */
export function confObjectOf(group: Group): ConfObject | undefined {
  return objects.get(group);
}

/** `GraphXUtils.registerKryoClasses(conf)`, which acts on its argument. */
export function registersGraphX({ name, expr }: Call): boolean {
  const target = expr.kind === "call" && name === "registerKryoClasses" ? expr.target : undefined;
  return target !== undefined && "name" in target && target.name === "GraphXUtils";
}

function schemaOf(kind: Kind): SchemaId {
  return kind === "Hadoop"
    ? "hadoop"
    : kind === "Configuration" || kind === "TableConfig"
      ? "flink"
      : "spark";
}

/** Those that make an object or set something, and all others that use a field which holds one. */
function configuringBodies(typed: TypedFile): Body[] {
  const holders = typed
    .bodies(CONFIGURES)
    .flatMap(({ references }) => [...new Set(references.values())].filter(isField));
  const own =
    typed.unit.facts.language === "scala"
      ? typed.unit.classes.flatMap((each) => each.fields())
      : [];
  const isMade = ({ declaration }: Field): boolean =>
    declaration !== undefined &&
    CONFIGURES.test(typed.unit.text.slice(declaration.start, declaration.end));
  const fields = [...holders.filter((field) => kindOf(typeOfMember(field))), ...own.filter(isMade)];
  return typed.bodies(
    new RegExp(
      [CONFIGURES.source, ...new Set(fields.map(({ name }) => name.replace(/\W/g, ".")))].join("|"),
    ),
  );
}

function draftsOf(typed: TypedFile): Draft[] {
  const drafts = new Map<Origin, Draft>();
  for (const [key, call] of configuringBodies(typed).flatMap(({ calls }) => [...calls])) {
    const [conf] = registersGraphX(call) ? call.expr.args : [];
    if (conf) {
      const origin = originOfObject(typed, conf);
      entry(drafts, origin, (): Draft => ({ kind: "SparkConf", origin, calls: [] })).calls.push(
        call,
      );
      continue;
    }
    const isMade = kindOf(call.result) !== undefined && isFresh(typed, key);
    const kind = kindOf(isMade ? call.result : call.receiver);
    const target = isMade ? key : call.expr.kind === "call" ? call.expr.target : undefined;
    if (!kind || !target || typed.classNames.has(target)) continue;
    const origin = originOfObject(typed, target);
    entry(drafts, origin, () => ({ kind, origin, calls: [] })).calls.push(call);
  }
  return [...drafts.values()].flatMap((draft) => splitAtLastUse(typed, draft));
}

function copiesConf(call: Call | undefined): call is Call {
  if (!isEngines(call) || call.receiver.kind !== "class") return false;
  return (
    call.name === "config" ||
    (call.name === "<init>" && /(?:Spark|Streaming)Context$/.test(call.receiver.name))
  );
}

/**
 * Sets apart the calls on a local `SparkConf` that come after Spark has copied it for the last
 * time.
 */
function splitAtLastUse(typed: TypedFile, draft: Draft): Draft[] {
  const { kind, origin, calls } = draft;
  if (kind !== "SparkConf" || !isExpr(origin) || !isFresh(typed, origin)) return [draft];
  const uses = receiversOf(typed, origin);
  const member = typed.calls.get(origin)?.place.member;
  const isSure = (use: Call): boolean =>
    use.place.member === member && !isConditional(typed, use.expr, origin);
  if (uses.length === 0 || !uses.every(copiesConf) || !uses.every(isSure)) return [draft];
  const end = Math.max(...uses.map(({ expr }) => expr.end));
  const late = calls.filter(({ expr, place }) => expr.start >= end && place.member === member);
  if (late.length === 0 || late.some(({ name }) => !/^(?:set|register)/.test(name))) return [draft];
  return [
    { ...draft, calls: calls.filter((call) => !late.includes(call)) },
    { ...draft, calls: late, spent: true },
  ];
}

function isEngines(call: Call | undefined): call is Call {
  return (
    call?.receiver.kind === "class" &&
    /^org\.apache\.(?:spark|flink)\./.test(call.receiver.name) &&
    !call.receiver.symbol?.source
  );
}

/** Whether code that cannot be read makes the object, gets it, or gives it another to copy from. */
function meetsLibrary(typed: TypedFile, { origin, calls }: Draft): boolean {
  const isForeign = (call: Call | undefined): boolean =>
    call !== undefined &&
    !(call.method?.owner.source && !is(call.method, "abstract")) &&
    !isEngines(call) &&
    !registersGraphX(call);
  const comesFromLibrary = (each: Origin): boolean =>
    isExpr(each) && isForeign(typed.calls.get(each));
  const copied = calls.flatMap(({ name, expr: { args } }) =>
    name === "config" && args.length === 1 ? args : [],
  );
  const mentions = isExpr(origin) ? [origin] : typed.mentionsOf(origin);
  return (
    [origin, ...copied.map((arg) => originOfObject(typed, arg))].some(comesFromLibrary) ||
    mentions.some((each) => receiversOf(typed, each).some(isForeign))
  );
}

function startsSession({ name, result }: Call): boolean {
  return name === "getOrCreate" && isClass(result, "org.apache.spark.sql.SparkSession");
}

function timingOf(typed: TypedFile, { kind, origin, calls, spent }: Draft): Timing {
  if (spent) return "spent";
  if (kind === "RuntimeConfig" || kind === "SQLContext") return "session";
  const source = isExpr(origin) ? typed.calls.get(origin) : undefined;
  if (!source || !isExpr(origin)) return "start";
  const isCopy =
    source.name === "getConf" &&
    source.receiver.kind === "class" &&
    source.receiver.name.endsWith("SparkContext");
  if (isCopy) return receiversOf(typed, origin).length === 0 ? "copy" : "start";
  if (kind !== "Builder" || !calls.some(startsSession)) return "start";
  const earlier = typed
    .callsAt(origin.start)
    .filter(({ place, expr }) => place.member === source.place.member && expr.end <= origin.start);
  const last = earlier.findLast(
    (call) => startsSession(call) || /^(?:stop|close|clear\w+Session)$/.test(call.name),
  );
  const isClosed = /\btry\s*\(/.test(typed.unit.text);
  return last && startsSession(last) && !isClosed && !isConditional(typed, last.expr, origin)
    ? "second-builder"
    : "start";
}

function groupOf(file: SourceFile, typed: TypedFile, draft: Draft): Group {
  const { kind, origin, calls } = draft;
  const editor = new CallEditor(file, typed);
  const optionKey = (name: string): string | undefined =>
    flinkOptionKey(file.workspace.toolkit, name, engineVersion(file, "flink").version);
  const pairs = calls.flatMap((call) =>
    pairsOf(typed, call, kind, optionKey).map((pair) => ({ ...pair, call })),
  );
  const takesOthers = calls.some(
    ({ name, expr: { args } }) =>
      name === "config" &&
      args.length === 1 &&
      args.some((arg) => kindOf(typed.typeOf(arg)) && !isFresh(typed, originOfObject(typed, arg))),
  );
  const isKept =
    isFresh(typed, origin) && isExpr(origin) && receiversOf(typed, origin).every(isEngines);
  const timing = timingOf(typed, draft);
  // A call in another method than the one that makes the object may never run, or may run for
  // another job.
  const maker = isExpr(origin) ? typed.calls.get(origin)?.place.member : undefined;
  const isWithMaker = ({ place }: Call): boolean =>
    maker === undefined ||
    place.member === maker ||
    "type" in place.member ||
    place.member.name === "<init>";
  const givesObject = (call: Call): boolean =>
    kindOf(call.result) === kind && call.name !== "clone";
  const last = calls.findLast(
    (call) =>
      (SETTERS[kind].test(call.name) || givesObject(call)) &&
      isWithMaker(call) &&
      !isConditional(typed, call.expr, origin),
  );
  const settings: Setting[] = [];
  const group: Group = {
    file,
    schema: schemaOf(kind),
    medium: "code",
    timing,
    span: { start: calls[0]?.expr.start ?? 0, end: calls.at(-1)?.expr.end ?? 0 },
    settings,
    open:
      (timing !== "session" && timing !== "copy" && !isKept) ||
      takesOthers ||
      pairs.some(({ key }) => key === undefined),
    unguardedEdits: {
      add: (key, value) => last && editor.addAfter(last.expr, ADDS[kind] ?? "set", key, value),
    },
  };
  if (last) lastCalls.set(group, last);
  if (group.schema === "spark") {
    const opaque = pairs.some(({ key }) => key === undefined) || meetsLibrary(typed, draft);
    objects.set(group, { ...draft, typed, fresh: isFresh(typed, origin), opaque });
  }
  // Other code runs between the settings of an object that is in use, so a key may well be set
  // twice.
  const usedBetween = (key: string): boolean => {
    const [first, ...rest] = pairs.filter((pair) => pair.key === key).map(({ call }) => call);
    const uses = isExpr(origin) ? receiversOf(typed, origin) : [undefined];
    return rest.some(
      ({ expr, place }) =>
        !isKept ||
        place.member !== first?.place.member ||
        uses.some((use) => !use || use.expr.start < expr.start),
    );
  };
  for (const { key, keyExpr, keyAt, value, valueExpr, alone, call } of pairs) {
    if (key === undefined) continue;
    const setting: Setting = {
      group,
      key,
      keySpan: contentSpan(file.text, keyAt),
      value,
      valueSpan: contentSpan(file.text, valueExpr ?? keyAt),
      implied: !keyExpr,
      conditional:
        /If[A-Z]/.test(call.name) || isConditional(typed, call.expr, origin) || usedBetween(key),
      mayReadSettings: () =>
        value === undefined && valueExpr !== undefined && mayReadSettings(typed, valueExpr),
      runsWith(other) {
        const before = other.file === file ? lastCalls.get(other)?.expr : undefined;
        if (!before || before.end > call.expr.start) return false;
        return (
          scopeOf(typed, before) === scopeOf(typed, call.expr) &&
          !mayLeaveBetween(typed, before, call.expr)
        );
      },
      unguardedEdits: {
        rename: (name) => editor.rewrite(keyExpr, name),
        setValue: (text) => editor.rewrite(valueExpr, text),
        remove: () => (alone && call.expr.kind === "call" ? editor.remove(call.expr) : undefined),
      },
    };
    settings.push(setting);
  }
  return group;
}

function read(file: SourceFile): Reading {
  if (!API.test(file.text) || !SETS.test(file.text)) return NOTHING;
  const typed = typedFileOf(parsed(file));
  const groups = draftsOf(typed).map((draft) => groupOf(file, typed, draft));
  // A Spark job's bare set-up is where a fix can add a setting.
  return {
    groups: groups.filter(
      ({ settings, schema, timing }) =>
        settings.length > 0 || (schema === "spark" && timing === "start"),
    ),
    problems: [],
  };
}

const TYPING = /\.\s*(\w+)\s*\(\s*(?:"([^"\n]*)"\s*,\s*)?"([^"\n]*)$/d;

/**
 * The string may not be closed yet, so the system comes from the call's receiver if that still
 * parses, or else from the imports.
 */
function completionContextAt(file: SourceFile, offset: number): CompletionContext | undefined {
  const { text } = file;
  const from = Math.max(offset - 500, 0);
  const match = API.test(text) ? TYPING.exec(text.slice(from, offset)) : null;
  const [, method = "", key, typed = ""] = match ?? [];
  const call = match
    ? typedFileOf(parsed(file))
        .callsAt(offset)
        .find(
          ({ expr }) =>
            expr.kind === "call" && expr.nameSpan.start === from + (match.indices?.[1]?.[0] ?? 0),
        )
    : undefined;
  const imported: Kind[] = text.includes("org.apache.spark")
    ? ["SparkConf", "Builder"]
    : text.includes("org.apache.flink")
      ? ["Configuration"]
      : ["Hadoop"];
  const kinds = call && call.receiver.kind !== "unknown" ? [kindOf(call.receiver)] : imported;
  const kind = kinds.find((each) => each && SETTERS[each].test(method));
  if (!kind) return undefined;
  const rest = /^[^"\r\n]*(?=")|^[\w.-]*/.exec(text.slice(offset, offset + 500))?.[0] ?? "";
  return {
    schema: schemaOf(kind),
    medium: "code",
    span: { start: offset - typed.length, end: offset + rest.length },
    key,
    prefix: "",
    separator: "",
  };
}

export const jvmSource: Source = { read, completionContextAt };
