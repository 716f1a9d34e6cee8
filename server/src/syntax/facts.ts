// What a source file says, in a form that is the same for every language. Names are as written, not
// resolved.
import type { Span } from "../base/text";
import type { Language } from "./lexer";
import type { Damage } from "./damage";
import type { LateBody } from "./late-body";

export interface FileFacts {
  readonly language: Language;
  /** Empty for the default package. */
  readonly packageName: string;
  readonly packageSpan: Span | undefined;
  /** In Scala, the packages whose members are in scope, innermost first. */
  readonly openPackages?: readonly string[];
  /**
   * Present where a Scala file has classes in several packagings. The first is the file itself,
   * and each comes before those inside it. `packageName` is then that of the first with a class.
   */
  readonly packagings?: readonly Packaging[];
  /** Those of Scala and Python count for the whole file, wherever they stand. */
  readonly imports: readonly Import[];
  readonly classes: readonly ClassDecl[];
  readonly damage: Damage;
  /**
   * The file has a syntax error somewhere, so no fix should touch it. Asking parses every body. A
   * finding needs only its own member to be whole: see `semantic/damage.ts`.
   */
  readonly damaged: boolean;
}

/** A Scala file's top level, the body of a `package a { ... }`, or a package object. */
export interface Packaging extends Span {
  readonly packageName: string;
  readonly packageSpan: Span | undefined;
  readonly openPackages: readonly string[];
  /** Its own, and those of the packagings around it. */
  readonly imports: readonly Import[];
  readonly classes: readonly ClassDecl[];
}

export interface Import extends Span {
  /** Without the final `*` of a wildcard. Each dot of a relative Python import is an empty part. */
  readonly path: readonly string[];
  readonly wildcard: boolean;
  /** In Python, it is written with `from`. */
  readonly isStatic: boolean;
  /** The name that it is imported under, where that is another. In Scala, `_` hides it. */
  readonly alias?: string;
}

export type TypeRef = Span &
  (
    | {
        readonly kind: "named";
        readonly path: readonly string[];
        readonly args: readonly TypeRef[];
        readonly diamond: boolean;
      }
    | { readonly kind: "primitive"; readonly name: string }
    | { readonly kind: "array"; readonly element: TypeRef }
    | {
        readonly kind: "wildcard";
        readonly upper: TypeRef | undefined;
        readonly lower: TypeRef | undefined;
      }
    | { readonly kind: "unknown" }
  );

export interface Annotation extends Span {
  readonly path: readonly string[];
  /** By element name. A lone argument is `value`. A nested annotation is a `new`, as in Scala. */
  readonly args: ReadonlyMap<string, Expr>;
  /** The whole expression of a Python decorator, which then has no `args`. */
  readonly decorator?: Expr;
}

export interface Modifier extends Span {
  readonly word: string;
}

/** The span is that of the whole declaration, annotations included. */
export interface Declaration extends Span {
  readonly name: string;
  readonly nameSpan: Span;
  /**
   * Only those that are written. Scala's `case`, `val` and `var` count, and `private[this]` is one
   * word.
   */
  readonly modifiers: readonly Modifier[];
  readonly annotations: readonly Annotation[];
  /** Where the annotations and modifiers have ended. */
  readonly afterModifiers: number;
}

export interface TypeParamDecl {
  readonly name: string;
  readonly bounds: readonly TypeRef[];
}

export type ClassKind = "class" | "interface" | "enum" | "record";

export interface ClassDecl extends Declaration {
  readonly kind: ClassKind;
  readonly typeParams: readonly TypeParamDecl[];
  /** For an anonymous class, the class or interface that follows `new`. */
  readonly superclass: TypeRef | undefined;
  readonly interfaces: readonly TypeRef[];
  /** A record's components come first. */
  readonly fields: readonly FieldDecl[];
  /** Constructors are named `<init>`, and initializer blocks `<block>`. */
  readonly methods: readonly MethodDecl[];
  readonly classes: readonly ClassDecl[];
  readonly enumConstants: readonly (Span & { readonly name: string })[];
  /** From the opening brace to after the closing one. */
  readonly bodySpan: Span;
  /** There is a syntax error before the body. */
  readonly brokenHeader: boolean;
  /**
   * Scala's `object`. In Scala, `interfaces` holds every parent, and the first method is the
   * primary constructor.
   */
  readonly isObject?: boolean;
  /** Scala's `type` members. One that is generic or abstract stands for an unknown type. */
  readonly aliases?: ReadonlyMap<string, TypeRef>;
}

/** One variable. Those of `int a, b;` share their span and modifiers. */
export interface FieldDecl extends Declaration {
  readonly type: TypeRef;
  readonly initializer: Expr | undefined;
  /** Of a record, or a parameter of a Scala class. */
  readonly isComponent: boolean;
  /** See `ParamDecl.isByName`. */
  readonly isByName?: true;
}

