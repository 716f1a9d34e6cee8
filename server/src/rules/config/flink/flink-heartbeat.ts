import type { Rule } from "../../rule";
import { eachGroup } from "../each-group";
import { notBelow, violations } from "./constraints";

const CONSTRAINTS = [
  notBelow("heartbeat.timeout", "heartbeat.interval", "the cluster does not start"),
];

export const flinkHeartbeat: Rule = {
  id: "config/flink-heartbeat",
  severity: "error",
  failures: [/The heartbeat timeout should be larger or equal than the heartbeat interval/],
  docs: {
    summary: "Flink's heartbeat timeout is below its heartbeat interval.",
    why: "Every peer would time out between two heartbeats, so the JobManager and the TaskManagers refuse to start. The defaults are five intervals to a timeout.",
    example: {
      file: "conf/config.yaml",
      flink: "2.3",
      bad: "heartbeat.interval: 1 min\n",
      good: "heartbeat.interval: 1 min\nheartbeat.timeout: 5 min\n",
    },
    limits:
      "Silent where a value is unknown, or where the project's overrides or its cluster file set it right. In code, SQL and commands it is a warning.",
  },
  check: eachGroup((group) => violations(group, CONSTRAINTS)),
};
