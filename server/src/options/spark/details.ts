// What the hover adds for Spark's keys.
import { code } from "../../base/markdown";
import { type Group, type Setting, textOf, settingIn } from "../setting";
import { possibleValues } from "./effective";
import { parseTime, showQuantity } from "./quantities";

export const LOCALITY_WAIT = "spark.locality.wait";

const LEVELS = [
  ["process", "the executor that has the data cached"],
  ["node", "the data's node"],
  ["rack", "the data's rack"],
] as const;

export const LOCALITY_KEYS: readonly string[] = [
  LOCALITY_WAIT,
  ...LEVELS.map(([level]) => `${LOCALITY_WAIT}.${level}`),
];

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
  const candidates = possibleValues(group, key);
  const own = settingIn(group, key, LOCALITY_WAIT);
  const sources = candidates?.map(({ setting }) => (setting ? code(setting.key) : "the default"));
  if (!candidates)
    return own ? `${showWait(textOf(own))} | ${code(own.key)}, unless set elsewhere` : "unknown | ";
  const waits = candidates.map(({ text }) => showWait(text));
  return `${[...new Set(waits)].join(" or ")} | ${[...new Set(sources)].join(" or ")}`;
}

/** Markdown. */
export function sparkDetails({ group, key }: Setting): string | undefined {
  if (!LOCALITY_KEYS.includes(key)) return undefined;
  const rows = LEVELS.map(
    ([level, place]) => `| A slot on ${place} | ${waitCells(group, `${LOCALITY_WAIT}.${level}`)} |`,
  );
  return ["| Waiting for | Wait | From |", "|---|---|---|", ...rows, "", ...ADVICE].join("\n");
}
