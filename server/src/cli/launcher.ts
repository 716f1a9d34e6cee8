// Starts the CLI's bundle with the bytecode that the build has cached for it. Compiling the bundle
// is much of a small project's check. V8 ignores the cache of another version of Node.
import { readFileSync } from "node:fs";
import { wrap } from "node:module";
import { join } from "node:path";
import { Script } from "node:vm";
import { tuneAtStart } from "../host/tuning";

tuneAtStart();

const filename = join(__dirname, "commands.js");

/** The build writes the bundle in ASCII. */
const script = new Script(wrap(readFileSync(filename, "latin1")), {
  filename,
  cachedData: readFileSync(join(__dirname, "commands.cache")),
});

/** The build calls this after a check. V8 takes a cache only under the flags that it was made with. */
export function codeCache(): Buffer {
  tuneAtStart();
  return script.createCachedData();
}

/** The bundle imports these at its start, and few runs call them. */
const SELDOM_USED = new Set(["node:child_process", "node:crypto", "node:os", "node:zlib"]);

function load(id: string): object {
  const loaded = (): object => module.require(id) as object;
  if (!SELDOM_USED.has(id)) return loaded();
  return new Proxy({}, { get: (_, name): unknown => Reflect.get(loaded(), name) });
}

type Bundle = (...args: [object, typeof load, object, string, string]) => void;

(script.runInThisContext() as Bundle)({}, load, {}, filename, __dirname);
