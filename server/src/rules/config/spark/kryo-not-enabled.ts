import { memo, memoBy } from "../../../base/memo";
import { fixBy } from "../../../fixes/fix";
import { addSetting, changeValue } from "../../../fixes/settings";
import { anyJobAround } from "../../../jobs/job";
import { settingFor, survivors } from "../../../jobs/setting-for";
import { startsSpark } from "../../../jobs/spark";
import { groupsAround } from "../../../options/groups";
import { atKey, type Group, type Setting, textOf } from "../../../options/setting";
import { JAVA_SERIALIZER, KRYO_SERIALIZER } from "../../../options/spark/startup-checks";
import { moduleFolderOf, projectFolderOf } from "../../../project/modules";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { callsTo } from "../../../semantic/apis/calls";
import { SPARK, sparkFiles } from "../../../semantic/apis/spark";
import type { Rule } from "../../rule";
import { eachGroup } from "../each-group";

const SERIALIZER = "spark.serializer";

function registers(setting: Setting): boolean {
  if (setting.key === "spark.kryo.registrationRequired")
    return textOf(setting)?.trim().toLowerCase() === "true";
  return setting.key === "spark.kryo.registrator" || setting.key === "spark.kryo.classesToRegister";
}

function tunes({ key }: Setting): boolean {
  return /^spark\.kryo(?:serializer)?\./.test(key) && key !== "spark.kryo.registrationRequired";
}

const setsOtherSerializer = memo((groups: readonly Group[]) =>
  groups
    .flatMap((group) => survivors(group, SERIALIZER))
    .some(({ value }) => value !== JAVA_SERIALIZER),
);

function mayChooseKryo(file: SourceFile): boolean {
  // This saves listing every job's serializer once for each job.
  if (setsOtherSerializer(groupsAround(file, "spark"))) return true;
  const answer = settingFor(anyJobAround(file, "spark"), SERIALIZER);
  return answer.kind !== "known" || answer.value !== JAVA_SERIALIZER;
}

/** These calls use Kryo and its settings, whatever `spark.serializer` says. */
const usesKryoItself = memo(
  (file: SourceFile) =>
    callsTo(file, SPARK.binaryEncoder).some(({ name }) => name === "kryo") ||
    callsTo(file, SPARK.newKryoSerializer).length > 0 ||
    callsTo(file, SPARK.registerKryoClasses).length > 0,
);

const isKryoUsedAnywhere = memo((workspace: Workspace) =>
  sparkFiles(workspace).some(usesKryoItself),
);

const isKryoUsedIn = memoBy((workspace: Workspace, project) =>
  sparkFiles(workspace).some((file) => projectFolderOf(file) === project && usesKryoItself(file)),
);

function isKryoUsedAround(file: SourceFile): boolean {
  return moduleFolderOf(file) === ""
    ? isKryoUsedAnywhere(file.workspace)
    : isKryoUsedIn(file.workspace, projectFolderOf(file));
}

export const kryoNotEnabled: Rule = {
  id: "config/kryo-not-enabled",
  severity: "warning",
  docs: {
    summary: "Kryo is set up, but nothing makes it Spark's serializer.",
    why: "Spark then shuffles, caches and broadcasts objects with Java serialization, and the registrations do nothing for them. Kryo still handles shuffles of primitives and strings, so a buffer size alone draws only advice.",
    example: {
      file: "conf/spark-defaults.conf",
      bad: "spark.kryo.registrationRequired true\n",
      good: `${SERIALIZER} ${KRYO_SERIALIZER}\nspark.kryo.registrationRequired true\n`,
    },
    fixes: `An unsafe fix sets \`${SERIALIZER}\`. Classes that Kryo cannot handle then fail.`,
    limits:
      "It is silent where any file, command or code of the project may set the serializer, and where the code uses Kryo itself, as with `Encoders.kryo`. It cannot see the cluster's own defaults.",
  },
  check: eachGroup(function* (group) {
    const setting = startsSpark(group)
      ? (group.settings.find(registers) ?? group.settings.find(tunes))
      : undefined;
    if (!setting || mayChooseKryo(group.file) || isKryoUsedAround(group.file)) return;
    const java = group.settings.findLast(({ key }) => key === SERIALIZER);
    yield {
      at: atKey(setting),
      severity: registers(setting) ? "warning" : "info",
      message: `${setting.key} does not apply to the job's objects, because ${SERIALIZER} is not ${KRYO_SERIALIZER}`,
      fixes: () =>
        fixBy(
          "Use Kryo as the serializer (it changes how objects are written)",
          false,
          java
            ? changeValue(java, KRYO_SERIALIZER)
            : addSetting(group, SERIALIZER, KRYO_SERIALIZER),
        ),
    };
  }),
};
