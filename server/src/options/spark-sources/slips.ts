// The options or values that a written one may stand for. Most are single words, so the measure for
// dotted keys in `near.ts` does not fit them.
import { typos } from "../near";

const MAX_LENGTH = 100;

export function lettersOf(word: string): string {
  return word.toLowerCase().replace(/[\s._-]/g, "");
}

function allowedTypos(length: number): number {
  if (length >= 9) return 2;
  return length >= 5 ? 1 : 0;
}

/** Returns the nearest of the words that `written` is a slip for. */
export function slipsFor(written: string, words: readonly string[]): string[] {
  if (written.length > MAX_LENGTH) return [];
  const own = lettersOf(written);
  const near = words.flatMap((word) => {
    const real = lettersOf(word);
    const far = typos(own, real);
    return far <= allowedTypos(Math.max(own.length, real.length)) ? { word, far } : [];
  });
  const least = Math.min(...near.map(({ far }) => far));
  return near.filter(({ far }) => far === least).map(({ word }) => word);
}
