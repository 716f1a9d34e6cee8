import { Language, Parser, type Range } from "web-tree-sitter";
import { entry } from "../base/memo";
import { type Span, wordSet } from "../base/text";
import { copyTree, type Grammar, LimitError, MAX_DEPTH, type Parse, type TokenTypes } from "./cst";
import { parseBridged } from "./scala/bridges";
import { WasmCursor, type WasmExports } from "./wasm-cursor";
import { type WasmImports, WasmInput } from "./wasm-input";

/** Node has it, and only the browser's typings declare it. */
declare const WebAssembly: {
  Instance: new (module: object, imports: object) => object;
};

/**
 * Java's grammar keeps both readings of each `<` that is still open, in memory that grows with
 * their square.
 */
const OPEN_ANGLES = new RegExp(`(?:<[^<>;]*(?=<)){${MAX_DEPTH}}`);

const TOKENS: Partial<Record<Grammar, TokenTypes>> = {
  java: {
    fixed: wordSet(`( ) { } [ ] ; , . @ -> ::
      public protected private static final new return if void int long`),
    leaves: wordSet("identifier type_identifier string_fragment this"),
  },
  scala: {
    fixed: wordSet("( ) { } [ ] def val var class override private case extends if else"),
    leaves: wordSet(". , : = =>"),
  },
};

/** To type an argument or a block takes far more of the stack in Scala. */
const NESTING_WEIGHTS: Partial<Record<Grammar, number>> = { scala: 2 };

interface WasmModule {
  readonly exports: WasmExports;
  readonly input: WasmInput;
}

/** The library has one module for the whole process. */
let started: Promise<WasmModule> | undefined;

/** Emscripten adds a module's exports to the object that holds its options. */
async function start(compiled: object): Promise<WasmModule> {
  const input = new WasmInput();
  const module = {
    // Its own way waits for other threads, which takes longer than the work.
    instantiateWasm(
      imports: WasmImports,
      receive: (instance: object, compiled: object) => void,
    ): void {
      input.serve(imports);
      receive(new WebAssembly.Instance(compiled, imports), compiled);
    },
  };
  await Parser.init(module);
  return { exports: module as unknown as WasmExports, input };
}

/** Compiles the wasm files. */
export interface WasmFiles {
  runtime(): object;
  grammar(name: Grammar): object;
}

export async function createParser(files: WasmFiles): Promise<Parse> {
  const { exports, input } = await (started ??= start(files.runtime()));
  const languages = new Map<Grammar, Language>();
  const load = (grammar: Grammar): Language => Language.loadSync(files.grammar(grammar));
  const parser = new Parser();
  const parse: Parse = (grammar, text, skip, only) => {
    if (grammar === "java" && OPEN_ANGLES.test(text))
      throw new LimitError(`its syntax nests more than ${MAX_DEPTH} levels deep`);
    const language = entry(languages, grammar, () => load(grammar));
    if (parser.language !== language) parser.setLanguage(language);
    input.offer(text, grammar === "scala");
    const tree = parser.parse(text, null, { includedRanges: only?.map(rangeOf) });
    if (!tree) throw new Error("the parser gave no tree");
    const { hasError } = tree.rootNode;
    const cursor = new WasmCursor(exports, tree);
    try {
      if (input.wasCutOff)
        throw new LimitError("it takes the parser too many steps, as a very long line does");
      const tokens = hasError ? undefined : TOKENS[grammar];
      return { root: copyTree(cursor, skip, tokens, NESTING_WEIGHTS[grammar]), hasError };
    } finally {
      cursor.delete();
      tree.delete();
    }
  };
  return (grammar, text, skip, only) =>
    grammar === "scala"
      ? parseBridged((bridged) => parse(grammar, bridged, skip), text)
      : parse(grammar, text, skip, only);
}

/** Only offsets are read from a tree, so the whole text may pass for one row. */
function rangeOf({ start, end }: Span): Range {
  return {
    startIndex: start,
    endIndex: end,
    startPosition: { row: 0, column: start },
    endPosition: { row: 0, column: end },
  };
}
