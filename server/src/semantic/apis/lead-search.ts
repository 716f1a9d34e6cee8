// The leads of a project, found round by round: each round adds what the files declare with the
// leads so far. An edit only adds to them, since a lead too many costs no more than some typing.
import { memo, sameJson } from "../../base/memo";
import type { Span } from "../../base/text";
import { isScala, tokensOf } from "../../project/identifiers";
import type { SourceFile, Workspace } from "../../project/workspace";
import type { FileFacts } from "../../syntax/facts";
import { NameSet, type Tokens } from "../../syntax/tokens";
import { parsed } from "../classpath/classes";
import { type LeadNames, leadsDeclaredIn } from "./declared-leads";

/** The leads of a library, by their simple names. A test checks them against its signatures. */
export interface LibraryLeads {
  /** How the full names of its classes start. */
  readonly prefix: string;
  /** The classes, with their subclasses and the classes that can only be had from them. */
  readonly classes: readonly string[];
  /** The members of other classes that give one without any argument. */
  readonly getters: readonly string[];
  /** Those that need an argument. Their names, such as `table`, are common for variables too. */
  readonly makers: readonly string[];
}

/** What follows a name that is given no argument. */
const NOT_APPLIED = /^\s*(?:[.,:=;\]]|\(\s*\))/;

/** Looks for a fixed set of leads. */
export class LeadSearch {
  readonly types: NameSet;
  /** The members that count whether or not they are given an argument. */
  private readonly members: NameSet;
  private readonly all: NameSet;

  constructor(
    readonly library: LibraryLeads,
    { types, members }: LeadNames = { types: library.classes, members: library.getters },
  ) {
    this.types = new NameSet(types);
    this.members = new NameSet(members);
    this.all = new NameSet([...types, ...members, ...library.makers]);
  }

  finds(tokens: Tokens, span?: Span): boolean {
    for (const at of tokens.find(this.all, span)) {
      const name = tokens.nameAt(at);
      const isMaker = !this.types.names.has(name) && !this.members.names.has(name);
      if (!isMaker || !NOT_APPLIED.test(tokens.gapAfter(at))) return true;
    }
    return false;
  }

  /** Returns how often a text has a lead. That changes with each added lead that bears on it. */
  countIn(tokens: Tokens): number {
    return tokens.countOf(this.types) + tokens.countOf(this.members);
  }

  /** Tells whether a file imports all members of a lead class, and so needs not name it again. */
  isOpenedBy({ imports }: FileFacts): boolean {
    return imports.some(
      ({ wildcard, path }) => wildcard && this.library.classes.includes(path.at(-1) ?? ""),
    );
  }

  /** Returns the leads that a file declares and this search lacks, if there are any. */
  missingFrom(file: SourceFile): LeadNames | undefined {
    const tokens = tokensOf(file);
    // Only Scala declares members without a type.
    if (!(isScala(file) ? this.finds(tokens) : tokens.mentions(this.types))) return undefined;
    const { facts } = parsed(file);
    const isOpened = this.isOpenedBy(facts);
    const declared = leadsDeclaredIn(facts, {
      isType: (name) => this.types.names.has(name),
      isLibraryType: (name) => this.library.classes.includes(name),
      isIn: (span) => isOpened || this.finds(tokens, span),
    });
    const types = declared.types.filter((name) => !this.types.names.has(name));
    const members = declared.members.filter((name) => !this.members.names.has(name));
    return types.length + members.length > 0 ? { types, members } : undefined;
  }

  with(more: readonly LeadNames[]): LeadSearch {
    return new LeadSearch(this.library, {
      types: [...this.types.names, ...more.flatMap(({ types }) => types)],
      members: [...this.members.names, ...more.flatMap(({ members }) => members)],
    });
  }
}

interface Round {
  readonly search: LeadSearch;
  readonly files: () => readonly SourceFile[];
  /** What the round before has read and added. Such a text gives more only if it has an added name. */
  readonly before?: { readonly texts: WeakSet<Tokens>; readonly added: NameSet };
}

/** Returns the next round, or undefined if this one has all the leads. */
const roundAfter = memo((round: Round): Round | undefined => {
  const { search, files } = round;
  const more = files().flatMap((file) => missingIn(round)(file) ?? []);
  if (more.length === 0) return undefined;
  const added = new NameSet(more.flatMap(({ types, members }) => [...types, ...members]));
  const texts = new WeakSet(files().map((file) => tokensOf(file)));
  return { search: search.with(more), files, before: { texts, added } };
});

const missingIn = memo(({ search, before }: Round) =>
  memo(
    (file: SourceFile): LeadNames | undefined => {
      const tokens = tokensOf(file);
      const isSettled = before?.texts.has(tokens) && !tokens.mentions(before.added);
      return isSettled ? undefined : search.missingFrom(file);
    },
    { same: sameJson, eager: true },
  ),
);

/** Each round follows one more declaration. After this many in a row, every member counts. */
const MAX_ROUNDS = 20;

/** Returns a function that gives the search for a workspace's leads, unless there are too many. */
export function leadSearchFor(
  library: LibraryLeads,
  filesIn: (workspace: Workspace) => readonly SourceFile[],
): (workspace: Workspace) => LeadSearch | undefined {
  const progressOf = memo((workspace: Workspace): { round: Round; inARow: number } => ({
    round: { search: new LeadSearch(library), files: () => filesIn(workspace) },
    inARow: 0,
  }));
  return memo((workspace: Workspace) => {
    const progress = progressOf(workspace);
    for (; progress.inARow < MAX_ROUNDS; progress.inARow++) {
      const next = roundAfter(progress.round);
      if (!next) {
        progress.inARow = 0;
        return progress.round.search;
      }
      progress.round = next;
    }
    return undefined;
  });
}
