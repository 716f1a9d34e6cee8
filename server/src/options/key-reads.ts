// The keys that a file's code reads or declares. Every source file is asked, so the answer comes
// from its tokens and no file is parsed. It may hold too many keys, which only keeps a rule quiet.
import { entry, memo, sameJson } from "../base/memo";
import type { Span } from "../base/text";
import { tokensOf } from "../project/identifiers";
import type { SourceFile, Workspace } from "../project/workspace";
import type { Tokens } from "../syntax/tokens";

/** One operand of a sum of strings: a literal's content, or the simple name of a constant. */
type Term = { readonly kind: "text" | "constant"; readonly value: string };
type Sum = readonly Term[];

interface Word extends Span, Term {
  /** The punctuation up to the next word, without white space and comments. */
  readonly after: string;
  readonly endsLine: boolean;
}

export interface KeyRead {
  readonly file: SourceFile;
  /** The statement only prints or logs the value. */
  readonly isPrinted: boolean;
}

const READER = /^(?:get\w*|contains\w*|key|ConfigBuilder|build\w*Conf|with\w+Keys)$/;
const PRINTER = /^(?:print(?:ln|f)?|debug|info|log(?:Debug|Info))$/;
const PLAIN_STRING = /^["']([\w.-]+)["']$/;
const MAX_TERMS = 6;
const MAX_DEPTH = 3;
const MAX_SPELLINGS = 50;

/** Returns the identifiers and the strings that can be a part of a key, in the order of the text. */
function wordsOf(tokens: Tokens): Word[] {
  const { text } = tokens;
  const found: (Span & Term)[] = tokens.strings().flatMap((span) => {
    const value = PLAIN_STRING.exec(text.slice(span.start, span.end))?.[1];
    return value === undefined ? [] : { kind: "text", value, ...span };
  });
  for (let at = 0; at < tokens.count; at++) {
    const [start, value] = [tokens.startOf(at), tokens.nameAt(at)];
    found.push({ kind: "constant", value, start, end: start + value.length });
  }
  found.sort((a, b) => a.start - b.start);
  const comments = tokens.comments().sort((a, b) => b.start - a.start);
  return found.map(({ kind, value, start, end }, i) => {
    const next = found[i + 1]?.start ?? text.length;
    let [gap, from] = ["", end];
    for (let last = comments.at(-1); last && last.start < next; last = comments.at(-1)) {
      gap += text.slice(from, Math.max(from, last.start));
      from = Math.max(from, last.end);
      comments.pop();
    }
    gap += text.slice(from, next);
    return { kind, value, start, end, after: gap.replace(/\s+/g, ""), endsLine: /[\n;]/.test(gap) };
  });
}

/** Reads a sum from a word on. Returns it with the punctuation that follows it. */
function sumAt(words: readonly Word[], first: number): { sum: Sum; after: string } {
  const sum: Term[] = [];
  for (let at = first; sum.length < MAX_TERMS; at++) {
    const word = words[at];
    if (!word) break;
    if (word.kind === "constant" && word.after === ".") continue;
    sum.push({ kind: word.kind, value: word.value });
    if (word.after !== "+") return { sum, after: word.after };
  }
  return { sum: [], after: "" };
}

function isPrinted(words: readonly Word[], reader: number): boolean {
  for (let at = reader - 1; words[at]?.endsLine === false; at--)
    if (PRINTER.test(words[at]?.value ?? "") && words[at]?.after.startsWith("(")) return true;
  return false;
}

const sumsIn = memo(
  (file: SourceFile) => {
    const words = wordsOf(tokensOf(file));
    const reads: { sum: Sum; isPrinted: boolean }[] = [];
    const constants: { name: string; sum: Sum }[] = [];
    words.forEach((word, at) => {
      if (word.kind !== "constant") return;
      if (word.after === "(" && READER.test(word.value)) {
        const { sum, after } = sumAt(words, at + 1);
        if (/^[,)]/.test(after)) reads.push({ sum, isPrinted: isPrinted(words, at) });
      } else if (word.after === "=") {
        // In `KEY: String = ...`, the word before the sign is the type.
        const previous = words[at - 1];
        const name = previous?.after === ":" && !previous.endsLine ? previous.value : word.value;
        const { sum } = sumAt(words, at + 1);
        if (sum.length > 1 || sum[0]?.kind === "text") constants.push({ name, sum });
      }
    });
    return { reads, constants };
  },
  { same: sameJson },
);

/** Returns the texts that a sum may spell. Constants go by their simple names. */
function spellings(sum: Sum, constants: ReadonlyMap<string, readonly Sum[]>, depth = 0): string[] {
  const ofTerm = ({ kind, value }: Term): string[] => {
    if (kind === "text") return [value];
    const sums = depth < MAX_DEPTH ? (constants.get(value) ?? []) : [];
    return sums
      .slice(0, MAX_SPELLINGS >> (2 * depth))
      .flatMap((each) => spellings(each, constants, depth + 1));
  };
  return sum
    .map(ofTerm)
    .reduce(
      (heads, tails) =>
        heads.flatMap((head) => tails.map((tail) => head + tail)).slice(0, MAX_SPELLINGS),
      [""],
    );
}

const readsByKey = memo((workspace: Workspace) => {
  const files = workspace.files().filter((file) => file.language !== undefined);
  const constants = new Map<string, Sum[]>();
  for (const { name, sum } of files.flatMap((file) => sumsIn(file).constants))
    entry(constants, name, () => []).push(sum);
  const reads = new Map<string, KeyRead[]>();
  const spelled = new Map<string, string[]>();
  for (const file of files) {
    for (const { sum, isPrinted } of sumsIn(file).reads) {
      const keys = entry(spelled, JSON.stringify(sum), () => [
        ...new Set(spellings(sum, constants)),
      ]);
      for (const key of keys) entry(reads, key, () => []).push({ file, isPrinted });
    }
  }
  return reads;
});

export function readsOfKey(workspace: Workspace, key: string): readonly KeyRead[] {
  return readsByKey(workspace).get(key) ?? [];
}
