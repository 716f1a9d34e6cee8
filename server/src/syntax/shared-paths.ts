// A project spells the same few thousand names of types and imports over and over. One copy of each
// saves memory, and tables find it sooner.
const paths = new Map<string, readonly string[]>();

/** A server meets ever more names, such as the half-typed ones. */
const MOST_PATHS = 100_000;

/** Returns the one list that has these parts. */
export function sharedPath(parts: readonly string[]): readonly string[] {
  const key = parts.join("\n");
  const known = paths.get(key);
  if (known?.length === parts.length) return known;
  if (paths.size >= MOST_PATHS) paths.clear();
  // A name that is cut from a text would keep all of that text alive.
  const own = JSON.parse(JSON.stringify(parts)) as readonly string[];
  paths.set(own.join("\n"), own);
  return own;
}
