// What a job tells Flink about serialization: which classes it registers, and whether Kryo is
// allowed at all.
import { memo, memoBy, sameJson } from "../../base/memo";
import type { Location } from "../../base/text";
import { type JobCode, jobsAt } from "../../jobs/flink";
import { GENERIC_TYPES, OBJECT_REUSE } from "../../jobs/flink-code";
import type { FlinkProgram } from "../../jobs/flink-programs";
import { jobsForSerialization } from "../../jobs/flink-jobs";
import type { Job } from "../../jobs/job";
import { settingFor } from "../../jobs/setting-for";
import { SERIALIZATION_CONFIG } from "../../options/flink/serialization";
import { type Setting, textOf } from "../../options/setting";
import { namesInData } from "../../project/words";
import type { SourceFile } from "../../project/workspace";
import {
  configuredClassesOf,
  type RegisteringCall,
  registeringCallsAround,
  registeringCallsOf,
} from "./registrations";

export interface Setup {
  readonly disablesKryo: boolean;
  /** It lets operators pass records on without a copy. */
  readonly reusesObjects: boolean;
  /** It may give Kryo a serializer for some class. */
  readonly hasKryoSerializers: boolean;
  /** The classes that are registered for Kryo. */
  readonly registered: readonly string[];
  /** Those that `pipeline.serialization-config` gives a factory. */
  readonly withFactory: readonly string[];
}

function isFalse(setting: Setting): boolean {
  return textOf(setting)?.trim().toLowerCase() === "false";
}

const PLAIN: Setup = {
  disablesKryo: false,
  reusesObjects: false,
  hasKryoSerializers: false,
  registered: [],
  withFactory: [],
};

function setupOf(seen: Job, possible: Job, registrations: readonly RegisteringCall[]): Setup {
  const reuse = settingFor(possible, OBJECT_REUSE);
  const { entries, unread } = configuredClassesOf(possible);
  const calls = registrations.filter(({ how }) => how !== "pojo");
  const configuredAs = (kind: string): string[] =>
    entries.filter(({ type }) => type === kind).map(({ className }) => className);
  return {
    disablesKryo: settingFor(seen, GENERIC_TYPES).settings.some(isFalse),
    reusesObjects: reuse.mayBeSetUnread || !reuse.settings.every(isFalse),
    hasKryoSerializers:
      calls.some(({ how }) => how.endsWith("serializer")) ||
      entries.some((entry) => entry.hasKryoSerializer) ||
      unread.length > 0 ||
      settingFor(possible, "pipeline.default-kryo-serializers").settings.length > 0,
    registered: [...configuredAs("kryo"), ...calls.flatMap(({ className }) => className ?? [])],
    // A class that is named where the entries cannot be read may have a factory.
    withFactory: [...configuredAs("typeinfo"), ...unread.flatMap((each) => namesInData(each, "."))],
  };
}

/** `isConfigured` tells that a setting, and not only a call, may register classes. */
type PartsSet = Partial<Record<keyof Setup | "isConfigured", boolean>>;

/**
 * A shortcut: tells of each part whether some job of a file's project may set it. For any other
 * part, the jobs of the code need not be found, which takes a walk from each `main`.
 */
const partsSetAround = memo(
  (file: SourceFile): PartsSet => {
    const job = jobsForSerialization(file).anyAround(file);
    const calls = registeringCallsAround(file);
    const any = setupOf(job, job, calls);
    if (calls.length === 0 && sameJson(any, PLAIN)) return {};
    // A job's walk may give a setting a value that its code does not show.
    const isSet = (key: string): boolean =>
      file.workspace.toolkit.withoutShortcuts ?? settingFor(job, key).settings.length > 0;
    const isConfigured = isSet(SERIALIZATION_CONFIG) || configuredClassesOf(job).unread.length > 0;
    return {
      disablesKryo: isSet(GENERIC_TYPES),
      reusesObjects: any.reusesObjects || isSet(OBJECT_REUSE),
      hasKryoSerializers: any.hasKryoSerializers || isConfigured || calls.length > 0,
      registered: isConfigured || calls.length > 0,
      withFactory: isConfigured,
      isConfigured,
    };
  },
  { same: sameJson },
);

function setupOfJob(job: JobCode): Setup {
  const builder = jobsForSerialization(job.file);
  return setupOf(builder.asSeen(job), builder.asPossible(job), registeringCallsOf(job));
}

/** All code that a program is seen to run has the same setup. */
const setupOfProgram = memo(
  (main: FlinkProgram): Setup => setupOfJob({ main, file: main.file, link: "runs" }),
  { same: sameJson },
);

function sharedSetup(jobs: readonly JobCode[]): Setup {
  const setups = jobs.map((job) =>
    job.main && job.link === "runs" ? setupOfProgram(job.main) : setupOfJob(job),
  );
  // One job is enough for an alarm only if it is seen to get to the code.
  const areSure = jobs.every(({ link }) => link === "runs" || link === "builds");
  const disabling = setups.filter(({ disablesKryo }) => disablesKryo);
  const registered = [...new Set(setups.flatMap((setup) => setup.registered))];
  return {
    disablesKryo: disabling.length >= (areSure ? 1 : setups.length),
    reusesObjects: setups.some(({ reusesObjects }) => reusesObjects),
    hasKryoSerializers: setups.some(({ hasKryoSerializers }) => hasKryoSerializers),
    registered: registered.filter(
      (name) => !areSure || setups.every((setup) => setup.registered.includes(name)),
    ),
    withFactory: [...new Set(setups.flatMap(({ withFactory }) => withFactory))],
  };
}

const setupsByOffset = memoBy(
  (file: SourceFile, offset): Setup => sharedSetup(jobsAt(file, Number(offset))),
  { same: sameJson },
);

const setupOfFile = memo((file: SourceFile) => sharedSetup(jobsAt(file)), { same: sameJson });

/** Returns a part of the setup of the jobs that the code at a place in a file belongs to. */
export function setupAt<Part extends keyof Setup>(
  file: SourceFile,
  at: Location,
  part: Part,
): Setup[Part] {
  if (at.file !== file.path) return setupFor(file, part);
  return (partsSetAround(file)[part] ? setupsByOffset(file, String(at.start)) : PLAIN)[part];
}

/** Returns a part of the setup of the jobs that any of a file's code belongs to. */
export function setupFor<Part extends keyof Setup>(file: SourceFile, part: Part): Setup[Part] {
  return (partsSetAround(file)[part] ? setupOfFile(file) : PLAIN)[part];
}

/** Tells whether the jobs of the code at a place register a class that passes a test for Kryo. */
export function registersAt(
  file: SourceFile,
  at: Location,
  test: (className: string) => boolean,
): boolean {
  const names = new Set(registeringCallsAround(file).map(({ className }) => className));
  const { isConfigured = false } = partsSetAround(file);
  const mayRegister = isConfigured || [...names].some((name) => !name || test(name));
  return mayRegister && setupAt(file, at, "registered").some(test);
}
