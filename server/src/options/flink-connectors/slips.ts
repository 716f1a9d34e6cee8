// The names of options, connectors and formats that a written one may be a slip for.
import { typos } from "../near";

const MAX_LENGTH = 200;
const MAX_MATCHES = 3;
/** In a shorter name, one other letter easily makes another name, as in `bson` and `odbc`. */
const MIN_FOR_ANY_TYPO = 5;
const MIN_FOR_TWO_TYPOS = 12;

function wordsOf(name: string): string[] {
  return name
    .trim()
    .toLowerCase()
    .split(/[._\s-]+/);
}

function sorted(items: Iterable<string>): string {
  return [...items].sort().join(" ");
}

/** Returns how far a slip is from the real name, or undefined if it is no slip. */
function distanceOf(written: string, real: string, most: number): number | undefined {
  const [mine, theirs] = [wordsOf(written), wordsOf(real)];
  const [a, b] = [mine.join(""), theirs.join("")];
  if (a === b || sorted(mine) === sorted(theirs)) return 0;
  if (a.replace(/\D/g, "") !== b.replace(/\D/g, "")) return undefined;
  const edits = typos(a, b);
  if (b.length >= MIN_FOR_ANY_TYPO)
    return edits <= (b.length >= MIN_FOR_TWO_TYPOS ? most : 1) ? edits : undefined;
  const hasSameLetters = sorted(new Set(a)) === sorted(new Set(b));
  return edits === 1 && (hasSameLetters || a.length < b.length) ? 1 : undefined;
}

/** Returns the nearest of the names, if they are at most `most` typos away. */
export function slipsOf(written: string, names: readonly string[], most: 1 | 2): string[] {
  if (written.length > MAX_LENGTH || names.includes(written)) return [];
  const matches = names.flatMap((name) => {
    const distance = distanceOf(written, name, most);
    return distance === undefined ? [] : [{ name, distance }];
  });
  const least = Math.min(...matches.map(({ distance }) => distance));
  return matches
    .filter(({ distance }) => distance === least)
    .map(({ name }) => name)
    .slice(0, MAX_MATCHES);
}

/** Real connectors whose names are near those of others. */
const OTHER_CONNECTORS = ["mssql-cdc"];

/** Returns the connector or the format that a name misspells. Any other may be a third party's. */
export function factoryMeant(written: string, names: readonly string[]): string | undefined {
  const isDerived = names.some(
    (name) => written.startsWith(`${name}-`) || written.endsWith(`-${name}`),
  );
  const [meant] = OTHER_CONNECTORS.includes(written) ? [] : slipsOf(written, names, 1);
  return isDerived && meant?.includes("-") === false ? undefined : meant;
}
