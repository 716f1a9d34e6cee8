import type { Rule } from "../../rule";
import { flinkConflict } from "./flink-conflict";
import { flinkHeartbeat } from "./flink-heartbeat";
import { flinkMemory } from "./flink-memory";

export const FLINK_RULES: readonly Rule[] = [flinkMemory, flinkHeartbeat, flinkConflict];
