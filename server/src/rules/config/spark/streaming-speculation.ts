import { fixBy } from "../../../fixes/fix";
import { changeValue } from "../../../fixes/settings";
import { startsSpark } from "../../../jobs/spark";
import { atValue, settingIn, textOf } from "../../../options/setting";
import type { Rule } from "../../rule";
import { eachGroup } from "../each-group";
import { isStreamingJob } from "./streaming";

const CHECKPOINTS = "spark.sql.streaming.checkpointLocation /checkpoints\n";

export const streamingSpeculation: Rule = {
  id: "config/streaming-speculation",
  severity: "info",
  docs: {
    summary: "Speculation is on in a streaming job.",
    why: "Spark runs a second copy of a slow task. Both copies write, so a sink that is not idempotent gets the records twice, and the copy starts without the first one's Kafka consumer and loaded state.",
    example: {
      file: "conf/spark-defaults.conf",
      bad: `${CHECKPOINTS}spark.speculation true\n`,
      good: CHECKPOINTS,
    },
    fixes: "An unsafe fix turns speculation off.",
    limits: "It does not look at the sink.",
  },
  check: eachGroup(function* (group) {
    const setting = startsSpark(group) ? settingIn(group, "spark.speculation") : undefined;
    if (!setting || textOf(setting)?.trim().toLowerCase() !== "true" || !isStreamingJob(group))
      return;
    yield {
      at: atValue(setting),
      message:
        "spark.speculation is on in a streaming job: a task that runs twice writes twice, unless the sink is idempotent",
      fixes: () =>
        fixBy(
          "Turn speculation off (slow tasks are then waited for)",
          false,
          changeValue(setting, "false"),
        ),
    };
  }),
};
