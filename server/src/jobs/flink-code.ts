// The settings that a Flink job's code makes, through a `Configuration` or through a method that
// stands for a key, such as `enableObjectReuse`.
import { addTo, memo, sameItems } from "../base/memo";
import { contains, type Span } from "../base/text";
import { readingOf } from "../options/groups";
import type { Group, Setting, SettingValue } from "../options/setting";
import type { SourceFile } from "../project/workspace";
import { Api } from "../semantic/apis/api";
import { callsNamedLike, callsTo } from "../semantic/apis/calls";
import { FLINK } from "../semantic/apis/flink";
import { parsed } from "../semantic/classpath/classes";
import { constantText } from "../semantic/constants";
import type { Call } from "../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../semantic/typing/typed-file";
import { originOf } from "../semantic/values";
import { type LibraryCall, textOfValue } from "../semantic/walk/abstract-values";
import type { Walk } from "../semantic/walk/walk";
import type { Expr } from "../syntax/facts";

export const GENERIC_TYPES = "pipeline.generic-types";
export const OBJECT_REUSE = "pipeline.object-reuse";
export const RUNTIME_MODE = "execution.runtime-mode";
export const CHECKPOINT_INTERVAL = "execution.checkpointing.interval";
export const STATE_BACKEND = "state.backend.type";

/** The key that each method sets, and the value where that is not its first argument. */
const METHODS = new Map<string, readonly [key: string, value?: string]>([
  ["enableGenericTypes", [GENERIC_TYPES, "true"]],
  ["disableGenericTypes", [GENERIC_TYPES, "false"]],
  ["setGenericTypes", [GENERIC_TYPES]],
  ["enableObjectReuse", [OBJECT_REUSE, "true"]],
  ["disableObjectReuse", [OBJECT_REUSE, "false"]],
  ["setRuntimeMode", [RUNTIME_MODE]],
  ["enableCheckpointing", [CHECKPOINT_INTERVAL]],
  ["disableCheckpointing", [CHECKPOINT_INTERVAL, "0"]],
  ["setCheckpointInterval", [CHECKPOINT_INTERVAL]],
  ["setStateBackend", [STATE_BACKEND]],
]);

/** The constants of `Boolean` and `RuntimeExecutionMode`, whose names are their values. */
const NAMED_VALUES = new Set(["TRUE", "FALSE", "BATCH", "STREAMING", "AUTOMATIC"]);
const BOXES = new Set(["box", "valueOf"]);
const LIST_FACTORIES = new Set(["of", "asList", "singletonList"]);
const MAP_ENTRIES = new Api(["java.util.Map"], ["put", "of"]);

/** Returns the value of an option as a file would spell it. An object is named by its class. */
function valueOf(from: TypedFile, written: Expr | undefined, depth = 0): SettingValue | undefined {
  const constant = constantText(from, written);
  if (constant !== undefined || !written || depth > 2) return constant;
  const { typed, expr } = originOf(from, written);
  if (expr.kind === "new") {
    const type = typed.typeOf(expr);
    return type.kind === "class" && type.name.endsWith("StateBackend") ? type.name : undefined;
  }
  if (expr.kind !== "name" && expr.kind !== "select" && expr.kind !== "call") return undefined;
  if (NAMED_VALUES.has(expr.name)) return expr.name.toLowerCase();
  if (expr.kind !== "call") return undefined;
  if (BOXES.has(expr.name)) return valueOf(typed, expr.args[0], depth + 1);
  if (!LIST_FACTORIES.has(expr.name)) return undefined;
  const items = expr.args.map((item) => constantText(typed, item));
  return items.some(Boolean) ? items.filter((item) => item !== undefined) : undefined;
}

/** Returns the call that makes a setting. */
function callOf(typed: TypedFile, { keySpan, valueSpan }: Setting): Call | undefined {
  return typed.callsAt(valueSpan.start).find(
    ({
      expr: {
        args: [key, value],
      },
    }) => key && value && contains(key, keySpan.start) && contains(value, valueSpan.start),
  );
}

/** Fills in the values that are no text, such as an enum's constant or a list. */
function withTypedValues(typed: TypedFile, group: Group): Group {
  const settings = group.settings.map((setting) =>
    setting.value === undefined
      ? { ...setting, value: valueOf(typed, callOf(typed, setting)?.expr.args[1]) }
      : setting,
  );
  return { ...group, settings };
}

function isInBranch(typed: TypedFile, expr: Expr): boolean {
  for (let each = typed.parents.get(expr); each; each = typed.parents.get(each)) {
    const isBranch = each.kind === "choice" || (each.kind === "block" && each.conditional);
    if (isBranch || each.kind === "lambda") return true;
  }
  return false;
}

interface Entry {
  readonly call: Call;
  readonly key: string | undefined;
  readonly value: SettingValue | undefined;
}

function methodEntries(typed: TypedFile, call: Call): Entry[] {
  const [key, value] = METHODS.get(call.name) ?? [];
  return [{ call, key, value: value ?? valueOf(typed, call.expr.args[0]) }];
}

function mapEntries(typed: TypedFile, call: Call): Entry[] {
  const { args } = call.expr;
  return args.flatMap((key, i) =>
    i % 2 === 0 ? { call, key: constantText(typed, key), value: valueOf(typed, args[i + 1]) } : [],
  );
}

