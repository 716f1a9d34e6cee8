// How the rules that compare state with an earlier version word what is lost.
import { entry } from "../../base/memo";
import { isSamePlace } from "../../base/text";
import { usesRocksDb } from "../../engines/flink/state/checkpoints";
import type { StateLoss } from "../../engines/flink/state/losses";
import { lossesIn } from "../../engines/flink/state/restore";
import type { Workspace } from "../../project/workspace";
import type { Report } from "../rule";

/**
 * After these changes Flink finds nothing wrong, and goes on to read the old bytes in the new way.
 */
const UNCHECKED: readonly StateLoss["cause"][] = ["kryo", "kryo-version", "subclass"];

function outcomeOf({ effect, cause, only }: StateLoss, since: string): string {
  if (effect === "drops") return `loses values that ${since} saved`;
  if (only === "perhaps") return `may not restore from ${since}`;
  const outcome = UNCHECKED.includes(cause)
    ? `from ${since} will fail to restore or be misread`
    : `will not restore from ${since}`;
  return only === "rocksdb" ? `${outcome} on RocksDB` : outcome;
}

/** Returns one report for each change, however many states it breaks. */
export function lossReports(workspace: Workspace, effect: StateLoss["effect"]): Report[] {
  const byChange = new Map<string, [StateLoss, ...StateLoss[]]>();
  for (const loss of lossesIn(workspace).filter((each) => each.effect === effect)) {
    const alike = entry(
      byChange,
      `${loss.at.file}:${loss.at.start}:${loss.change}`,
      (): [StateLoss] => [loss],
    );
    if (!alike.some(({ subjectAt }) => isSamePlace(subjectAt, loss.subjectAt))) alike.push(loss);
  }
  const since = workspace.earlier.get()?.label ?? "";
  return Array.from(byChange.values(), (losses) => {
    const [first, ...others] = losses;
    const { at, subject, change, only } = first;
    const more = others.length > 0 ? ` (and ${others.length} more)` : "";
    const file = workspace.file(at.file);
    const isDoubtful = only === "perhaps" || (only === "rocksdb" && !(file && usesRocksDb(file)));
    return {
      at,
      message: `${subject.replace(/^t/, "T")}${more} ${outcomeOf(first, since)}: ${change}`.replace(
        /\s+/g,
        " ",
      ),
      severity: isDoubtful ? "info" : undefined,
      related: losses
        .filter(({ subjectAt }) => !isSamePlace(at, subjectAt))
        .map((loss) => ({ at: loss.subjectAt, message: `This is ${loss.subject}` })),
    };
  });
}

export const COMPARISON_LIMITS = `It needs an earlier version: \`--against\`, or the editor's setting. It is silent on Avro types, on types with a serializer of your own, and on computed names. The summary of \`check\` lists the operators that it could not compare. An operator without a uid is taken to keep its generated one, unless its distance from the source changes. [State](../../state.md) has the rules in full.`;
