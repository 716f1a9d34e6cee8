// The real keys that an unknown one may stand for.
import { distance } from "fastest-levenshtein";
import { entry } from "../base/memo";
import type { Catalog } from "./catalog";

const MAX_MATCHES = 3;
/** No engine's key is near one longer than this. */
const MAX_LENGTH = 300;
const PLACEHOLDER = /<[^<>]*>|\*/;

/** A key, with its words in lower case. */
interface SplitKey {
  readonly key: string;
  readonly words: readonly string[];
}

type Measure = (written: SplitKey, real: SplitKey) => number | undefined;

function split(key: string): SplitKey {
  const words = key
    .replace(/([a-z])([A-Z])/g, "$1.$2")
    .toLowerCase()
    .split(/[._\s-]+/);
  return { key, words };
}

/** The keys of the catalogs. Each unknown key is compared with all of them. */
const splitKeys = new Map<string, SplitKey>();

/** Two keys, less the words that both start and end with. */
function difference(
  { words: a }: SplitKey,
  { words: b }: SplitKey,
): { mine: string[]; theirs: string[]; shared: number; atEnd: boolean } {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return {
    mine: a.slice(head, a.length - tail),
    theirs: b.slice(head, b.length - tail),
    shared: head + tail,
    atEnd: tail === 0,
  };
}

/** The edit distance, in which two swapped letters count once. */
export function typos(a: string, b: string): number {
  const edits = distance(a, b);
  if (edits !== 2 || a.length !== b.length) return edits;
  let at = 0;
  while (a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] ? 1 : 2;
}

function sorted(items: Iterable<string>): string {
  return [...items].sort().join(".");
}

/**
 * How far apart two keys are, if one is a slip for the other. A short word, such as `min` or `s3a`,
 * is easily another word.
 */
const slip: Measure = (written, real) => {
  const { mine, theirs, shared, atEnd } = difference(written, real);
  const [a, b] = [mine.join(""), theirs.join("")];
  if (a === b) return 0;
  if (a.replace(/\D/g, "") !== b.replace(/\D/g, "")) return undefined;
  if (shared > 0 && sorted(mine) === sorted(theirs)) return 2;
  if (shared > 1 && atEnd && /^enabled?$/.test(a + b)) return 2;
  if (a === "" || b === "") return undefined;
  const edits = typos(a, b);
  const length = Math.min(a.length, b.length);
  if (shared === 0) return edits === 1 && length >= 10 ? 1 : undefined;
  if (length >= 4) return edits <= (length >= 7 ? 2 : 1) ? edits : undefined;
  return edits === 1 && (sorted(a) === sorted(b) || (atEnd && a.length !== b.length))
    ? 1
    : undefined;
};

/** How far apart two keys are, if they are alike at all. */
const likeness: Measure = (written, real) => {
  const { mine, theirs, shared } = difference(written, real);
  const edits = distance(mine.join(""), theirs.join(""));
  const oneWordOff =
    shared > 1 &&
    (mine.length + theirs.length === 1 || theirs.join("").startsWith(mine.join("") || "."));
  return oneWordOff || edits <= written.key.length / 5 ? edits : undefined;
};

/** A shorter word, such as `s3a` or `hive`, is too easily another word. */
const MIN_FAMILY_WORD = 6;

/**
 * The member of a family that `written` is, but for a slip in one of the family's own words, as in
 * `spark.executorEnvs.TZ`. A placeholder fits any words, so a key that is merely like a family says
 * nothing of what was meant.
 */
function memberMeant(pattern: string, written: string): string | undefined {
  const [fixed, parts] = [pattern.split("."), written.split(".")];
  const member = fixed.map((part, i) =>
    PLACEHOLDER.test(part)
      ? parts.slice(i, i === fixed.length - 1 ? undefined : i + 1).join(".")
      : part,
  );
  const [word, ...more] = fixed.filter((part, i) => !PLACEHOLDER.test(part) && part !== parts[i]);
  const isDistinctive =
    pattern.search(PLACEHOLDER) > "spark.".length && (word?.length ?? 0) >= MIN_FAMILY_WORD;
  const key = member.join(".");
  return isDistinctive &&
    more.length === 0 &&
    !member.includes("") &&
    slip(split(written), split(key)) !== undefined
    ? key
    : undefined;
}

function nearest(catalog: Catalog, written: string, measure: Measure): string[] {
  if (written.length > MAX_LENGTH) return [];
  if (catalog.meant) return catalog.meant(written).slice(0, MAX_MATCHES);
  const own = split(written);
  const matches = catalog.keys().flatMap((facts) => {
    const isFamily = PLACEHOLDER.test(facts.key);
    const key = isFamily ? memberMeant(facts.key, written) : facts.key;
    if (key === undefined || key === written) return [];
    const far = measure(own, isFamily ? split(key) : entry(splitKeys, key, () => split(key)));
    return far === undefined
      ? []
      : [{ key, far, rank: Number(Boolean(facts.deprecated)) + Number(Boolean(facts.internal)) }];
  });
  matches.sort((a, b) => a.far - b.far || a.rank - b.rank || (a.key < b.key ? -1 : 1));
  return [...new Set(matches.map(({ key }) => key))]
    .filter((key) => catalog.find(key))
    .slice(0, MAX_MATCHES);
}

/**
 * The keys of which `written` is a misspelling: letters, case, separators or the order of words.
 * Likeliest first.
 */
export function misspelled(catalog: Catalog, written: string): string[] {
  return nearest(catalog, written, slip);
}

/**
 * For a key that is known to be wrong: those that it misspells, or else those that look like it.
 */
export function nearMatches(catalog: Catalog, written: string): string[] {
  const slips = misspelled(catalog, written);
  return slips.length > 0 ? slips : nearest(catalog, written, likeness);
}

/** Such as "; did you mean a, b or c?", or nothing. */
export function didYouMean(names: readonly string[]): string {
  const choices = [names.slice(0, -1).join(", "), ...names.slice(-1)].filter(Boolean).join(" or ");
  return choices && `; did you mean ${choices}?`;
}
