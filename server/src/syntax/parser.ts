import { Language, Parser, type Range } from "web-tree-sitter";
import { entry } from "../base/memo";
import { type Span, wordSet } from "../base/text";
import { copyTree, type Grammar, LimitError, MAX_DEPTH, type Parse, type TokenTypes } from "./cst";
import { parseBridged } from "./scala/bridges";
import { WasmCursor, type WasmExports } from "./wasm-cursor";

/** Node has it, and only the browser's typings declare it. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => object;
};

/**
 * Some grammars ask for their input again and again, and each request copies all that it is given.
 */
const PIECE = 256;

/** Scala's grammar asks for the line at hand, so its pieces end with a line, past this length. */
const SHORTEST_PIECE = 24;

/**
 * How many requests a text may cause, beyond one for each character. Real files cause a tenth of
 * one. Scala's grammar reads a line again for each of its tokens, and others do the like in damaged
 * text.
 */
const SPARE_REQUESTS = 300_000;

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

/** The library has one module for the whole process. */
let started: Promise<WasmExports> | undefined;

/** Emscripten adds a module's exports to the object that holds its options. */
async function start(bytes: Uint8Array): Promise<WasmExports> {
  const module = {
    // Its own way waits for other threads, which takes longer than the work.
    instantiateWasm(imports: object, receive: (instance: object, compiled: object) => void): void {
      const compiled = new WebAssembly.Module(bytes);
      receive(new WebAssembly.Instance(compiled, imports), compiled);
    },
  };
  await Parser.init(module);
  return module as unknown as WasmExports;
}

/** Starts the wasm parser. `wasm` gives the bytes of a file such as `tree-sitter-java.wasm`. */
export async function createParser(wasm: (name: string) => Uint8Array): Promise<Parse> {
  const exports = await (started ??= start(wasm("web-tree-sitter.wasm")));
  const languages = new Map<Grammar, Language>();
  const load = (grammar: Grammar): Language =>
    Language.loadSync(new WebAssembly.Module(wasm(`tree-sitter-${grammar}.wasm`)));
  const parser = new Parser();
  const parse: Parse = (grammar, text, skip, only) => {
    if (grammar === "java" && OPEN_ANGLES.test(text))
      throw new LimitError(`its syntax nests more than ${MAX_DEPTH} levels deep`);
    let requestsLeft = SPARE_REQUESTS + text.length;
    const cut = grammar === "scala" ? pieceOfLines : piece;
    const input = (index: number): string => (requestsLeft-- > 0 ? cut(text, index) : "");
    const language = entry(languages, grammar, () => load(grammar));
    if (parser.language !== language) parser.setLanguage(language);
    const tree = parser.parse(input, null, { includedRanges: only?.map(rangeOf) });
    if (!tree) throw new Error("the parser gave no tree");
    const { hasError } = tree.rootNode;
    const cursor = new WasmCursor(exports, tree);
    try {
      if (requestsLeft < 0)
        throw new LimitError("it takes the parser too many steps, as a very long line does");
      return { root: copyTree(cursor, skip, hasError ? undefined : TOKENS[grammar]), hasError };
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

/** Never ends between the halves of a surrogate pair. */
function piece(text: string, index: number): string {
  const end = index + PIECE;
  return text.slice(index, (text.codePointAt(end - 1) ?? 0) > 0xffff ? end + 1 : end);
}

function pieceOfLines(text: string, index: number): string {
  const whole = piece(text, index);
  return whole.slice(0, whole.indexOf("\n", SHORTEST_PIECE) + 1 || undefined);
}
