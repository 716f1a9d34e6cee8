// What a hover adds to the facts of a Flink key.
import { escapeMarkdown } from "../../base/markdown";
import type { Setting } from "../setting";
import { Lookup } from "./lookup";
import { type Breakdown, Misfit, sum } from "./memory";
import { planMemory, PROCESS_NAMES, sizesProcess } from "./memory-plan";
import { showSize } from "./units";

function table(title: string, { flink, metaspace, overhead }: Breakdown): string {
  const total = sum(flink) + metaspace + overhead;
  const row = (name: string, size: bigint, mark = ""): string => {
    const cells = [
      name,
      showSize(size),
      `${Math.round((100 * Number(size)) / Number(total || 1n))}%`,
    ];
    return `| ${cells.map((cell) => mark + cell + mark).join(" | ")} |`;
  };
  return [
    `| ${title} memory | Size | Share |`,
    "|---|--:|--:|",
    ...Object.entries(flink).map(([name, size]) => row(name, size)),
    row("Flink size", sum(flink), "**"),
    row("metaspace", metaspace),
    row("JVM overhead", overhead),
    row("process size", total, "**"),
  ].join("\n");
}

/** In Markdown: for a memory key, how Flink divides the memory of its process. */
export function flinkDetails({ key, group }: Setting): string | undefined {
  const process = (["taskmanager", "jobmanager"] as const).find((name) =>
    key.startsWith(`${name}.memory.`),
  );
  if (!process || !sizesProcess(group, process)) return undefined;
  const plan = planMemory(process, Lookup.of(group));
  if (plan instanceof Misfit)
    return `The ${PROCESS_NAMES[process]}'s memory does not add up: ${escapeMarkdown(plan.message)}.`;
  return plan && table(PROCESS_NAMES[process], plan);
}
