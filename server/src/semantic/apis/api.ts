// An API is a set of methods of some library classes. Rules ask for the calls to one, and every
// shortcut that skips a file or a member is derived from these declarations.
import type { Language } from "../../syntax/lexer";
import { NameSet } from "../../syntax/tokens";
import { isSubtype } from "../symbols/hierarchy";
import { shortName } from "../symbols/symbols";
import { isClass, type Type } from "../symbols/types";
import { CALLED_BY_FOR, mayBeBuiltAt, mayBeCalledAt, type MentionTest } from "../typing/mentions";
import type { Wanted } from "../typing/receivers";
import type { Call } from "../typing/typed-body";

export const CONSTRUCTOR = "<init>";

export class Api implements Wanted {
  /** The identifiers of which a member must have one in order to call the API. */
  readonly identifiers: NameSet;
  /**
   * The class names of which a file must have one, where the API has only constructors or only
   * static methods. That also holds for a call through `super` or through a static import.
   */
  readonly requiredInFile: NameSet | undefined;
  readonly methods: ReadonlySet<string>;

  /**
   * `owners` are binary class names, and their subtypes count too, except for constructors.
   * Without methods, the API only says that code which names these classes deals with the engine.
   */
  constructor(
    readonly owners: readonly string[],
    methods: readonly string[] = [],
    private readonly kind: "instance" | "static" = "instance",
  ) {
    this.methods = new Set(methods);
    const classNames = owners.map((owner) => shortName(owner).replace(/^.*\.|\$$/g, ""));
    // A subclass calls the constructor through `super`, or in Scala in its `extends` clause.
    const constructors = this.methods.has(CONSTRUCTOR) ? [...classNames, "super"] : [];
    const loops = methods.some((name) => CALLED_BY_FOR.has(name)) ? ["for"] : [];
    this.identifiers = new NameSet([...methods, ...constructors, ...loops]);
    const isConstructorOnly = methods.length === 1 && methods[0] === CONSTRUCTOR;
    this.requiredInFile =
      isConstructorOnly || kind === "static" ? new NameSet(classNames) : undefined;
  }

  /** Returns a test of whether a mention of one of `identifiers` may be a call to the API. */
  mentionTestFor(language: Language | undefined): MentionTest {
    return (tokens, index) => {
      const name = tokens.nameAt(index);
      // Only Scala's `for` calls methods, and only Java always writes a call's parentheses.
      if (name === "for") return language === "scala";
      if (this.methods.has(name)) return language !== "java" || mayBeCalledAt(tokens, index);
      // An alias of an import may stand for a method, if the API has any besides the constructor.
      const mayBeMethodAlias = this.methods.size > 1 && !this.identifiers.names.has(name);
      return !this.methods.has(CONSTRUCTOR) || mayBeMethodAlias || mayBeBuiltAt(tokens, index);
    };
  }

  accepts(receiver: Type): boolean {
    return this.owns(receiver);
  }

  /** Tells whether a type is one of the API's classes, or extends one. */
  owns(type: Type): boolean {
    return this.owners.some((owner) => isSubtype(type, owner));
  }

  has({ name, receiver, method }: Call): boolean {
    if (!this.methods.has(name)) return false;
    if (this.kind === "static") return this.owners.some((owner) => isClass(receiver, owner));
    const isOwner = (owner: string): boolean =>
      method?.owner.name === owner ||
      (name === CONSTRUCTOR ? isClass(receiver, owner) : isSubtype(receiver, owner));
    return this.owners.some(isOwner);
  }
}

/** The APIs of one library, by the names that rules know them by. */
export type ApiTable = Readonly<Record<string, Api>>;
