// Gives a key a value for one job, and for no other.
import { settingFor, type Sources, survivors } from "../../jobs/setting-for";
import { pythonGroupsOf, sparkJobOf } from "../../jobs/spark-jobs";
import { changeValue } from "../settings";
import { type Change, type Group, type Setting, textOf } from "../../options/setting";
import { kryoSetupFor, SERIALIZER_KEY, valueOf } from "../../engines/spark/kryo/setup";
import { isGroupShared, isPythonFile, outsideGroupsOf } from "../../jobs/spark-sharing";
import { isCode } from "../../project/identifiers";
import type { SourceFile } from "../../project/workspace";
import { addToContext, addToGroup, type KeyAndValue, together } from "./context-settings";

/** What a job needs of a key: a value, or more items at the end of a list. */
export type SettingRequest =
  | { readonly kind: "value"; readonly key: string; readonly value: string }
  | { readonly kind: "items"; readonly key: string; readonly items: readonly string[] };

/** All the groups that a job may start with. */
export function groupsOfJob(main: SourceFile): readonly Group[] {
  return isPythonFile(main)
    ? [...pythonGroupsOf(main), ...outsideGroupsOf(main)]
    : kryoSetupFor(main).groups();
}

/** Returns where a job gets a key from. A key that it only falls back on is not one to edit. */
export function sourcesOf(main: SourceFile, key: string): Pick<Sources, "settings" | "mayBeUnset"> {
  const { settings, mayBeUnset } = settingFor(sparkJobOf(main), key);
  const own = settings.filter((setting) => setting.key === key);
  return { settings: own, mayBeUnset: mayBeUnset || own.length < settings.length };
}

function joined(value: string, items: readonly string[]): string {
  const listed = value.split(",").map((name) => name.trim());
  const added = items.filter((name) => !listed.includes(name)).join(",");
  return added === "" || /(?:^|,)\s*$/.test(value) ? value + added : `${value},${added}`;
}

function extend(setting: Setting, items: readonly string[]): Change {
  const value = textOf(setting);
  if (value !== undefined && joined(value, items) === value) return [];
  const change = value === undefined ? undefined : changeValue(setting, joined(value, items));
  if (change) return change;
  // A constant with other uses stays as it is, and so does a name that the code computes.
  const { file } = setting.group;
  const { start, end } = setting.valueSpan;
  const written = file.text.slice(start, end);
  const isClassName = /^[\w.[\]]+\.getName(?:\(\))?$/.test(written);
  const isConstant = value !== undefined && value !== written && /^[\w.]+$/.test(written);
  return isCode(file) && (isClassName || isConstant)
    ? [{ file: file.path, start: end, end, text: ` + ${JSON.stringify(`,${items.join(",")}`)}` }]
    : undefined;
}

/** Changes the key wherever the job sets it, since any of those places may win. */
function changeSettings(main: SourceFile, request: SettingRequest): Change {
  const { settings, mayBeUnset } = sourcesOf(main, request.key);
  if (
    settings.length === 0 ||
    mayBeUnset ||
    settings.some(({ group }) => isGroupShared([main], group))
  )
    return undefined;
  return together(
    settings.map((each) =>
      request.kind === "items" ? extend(each, request.items) : changeValue(each, request.value),
    ),
  );
}

/**
 * The setting that overrides all others. A list keeps what it had, so that must be the same however
 * the job starts.
 */
function overrideOf(main: SourceFile, request: SettingRequest): KeyAndValue | undefined {
  const { settings, mayBeUnset } = sourcesOf(main, request.key);
  // What the job computes, or sets in a branch of its own code, is a choice that a later setting
  // would undo.
  const isChoice = (setting: Setting): boolean =>
    valueOf(setting) === undefined ||
    (setting.group.medium === "code" && !isGroupShared([main], setting.group));
  if (settings.some(isChoice)) return undefined;
  if (request.kind === "value") return [request.key, request.value];
  const [value = "", ...others] = new Set([...settings.map(valueOf), ...(mayBeUnset ? [""] : [])]);
  return others.length > 0 ? undefined : [request.key, joined(value, request.items)];
}

function addToScript(script: SourceFile, pairs: readonly KeyAndValue[]): Change {
  const groups = pythonGroupsOf(script);
  const choosing = groups.filter((group) => survivors(group, SERIALIZER_KEY).length > 0);
  const takers = choosing.length > 0 ? choosing : groups;
  const isOverwritten = groups.some((group) =>
    pairs.some(([key]) => survivors(group, key).length > 0),
  );
  if (
    takers.length === 0 ||
    isOverwritten ||
    takers.some((group) => isGroupShared([script], group))
  )
    return undefined;
  return together(takers.map((group) => addToGroup(group, pairs)));
}

/**
 * The last resort, where no code can take the settings: every command of the job, or else every
 * file of its settings.
 */
function addOutside(main: SourceFile, pairs: readonly KeyAndValue[]): Change {
  const outside = outsideGroupsOf(main);
  const commands = outside.filter(({ medium }) => medium !== "spark-properties");
  const takers = commands.length > 0 ? commands : outside;
  const isOutranked = ({ group }: Setting): boolean =>
    group.medium !== "spark-properties" || commands.length === 0;
  if (takers.length === 0 || pairs.some(([key]) => sourcesOf(main, key).settings.some(isOutranked)))
    return undefined;
  return together(
    takers.map((group) => (isGroupShared([main], group) ? undefined : addToGroup(group, pairs))),
  );
}

export interface JobEdits {
  readonly edits: NonNullable<Change>;
  /** The keys that get a new setting, which outranks one from outside the project. */
  readonly added: readonly string[];
}

/** Returns the edits that meet the requests, or undefined if they would change another job. */
export function setForJob(
  main: SourceFile,
  requests: readonly SettingRequest[],
): JobEdits | undefined {
  const changes = requests.map((request) => changeSettings(main, request));
  const rest = requests.filter((_, i) => !changes[i]);
  const pairs = rest.map((request) => overrideOf(main, request));
  if (!pairs.every((pair) => pair !== undefined)) return undefined;
  const addToCode = isPythonFile(main) ? addToScript : addToContext;
  const added = pairs.length === 0 ? [] : (addToCode(main, pairs) ?? addOutside(main, pairs));
  const edits = together([...changes.filter(Boolean), added]);
  return edits && { edits, added: rest.map(({ key }) => key) };
}

/** Sets a key for each of some jobs, or for none. */
export function setForJobs(mains: readonly SourceFile[], key: string, value: string): Change {
  return mains.length === 0
    ? undefined
    : together(mains.map((main) => setForJob(main, [{ kind: "value", key, value }])?.edits));
}