export interface ParamDecl {
  readonly name: string;
  readonly nameSpan: Span;
  /** Absent where the compiler infers it. For varargs, the array type. */
  readonly type: TypeRef | undefined;
  /** Absent where there are none. They are read only for the parameters of a method. */
  readonly annotations?: readonly Annotation[];
  readonly hasDefault?: boolean;
  /** Scala's `x: => T` reads as a `T`, and holds a function that gives one. */
  readonly isByName?: true;
  /** It is kept for Python, and for Scala where it is a literal or a name, such as `Seq.empty`. */
  readonly defaultValue?: Expr;
}

export interface MethodDecl extends Declaration {
  readonly typeParams: readonly TypeParamDecl[];
  readonly params: readonly ParamDecl[];
  /** In Scala, the length of each parameter list that is not implicit. */
  readonly lists?: readonly number[];
  readonly varargs: boolean;
  /** Absent for a constructor, and where Scala infers it. */
  readonly result: TypeRef | undefined;
  /** The first call may have to parse the body. */
  readonly body: (() => Expr) | undefined;
  /** It is present where the body is parsed apart from the file. */
  readonly late?: LateBody | undefined;
}

export type LiteralType =
  "string" | "char" | "int" | "long" | "float" | "double" | "boolean" | "null";

export interface Arguments {
  args: readonly Expr[];
  /** In Scala, the length of each argument list that `args` is joined from. */
  lists?: readonly number[];
  /** The parameter that each named argument is for. */
  argNames?: readonly (string | undefined)[];
}

interface Shapes {
  name: { name: string };
  /** The value of a string or char is its content with escapes applied; any other is as written. */
  literal: { type: LiteralType; value: string };
  this: { qualifier: TypeRef | undefined };
  super: object;
  select: { target: Expr; name: string; nameSpan: Span };
  /**
   * A constructor's `this(...)` and `super(...)` are calls of `<init>` on `this` and `super`.
   * In Scala every selection and infix operation is a call, and a tuple is a `new`.
   */
  call: Arguments & {
    target: Expr | undefined;
    name: string;
    nameSpan: Span;
    typeArgs: readonly TypeRef[];
  };
  new: Arguments & { type: TypeRef; body: ClassDecl | undefined };
  /**
   * The type is absent in a bare `{a, b}`. In Python it is `list`, `tuple`, `set` or `dict`, and
   * each item of a `dict` is a tuple of its key and its value. `sizes` are those of `new int[n]`.
   */
  array: { type: TypeRef | undefined; items: readonly Expr[]; sizes?: readonly Expr[] };
  /** For Python's `def`, `method` has the whole declaration. */
  lambda: { params: readonly ParamDecl[]; body: Expr; method?: MethodDecl };
  /** The name of a constructor reference is `<init>`. */
  methodRef: { target: Expr; name: string };
  /** A type where an expression may stand too, as before `::`. */
  type: { type: TypeRef };
  classLiteral: { type: TypeRef };
  cast: { type: TypeRef; value: Expr };
  /** A Python comprehension is the operator `for`, and `collection` is what it builds. */
  operator: { operator: string; operands: readonly Expr[]; collection?: string };
  assign: { target: Expr; value: Expr };
  index: { target: Expr; index: Expr };
  /** What a Scala pattern such as `Some(x)` takes from a value, at one position. */
  part: { source: Expr; extractor: TypeRef; index: number };
  /** Has the value of one of `results`. */
  choice: { test: Expr; results: readonly Expr[] };
  /**
   * Declares a variable for the rest of the enclosing block. With `each`, it takes the elements of
   * `value`.
   */
  local: ParamDecl & {
    value: Expr | undefined;
    each: boolean;
    /** A local `def`. */ isDef?: boolean;
  };
  localClass: { declaration: ClassDecl };
  return: { value: Expr | undefined };
  /**
   * A scope. With `conditional`, it may run any number of times, or not at all. In Scala it has its
   * last item's value.
   */
  block: {
    items: readonly Expr[];
    conditional: boolean;
    isLoop?: boolean;
    /** For Python's `except`, the classes that it names. They are the first items too. */
    catches?: readonly Expr[];
  };
  /**
   * Any other construct, or with `broken` a syntax error. With `throws`, it never gives a value.
   * With `isColumnName`, it is Scala's `$"name"`.
   */
  other: { items: readonly Expr[]; broken: boolean; throws?: boolean; isColumnName?: boolean };
}

/** An expression or a statement. */
export type Expr<K extends keyof Shapes = keyof Shapes> = {
  [P in K]: Span & { readonly kind: P } & Readonly<Shapes[P]>;
}[K];

export function hasModifier(declaration: Declaration, word: string): boolean {
  return declaration.modifiers.some((modifier) => modifier.word === word);
}

/** Returns the name that an expression reads, calls or declares, without what stands before it. */
export function writtenName(expr: Expr): string | undefined {
  switch (expr.kind) {
    case "name":
    case "select":
    case "call":
    case "methodRef":
    case "local":
      return expr.name;
    default:
      return undefined;
  }
}

/** Returns what stands before the dot of a selection or a call. */
export function qualifierOf(expr: Expr): Expr | undefined {
  return expr.kind === "select" || expr.kind === "call" ? expr.target : undefined;
}
