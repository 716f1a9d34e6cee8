// Classes and their members as the JVM will see them, whether they come from source or from a class
// file.
import { Access } from "../../syntax/classfile";
import type {
  Annotation,
  ClassDecl,
  ClassKind,
  FieldDecl,
  FileFacts,
  MethodDecl,
} from "../../syntax/facts";
import type { Tokens } from "../../syntax/tokens";
import type { Scope } from "./scope";
import type { ClassType, Type, TypeVariable } from "./types";

export { Access };

export function is(symbol: { readonly access: number }, flag: keyof typeof Access): boolean {
  return (symbol.access & Access[flag]) !== 0;
}

/** One parsed version of a source file. */
export interface ParsedText {
  readonly text: string;
  readonly facts: FileFacts;
  /** Tells which members can be passed over. It is absent where none may be. */
  readonly tokens?: Tokens | undefined;
  /** Why the file was not read. */
  readonly refusal?: string | undefined;
}

/**
 * A source file, for as long as its declarations stay the same. The properties of `ParsedText`
 * follow the current text, so a computation that reads one runs again after each edit of the file.
 */
export interface Unit extends ParsedText {
  readonly path: string;
  /** The facts as they were first seen. Their positions and members may be out of date. */
  readonly stub: FileFacts;
  readonly classPath: ClassPath;
  /** Every class that has a name and is not local to a method. */
  readonly classes: readonly ClassSymbol[];
}

/** What the code in one file can see. */
export interface ClassPath {
  topLevel(packageName: string, simpleName: string): ClassSymbol | undefined;
  hasPackage(name: string): boolean;
  /** A key of the `lombok.config` files that apply, in lower case. */
  lombokSetting(key: string): string | undefined;
  /** Returns the project's Python file for the name of a module, as it is written after `from`. */
  pythonModule?(name: string): Unit | undefined;
}

export interface ClassSource {
  readonly unit: Unit;
  /** Follows the current text, as the `declaration` of a field or a method does. */
  readonly declaration: ClassDecl;
  /** Resolves the names in the class's body. */
  readonly scope: Scope;
}

export interface FromJar {
  /** Those that choose a serializer, on the class or on any of its members, by qualified name. */
  readonly annotations: readonly string[];
}

export interface ClassSymbol {
  /** The binary name, `a.B$C`. */
  readonly name: string;
  /** Empty for an anonymous class. */
  readonly simpleName: string;
  readonly kind: ClassKind;
  readonly access: number;
  readonly typeParams: readonly TypeVariable[];
  readonly outer: ClassSymbol | undefined;
  /** Absent for a class from a library, or one that a compiler plugin makes. */
  readonly source: ClassSource | undefined;
  /**
   * Present for a class from a dependency's jar, of which less may be assumed than of the JDK's and
   * the engines'.
   */
  readonly jar?: FromJar | undefined;
  /** Absent for `Object` and for interfaces. */
  superclass(): Type | undefined;
  interfaces(): readonly Type[];
  /** Declared in this class, as are `methods` and `memberClass`. */
  fields(): readonly Field[];
  /** Constructors are named `<init>`. */
  methods(): readonly Method[];
  memberClass(simpleName: string): ClassSymbol | undefined;
  /** What a Scala `type` member stands for. */
  alias?(name: string): ClassType | undefined;
}

export interface Field {
  readonly kind: "field";
  readonly owner: ClassSymbol;
  readonly name: string;
  readonly access: number;
  readonly type: Type;
  readonly declaration?: FieldDecl;
  /** The declaration in the unit's stub. Read this one where positions and code do not matter. */
  readonly stub?: FieldDecl;
}

export interface Method {
  readonly kind: "method";
  readonly owner: ClassSymbol;
  readonly name: string;
  readonly access: number;
  readonly typeParams: readonly TypeVariable[];
  readonly params: readonly Type[];
  /** `void` for a constructor. */
  readonly result: Type;
  /** Absent where the compiler or Lombok writes the method. */
  readonly declaration?: MethodDecl;
  /** The declaration in the unit's stub. Read this one where positions and code do not matter. */
  readonly stub?: MethodDecl;
  /** The Lombok annotation that writes it. */
  readonly generatedBy?: Annotation;
}

export function packageOf(className: string): string {
  return className.slice(0, Math.max(className.lastIndexOf("."), 0));
}

/** The name as Java source spells it: `a.B.C` for `a.B$C`. */
export function sourceName(className: string): string {
  return className.replace(/\$(?=[^$])/g, ".");
}

/** The name without its package: `B.C` for `a.B$C`. */
export function shortName(className: string): string {
  return sourceName(className.slice(className.lastIndexOf(".") + 1));
}

/** A class whose instances need an instance of the class around it. */
export function isInner(symbol: ClassSymbol): boolean {
  return symbol.outer !== undefined && !is(symbol, "static");
}
