// The real keys that an unknown one may stand for.
import { addTo, entry } from "../base/memo";
import type { Catalog, KeyFacts } from "./catalog";
import { type KeyMeasure, likeness, nearMiss, slip, type SplitKey, splitKey } from "./key-distance";

export { typos } from "./key-distance";

const MAX_MATCHES = 3;
/** No engine's key is near one longer than this. */
const MAX_LENGTH = 300;
const PLACEHOLDER = /<[^<>]*>|\*/;
/** A shorter word, such as `s3a` or `hive`, is too easily another word. */
const MIN_FAMILY_WORD = 6;

interface IndexedKey extends SplitKey {
  /** Of two keys that are equally near, the one with the lower rank is likelier. */
  readonly rank: number;
}

interface KeyIndex {
  readonly keys: readonly IndexedKey[];
  /** For each pair of letters, the positions in `keys` of those that have it. */
  readonly byPair: ReadonlyMap<string, readonly number[]>;
  /** The patterns of families, split at their dots. */
  readonly families: readonly (readonly string[])[];
}

/** Returns the pairs of adjacent letters. */
function letterPairs(letters: string): Set<string> {
  const pairs = new Set<string>();
  for (let at = 1; at < letters.length; at++) pairs.add(letters.slice(at - 1, at + 1));
  return pairs;
}

function buildIndex(all: readonly KeyFacts[]): KeyIndex {
  const keys = all
    .filter(({ key }) => !PLACEHOLDER.test(key))
    .map(({ key, deprecated, internal }) => ({
      rank: Number(Boolean(deprecated)) + Number(Boolean(internal)),
      ...splitKey(key),
    }));
  const byPair = new Map<string, number[]>();
  keys.forEach(({ words }, position) => {
    for (const pair of letterPairs(words.join(""))) addTo(byPair, pair, position);
  });
  const families = all
    .filter(({ key }) => key.search(PLACEHOLDER) > "spark.".length)
    .map(({ key }) => key.split("."));
  return { keys, byPair, families };
}

const indexes = new WeakMap<Catalog, KeyIndex>();

/** Returns the keys that lack at most `limit` of a key's pairs of letters. */
function candidates({ keys, byPair }: KeyIndex, { words }: SplitKey, limit: number): IndexedKey[] {
  // A final `enabled` may be one word too many.
  const pairs = letterPairs(words.join("").replace(/enabled?$/, ""));
  const counts = new Uint16Array(keys.length);
  for (const pair of pairs)
    for (const position of byPair.get(pair) ?? []) counts[position] = (counts[position] ?? 0) + 1;
  const least = pairs.size - limit;
  return keys.filter((_, position) => (counts[position] ?? 0) >= least);
}

/**
 * The member of a family that `written` is, but for a slip in one of the family's own words, as in
 * `spark.executorEnvs.TZ`. A placeholder fits any words, so a key that is merely like a family says
 * nothing of what was meant.
 */
function memberMeant(
  pattern: readonly string[],
  parts: readonly string[],
  written: SplitKey,
): IndexedKey | undefined {
  if (parts.length < pattern.length) return undefined;
  const [word, ...more] = pattern.filter((part, i) => part !== parts[i] && !PLACEHOLDER.test(part));
  if (more.length > 0 || (word?.length ?? 0) < MIN_FAMILY_WORD) return undefined;
  const words = pattern.map((part, i) =>
    PLACEHOLDER.test(part)
      ? parts.slice(i, i === pattern.length - 1 ? undefined : i + 1).join(".")
      : part,
  );
  const member = { ...splitKey(words.join(".")), rank: 0 };
  return words.includes("") || slip(written, member) === undefined ? undefined : member;
}

/** Two wrong letters, or two words that change places, bring no more new pairs than this. */
const PAIRS_OF_A_SLIP = 5;
const PAIRS_OF_A_WORD = 12;

function nearest(catalog: Catalog, written: string, measure: KeyMeasure, limit: number): string[] {
  if (written.length > MAX_LENGTH) return [];
  if (catalog.meant) return catalog.meant(written).slice(0, MAX_MATCHES);
  const index = entry(indexes, catalog, () => buildIndex(catalog.keys()));
  const [own, parts] = [splitKey(written), written.split(".")];
  const members = index.families.flatMap((pattern) => memberMeant(pattern, parts, own) ?? []);
  const matches = [...candidates(index, own, limit), ...members].flatMap((real) => {
    const far = real.key === written ? undefined : measure(own, real);
    return far === undefined ? [] : [{ key: real.key, rank: real.rank, far }];
  });
  matches.sort(
    (a, b) =>
      a.far - b.far || a.rank - b.rank || a.key.length - b.key.length || (a.key < b.key ? -1 : 1),
  );
  // Beside a key that is a letter away, one that is a word away is no likely choice.
  const farthest = measure === nearMiss && (matches[0]?.far ?? 0) < 2 ? 2 : Infinity;
  return [...new Set(matches.filter(({ far }) => far <= farthest).map(({ key }) => key))]
    .filter((key) => catalog.find(key))
    .slice(0, MAX_MATCHES);
}

/** Returns the keys that `written` is but for letters, case, separators or the order of words. */
export function mistyped(catalog: Catalog, written: string): string[] {
  return nearest(catalog, written, slip, PAIRS_OF_A_SLIP);
}

/**
 * Returns the keys of which `written` is a misspelling, likeliest first: it is mistyped, or a word
 * of it is cut short or left out.
 */
export function misspelled(catalog: Catalog, written: string): string[] {
  return nearest(catalog, written, nearMiss, PAIRS_OF_A_SLIP);
}

/**
 * For a key that is known to be wrong: those that it misspells, or else those that look like it.
 */
export function nearMatches(catalog: Catalog, written: string): string[] {
  const slips = misspelled(catalog, written);
  return slips.length > 0 ? slips : nearest(catalog, written, likeness, PAIRS_OF_A_WORD);
}

/** Such as "; did you mean a, b or c?", or nothing. */
export function didYouMean(names: readonly string[]): string {
  const choices = [names.slice(0, -1).join(", "), ...names.slice(-1)].filter(Boolean).join(" or ");
  return choices && `; did you mean ${choices}?`;
}
