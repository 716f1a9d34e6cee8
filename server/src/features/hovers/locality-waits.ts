// The table of waits that the hover on one of Spark's locality keys shows.
import { code } from "../../base/markdown";
import { candidateText, settingFor } from "../../jobs/setting-for";
import { jobStartedWith } from "../../jobs/spark-jobs";
import { type Group, type Setting, textOf, settingIn } from "../../options/setting";
import { LOCALITY_KEYS, LOCALITY_WAIT } from "../../options/spark/locality";
import { parseTime, showQuantity } from "../../options/spark/quantities";

const LEVELS = [
  ["process", "the executor that has the data cached"],
  ["node", "the data's node"],
  ["rack", "the data's rack"],
] as const;

const ADVICE = [
  "| Tasks | A wait that suits |",
  "|---|---|",
  "| Short, under 5 s | 0 |",
  "| Medium, 5 to 30 s | 3 to 5 s |",
  "| Long, over 30 s | 5 to 15 s |",
  "| Streaming | 0 |",
];

function showWait(text: string | undefined): string {
  const wait = text === undefined ? undefined : parseTime(text);
  if (wait === undefined) return "unknown";
  return wait <= 0n ? "none" : showQuantity(wait, "MILLISECONDS");
}

function waitCells(group: Group, key: string): string {
  const { kind, candidates } = settingFor(jobStartedWith(group), key);
  if (kind === "unknown") {
    const own = settingIn(group, key, LOCALITY_WAIT);
    return own ? `${showWait(textOf(own))} | ${code(own.key)}, unless set elsewhere` : "unknown | ";
  }
  const sources = candidates.map(({ setting }) => (setting ? code(setting.key) : "the default"));
  const waits = candidates.map((candidate) => showWait(candidateText(candidate)));
  return `${[...new Set(waits)].join(" or ")} | ${[...new Set(sources)].join(" or ")}`;
}

/** Returns Markdown, or undefined for any other key. */
export function localityTable({ group, key }: Setting): string | undefined {
  if (group.schema !== "spark" || !LOCALITY_KEYS.includes(key)) return undefined;
  const rows = LEVELS.map(
    ([level, place]) => `| A slot on ${place} | ${waitCells(group, `${LOCALITY_WAIT}.${level}`)} |`,
  );
  return ["| Waiting for | Wait | From |", "|---|---|---|", ...rows, "", ...ADVICE].join("\n");
}
