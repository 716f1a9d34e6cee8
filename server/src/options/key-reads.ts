// The keys that a file's code reads or declares. Every source file is asked, so the answer comes
// from its tokens and no file is parsed. It may hold too many keys, which only keeps a rule quiet.
import { addTo, entry, memo, sameJson } from "../base/memo";
import { AssumingWorkspace } from "../project/assumption";
import { skim } from "../project/identifiers";
import type { SourceFile, Workspace } from "../project/workspace";
import type { Tokens } from "../syntax/tokens";
import { KeyWords, type Term } from "./key-words";

type Sum = readonly Term[];

interface FileSums {
  readonly reads: readonly { readonly sum: Sum; readonly isPrinted: boolean }[];
  readonly constants: readonly { readonly name: string; readonly sum: Sum }[];
}

export interface KeyRead {
  readonly file: SourceFile;
  /** The statement only prints or logs the value. */
  readonly isPrinted: boolean;
}

const READER_NAMES = String.raw`get\w*|contains\w*|key|ConfigBuilder|build\w*Conf|with\w+Keys`;
const READER = new RegExp(`^(?:${READER_NAMES})$`);
const READER_INITIALS = READER_NAMES.split("|")
  .map((name) => name.charAt(0))
  .join("");
const PRINTER = /^(?:print(?:ln|f)?|debug|info|log(?:Debug|Info))$/;
const MAX_TERMS = 6;
const MAX_DEPTH = 3;
const MAX_SPELLINGS = 50;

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

const sumsIn = memo((file: SourceFile) => skim(file, readSums), { same: sameJson });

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
    addTo(constants, name, sum);
  const reads = new Map<string, KeyRead[]>();
  const spelled = new Map<string, string[]>();
  for (const file of files) {
    for (const { sum, isPrinted } of sumsIn(file).reads) {
      const keys = entry(spelled, JSON.stringify(sum), () => [
        ...new Set(spellings(sum, constants)),
      ]);
      for (const key of keys) addTo(reads, key, { file, isPrinted });
    }
  }
  return reads;
});

export function readsOfKey(workspace: Workspace, key: string): readonly KeyRead[] {
  if (workspace instanceof AssumingWorkspace) {
    const reads = readsOfKey(workspace.original, key);
    return reads.map(({ file, isPrinted }) => ({ file: workspace.mirror(file), isPrinted }));
  }
  return readsByKey(workspace).get(key) ?? [];
}
