// Faults that come of several settings together, which another place may set right.
import { Lookup } from "../../../engines/flink/config/lookup";
import { groupsAround } from "../../../options/groups";
import { atValue, type Group, type Setting } from "../../../options/setting";
import type { Report, Severity } from "../../rule";

function isClusterFile({ medium }: Group): boolean {
  return medium === "flink-conf.yaml" || medium === "config.yaml";
}

/**
 * Tells whether a fault remains when the group is combined with each of the project's others: a
 * cluster's file with each override, and an override with each cluster's file.
 */
export function isFaultInForce(
  group: Group,
  isFaulty: (lookup: Lookup) => boolean,
  counts: (other: Group) => boolean = () => true,
): boolean {
  return groupsAround(group.file, "flink")
    .filter((other) => isClusterFile(other) !== isClusterFile(group) && counts(other))
    .every((other) =>
      isFaulty(isClusterFile(group) ? Lookup.of(other, group) : Lookup.of(group, other)),
    );
}

/** A command, a script or a job adds to the settings of a cluster that cannot be seen from here. */
export function severityIn({ medium }: Group): Severity {
  return ["command-line", "sql", "code"].includes(medium) ? "warning" : "error";
}

export function relatedTo(settings: readonly Setting[]): Report["related"] {
  return settings.map((setting) => ({
    at: atValue(setting),
    message: `${setting.key} is set here`,
  }));
}
