// V8's settings for the CLI and the server.
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";

/**
 * For the V8 of Node 20, 22, 24 and 26: optimize only hot code, and let the young heap reach its
 * size in one step.
 */
const BY_VERSION: Record<string, string> = {
  "11.3.": "--interrupt-budget=300000 --semi-space-growth-factor=8",
  "12.": "--invocation-count-for-turbofan=10000 --semi-space-growth-factor=8",
  "13.": "--invocation-count-for-turbofan=30000 --semi-space-growth-factor=4",
  "14.": "--invocation-count-for-turbofan=30000 --semi-space-growth-factor=4",
};

const [, OWN_FLAGS] =
  Object.entries(BY_VERSION).find(([version]) => process.versions.v8.startsWith(version)) ?? [];

/** Flags come and go with V8's versions, and it prints an error for one that it lacks. */
function setFlags(...flags: string[]): void {
  if (OWN_FLAGS) setFlagsFromString(flags.join(" "));
}

export function tuneAtStart(): void {
  setFlags(
    OWN_FLAGS ?? "",
    // A check is too short for deep inlining to pay. That would keep a second core busy throughout.
    "--max-inlined-bytecode-size=120",
    "--max-inlined-bytecode-size-cumulative=200",
    // The parser takes longer to optimize than a small project to check. No function has this number.
    "--wasm-tier-up-filter=99999",
    // Otherwise V8 compiles each regular expression twice.
    "--no-regexp-tier-up",
  );
}

/** A check of more files than this takes a second or longer. */
const MANY_FILES = 200;

/**
 * By how many percent a large project's heap may grow between collections. Nearly all of it stays
 * alive, and V8 would let it grow to four times that. The server holds more, so it has less room.
 */
const HEAP_GROWTH = { cli: 60, server: 25 };

export function tuneForProjectOf(files: number, front: keyof typeof HEAP_GROWTH): void {
  if (files <= MANY_FILES) return;
  // Unrolling the parser's loops takes the compiler memory, and gains nothing.
  setFlags("--wasm-tier-up-filter=-1", "--no-wasm-loop-unrolling", "--no-wasm-loop-peeling");
  limitYoungHeap();
  setHeapGrowth(HEAP_GROWTH[front]);
}

/** Sets by how many percent the heap may grow from one full collection to the next. */
export function setHeapGrowth(percent: number): void {
  setFlagsFromString(`--heap-growing-percent=${percent}`);
}

/** Room for this many bytes of new objects is enough. */
const YOUNG_HEAP = 6 * 2 ** 20;

/**
 * Stops the young heap from growing if it is large enough by now. It would reach 32 to 128 MB, by
 * the version, and its limit can only be set before Node starts.
 */
export function limitYoungHeap(): void {
  const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space");
  const room = young ? young.space_used_size + young.space_available_size : 0;
  setFlags(`--semi-space-growth-factor=${room >= YOUNG_HEAP ? 1 : 2}`);
}

/**
 * Has V8 compile a wasm module at once, with only its quick compiler. The flags are back at their
 * defaults afterwards.
 */
export function withoutOptimizing<T>(compile: () => T): T {
  const features = ["wasm-dynamic-tiering", "wasm-tier-up", "wasm-lazy-compilation"];
  setFlags(...features.map((name) => `--no-${name}`));
  try {
    return compile();
  } finally {
    setFlags(...features.map((name) => `--${name}`));
  }
}
