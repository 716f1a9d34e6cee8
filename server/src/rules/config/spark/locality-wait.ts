import { fixBy } from "../../../fixes/fix";
import { changeValue } from "../../../fixes/settings";
import { startsSpark } from "../../../jobs/spark";
import { atValue, type Setting, settingIn, textOf } from "../../../options/setting";
import { LOCALITY_KEYS } from "../../../options/spark/locality";
import { parseTime } from "../../../options/spark/quantities";
import type { Report, Rule } from "../../rule";
import { eachGroup } from "../each-group";
import { isStreamingJob } from "./streaming";

/** In milliseconds: the most that suits long tasks. */
const LONGEST_USEFUL = 15_000n;

function adviceOn(setting: Setting): Report | undefined {
  const text = textOf(setting)?.trim() ?? "";
  const wait = parseTime(text) ?? 0n;
  if (wait <= 0n) return undefined;
  const advise = (advice: string, value: string): Report => ({
    at: atValue(setting),
    message: `${setting.key} is ${text}${advice}`,
    fixes: () =>
      fixBy(`Change to ${value} (it changes where tasks run)`, false, changeValue(setting, value)),
  });
  const isBare = /^\d+$/.test(text) && wait * 1000n <= LONGEST_USEFUL;
  if (isStreamingJob(setting.group)) {
    return wait < 100n
      ? undefined
      : advise(
          ": in a streaming job each batch may be held up that long, and 0 usually suits",
          "0",
        );
  }
  if (isBare) return advise(`, which means milliseconds; seconds are written ${text}s`, `${text}s`);
  return wait > LONGEST_USEFUL
    ? advise(": free cores may idle that long, and 5 to 15s suits even long tasks", "15s")
    : undefined;
}

export const localityWait: Rule = {
  id: "config/locality-wait",
  severity: "info",
  docs: {
    summary: "A locality wait is unlikely to suit the job.",
    why: "Spark leaves cores idle while it waits for one near a task's data, at each of three levels. That pays only where tasks take longer than the wait. Streaming jobs and tasks under 5 s do best with 0, tasks of 5 to 30 s with 3 to 5 s, and longer ones with 5 to 15 s. A bare number is milliseconds.",
    example: {
      file: "conf/spark-defaults.conf",
      bad: "spark.locality.wait 3\n",
      good: "spark.locality.wait 3s\n",
    },
    fixes: "An unsafe fix changes the wait.",
    limits:
      "These are rules of thumb. A streaming job with large state may gain from a wait, which keeps tasks near their state.",
  },
  check: eachGroup((group) =>
    (startsSpark(group) ? LOCALITY_KEYS : []).flatMap((key) => {
      const setting = settingIn(group, key);
      return (setting && adviceOn(setting)) ?? [];
    }),
  ),
};
