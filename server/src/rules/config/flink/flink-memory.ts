import { changeValue } from "../../../fixes/settings";
import { Lookup } from "../../../engines/flink/config/lookup";
import { MemoryMisfit, type Process } from "../../../options/flink/memory";
import { planMemory, PROCESS_NAMES, sizesProcess } from "../../../engines/flink/config/memory-plan";
import { MIB, parseSize, spellSize } from "../../../options/flink/units";
import { atValue, type Group, type Setting, textOf } from "../../../options/setting";
import { type Fix, fixBy } from "../../../fixes/fix";
import { variantOf } from "../../../options/subject";
import type { Report, Rule } from "../../rule";
import { eachGroup } from "../each-group";
import { relatedTo, severityIn, isFaultInForce } from "./combinations";

const STEP = 64n * MIB;
const MOST_STEPS = 512n;

/** Sets a total to the nearest size at which the parts add up. */
function resize(process: Process, total: Setting): Fix[] {
  const { group } = total;
  const size = parseSize(textOf(total) ?? "");
  if (size === undefined || !/\.(?:process|flink)\.size$/.test(total.key)) return [];
  for (let step = 0n; step <= MOST_STEPS; step++) {
    for (const candidate of [size / STEP + step, size / STEP - step].filter(
      (count) => count > 0n,
    )) {
      const value = spellSize(candidate * STEP);
      const resized = { ...group, settings: [variantOf(total, total.key, value)] };
      const plan = planMemory(process, Lookup.of(resized, group));
      if (plan && !(plan instanceof MemoryMisfit))
        return fixBy(
          `Set ${total.key} to ${value} (the container must have that much)`,
          false,
          changeValue(total, value),
        );
    }
  }
  return [];
}

function* misfits(group: Group, process: Process): Iterable<Report> {
  const lookup = Lookup.of(group);
  const plan = sizesProcess(group, process) ? planMemory(process, lookup) : undefined;
  if (!(plan instanceof MemoryMisfit)) return;
  const culprit = plan.names
    .map((name) => lookup.setting(`${process}.memory.${name}`))
    .find(Boolean);
  const isFaulty = (merged: Lookup): boolean => planMemory(process, merged) instanceof MemoryMisfit;
  if (
    !culprit ||
    !isFaultInForce(group, isFaulty, ({ medium }) => medium !== "code" && medium !== "sql")
  )
    return;
  yield {
    at: atValue(culprit),
    severity: severityIn(group),
    message: `The ${PROCESS_NAMES[process]}'s memory does not add up, so it does not start: ${plan.message}`,
    related: relatedTo(
      group.settings.filter(
        (setting) => setting !== culprit && setting.key.startsWith(`${process}.memory.`),
      ),
    ),
    fixes: () => resize(process, culprit),
  };
}

export const flinkMemory: Rule = {
  id: "config/flink-memory",
  severity: "error",
  failures: [
    /(TaskManager|JobManager) memory configuration failed: /,
    /exceeds? (?:the )?configured Total (?:Flink|Process) Memory/,
    /Derived (?:Network Memory|JVM Overhead) size \(|do not add up to the configured Total/,
    /does not match the configured Total Flink Memory/,
    /min value must be less or equal to max value/,
    /The configured Total (?:Flink|Process) Memory .{0,100}is less than/,
  ],
  docs: {
    summary: "The memory parts of a TaskManager or a JobManager do not add up.",
    why:
      "Flink takes metaspace and JVM overhead from the process size, and divides the rest among heap, off-heap, managed and network memory. " +
      "If the parts exceed a total, or leave a remainder outside its limits, the process stops before it starts. " +
      "Setting fewer of the sizes lets Flink derive the others. The hover on a memory key shows the division.",
    example: {
      file: "conf/config.yaml",
      flink: "2.3",
      bad: "taskmanager.memory.process.size: 768m\n",
      good: "taskmanager.memory.process.size: 1g\n",
    },
    fixes:
      "Sets the total to the nearest multiple of 64 MiB that works. It is unsafe: the container must have that much.",
    limits:
      "Silent where a size is templated, where the project's `-D` options or its cluster file set the sum right, and in code and SQL, which do not size a cluster. " +
      "On a command line it is a warning, since the cluster's own file may change the parts.",
  },
  check: eachGroup((group) =>
    group.schema === "flink"
      ? [...misfits(group, "taskmanager"), ...misfits(group, "jobmanager")]
      : [],
  ),
};
