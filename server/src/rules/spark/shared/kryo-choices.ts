// The settings that choose Kryo, each with the code that it applies to. Advice about Kryo stands on
// them.
import { addTo, memo } from "../../../base/memo";
import { isDefault, settingFor } from "../../../jobs/setting-for";
import { jobOfLaunch, jobStartedWith } from "../../../jobs/spark-jobs";
import { groupsOf } from "../../../options/groups";
import { type Group, type Setting, settingIn } from "../../../options/setting";
import { KRYO_SERIALIZER } from "../../../options/spark/startup-checks";
import { filesOfJob, isSeenWhole, type Launch, launchesOf, startsSpark } from "../../../jobs/spark";
import { SERIALIZER_KEY, valueOf } from "../../../engines/spark/kryo/setup";
import { scriptsRunning } from "../../../jobs/spark-sharing";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { sparkDependents } from "../../../semantic/apis/spark";

export interface KryoChoice {
  readonly setting: Setting;
  /** Empty for a Python job. */
  readonly launches: readonly Launch[];
  readonly files: readonly SourceFile[];
}

function isKryo(setting: Setting | undefined): setting is Setting {
  return setting !== undefined && valueOf(setting) === KRYO_SERIALIZER;
}

export const kryoChoices = memo((workspace: Workspace): KryoChoice[] => {
  const chosen = groupsOf(workspace, "spark")
    .filter(startsSpark)
    .map((group) => settingIn(group, SERIALIZER_KEY))
    .filter(isKryo);
  if (chosen.length === 0) return [];
  const bySetting = new Map<Setting, Launch[]>();
  for (const launch of new Set(
    sparkDependents(workspace).flatMap(launchesOf).filter(isSeenWhole),
  )) {
    const { settings, mayBeUnset, mayBeSetUnread } = settingFor(
      jobOfLaunch(launch),
      SERIALIZER_KEY,
    );
    if (settings[0] && settings.every(isKryo) && !mayBeUnset && !mayBeSetUnread)
      addTo(bySetting, settings[0], launch);
  }
  return [
    ...Array.from(bySetting, ([setting, launches]) => ({
      setting,
      launches,
      files: [...new Set(launches.flatMap(({ main }) => filesOfJob(main)))],
    })),
    ...chosen
      .filter(({ group }) => isPython(group))
      .map((setting) => ({ setting, launches: [], files: [setting.group.file] })),
  ];
});

/** The files that the jobs of a choice start from. */
export function mainsOfChoice({ setting, launches }: KryoChoice): SourceFile[] {
  return launches.length > 0
    ? [...new Set(launches.map(({ main }) => main))]
    : scriptsRunning(setting.group.file);
}

export function isPython({ file }: Group): boolean {
  return file.path.endsWith(".py");
}

/** Whether every job of a choice surely leaves a key at its default. */
export function isUnset({ setting, launches }: KryoChoice, key: string): boolean {
  const jobs = launches.length > 0 ? launches.map(jobOfLaunch) : [jobStartedWith(setting.group)];
  return jobs.every((job) => isDefault(settingFor(job, key)));
}
