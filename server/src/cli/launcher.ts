// Starts the CLI's bundle with the bytecode that the build has cached for it. Compiling the bundle
// is much of a small project's check. V8 ignores the cache of another version of Node.
import { readFileSync } from "node:fs";
import { wrap } from "node:module";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

// A check is too short for deep inlining to pay, or for optimizing code that is merely warm. That
// would keep a second core busy throughout.
setFlagsFromString("--max-inlined-bytecode-size=120 --max-inlined-bytecode-size-cumulative=200");
setFlagsFromString("--interrupt-budget=300000");

const filename = join(__dirname, "commands.js");

/** The build takes the cache from this script, after a check of the examples. */
export const script = new Script(wrap(readFileSync(filename, "utf8")), {
  filename,
  cachedData: readFileSync(join(__dirname, "commands.cache")),
});

type Bundle = (...args: [object, NodeJS.Require, object, string, string]) => void;

(script.runInThisContext() as Bundle)({}, require, {}, filename, __dirname);
