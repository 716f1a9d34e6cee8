// The places where a project's code reads or declares a key. The answer may hold too many, which
// only keeps a rule quiet.
import { addTo, entry, memo, memoBy } from "../base/memo";
import { AssumingWorkspace } from "../project/assumption";
import { groupsWhere } from "../project/file-groups";
import type { SourceFile, Workspace } from "../project/workspace";
import { type Sum, sumsIn } from "./key-sums";
import type { Term } from "./key-words";

export interface KeyRead {
  readonly file: SourceFile;
  /** The statement only prints or logs the value. */
  readonly isPrinted: boolean;
}

const MAX_DEPTH = 3;
const MAX_SPELLINGS = 50;

/** A longer text counts only if it is the whole key. Each ending of a key is looked up. */
const LONGEST_ENDING = 500;

/** An edit rebuilds the index of one block of files, and a search asks the index of each. */
const BLOCK_SIZE = 256;

/** Returns the texts that a sum may spell. Constants go by their simple names. */
function spellings(sum: Sum, sumsOf: (constant: string) => readonly Sum[], depth = 0): string[] {
  const ofTerm = ({ kind, value }: Term): string[] => {
    if (kind === "text") return [value];
    const sums = depth < MAX_DEPTH ? sumsOf(value) : [];
    return sums
      .slice(0, MAX_SPELLINGS >> (2 * depth))
      .flatMap((each) => spellings(each, sumsOf, depth + 1));
  };
  return sum
    .map(ofTerm)
    .reduce(
      (heads, tails) =>
        heads.flatMap((head) => tails.map((tail) => head + tail)).slice(0, MAX_SPELLINGS),
      [""],
    );
}

const blocksOf = groupsWhere((file) => file.language !== undefined, BLOCK_SIZE);

/** Returns the value of a sum's last term: a text, or the name of a constant. */
function endingOf({ sum }: { sum: Sum }): string {
  return sum.at(-1)?.value ?? "";
}

const indexOf = memo((files: readonly SourceFile[]) => {
  const sumsByConstant = new Map<string, Sum[]>();
  const constantsByEnding = new Map<string, string[]>();
  const filesByEnding = new Map<string, SourceFile[]>();
  for (const file of files) {
    const { constants, reads } = sumsIn(file);
    for (const each of constants) {
      addTo(sumsByConstant, each.name, each.sum);
      addTo(constantsByEnding, endingOf(each), each.name);
    }
    for (const ending of new Set(reads.map(endingOf))) addTo(filesByEnding, ending, file);
  }
  return { sumsByConstant, constantsByEnding, filesByEnding };
});

type Index = ReturnType<typeof indexOf>;

/** Returns the texts and the constants in which a sum may end if it spells a key. */
function endingsOf(key: string, indexes: readonly Index[]): Set<string> {
  const length = Math.min(key.length, LONGEST_ENDING);
  const endings = new Set([key, ...Array.from({ length }, (_, i) => key.slice(-1 - i))]);
  for (let depth = 0, last = [...endings]; depth < MAX_DEPTH; depth++) {
    const known = endings.size;
    for (const { constantsByEnding } of indexes) {
      for (const ending of last)
        for (const name of constantsByEnding.get(ending) ?? []) endings.add(name);
    }
    last = [...endings].slice(known);
  }
  return endings;
}

const readsIn = memoBy(
  (workspace: Workspace, key): KeyRead[] => {
    const indexes = blocksOf(workspace).map(indexOf);
    const endings = endingsOf(key, indexes);
    const files = new Set<SourceFile>();
    for (const { filesByEnding } of indexes) {
      for (const ending of endings)
        for (const file of filesByEnding.get(ending) ?? []) files.add(file);
    }
    const sums = new Map<string, Sum[]>();
    const sumsOf = (name: string): Sum[] =>
      entry(sums, name, () =>
        indexes.flatMap(({ sumsByConstant }) => sumsByConstant.get(name) ?? []),
      );
    const answers = new Map<string, boolean>();
    const spellsKey = ({ sum }: { sum: Sum }): boolean =>
      endings.has(endingOf({ sum })) &&
      entry(answers, JSON.stringify(sum), () => spellings(sum, sumsOf).includes(key));
    return [...files].flatMap((file) =>
      sumsIn(file)
        .reads.filter(spellsKey)
        .map(({ isPrinted }) => ({ file, isPrinted })),
    );
  },
  {
    same: (old, fresh) =>
      old.length === fresh.length &&
      old.every(
        ({ file, isPrinted }, i) => file === fresh[i]?.file && isPrinted === fresh[i].isPrinted,
      ),
  },
);

export function readsOfKey(workspace: Workspace, key: string): readonly KeyRead[] {
  if (workspace instanceof AssumingWorkspace) {
    const reads = readsOfKey(workspace.original, key);
    return reads.map(({ file, isPrinted }) => ({ file: workspace.mirror(file), isPrinted }));
  }
  return readsIn(workspace, key);
}
