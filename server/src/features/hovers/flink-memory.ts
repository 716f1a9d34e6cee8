// The table that the hover on one of Flink's memory keys shows.
import { escapeMarkdown } from "../../base/markdown";
import type { Setting } from "../../options/setting";
import { Lookup } from "../../engines/flink/config/lookup";
import { type Breakdown, MemoryMisfit, sum } from "../../options/flink/memory";
import { planMemory, PROCESS_NAMES, sizesProcess } from "../../engines/flink/config/memory-plan";
import { showSize } from "../../options/flink/units";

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

/**
 * Returns a Markdown table of how Flink divides the memory of the process that a memory key is for.
 */
export function memoryTable({ key, group }: Setting): string | undefined {
  const process = (["taskmanager", "jobmanager"] as const).find((name) =>
    key.startsWith(`${name}.memory.`),
  );
  if (group.schema !== "flink" || !process || !sizesProcess(group, process)) return undefined;
  const plan = planMemory(process, Lookup.of(group));
  if (plan instanceof MemoryMisfit)
    return `The ${PROCESS_NAMES[process]}'s memory does not add up: ${escapeMarkdown(plan.message)}.`;
  return plan && table(PROCESS_NAMES[process], plan);
}
