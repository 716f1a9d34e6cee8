import { Lookup } from "../../../engines/flink/config/lookup";
import { groupsAround } from "../../../options/groups";
import { atKey, type Group, settingIn, textOf } from "../../../options/setting";
import { hasOnlyPlainQueries } from "../../../options/sources/tables/queries";
import type { Report, Rule } from "../../rule";
import { eachGroup } from "../each-group";

const ENABLED = "table.exec.mini-batch.enabled";
const NEEDED = ["table.exec.mini-batch.allow-latency", "table.exec.mini-batch.size"];

function isScript({ medium }: Group): boolean {
  return medium === "sql";
}

/** Another script that switches mini-batches on by itself sets the key for its own session. */
function isSetElsewhere(group: Group, key: string): boolean {
  return groupsAround(group.file, "flink").some((other) => {
    const isOwnSession =
      isScript(group) && isScript(other) && settingIn(other, ENABLED) !== undefined;
    return other !== group && !isOwnSession && settingIn(other, key) !== undefined;
  });
}

function isLacking(group: Group, key: string): boolean {
  if (!settingIn(group, key)) return !isSetElsewhere(group, key);
  return (Lookup.of(group).amount(key) ?? 1) <= 0;
}

function check(group: Group): Report[] {
  const enabled = group.schema === "flink" ? settingIn(group, ENABLED) : undefined;
  if (!enabled || textOf(enabled)?.toLowerCase() !== "true") return [];
  const isBatch = textOf(settingIn(group, "execution.runtime-mode"))?.toLowerCase() === "batch";
  // A template may add lines to a file. A script and code are open only to their cluster's settings.
  const isTemplated = group.open && !isScript(group) && group.medium !== "code";
  if (isBatch || isTemplated || (isScript(group) && hasOnlyPlainQueries(group.file))) return [];
  const lacking = NEEDED.filter((key) => isLacking(group, key));
  if (lacking.length === 0) return [];
  const message = `Mini-batches need ${lacking.join(" and ")} to be set above 0, or Flink cannot plan an aggregation`;
  return [{ at: atKey(enabled), message }];
}

const SWITCH = `SET '${ENABLED}' = 'true';\nSET '${NEEDED[0] ?? ""}' = '2 s';\n`;

export const incompleteMiniBatch: Rule = {
  id: "config/incomplete-mini-batch",
  severity: "warning",
  failures: [/Key: '(table\.exec\.mini-batch\.[\w-]+)' ,.{0,100} must be > 0/],
  docs: {
    summary: "Mini-batches are switched on without a latency or a size.",
    why: "Neither has a default that works. Flink refuses to plan a streaming query with an aggregation until both are above 0.",
    example: {
      file: "totals.sql",
      flink: "1.20",
      bad: SWITCH,
      good: `${SWITCH}SET 'table.exec.mini-batch.size' = '5000';\n`,
    },
    limits:
      "Silent where another file of the project sets the missing key, in batch mode, and in a script whose queries keep no state. It is a warning, since a cluster's own settings may supply the key.",
  },
  check: eachGroup(check),
};
