// Compiles the parser's wasm files.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { WasmFiles } from "../syntax/parser";
import { withoutOptimizing } from "./tuning";

/** Node has it, and only the browser's typings declare it. */
declare const WebAssembly: { Module: new (bytes: Uint8Array) => object };

export function wasmFilesIn(folder: string): WasmFiles {
  const compile = (name: string): object =>
    new WebAssembly.Module(readFileSync(join(folder, `${name}.wasm`)));
  return {
    runtime: () => compile("web-tree-sitter"),
    // A grammar's lexer is one huge function. To optimize that of Scala takes Node 24 two seconds
    // and 500 MB, and the parser is no quicker for it.
    grammar: (name) => withoutOptimizing(() => compile(`tree-sitter-${name}`)),
  };
}
