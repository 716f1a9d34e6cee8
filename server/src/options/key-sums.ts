// The sums of strings that a file's code reads as keys, or names as constants. Every source file is
// asked, so the answer comes from its tokens and no file is parsed.
import { memo, sameJson } from "../base/memo";
import { skim } from "../project/identifiers";
import type { SourceFile } from "../project/workspace";
import type { Tokens } from "../syntax/tokens";
import { KeyWords, type Term } from "./key-words";

export type Sum = readonly Term[];

interface FileSums {
  readonly reads: readonly { readonly sum: Sum; readonly isPrinted: boolean }[];
  readonly constants: readonly { readonly name: string; readonly sum: Sum }[];
}

const READER_NAMES = String.raw`get\w*|contains\w*|key|ConfigBuilder|build\w*Conf|with\w+Keys`;
const READER = new RegExp(`^(?:${READER_NAMES})$`);
const READER_INITIALS = READER_NAMES.split("|")
  .map((name) => name.charAt(0))
  .join("");
const PRINTER = /^(?:print(?:ln|f)?|debug|info|log(?:Debug|Info))$/;
const MAX_TERMS = 6;

/** Reads a sum from a word on. Returns it with the punctuation that follows it. */
function sumAt(words: KeyWords, first: number): { sum: Sum; after: string } {
  const sum: Term[] = [];
  for (let at = first; sum.length < MAX_TERMS; at++) {
    const word = words.at(at);
    if (!word) break;
    if (word.kind === "constant" && word.after === ".") continue;
    sum.push({ kind: word.kind, value: word.value });
    if (word.after !== "+") return { sum, after: word.after };
  }
  return { sum: [], after: "" };
}

function isPrinted(words: KeyWords, reader: number): boolean {
  for (let at = reader - 1; ; at--) {
    const word = words.at(at);
    if (!word || word.endsLine) return false;
    if (PRINTER.test(word.value) && word.after.startsWith("(")) return true;
  }
}

export const sumsIn = memo((file: SourceFile) => skim(file, readSums), {
  same: sameJson,
  eager: true,
});

function readSums(tokens: Tokens): FileSums {
  const words = new KeyWords(tokens);
  const reads = words.before("(", READER_INITIALS).flatMap((at) => {
    const word = words.at(at);
    if (word?.after !== "(" || !READER.test(word.value)) return [];
    const { sum, after } = sumAt(words, at + 1);
    return /^[,)]/.test(after) ? { sum, isPrinted: isPrinted(words, at) } : [];
  });
  const constants = words.before("=").flatMap((at) => {
    const { sum } = sumAt(words, at + 1);
    const word = sum.length > 1 || sum[0]?.kind === "text" ? words.at(at) : undefined;
    if (word?.after !== "=") return [];
    // In `KEY: String = ...`, the word before the sign is the type.
    const previous = words.at(at - 1);
    const name = previous?.after === ":" && !previous.endsLine ? previous.value : word.value;
    return { name, sum };
  });
  return { reads, constants };
}
