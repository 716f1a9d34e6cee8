// The `primaryLocationLineHash` by which GitHub's code scanning follows an alert from run to run.
// Its upload action works the hash out too, and warns of any other value, so this is its formula.
import type { Lines } from "../../base/lines";
import { entry } from "../../base/memo";

const WINDOW = 100;
const BASE = 37n;
const END_OF_FILE = "\uFFFF";

/** For each line, its first characters and those after it, and how often these have come so far. */
const windowsByText = new WeakMap<Lines, { text: string; occurrence: number }[]>();

function windowsOf({ text }: Lines): { text: string; occurrence: number }[] {
  const dense = text.replace(/\r\n?/g, "\n").replace(/[ \t]/g, "") + END_OF_FILE;
  const counts = new Map<string, number>();
  const starts = [0, ...Array.from(dense.matchAll(/\n/g), ({ index }) => index + 1)];
  return starts.map((start) => {
    const window = dense.slice(start, start + WINDOW);
    const occurrence = (counts.get(window) ?? 0) + 1;
    counts.set(window, occurrence);
    return { text: window, occurrence };
  });
}

/** `line` counts from 0. The hash gives a short secret away, so `lines` must hold none. */
export function lineHash(lines: Lines, line: number): string {
  const { text = "", occurrence = 1 } =
    entry(windowsByText, lines, () => windowsOf(lines))[line] ?? {};
  const padded = text.padEnd(WINDOW, "\0");
  let hash = 0n;
  for (let i = 0; i < WINDOW; i++)
    hash = BigInt.asUintN(64, hash * BASE + BigInt(padded.charCodeAt(i)));
  return `${hash.toString(16)}:${occurrence}`;
}
