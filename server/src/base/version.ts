import { entry } from "./memo";

/** An engine's minor release, such as "1.20". */
export type Version = string;

export function compareVersions(a: Version, b: Version): number {
  return rankOf(a) - rankOf(b);
}

const MINORS_PER_MAJOR = 10_000;
const ranks = new Map<Version, number>();

/** The analysis compares the same few versions very often. */
function rankOf(version: Version): number {
  return entry(ranks, version, () => {
    const [major = 0, minor = 0] = version.split(".").map(Number);
    return major * MINORS_PER_MAJOR + minor;
  });
}

export function atLeast(version: Version, minimum: Version): boolean {
  return compareVersions(version, minimum) >= 0;
}
