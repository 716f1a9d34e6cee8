// How far a written key is from a real one.
import { distance } from "fastest-levenshtein";

/** A key, with its words in lower case. */
export interface SplitKey {
  readonly key: string;
  readonly words: readonly string[];
}

/** Returns undefined for two keys that are not near each other. */
export type KeyMeasure = (written: SplitKey, real: SplitKey) => number | undefined;

export function splitKey(key: string): SplitKey {
  const words = key
    .replace(/([a-z])([A-Z])/g, "$1.$2")
    .toLowerCase()
    .split(/[._\s-]+/);
  return { key, words };
}

/** Two keys, less the words that both start and end with. */
interface KeyDifference {
  readonly before: readonly string[];
  readonly mine: readonly string[];
  readonly theirs: readonly string[];
  readonly after: readonly string[];
}

function difference({ words: a }: SplitKey, { words: b }: SplitKey): KeyDifference {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return {
    before: a.slice(0, head),
    mine: a.slice(head, a.length - tail),
    theirs: b.slice(head, b.length - tail),
    after: a.slice(a.length - tail),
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

/** Counts the letters that two keys have in common. That both start with `spark` tells nothing. */
function sharedLetters({ before, after }: KeyDifference): number {
  return [...before.slice(before[0] === "spark" ? 1 : 0), ...after].join("").length;
}

/** Each file system has much the same keys under its own scheme, as `oss` and `obs` do. */
function isInScheme({ before, after }: KeyDifference): boolean {
  return after.length > 0 && ["", "fs"].includes(before.join("."));
}

/** With fewer letters in common, two keys that differ in a short word are alike by chance. */
const MIN_SHARED_LETTERS = 8;

/** Measures a slip of the fingers: in letters, case, separators or the order of words. */
export const slip: KeyMeasure = (written, real) => {
  const found = difference(written, real);
  const { before, mine, theirs, after } = found;
  const [shared, atEnd] = [before.length + after.length, after.length === 0];
  const [a, b] = [mine.join(""), theirs.join("")];
  if (a === b) return 0;
  if (a.replace(/\D/g, "") !== b.replace(/\D/g, "")) return undefined;
  if (shared > 0 && a.length === b.length && sorted(mine) === sorted(theirs)) return 2;
  if (shared > 1 && atEnd && /^enabled?$/.test(a + b)) return 2;
  if (a === "" || b === "") return undefined;
  const edits = typos(a, b);
  const length = Math.min(a.length, b.length);
  if (shared === 0) return edits === 1 && length >= 10 ? 1 : undefined;
  if (length >= 4) return edits <= (length >= 7 ? 2 : 1) ? edits : undefined;
  if (edits !== 1) return undefined;
  const isPlainSlip = sorted(a) === sorted(b) || (atEnd && a.length !== b.length);
  const isLongWord = Math.max(a.length, b.length) > 3;
  const isTelling = isLongWord
    ? sharedLetters(found) >= MIN_SHARED_LETTERS - 2
    : sharedLetters(found) >= MIN_SHARED_LETTERS && !isInScheme(found);
  return isPlainSlip || isTelling ? 1 : undefined;
};

/** A job's own keys are often short, as `state.dir` is, and so a word away from many real ones. */
const MIN_LETTERS_LEFT = 10;

function partsOf({ key }: SplitKey): string[] {
  return key.split(".");
}

function lacksOnePart(written: SplitKey, real: SplitKey): boolean {
  const parts = partsOf(real);
  return parts.some((_, at) => parts.toSpliced(at, 1).join(".") === written.key);
}

function omission(written: SplitKey, real: SplitKey, found: KeyDifference): number | undefined {
  // Without its first word, a key is in nobody's namespace, where a job's own keys are too.
  const isAnchored = found.before.length > 0 || written.words.length > 3;
  if (!isAnchored || sharedLetters(found) < MIN_LETTERS_LEFT) return undefined;
  if (found.theirs.length === 1) return lacksOnePart(written, real) ? 2.2 : 2.4;
  return lacksOnePart(written, real) && partsOf(written).length > 2 ? 3 : undefined;
}

/** Measures a slip, or else a word that is cut short, has another ending or is left out. */
export const nearMiss: KeyMeasure = (written, real) => {
  const slipped = slip(written, real);
  if (slipped !== undefined && slipped < 2) return slipped;
  const found = difference(written, real);
  const [a, b] = [found.mine.join(""), found.theirs.join("")];
  if (a === "") return slipped ?? omission(written, real, found);
  const isTelling =
    found.before.length + found.after.length > 0 && sharedLetters(found) + a.length >= 5;
  if (found.mine.length > 1 || !isTelling || /\d/.test(a + b)) return slipped;
  const isInOnePart = partsOf(written).length === partsOf(real).length;
  if (isInOnePart && a.length >= 3 && b.startsWith(a)) return found.theirs.length === 1 ? 1.5 : 2.6;
  const stem = (word: string): string => word.replace(/(?:ing|ies|e[sd]|[esy])$/, "");
  return stem(a).length >= 3 && stem(a) === stem(b) ? 1.5 : slipped;
};

/** Measures two keys that are alike at all. */
export const likeness: KeyMeasure = (written, real) => {
  const { before, mine, theirs, after } = difference(written, real);
  const edits = distance(mine.join(""), theirs.join(""));
  const oneWordOff =
    before.length + after.length > 1 &&
    (mine.length + theirs.length === 1 || theirs.join("").startsWith(mine.join("") || "."));
  return oneWordOff || edits <= written.key.length / 5 ? edits : undefined;
};
