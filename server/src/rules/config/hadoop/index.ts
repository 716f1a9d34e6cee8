import type { Rule } from "../../rule";
import { shortCircuitWithoutSocket } from "./short-circuit-without-socket";
import { incompleteTopology } from "./incomplete-topology";

export const HADOOP_RULES: readonly Rule[] = [shortCircuitWithoutSocket, incompleteTopology];
