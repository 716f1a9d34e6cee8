// Hands a text to web-tree-sitter's wasm module, in place of the library's own callback. That one
// cuts a string for each request and stores it through a `DataView`, and Scala's grammar asks for
// the line at hand again for each of its tokens. `package.json` pins the version that this fits.

/** The imports of the wasm module that are used here. */
export interface WasmImports {
  readonly env: {
    readonly memory: { readonly buffer: ArrayBuffer };
    tree_sitter_parse_callback: (
      buffer: number,
      index: number,
      row: number,
      column: number,
      lengthAddress: number,
    ) => void;
  };
}

/** Each request copies all that it is given. */
const PIECE = 256;

/** A piece that ends with a line is at least this long. */
const SHORTEST_PIECE = 24;

/**
 * How many requests a text may cause, beyond one for each character. Real files cause a tenth of
 * one. Scala's grammar reads a line again for each of its tokens, and others do the like in damaged
 * text.
 */
const SPARE_REQUESTS = 300_000;

const LINE_FEED = 10;

export class WasmInput {
  private text = "";
  private byLines = false;
  private requestsLeft = 0;
  /** The piece that the module's buffer holds. */
  private start = -1;
  private length = 0;
  private units = new Uint16Array();
  private numbers = new Int32Array();

  /** Takes the place of the library's callback, before the module is instantiated. */
  serve({ env }: WasmImports): void {
    env.tree_sitter_parse_callback = (buffer, index, _row, _column, lengthAddress) => {
      // The views are empty once the memory has grown.
      if (this.units.length === 0) {
        this.units = new Uint16Array(env.memory.buffer);
        this.numbers = new Int32Array(env.memory.buffer);
      }
      this.answer(buffer, index, lengthAddress);
    };
  }

  /** Call this before each parse. With `byLines`, the pieces end with a line. */
  offer(text: string, byLines: boolean): void {
    this.text = text;
    this.byLines = byLines;
    this.requestsLeft = SPARE_REQUESTS + text.length;
    this.start = -1;
  }

  /** The parser has asked too often, and was told that the text had ended. */
  get wasCutOff(): boolean {
    return this.requestsLeft < 0;
  }

  private answer(buffer: number, index: number, lengthAddress: number): void {
    if (this.requestsLeft-- <= 0) this.length = 0;
    else if (index !== this.start) this.length = this.copy(index, buffer >>> 1);
    this.start = index;
    this.numbers[lengthAddress >>> 2] = this.length;
  }

  /** Returns the piece's length. It never ends between the halves of a surrogate pair. */
  private copy(start: number, target: number): number {
    const { text, units, byLines } = this;
    const endsInPair = (text.codePointAt(start + PIECE - 1) ?? 0) > 0xffff;
    const most = Math.min(endsInPair ? PIECE + 1 : PIECE, text.length - start);
    let length = 0;
    while (length < most) {
      const unit = (units[target + length] = text.charCodeAt(start + length));
      if (length++ >= SHORTEST_PIECE && byLines && unit === LINE_FEED) break;
    }
    return length;
  }
}
