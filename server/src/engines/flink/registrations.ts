// The classes that a job registers with Flink's serializers, by calls or in its configuration.
// A savepoint lists them, with their ids.
import { memo, memoBy, sameItems } from "../../base/memo";
import { locate, type Location } from "../../base/text";
import { isRunFromMain, type JobCode, jobsAt, mayRunUnseenCode } from "../../jobs/flink";
import { jobsForSerialization } from "../../jobs/flink-jobs";
import type { FlinkProgram } from "../../jobs/flink-programs";
import type { Job } from "../../jobs/job";
import { settingFor } from "../../jobs/setting-for";
import { filesNamingUnread } from "../../jobs/unread-keys";
import {
  SERIALIZATION_CONFIG,
  serializerEntries,
  type SerializerEntry,
} from "../../options/flink/serialization";
import type { Setting } from "../../options/setting";
import { capitalizedWordsIn } from "../../project/words";
import { callsNamedLike } from "../../semantic/apis/calls";
import { FLINK, flinkDependents } from "../../semantic/apis/flink";
import { typedFileOf } from "../../semantic/typing/typed-file";
import { classArgument } from "../../semantic/values";
import { ancestryOf } from "../../semantic/symbols/hierarchy";
import type { ClassSymbol } from "../../semantic/symbols/symbols";
import { symbolOf } from "../../semantic/symbols/types";
import { optionsOf } from "../../semantic/walk/abstract-values";
import { parsed } from "../../semantic/classpath/classes";
import { moduleFolderOf, projectFolderOf } from "../../project/modules";
import type { SourceFile, Workspace } from "../../project/workspace";

export interface RegisteringCall {
  /** Undefined where the class is computed. */
  readonly className: string | undefined;
  readonly symbol: ClassSymbol | undefined;
  readonly how: "kryo" | "pojo" | "either" | "serializer" | "default serializer";
  readonly file: SourceFile;
  readonly at: Location;
}

export interface FlinkRegistration extends RegisteringCall {
  readonly symbol: ClassSymbol;
}

const CALLS = new Map<string, FlinkRegistration["how"]>([
  ["registerKryoType", "kryo"],
  ["registerPojoType", "pojo"],
  ["registerType", "either"],
  ["registerTypeWithKryoSerializer", "serializer"],
  ["addDefaultKryoSerializer", "default serializer"],
]);

const registrationsIn = memo(
  (file: SourceFile): RegisteringCall[] =>
    callsNamedLike(file, FLINK.registerClass).flatMap(({ name, expr }) => {
      const [how, argument] = [CALLS.get(name), expr.args[0]];
      if (!how || !argument) return [];
      const type = classArgument(typedFileOf(parsed(file)), argument);
      const className = type?.kind === "class" ? type.name : undefined;
      return { className, symbol: symbolOf(type), how, file, at: locate(file.path, argument) };
    }),
  { same: sameItems },
);

const registrationsOfProject = memoBy(
  (workspace: Workspace, project) =>
    flinkDependents(workspace)
      .filter((file) => projectFolderOf(file) === project || moduleFolderOf(file) === "")
      .flatMap(registrationsIn),
  { same: sameItems },
);

/** Returns the calls in a file's project that register a class, whichever job makes them. */
export function registeringCallsAround(file: SourceFile): RegisteringCall[] {
  return registrationsOfProject(file.workspace, projectFolderOf(file));
}

const registrationsRunBy = memo(({ file: { workspace }, walk }: FlinkProgram): RegisteringCall[] =>
  walk.calls.flatMap(({ name, args: [value], call, frame }) => {
    const [how, argument] = [CALLS.get(name), call.expr.args[0]];
    const file = how && workspace.file(frame.typed.unit.path);
    if (!file || !value) return [];
    const at = locate(file.path, argument ?? value.origin?.expr ?? call.expr);
    const written = argument && classArgument(frame.typed, argument);
    return optionsOf(value).map((option) => {
      const type = option.kind === "class" ? option.named : written;
      const className = type?.kind === "class" ? type.name : undefined;
      return { className, symbol: symbolOf(type), how, file, at };
    });
  }),
);

/** Returns the calls that may register a class for a job, whether or not that class is known. */
export function registeringCallsOf(job: JobCode): RegisteringCall[] {
  const { main } = job;
  if (!main) return registeringCallsAround(job.file);
  const unseen = mayRunUnseenCode(job) ? registeringCallsAround(main.file) : [];
  return [
    ...registrationsRunBy(main),
    ...unseen.filter(({ file, at }) => !isRunFromMain(file, at.start)),
  ];
}

/** Returns the registrations of known classes that the jobs of a file may make. */
export const registrationsFor = memo((file: SourceFile): FlinkRegistration[] =>
  [...new Set(jobsAt(file).flatMap(registeringCallsOf))].filter(
    (each): each is FlinkRegistration => each.symbol !== undefined,
  ),
);

/** What `pipeline.serialization-config` may hold for a job. */
export interface ConfiguredClasses {
  readonly entries: readonly SerializerEntry[];
  /** The files that set the key to a computed value, or name it where no reader finds a setting. */
  readonly unread: readonly SourceFile[];
}

export function configuredClassesOf(job: Job): ConfiguredClasses {
  const { settings } = settingFor(job, SERIALIZATION_CONFIG);
  const entriesOf = ({ value }: Setting) => (value === undefined ? [] : serializerEntries(value));
  const computed = settings.filter((setting) => entriesOf(setting).length === 0);
  return {
    entries: settings.flatMap(entriesOf),
    // In nested YAML, only the last part of the key stands in one piece.
    unread: [
      ...computed.map(({ group }) => group.file),
      ...filesNamingUnread(job.file, "serialization-config"),
    ],
  };
}

const configuredClassesFor = memo((file: SourceFile) =>
  configuredClassesOf(jobsForSerialization(file).running(file)),
);

/** Tells whether `pipeline.serialization-config` may have an entry for a class. */
export function mayBeConfigured(file: SourceFile, { name, simpleName }: ClassSymbol): boolean {
  const { entries, unread } = configuredClassesFor(file);
  return (
    entries.some(({ className }) => className === name) ||
    unread.some((each) => capitalizedWordsIn(each).includes(simpleName))
  );
}

/** Tells whether Kryo is given a serializer for a class. Undefined where a setting may give one. */
export function hasKryoSerializer(file: SourceFile, symbol: ClassSymbol): boolean | undefined {
  const names = [symbol.name, ...[...ancestryOf(symbol).types.values()].map(({ name }) => name)];
  const serves = ({ how, className = "" }: FlinkRegistration): boolean =>
    how === "serializer"
      ? className === symbol.name
      : how === "default serializer" && names.includes(className);
  if (registrationsFor(file).some(serves)) return true;
  const { entries, unread } = configuredClassesFor(file);
  const isGiven = entries.some((each) => each.hasKryoSerializer && names.includes(each.className));
  return isGiven || (unread.length > 0 && mayBeConfigured(file, symbol)) ? undefined : false;
}
