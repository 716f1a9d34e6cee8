import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createParser } from "../syntax/parser";
import type { Caches, Toolkit } from "../project/workspace";
import { wasmFilesIn } from "./wasm";

/**
 * `root` is the package's folder: the build copies the wasm files to its `grammars`. Without
 * `caches`, no jar is read.
 */
export async function loadToolkit(root: string, caches?: Caches): Promise<Toolkit> {
  return {
    parse: await createParser(wasmFilesIn(join(root, "grammars"))),
    data: (name) => readFileSync(join(root, "data", name), "utf8"),
    caches,
  };
}
