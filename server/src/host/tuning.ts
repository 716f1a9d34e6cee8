// V8's settings for the CLI and the server.
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";

const V8 = parseInt(process.versions.v8);

/** How the V8 of Node 20, 22, 24 and 26 is told to optimize only hot code. */
const LATE_OPTIMIZING: Partial<Record<number, string>> = {
  11: "--interrupt-budget=300000",
  12: "--invocation-count-for-turbofan=10000",
  13: "--invocation-count-for-turbofan=30000",
  14: "--invocation-count-for-turbofan=30000",
};

/** Flags come and go with V8's versions, and it prints an error for one that it lacks. */
function setFlags(...flags: string[]): void {
  if (V8 in LATE_OPTIMIZING) setFlagsFromString(flags.join(" "));
}

export function tuneAtStart(): void {
  setFlags(
    // A check is too short for deep inlining to pay, or for optimizing code that is merely warm.
    // That would keep a second core busy throughout.
    "--max-inlined-bytecode-size=120",
    "--max-inlined-bytecode-size-cumulative=200",
    LATE_OPTIMIZING[V8] ?? "",
    // The parser takes longer to optimize than a small project to check. No function has this number.
    "--wasm-tier-up-filter=99999",
    // Otherwise V8 compiles each regular expression twice, and collects a young heap that only grows.
    "--no-regexp-tier-up",
    "--semi-space-growth-factor=4",
  );
}

/** A check of more files than this takes a second or longer. */
export const MANY_FILES = 200;

export function tuneForProjectOf(files: number): void {
  if (files <= MANY_FILES) return;
  // Unrolling the parser's loops takes the compiler memory, and gains nothing.
  setFlags("--wasm-tier-up-filter=-1", "--no-wasm-loop-unrolling", "--no-wasm-loop-peeling");
  limitYoungHeap();
  // Nearly all of the heap stays alive. V8 would let it grow to four times that.
  setHeapGrowth(LEAST_HEAP_GROWTH);
}

export const LEAST_HEAP_GROWTH = 25;

/** Sets by how many percent the heap may grow from one full collection to the next. */
export function setHeapGrowth(percent: number): void {
  setFlagsFromString(`--heap-growing-percent=${percent}`);
}

const YOUNG_HEAP = 16 * 2 ** 20;

/**
 * Stops the young heap from growing if it is large enough by now. From Node 24 on it would reach
 * 64 or 128 MB, and its limit can only be set before Node starts.
 */
export function limitYoungHeap(): void {
  if (V8 < 13) return;
  const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space");
  setFlags(`--semi-space-growth-factor=${young && young.space_size >= YOUNG_HEAP ? 1 : 2}`);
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
