// Which members can get hold of a value of some library classes. Methods such as `map` are called
// on collections far more often than on an RDD, and typing each member to find that out is most of
// the work. A value has to come from a name: that of one of the classes, of a library method that
// returns one, or of a project's class or member that hands one out. Such a name is a lead.
import { tracksReads, withoutDepending } from "../../base/cells";
import { memo, memoBy, STEADY } from "../../base/memo";
import type { Span } from "../../base/text";
import { AssumingWorkspace } from "../../project/assumption";
import { jarsOf } from "../../project/dependencies";
import { tokensOf } from "../../project/identifiers";
import { moduleFolderOf } from "../../project/modules";
import type { SourceFile, Workspace } from "../../project/workspace";
import { NameSet, type Tokens } from "../../syntax/tokens";
import { parsed } from "../classpath/classes";
import { lineageOf } from "../symbols/members";
import { bare } from "../symbols/scala-scope";
import type { ClassSymbol } from "../symbols/symbols";
import { symbolOf } from "../symbols/types";
import type { MemberTest } from "../typing/typed-member";
import type { Api } from "./api";
import { type LeadSearch, leadSearchFor, type LibraryLeads } from "./lead-search";
import type { LibraryUsers } from "./users";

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

function originalOf({ workspace }: SourceFile): Workspace {
  return workspace instanceof AssumingWorkspace ? workspace.original : workspace;
}

export class Leads {
  private readonly searchIn: (workspace: Workspace) => LeadSearch | undefined;

  private readonly countIn = memo(
    (file: SourceFile) => this.searchIn(originalOf(file))?.countIn(tokensOf(file)),
    STEADY,
  );

  constructor(
    private readonly library: LibraryLeads,
    private readonly users: LibraryUsers,
  ) {
    this.searchIn = leadSearchFor(library, users.dependents);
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
    if (!search || search.isOpenedBy(parsed(file).stub)) return () => true;
    const tokens = tokensOf(file);
    const isLead = (symbol: ClassSymbol | undefined): boolean =>
      symbol !== undefined &&
      (search.types.names.has(bare(symbol.simpleName)) || isLead(symbol.outer));
    return (owner, declaration) =>
      isLead(owner) ||
      search.finds(tokens, declaration) ||
      (hasJars(file.workspace, moduleFolderOf(file)) && namesJarClass(owner, tokens, declaration));
  }

  private searchFor(file: SourceFile): LeadSearch | undefined {
    const original = originalOf(file);
    // A first look at a few files does not wait for the declarations of all.
    if (original.focus.peek()) return undefined;
    if (original.toolkit.withoutShortcuts ?? !this.users.isDependent(file)) return undefined;
    // A new lead then only reaches the files that have its name.
    if (tracksReads) this.countIn(file);
    return withoutDepending(() => this.searchIn(original));
  }
}
