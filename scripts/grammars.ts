// Copies the parser's runtime and the grammars from their npm packages into `grammars`.
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import manifest from "../package.json";
import { publish } from "./support/publish";

const root = dirname(__dirname);

/** The wasm files in `node_modules` that the product loads. */
export const WASM_FILES = Object.keys(manifest.devDependencies)
  .filter((name) => name === "web-tree-sitter" || name.startsWith("tree-sitter-"))
  .map((name) => join(root, "node_modules", name, `${name}.wasm`));

export function copyGrammars(): void {
  for (const file of WASM_FILES)
    publish(join(root, "grammars", basename(file)), readFileSync(file));
}
