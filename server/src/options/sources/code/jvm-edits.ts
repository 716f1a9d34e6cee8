// Changes to the calls that make settings in Java and Scala.
import { indentAt, lineEnd, lineEnding, lineStart, startsLine } from "../../../base/layout";
import { locate, type Span } from "../../../base/text";
import type { Call } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { constantText } from "../../../semantic/constants";
import { originOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import type { SourceFile } from "../../../project/workspace";
import type { Change } from "../../setting";
import { commentsIn, removeSpan } from "../comments";
import type { CodeEditor } from "./editor";
import { isOnlyUse } from "./sharing";
import { returnsItself } from "./objects";

/** The engines' methods that hand out an object, and do nothing else. */
const GETTER =
  /^(?:conf|sparkContext|sqlContext|hadoopConfiguration|get(?:Conf|Config|Configuration))$/;

export class JvmEditor implements CodeEditor {
  private readonly text: string;
  private readonly isJava: boolean;

  constructor(
    private readonly file: SourceFile,
    private readonly typed: TypedFile,
  ) {
    this.text = typed.unit.text;
    this.isJava = typed.unit.facts.language === "java";
  }

  /**
   * Changes a string where it is written, which may be in the declaration of a constant that
   * nothing else uses.
   */
  rewrite(written: Expr, value: string): Change {
    const origin = originOf(this.typed, written);
    if (origin.expr.kind !== "literal" || origin.expr.type !== "string") return undefined;
    if (!isOnlyUse(this.file, this.typed, written)) return undefined;
    return [{ ...locate(origin.typed.unit.path, origin.expr), text: JSON.stringify(value) }];
  }

  /** The items of Java's and Scala's maps stay, since a map that loses its last one loses its type. */
  removeItem(): Change {
    return undefined;
  }

  removeCall({ expr: call }: Call, { returnsReceiver } = { returnsReceiver: false }): Change {
    if (call.kind !== "call") return undefined;
    const { target } = call;
    if (!target || !call.args.every((arg) => this.hasNoEffect(arg))) return undefined;
    const isChainable = returnsReceiver || this.isChainable(call);
    if (this.hasNoEffect(target)) {
      if (this.isStatement(call))
        return removeSpan(this.file, { start: call.start, end: this.statementEnd(call) }, "jvm");
      // The only or last statement of a Scala body gives the body its value.
      if (!this.isJava && !isChainable)
        return this.replace(call, this.startsTryBody(call) ? "{}" : "()");
    }
    const leavesBareName = this.hasNoEffect(target) && !this.isValueUsed(call);
    const dot = this.dotOf(call);
    if (!isChainable || dot === undefined || (leavesBareName && this.isJava)) return undefined;
    const followsComment = commentsIn(this.text, { start: target.end, end: dot }, "jvm").length > 0;
    return followsComment
      ? removeSpan(this.file, { start: dot, end: call.end }, "jvm")
      : this.replace({ start: target.end, end: call.end }, "");
  }

  addAfter({ expr: call }: Call, method: string, key: string, value: string): Change {
    const { text } = this;
    const added = `.${method}(${JSON.stringify(key)}, ${JSON.stringify(value)})`;
    const target = call.kind === "call" ? call.target : undefined;
    if (target && this.isStatement(call) && this.hasNoEffect(target)) {
      const end = this.statementEnd(call);
      const isCommented = /^\s*\/\//.test(text.slice(end, lineEnd(text, end)));
      const at = isCommented ? lineEnd(text, end) : end;
      const statement =
        text.slice(target.start, target.end) + added + text.slice(call.end, end).trim();
      return this.replace(
        { start: at, end: at },
        lineEnding(text) + indentAt(text, call.start) + statement,
      );
    }
    const takesLink =
      call.kind === "new"
        ? text[call.end - 1] === ")"
        : this.isChainable(call) && this.dotOf(call) !== undefined;
    if (!takesLink) return undefined;
    const next = this.typed.chainedOn(call)?.expr;
    const dot = this.dotOf(next?.kind === "call" ? next : call);
    const gap =
      dot !== undefined && startsLine(text, dot)
        ? lineEnding(text) + text.slice(lineStart(text, dot), dot)
        : "";
    return this.replace({ start: call.end, end: call.end }, gap + added);
  }

  /**
   * Whether the call is one of a list of statements, so that the list can lose it or gain another.
   */
  private isStatement(call: Expr): boolean {
    const parent = this.typed.parents.get(call);
    if (parent?.kind !== "block" && parent?.kind !== "other") return false;
    const opening = this.text.slice(parent.start, parent.start + "default".length + 1);
    const isCase = /^(?:case|default)\b/.test(opening);
    if (this.isJava)
      return parent.kind === "other" ? isCase : !parent.conditional && opening.startsWith("{");
    if (parent.kind === "other" || parent.items.at(-1) === call) return false;
    // Without braces, Scala 2 takes only the first of several indented statements for the body.
    const isBraceless =
      parent.start === call.start && !/[{>]\s*$/.test(this.text.slice(0, call.start).slice(-200));
    return parent.conditional ? isCase : !isBraceless;
  }

  /** Scala 2.12 does not parse `try ()`. */
  private startsTryBody(call: Expr): boolean {
    let outer = this.typed.parents.get(call);
    while (outer?.start === call.start) outer = this.typed.parents.get(outer);
    return outer?.kind === "choice" && this.text.startsWith("try", outer.start);
  }

  private statementEnd(call: Expr): number {
    const semicolon = (this.isJava ? /^\s*;/ : /^[ \t]*;/).exec(
      this.text.slice(call.end, call.end + 200),
    );
    return call.end + (semicolon?.[0].length ?? 0);
  }

  private isValueUsed(call: Expr): boolean {
    const parent = this.typed.parents.get(call);
    return (
      !parent ||
      ["call", "new", "local", "assign", "return", "choice", "cast"].includes(parent.kind)
    );
  }

  /** Whether the call gives the object back, or makes it. */
  private isChainable(expr: Expr): boolean {
    const call = this.typed.calls.get(expr);
    return (
      call !== undefined && (returnsItself(call) || ["builder", "getConf"].includes(call.name))
    );
  }

  /** Where the dot before a method's name is. Scala's infix calls have none. */
  private dotOf(call: Expr): number | undefined {
    if (call.kind !== "call" || !call.target) return undefined;
    const index = this.text.slice(call.target.end, call.nameSpan.start).search(/\.\s*$/);
    return index < 0 ? undefined : call.target.end + index;
  }

  /** Whether an expression only names or reads something, so that it can be dropped or repeated. */
  private hasNoEffect(expr: Expr): boolean {
    const { typed } = this;
    if (expr.kind === "literal" || expr.kind === "this" || expr.kind === "classLiteral")
      return true;
    if (expr.kind === "operator")
      return expr.operands.every((operand) => this.hasNoEffect(operand));
    if (typed.classNames.has(expr) || constantText(typed, expr) !== undefined) return true;
    const holder = typed.references.get(expr);
    if (expr.kind === "name")
      return (
        this.isJava ||
        (holder !== undefined && !(holder.kind === "variable" && holder.declaration?.isDef))
      );
    if (expr.kind === "select") return this.hasNoEffect(expr.target);
    if (expr.kind !== "call" || expr.args.length > 0) return false;
    const isGetter =
      holder !== undefined ||
      (GETTER.test(expr.name) && !typed.calls.get(expr)?.method?.owner.source);
    return isGetter && (!expr.target || this.hasNoEffect(expr.target));
  }

  private replace(span: Span, text: string): Change {
    return [{ ...locate(this.typed.unit.path, span), text }];
  }
}
