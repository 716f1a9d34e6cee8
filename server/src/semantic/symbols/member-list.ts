// The fields or the methods that a class spells out. A member keeps its symbol through each edit
// that leaves its own declaration as it is, so the code that uses it is not typed again.
import { Cell, tracksReads } from "../../base/cells";
import { addTo, STEADY_LIST } from "../../base/memo";
import type { FieldDecl, MethodDecl } from "../../syntax/facts";
import { fingerprintOfMember } from "./fingerprints";
import type { Tracked } from "./unit";

type MemberDecl = FieldDecl | MethodDecl;

class TrackedMember<Decl extends MemberDecl, Member> implements Tracked<Decl> {
  /** A member that is gone keeps its last declaration. */
  latest: Decl;
  readonly symbol: Member;

  constructor(
    readonly stub: Decl,
    private readonly list: MemberList<Decl, Member>,
  ) {
    this.latest = stub;
    this.symbol = list.declare(this);
  }

  current(): Decl {
    this.list.follow();
    return this.latest;
  }
}

export class MemberList<Decl extends MemberDecl, Member> {
  private seen: readonly Decl[] | undefined;
  private members: readonly TrackedMember<Decl, Member>[] = [];
  private symbols: readonly Member[] = [];
  private steady: Cell<readonly Member[], this> | undefined;

  /** `declarations` reads them from the current text, and `declare` makes a new one's symbol. */
  constructor(
    private readonly declarations: () => readonly Decl[],
    readonly declare: (tracked: Tracked<Decl>) => Member,
  ) {}

  /** A computation that calls this runs again only if a member comes, goes or is declared anew. */
  get(): readonly Member[] {
    if (!tracksReads) return this.follow();
    return (this.steady ??= new Cell(followed, STEADY_LIST, this)).get();
  }

  /** Catches up with the current text. */
  follow(): readonly Member[] {
    const declarations = this.declarations();
    if (declarations === this.seen) return this.symbols;
    const known = new Map<string, TrackedMember<Decl, Member>[]>();
    for (const each of this.members) addTo(known, fingerprintOfMember(each.stub), each);
    this.members = declarations.map((declaration) => {
      const member = known.size > 0 && known.get(fingerprintOfMember(declaration))?.shift();
      if (!member) return new TrackedMember(declaration, this);
      member.latest = declaration;
      return member;
    });
    this.seen = declarations;
    return (this.symbols = this.members.map(({ symbol }) => symbol));
  }
}

function followed<Member>(list: { follow(): readonly Member[] }): readonly Member[] {
  return list.follow();
}
