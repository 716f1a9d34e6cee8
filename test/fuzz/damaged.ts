// Feeds damaged input to a parser.
import { Random } from "../oracle/shapes/random";
import { withinTime } from "./fuzzer";
import { mutate } from "./mutate";
import { TIMES } from "./times";

/**
 * Returns how many distinct results `read` gave, so that a test can tell that the damage got
 * through.
 */
export function distinctResults<T>(
  seeds: T[],
  count: number,
  read: (input: T, random: Random) => unknown,
  damage = mutate as (input: T, random: Random) => T,
) {
  const random = new Random("parsers");
  const results = new Set();
  let input: T;
  try {
    withinTime(TIMES * 120_000, () => {
      for (let i = 0; i < count * TIMES; i++)
        results.add(String(read((input = damage(random.pick(seeds), random)), random)));
    });
  } catch (cause) {
    throw new Error(`${cause.message}, on ${JSON.stringify(input)}`, { cause });
  }
  return results.size;
}

export function requireInside(text: string, spans) {
  const outside = spans.find(
    ({ start, end }) => !(start >= 0 && start <= end && end <= text.length),
  );
  if (outside) throw new Error(`${JSON.stringify(outside)} lies outside the text`);
}
