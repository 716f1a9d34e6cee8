// The list of `'key' = 'value'` pairs after `WITH`, `ALTER TABLE ... SET` or in an OPTIONS hint.
import type { Span } from "../../base/text";
import { faultAt, missingComma, type SqlFault, trailingCommaIn } from "./faults";
import { isHole, type ListItem, type SqlList, type SqlToken } from "./tokens";

export interface OptionPair {
  readonly key: SqlToken;
  /** For a bare value of several tokens, such as `5 s`, this is one word that spans them all. */
  readonly value: SqlToken;
  readonly comma: SqlToken | undefined;
}

export interface OptionList extends Span {
  readonly pairs: readonly OptionPair[];
  /** Some of it is templated or broken, so it may hold more pairs. */
  readonly isOpen: boolean;
  /** A template stands between the pairs, and may leave some of them out. */
  readonly isTemplated: boolean;
  readonly faults: readonly SqlFault[];
}

function isQuoted({ kind }: SqlToken): boolean {
  return kind === "string" || kind === "double-quoted" || kind === "backticked";
}

/** Returns a quoted token as it is, and some bare ones as one word. */
function operandOf(sql: string, tokens: readonly SqlToken[]): SqlToken | undefined {
  const [first, last] = [tokens[0], tokens.at(-1)];
  if (!first || !last || last.isUnclosed) return undefined;
  if (first === last && isQuoted(first)) return first;
  const text = sql.slice(first.start, last.end);
  const isBare = /^[\w.:/-]+(?: \w+)?$/.test(text) && !text.includes("--");
  return isBare ? { kind: "word", text, code: "", start: first.start, end: last.end } : undefined;
}

/** Finds the well-formed pairs among some tokens, whatever stands between them. */
function pairsAmong({ tokens, comma }: ListItem): OptionPair[] {
  return tokens.flatMap((key, i) => {
    const [sign, value] = [tokens[i + 1], tokens[i + 2]];
    const isPair = key.kind === "string" && sign?.code === "=" && value?.kind === "string";
    if (!isPair || value.isUnclosed || tokens[i + 3]?.code === "=") return [];
    return { key, value, comma: i + 3 === tokens.length ? comma : undefined };
  });
}

/** The fault is named by its key, since a value may be a secret. */
function quoteFault(token: SqlToken, key = token): SqlFault {
  const fault = faultAt("option-quotes", token, `'${token.text.replaceAll("'", "''")}'`);
  return { ...fault, subject: key.text };
}

interface ItemReading {
  readonly pairs: readonly OptionPair[];
  readonly faults: readonly SqlFault[];
}

/** Returns undefined for an item that makes no sense. */
function readItem(sql: string, item: ListItem, isHint: boolean): ItemReading | undefined {
  const { tokens, comma } = item;
  const pairs = pairsAmong(item);
  if (pairs.length * 3 === tokens.length) {
    const faults = pairs.flatMap(({ value }, i) => {
      const next = pairs[i + 1];
      return next ? missingComma(value, next.key) : [];
    });
    return { pairs, faults };
  }
  const at = tokens.findIndex(({ code }) => code === "=" || code === ":");
  const sign = tokens[at];
  const [key, value] = [operandOf(sql, tokens.slice(0, at)), operandOf(sql, tokens.slice(at + 1))];
  if (!sign || !key || !value) return undefined;
  // A hint takes an identifier for a key too.
  const isKeyFine = key.kind === "string" || (isHint && key.kind !== "double-quoted");
  const faults = [
    ...(isKeyFine ? [] : [quoteFault(key)]),
    ...(sign.code === "=" ? [] : [faultAt("option-separator", sign, " =")]),
    ...(value.kind === "string" ? [] : [quoteFault(value, key)]),
  ];
  return { pairs: [{ key, value, comma }], faults };
}

export function readOptions(sql: string, list: SqlList, isHint = false): OptionList {
  const pairs: OptionPair[] = [];
  const faults: SqlFault[] = [];
  let [isTemplated, isBroken] = [false, !list.isClosed];
  for (const item of list.items) {
    if (item.tokens.some(isHole)) {
      isTemplated = true;
      pairs.push(...pairsAmong(item));
      continue;
    }
    const reading = readItem(sql, item, isHint);
    pairs.push(...(reading?.pairs ?? []));
    faults.push(...(reading?.faults ?? []));
    isBroken ||= !reading;
    // After a quote that is not closed yet, all that follows is inside out.
    const hasStrayQuote = item.tokens.some(
      ({ kind, text }) => kind === "string" && /[=,\n]/.test(text),
    );
    if (!reading && hasStrayQuote) break;
  }
  const isSure = !isTemplated && !isBroken;
  return {
    start: list.start,
    end: list.end,
    pairs,
    isOpen: !isSure,
    isTemplated,
    faults: isSure ? [...faults, ...trailingCommaIn(list)] : [],
  };
}
