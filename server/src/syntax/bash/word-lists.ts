// The variables and arrays in which a script gathers the words of a command.
import { entry } from "../../base/memo";
import { sliceOfWord, splitAtBlanks, UNKNOWN, type Word } from "./words";

export interface ListAssignment {
  readonly name: string;
  readonly start: number;
  readonly isArray: boolean;
  readonly appends: boolean;
  /** It stands in a branch, a loop or a function, whose span this is. */
  readonly scope: { readonly start: number; readonly end: number } | undefined;
  readonly words: readonly Word[];
}

const MAX_WORDS = 1000;
const MAX_ASSIGNMENTS = 200;

export class WordLists {
  private readonly assignments = new Map<string, ListAssignment[]>();
  private readonly used = new Set<Word["origins"]>();

  constructor(
    /** Tells whether something other than these assignments may have changed a variable. */
    private readonly mayChange: (name: string, assignments: number) => boolean,
    private readonly hasSeveralUses: (name: string, assignments: number) => boolean,
  ) {}

  /** Assignments are added in the order of the text. */
  add(assignment: ListAssignment): void {
    const { name, isArray, start, words } = assignment;
    const split = isArray ? words : words.flatMap(splitAtBlanks);
    const keepsOld = split[0]?.variable === name;
    const own = split.slice(keepsOld ? 1 : 0).flatMap((word) => this.expand(word, start));
    const all = entry(this.assignments, name, () => []);
    all.push({ ...assignment, appends: assignment.appends || keepsOld, words: own });
  }

  /** Returns the words that `word` stands for in a command at `offset`. */
  expand(word: Word, offset: number): readonly Word[] {
    const { variable: name = "" } = word;
    const all = word.splits ? (this.assignments.get(name) ?? []) : [];
    if (all.length > MAX_ASSIGNMENTS || !all.some(holdsOptions)) return [word];
    const isSure = ({ scope }: ListAssignment): boolean =>
      !scope || (scope.start <= offset && offset <= scope.end);
    const before = all.filter(({ start }) => start < offset);
    const reset = before.findLastIndex((each) => isSure(each) && !each.appends);
    const inForce = before.slice(Math.max(reset, 0));
    const mayHoldMore = reset < 0 || before.length < all.length || this.mayChange(name, all.length);
    const mayBeReplaced = mayHoldMore || inForce.slice(1).some(({ appends }) => !appends);
    const isShared = this.hasSeveralUses(name, all.filter(({ appends }) => appends).length);
    const words = inForce.flatMap((assignment) =>
      assignment.words.map((each): Word => {
        this.used.add(each.origins);
        const isConditional = mayBeReplaced || !isSure(assignment) || each.held?.isConditional;
        const held = {
          isConditional: isConditional ?? false,
          isShared: isShared || (each.held?.isShared ?? false),
          mayHoldMore: mayHoldMore || (each.held?.mayHoldMore ?? false),
        };
        return { ...each, held };
      }),
    );
    return words.length > MAX_WORDS || words.length === 0 ? [word] : words;
  }

  /** Returns the lists that no command of the script expands, such as those that it exports. */
  unused(): (readonly Word[])[] {
    return [...this.assignments.values()]
      .flat()
      .filter(holdsOptions)
      .map(({ words }) => words.filter(({ origins }) => !this.used.has(origins)));
  }
}

function holdsOptions({ words }: ListAssignment): boolean {
  return words.some(({ text }) => text.startsWith("-"));
}

/** Returns a text of several lines as one word, without the backslashes that join the lines. */
export function withoutContinuations(word: Word): Word {
  const text = word.text
    .replace(/\\(?=\r?\n)/g, " ")
    .replace(/\$(?:\w+|\{[^}]*\}|\([^)]*\))|`[^`]*`/g, (found) => UNKNOWN.repeat(found.length));
  return sliceOfWord({ ...word, text }, 0, text.length);
}
