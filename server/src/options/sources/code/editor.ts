import type { Call } from "../../../semantic/typing/typed-body";
import type { Span } from "../../../base/text";
import type { Expr } from "../../../syntax/facts";
import type { Change } from "../../setting";

/** How one language spells the changes to the calls that make settings. */
export interface CodeEditor {
  /** Makes an expression give another string. */
  rewrite(written: Expr, value: string): Change;
  /**
   * Takes a call out of its chain, or its statement out of the block. With `returnsReceiver`, the
   * caller knows that the call gives its receiver back, even if its type is not known.
   */
  removeCall(call: Call, known?: { readonly returnsReceiver: boolean }): Change;
  /** Takes an item out of a list or a map. */
  removeItem(item: Expr): Change;
  /** Adds `method(key, value)` after a call, as a statement or as a link of the chain. */
  addAfter(call: Call, method: string, key: string, value: string): Change;
}

/** Returns the inside of a string literal, or the whole of any other expression. */
export function contentSpan(text: string, { start, end }: Span): Span {
  const [, opening = "", quote = "", content = ""] =
    /^([a-zA-Z]{0,2}("""|'''|"|'))([^]*)\2$/.exec(text.slice(start, end)) ?? [];
  return opening && !content.includes(quote)
    ? { start: start + opening.length, end: end - quote.length }
    : { start, end };
}
