import type { ClassSymbol, Method } from "./symbols";
import { type Type, type TypeVariable, UNKNOWN } from "./types";

const PRIMITIVES: Record<string, string> = {
  B: "byte",
  C: "char",
  D: "double",
  F: "float",
  I: "int",
  J: "long",
  S: "short",
  Z: "boolean",
  V: "void",
};

/** Class files of Scala 2.12 name these classes, for which the library has the names of 2.13. */
const RENAMED = new Map([
  ["scala.Serializable", "java.io.Serializable"],
  ["scala.collection.TraversableOnce", "scala.collection.IterableOnce"],
]);

/** What lies deeper in a type is unknown. */
const MAX_DEPTH = 100;

/**
 * Reads the generic signatures and descriptors of class files (JVMS 4.7.9.1). What is malformed
 * reads as unknown.
 */
export class SignatureReader {
  private at = 0;
  private depth = 0;
  private own: readonly TypeVariable[] = [];

  constructor(
    private readonly text: string,
    private readonly findClass: (name: string) => ClassSymbol | undefined,
    private readonly findVariable: (name: string) => TypeVariable | undefined,
  ) {}

  /**
   * Looks up no class: bounds are read when they are asked for, since they may name the class being
   * built.
   */
  typeParams(): TypeVariable[] {
    const variables: TypeVariable[] = [];
    if (!this.take("<")) return variables;
    while (this.before(">")) {
      const name = this.until(":");
      const bounds: string[] = [];
      while (this.take(":")) if (this.text[this.at] !== ":") bounds.push(this.skipType());
      const bound = (): Type =>
        new SignatureReader(bounds[0] ?? "", this.findClass, (each) => this.variable(each)).type();
      variables.push({ kind: "variable", name, bound });
    }
    this.own = variables;
    return variables;
  }

  rest(): string {
    return this.text.slice(this.at);
  }

  method(): Pick<Method, "typeParams" | "params" | "result"> {
    const typeParams = this.typeParams();
    this.take("(");
    return { typeParams, params: this.types(")"), result: this.type() };
  }

  /** The types up to `closer`, or to the end. */
  types(closer = ""): Type[] {
    const types: Type[] = [];
    while (this.before(closer)) types.push(this.type());
    return types;
  }

  type(): Type {
    if (this.depth >= MAX_DEPTH) this.at = this.text.length;
    this.depth++;
    const type = this.tagged();
    this.depth--;
    return type;
  }

  private tagged(): Type {
    const tag = this.text[this.at++] ?? "";
    switch (tag) {
      case "L":
        return this.classType();
      case "[":
        return { kind: "array", element: this.type() };
      case "T": {
        const name = this.until(";");
        this.take(";");
        return this.variable(name) ?? UNKNOWN;
      }
      case "*":
      case "+":
      case "-":
        return {
          kind: "wildcard",
          upper: tag === "+" ? this.type() : undefined,
          lower: tag === "-" ? this.type() : undefined,
        };
      default: {
        const name = PRIMITIVES[tag];
        return name ? { kind: "primitive", name } : UNKNOWN;
      }
    }
  }

  private classType(): Type {
    const names: string[] = [];
    let args: Type[];
    do {
      names.push(this.until("<.;").replaceAll("/", "."));
      args = this.take("<") ? this.types(">") : [];
    } while (this.take("."));
    this.take(";");
    const written = names.join("$");
    const name = RENAMED.get(written) ?? written;
    return { kind: "class", name, symbol: this.findClass(name), args };
  }

  private skipType(): string {
    const start = this.at;
    for (let depth = 0; this.at < this.text.length;) {
      const c = this.text[this.at++];
      if (c === "<") depth++;
      else if (c === ">") depth--;
      else if (c === ";" && depth === 0) break;
    }
    return this.text.slice(start, this.at);
  }

  private variable(name: string): TypeVariable | undefined {
    return this.own.find((each) => each.name === name) ?? this.findVariable(name);
  }

  /** True until the end or `closer`, which is consumed. */
  private before(closer: string): boolean {
    return this.at < this.text.length && !this.take(closer);
  }

  private take(c: string): boolean {
    if (this.text[this.at] !== c) return false;
    this.at++;
    return true;
  }

  private until(stops: string): string {
    const start = this.at;
    while (this.at < this.text.length && !stops.includes(this.text[this.at] ?? "")) this.at++;
    return this.text.slice(start, this.at);
  }
}
