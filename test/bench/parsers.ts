// The wasm parser that kryolens ships, against the native binding, on the files that name an
// engine.
import NativeParser from "tree-sitter";
import Java from "tree-sitter-java";
import Scala from "tree-sitter-scala";
import { loadToolkit } from "../../server/src/host/toolkit";
import { copyTree } from "../../server/src/syntax/cst";
import { type Project, show, sideBySide } from "./support";

export async function parsers({ sources, runs }: Project) {
  const { parse } = await loadToolkit(".");
  const native = new NativeParser();
  for (const [grammar, language] of Object.entries({ java: Java, scala: Scala })) {
    const texts = sources
      .filter(
        ({ path, text }) =>
          path.endsWith(grammar) &&
          path.includes("/src/main/") &&
          /org\.apache\.(?:flink|spark)/.test(text),
      )
      .map(({ text }) => text)
      .slice(0, 200);
    native.setLanguage(language);
    const tree = (text: string) => native.parse(text, undefined, { bufferSize: text.length + 2 });
    const [wasmBare, nativeBare, wasmRead, nativeRead] = await sideBySide(
      runs,
      () => texts.forEach((text) => parse(grammar, text, () => true)),
      () => texts.forEach(tree),
      () => texts.forEach((text) => parse(grammar, text)),
      () => texts.forEach((text) => copyTree(tree(text).walk())),
    );
    show(`${grammar}, ${texts.length} files, parsed and read with wasm`, wasmRead, "ms");
    show(`${grammar}, native / wasm, parsed`, nativeBare / wasmBare, "x");
    show(`${grammar}, native / wasm, parsed and read`, nativeRead / wasmRead, "x");
  }
}
