// Which settings the rules about keys and values look at.
import type { Span } from "../../../base/text";
import { atLeast } from "../../../base/version";
import { readingOf } from "../../../options/groups";
import { catalogFor } from "../../../options/schemas";
import type { Group, Setting } from "../../../options/setting";
import { engineVersion } from "../../../project/engines";
import type { Report, Rule } from "../../rule";
import { eachGroup } from "../each-group";

/** Flink 2 reads no `flink-conf.yaml`. That is one fault, with a rule of its own. */
function isUnread({ file, medium }: Group): boolean {
  const isOldFile = medium === "flink-conf.yaml" && file.path.endsWith("/flink-conf.yaml");
  return isOldFile && atLeast(catalogFor(file, "flink").title.replace("Flink ", ""), "2.0");
}

/** Makes a rule's `check` from a check of one setting. */
export function eachSetting(
  check: (setting: Setting) => Report | readonly Report[] | undefined,
): Rule["check"] {
  return eachGroup((group) =>
    isUnread(group) ? [] : group.settings.flatMap((setting) => check(setting) ?? []),
  );
}

function wasOnFlink1({ file }: Group): boolean {
  const earlier = file.workspace.earlier.get()?.workspace.file(file.path);
  return earlier !== undefined && !atLeast(engineVersion(earlier, "flink").version, "2.0");
}

/**
 * As `eachSetting`, and also for the `flink-conf.yaml` of a project that is moving to Flink 2,
 * whose keys move along.
 */
export function eachKeyToKeep(check: (setting: Setting) => Report | undefined): Rule["check"] {
  return eachGroup((group) =>
    isUnread(group) && !wasOnFlink1(group)
      ? []
      : group.settings.flatMap((setting) => check(setting) ?? []),
  );
}

function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

/** Tells whether the loader has a problem with the key, which is then the fault to report. */
export function isMisread({ group, key, keySpan }: Setting): boolean {
  return (
    key.startsWith("\uFEFF") ||
    readingOf(group.file).problems.some(({ span }) => overlaps(span, keySpan))
  );
}
