// Starts the CLI's bundle with the bytecode that the build has cached for it. Compiling the bundle
// is much of a small project's check. V8 ignores the cache of another version of Node.
import { readFileSync } from "node:fs";
import { wrap } from "node:module";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

const FLAGS_FOR_NODE_20 = [
  // A check is too short for deep inlining to pay, or for optimizing code that is merely warm. That
  // would keep a second core busy throughout.
  "--max-inlined-bytecode-size=120",
  "--max-inlined-bytecode-size-cumulative=200",
  "--interrupt-budget=300000",
  // The parser's large functions take longer to optimize than a small project takes to check.
  "--wasm-tiering-budget=2000000000",
  // Otherwise V8 compiles each regular expression twice, and collects a young heap that only grows.
  "--no-regexp-tier-up",
  "--semi-space-growth-factor=4",
];

// Flags come and go with V8's versions, and it prints an error for one that it lacks.
if (process.versions.node.startsWith("20.")) setFlagsFromString(FLAGS_FOR_NODE_20.join(" "));

const filename = join(__dirname, "commands.js");

/** The build writes the bundle in ASCII, and takes the cache from this script after a check. */
export const script = new Script(wrap(readFileSync(filename, "latin1")), {
  filename,
  cachedData: readFileSync(join(__dirname, "commands.cache")),
});

/** The bundle imports these at its start, and few runs call them. */
const SELDOM_USED = new Set(["node:child_process", "node:crypto", "node:os", "node:zlib"]);

function load(id: string): object {
  const loaded = (): object => module.require(id) as object;
  if (!SELDOM_USED.has(id)) return loaded();
  return new Proxy({}, { get: (_, name): unknown => Reflect.get(loaded(), name) });
}

type Bundle = (...args: [object, typeof load, object, string, string]) => void;

(script.runInThisContext() as Bundle)({}, load, {}, filename, __dirname);
