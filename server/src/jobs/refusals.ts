// Whether the engine of a job refuses the value of a setting.
import type { Refusal } from "../options/catalog";
import { groupsAround } from "../options/groups";
import { type Setting, settingIn, textOf } from "../options/setting";
import { subjectOf, variantOf } from "../options/subject";

function mayRunOnCluster({ group }: Setting): boolean {
  const ownMode = group.medium === "command-line" && settingIn(group, "spark.submit.deployMode");
  const others = groupsAround(group.file, "spark").filter(
    ({ medium }) => medium !== "command-line" || medium !== group.medium,
  );
  return (ownMode ? [group] : [group, ...others]).some((each) => {
    const mode = settingIn(each, "spark.submit.deployMode");
    return mode !== undefined && textOf(mode) !== "client";
  });
}

/** Returns undefined where the value is accepted, or where that cannot be known. */
export function refusalOf(setting: Setting): Refusal | undefined {
  if (setting.value === undefined) return undefined;
  const { catalog, key } = subjectOf(setting);
  const refusal = catalog.refusal(variantOf(setting, key));
  return refusal?.clientModeOnly && mayRunOnCluster(setting) ? undefined : refusal;
}