/** The rules on keys and values never see such a group, and no fix edits it. */
function groupOf(file: SourceFile, typed: TypedFile, entries: readonly Entry[]): Group {
  const none = (): undefined => undefined;
  const settings: Setting[] = [];
  const span: Span = entries[0]?.call.expr ?? { start: 0, end: 0 };
  const group: Group = {
    file,
    schema: "flink",
    medium: "code",
    timing: "start",
    span,
    settings,
    open: false,
    unguardedEdits: { add: none },
  };
  for (const {
    call: { expr },
    key,
    value,
  } of entries) {
    if (key === undefined) continue;
    settings.push({
      group,
      key,
      keySpan: expr,
      value,
      valueSpan: expr,
      implied: true,
      conditional: isInBranch(typed, expr),
      unguardedEdits: { rename: none, setValue: none, remove: none },
    });
  }
  return group;
}

/** The environment may come from a library, so that its type is unknown. */
const settingMethodsIn = memo((file: SourceFile): Call[] =>
  [FLINK.configureSerialization, FLINK.configureJob]
    .flatMap((api) => callsNamedLike(file, api))
    .filter(({ name, method }) => METHODS.has(name) && !method?.owner.source),
);

/** Two methods may set up two jobs, so that neither overrides the other. */
function groupsByMember(file: SourceFile, typed: TypedFile, entries: readonly Entry[]): Group[] {
  const byMember = new Map<unknown, Entry[]>();
  for (const each of entries) addTo(byMember, each.call.place.member, each);
  return Array.from(byMember.values(), (own) => groupOf(file, typed, own));
}

/** Returns only the settings that methods stand for. */
export const methodGroupsIn = memo((file: SourceFile): Group[] => {
  const methods = settingMethodsIn(file);
  if (methods.length === 0) return [];
  const typed = typedFileOf(parsed(file));
  return groupsByMember(
    file,
    typed,
    methods.flatMap((call) => methodEntries(typed, call)),
  );
});

export const codeGroupsIn = memo(
  (file: SourceFile): Group[] => {
    const objects = readingOf(file).groups.filter(({ schema }) => schema === "flink");
    const methods = settingMethodsIn(file);
    const maps =
      callsTo(file, FLINK.configurationFromMap).length > 0 ? callsTo(file, MAP_ENTRIES) : [];
    if (objects.length + methods.length + maps.length === 0) return [];
    const typed = typedFileOf(parsed(file));
    // A map that leads straight to `fromMap` is among the objects already.
    const keySpans = objects.flatMap(({ settings }) => settings.map(({ keySpan }) => keySpan));
    const isUnread = ({ expr }: Call): boolean =>
      !keySpans.some(({ start }) => contains(expr, start));
    const entries = [
      ...maps.filter(isUnread).flatMap((call) => mapEntries(typed, call)),
      ...methods.flatMap((call) => methodEntries(typed, call)),
    ];
    return [
      ...groupsByMember(file, typed, entries),
      ...objects.map((group) => withTypedValues(typed, group)),
    ];
  },
  { same: sameItems },
);

/** Returns the value that one run of a call gives a setting, where the walk knows it. */
function boundValue({ name, args }: LibraryCall): string | undefined {
  const [, fixed] = METHODS.get(name) ?? [];
  const given = METHODS.has(name) ? args[0] : args.length === 2 ? args[1] : undefined;
  const isNamed = given?.kind === "static" && NAMED_VALUES.has(given.name);
  return fixed ?? (isNamed ? given.name.toLowerCase() : textOfValue(given));
}

/** Returns groups with only the settings that a walk makes, and with their values bound. */
export function groupsAsRun(groups: readonly Group[], { calls }: Walk): Group[] {
  const runs = groups.flatMap((group) => {
    const inFile = calls.filter(({ frame }) => frame.typed.unit.path === group.file.path);
    return group.settings.flatMap((setting) => {
      const { start, end } = setting.keySpan;
      const around = inFile.filter(({ expr }) => expr.start <= start && end <= expr.end);
      const size = ({ expr }: LibraryCall): number => expr.end - expr.start;
      const smallest = Math.min(...around.map(size));
      return around
        .filter((call) => size(call) === smallest)
        .map((call) => ({ group, setting, call, order: calls.indexOf(call) }));
    });
  });
  // Methods act on the environment itself, so that a later one wins wherever it stands.
  const onEnvironment = runs.filter(({ call }) => METHODS.has(call.name));
  const replaced = onEnvironment.filter(({ setting, order }) =>
    onEnvironment.some(
      (later) => later.setting.key === setting.key && later.order > order && !later.call.guard,
    ),
  );
  return groups.flatMap((group) => {
    const settings = runs
      .filter((run) => run.group === group && !replaced.includes(run))
      .toSorted((a, b) => a.order - b.order)
      .map(({ setting, call }) => {
        const isWholeValue = METHODS.has(call.name) || call.name.startsWith("set");
        const value = setting.value ?? (isWholeValue ? boundValue(call) : undefined);
        return { ...setting, value, conditional: call.guard !== undefined };
      });
    return settings.length > 0 ? { ...group, settings } : [];
  });
}
