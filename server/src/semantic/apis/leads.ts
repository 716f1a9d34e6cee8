// Which members can get hold of a value of some library classes. Methods such as `map` are called
// on collections far more often than on an RDD, and typing each member to find that out is most of
// the work. A value has to come from a name: that of one of the classes, of a library method that
// returns one, or of a project's class or member that hands one out. Such a name is a lead.
import { memo, memoBy, sameJson } from "../../base/memo";
import type { Span } from "../../base/text";
import { AssumingWorkspace } from "../../project/assumption";
import { jarsOf } from "../../project/dependencies";
import { isScala, tokensOf } from "../../project/identifiers";
import { moduleFolderOf } from "../../project/modules";
import type { SourceFile, Workspace } from "../../project/workspace";
import type { FileFacts } from "../../syntax/facts";
import { NameSet, type Tokens } from "../../syntax/tokens";
import { parsed } from "../classpath/classes";
import { lineageOf } from "../symbols/members";
import { bare } from "../symbols/scala-scope";
import type { ClassSymbol } from "../symbols/symbols";
import { symbolOf } from "../symbols/types";
import type { MemberTest } from "../typing/typed-member";
import type { Api } from "./api";
import { type LeadNames, leadsDeclaredIn } from "./declared-leads";
import type { LibraryUsers } from "./users";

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

/** Each round follows one more declaration. After this many, every member counts. */
const MAX_ROUNDS = 20;

/** What follows a name that is given no argument. */
const NOT_APPLIED = /^\s*(?:[.,:=;\]]|\(\s*\))/;

class LeadSearch {
  private readonly all: NameSet;
  private readonly makers: ReadonlySet<string>;
  readonly types: ReadonlySet<string>;

  constructor({ classes, getters, makers }: LibraryLeads, own: LeadNames) {
    this.types = new Set([...classes, ...own.types]);
    const sure = new Set([...this.types, ...getters, ...own.members]);
    this.makers = new Set(makers.filter((name) => !sure.has(name)));
    this.all = new NameSet([...sure, ...makers]);
  }

  finds(tokens: Tokens, span?: Span): boolean {
    for (const at of tokens.find(this.all, span)) {
      if (!this.makers.has(tokens.nameAt(at)) || !NOT_APPLIED.test(tokens.gapAfter(at)))
        return true;
    }
    return false;
  }
}

/** A class from a jar may hand out anything. */
const hasJars = memoBy(
  (workspace: Workspace, module) => jarsOf(workspace, module, "main").next().done !== true,
);

function namesJarClass(owner: ClassSymbol, tokens: Tokens, span: Span): boolean {
  const { source } = owner;
  if (!source || lineageOf(owner).some(({ jar }) => jar)) return true;
  const { imports } = source.unit.stub;
  const imported = new NameSet(imports.map(({ path, alias }) => alias ?? path.at(-1) ?? ""));
  return [...tokens.find(imported, span)].some(
    (at) => symbolOf(source.scope.find(tokens.nameAt(at)))?.jar,
  );
}

export class Leads {
  private readonly searchIn: (workspace: Workspace) => LeadSearch | undefined;

  constructor(
    private readonly library: LibraryLeads,
    private readonly users: LibraryUsers,
  ) {
    const roundAfter = memo((known: LeadNames) => {
      const search = new LeadSearch(library, known);
      const types = new NameSet(search.types);
      const declared = (file: SourceFile): LeadNames | undefined => {
        const tokens = tokensOf(file);
        // Only Scala declares members without a type.
        if (!(isScala(file) ? search.finds(tokens) : tokens.mentions(types))) return undefined;
        const { facts } = parsed(file);
        const opensClass = this.opensClass(facts);
        return leadsDeclaredIn(facts, {
          isType: (name) => search.types.has(name),
          isLibraryType: (name) => library.classes.includes(name),
          isIn: (span) => opensClass || search.finds(tokens, span),
        });
      };
      return { search, declaredIn: memo(declared, { same: sameJson, eager: true }) };
    });
    const namesAt: (workspace: Workspace, round: string) => LeadNames = memoBy(
      (workspace: Workspace, round): LeadNames => {
        if (round === "0") return { types: [], members: [] };
        const { declaredIn } = roundAfter(namesAt(workspace, String(Number(round) - 1)));
        const all = users.dependents(workspace).flatMap((file) => declaredIn(file) ?? []);
        return {
          types: [...new Set(all.flatMap(({ types }) => types))],
          members: [...new Set(all.flatMap(({ members }) => members))],
        };
      },
      { same: sameJson },
    );
    this.searchIn = memo((workspace: Workspace) => {
      for (let round = 0; round < MAX_ROUNDS; round++) {
        const known = namesAt(workspace, String(round));
        if (sameJson(known, namesAt(workspace, String(round + 1)))) return roundAfter(known).search;
      }
      return undefined;
    });
  }

  /** Tells whether each call to an API needs a lead. */
  covers({ owners }: Api): boolean {
    const { prefix, classes } = this.library;
    const isLead = (owner: string): boolean => classes.includes(owner.replace(/^.*\.|\$.*/g, ""));
    return owners.every((owner) => owner.startsWith(prefix) && isLead(owner));
  }

  /** A shortcut: tells whether a file may have a member with a lead. */
  mayBeIn(file: SourceFile): boolean {
    const search = this.searchFor(file);
    return !search || search.finds(tokensOf(file)) || hasJars(file.workspace, moduleFolderOf(file));
  }

  /** A shortcut: returns a test of whether a member of a file has a lead. */
  testFor(file: SourceFile): MemberTest {
    const search = this.searchFor(file);
    if (!search || this.opensClass(parsed(file).stub)) return () => true;
    const tokens = tokensOf(file);
    const isLead = (symbol: ClassSymbol | undefined): boolean =>
      symbol !== undefined && (search.types.has(bare(symbol.simpleName)) || isLead(symbol.outer));
    return (owner, declaration) =>
      isLead(owner) ||
      search.finds(tokens, declaration) ||
      (hasJars(file.workspace, moduleFolderOf(file)) && namesJarClass(owner, tokens, declaration));
  }

  /** Tells whether a file imports all members of a lead class, and so needs not name it again. */
  private opensClass({ imports }: FileFacts): boolean {
    return imports.some(
      ({ wildcard, path }) => wildcard && this.library.classes.includes(path.at(-1) ?? ""),
    );
  }

  private searchFor(file: SourceFile): LeadSearch | undefined {
    const { workspace } = file;
    const original = workspace instanceof AssumingWorkspace ? workspace.original : workspace;
    // A first look at a few files does not wait for the declarations of all.
    if (original.focus.peek()) return undefined;
    const isOff = workspace.toolkit.withoutShortcuts ?? !this.users.isDependent(file);
    return isOff ? undefined : this.searchIn(original);
  }
}
