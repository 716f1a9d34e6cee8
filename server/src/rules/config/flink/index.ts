import type { Rule } from "../../rule";
import { flinkConflict } from "./flink-conflict";
import { flinkHeartbeat } from "./flink-heartbeat";
import { flinkMemory } from "./flink-memory";
import { forbiddenKey } from "./forbidden-key";
import { incompleteMiniBatch } from "./incomplete-mini-batch";
import { lostAddOpens } from "./lost-add-opens";
import { reservedName } from "./reserved-name";
import { sqlSyntax } from "./sql-syntax";

export const FLINK_RULES: readonly Rule[] = [
  flinkMemory,
  flinkHeartbeat,
  flinkConflict,
  incompleteMiniBatch,
  forbiddenKey,
  lostAddOpens,
  sqlSyntax,
  reservedName,
];
