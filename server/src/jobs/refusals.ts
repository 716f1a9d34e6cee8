// Whether the engine of a job refuses the value of a setting.
import type { Refusal } from "../options/catalog";
import { groupsAround } from "../options/groups";
import { type Setting, settingIn, textOf } from "../options/setting";
import { subjectOf, variantOf } from "../options/subject";
import { settingFor } from "./setting-for";
import { jobStartedWith } from "./spark-jobs";

function mayRunOnCluster({ group }: Setting): boolean {
  const { settings } = settingFor(jobStartedWith(group), "spark.submit.deployMode");
  return settings.some((mode) => textOf(mode) !== "client");
}

/** Returns undefined where the value is accepted, or where that cannot be known. */
export function refusalOf(setting: Setting): Refusal | undefined {
  if (setting.value === undefined) return undefined;
  const { catalog, key } = subjectOf(setting);
  const refusal = catalog.refusal(variantOf(setting, key));
  const waiver = refusal?.unlessSet;
  if (waiver && groupsAround(setting.group.file, "spark").some((each) => settingIn(each, waiver)))
    return undefined;
  return refusal?.clientModeOnly && mayRunOnCluster(setting) ? undefined : refusal;
}
