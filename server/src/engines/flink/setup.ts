// What a project tells Flink about serialization: which classes it registers, and whether Kryo is
// allowed at all.
import { memo, sameJson } from "../../base/memo";
import { GENERIC_TYPES, OBJECT_REUSE } from "../../jobs/flink-code";
import { anyFlinkJobAround, flinkJobOf } from "../../jobs/flink-jobs";
import { settingFor } from "../../jobs/setting-for";
import { type Setting, textOf } from "../../options/setting";
import { moduleFolderOf } from "../../project/modules";
import { namesInData } from "../../project/words";
import type { SourceFile } from "../../project/workspace";
import { configuredClassesFor, registeringCallsFor } from "./registrations";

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

/** Kryo counts as disabled only by the file's own job, and only from within its module. */
function disablesKryo(file: SourceFile): boolean {
  const disables = (setting: Setting): boolean =>
    isFalse(setting) && moduleFolderOf(setting.group.file) === moduleFolderOf(file);
  // Finding a file's job takes a search for its users, which most projects can be spared.
  return (
    settingFor(anyFlinkJobAround(file), GENERIC_TYPES).settings.some(disables) &&
    settingFor(flinkJobOf(file), GENERIC_TYPES).settings.some(disables)
  );
}

/** Everything but `disablesKryo` counts from anywhere in the file's project. */
export const setupFor = memo(
  (file: SourceFile): Setup => {
    const job = anyFlinkJobAround(file);
    const reuse = settingFor(job, OBJECT_REUSE);
    const { entries, unread } = configuredClassesFor(file);
    const calls = registeringCallsFor(file).filter(({ how }) => how !== "pojo");
    const configuredAs = (kind: string): string[] =>
      entries.filter(({ type }) => type === kind).map(({ className }) => className);
    return {
      disablesKryo: disablesKryo(file),
      reusesObjects: reuse.mayBeSetUnread || !reuse.settings.every(isFalse),
      hasKryoSerializers:
        calls.some(({ how }) => how.endsWith("serializer")) ||
        entries.some((entry) => entry.hasKryoSerializer) ||
        unread.length > 0 ||
        settingFor(job, "pipeline.default-kryo-serializers").settings.length > 0,
      registered: [...configuredAs("kryo"), ...calls.flatMap(({ className }) => className ?? [])],
      // A class that is named where the entries cannot be read may have a factory.
      withFactory: [
        ...configuredAs("typeinfo"),
        ...unread.flatMap((each) => namesInData(each, ".")),
      ],
    };
  },
  { same: sameJson },
);
