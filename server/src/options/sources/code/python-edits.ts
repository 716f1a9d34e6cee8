// Changes to the calls that make settings in Python. They are laid out on the syntax tree, which
// has the parentheses and commas that expressions leave out.
import { lineEnd, lineEnding, lineStart, startsLine } from "../../../base/layout";
import { locate, type Span } from "../../../base/text";
import type { SourceFile } from "../../../project/workspace";
import type { Call } from "../../../semantic/typing/typed-body";
import { child, type Cst, field, nodesAround } from "../../../syntax/cst";
import type { Expr } from "../../../syntax/facts";
import { partsOf, textOf } from "../../../syntax/python/nodes";
import { parsePython } from "../../../syntax/python/recovery";
import type { Change } from "../../setting";
import { commentsIn, removeSpan } from "../comments";
import type { CodeEditor } from "./editor";
import { kindOf } from "./setters";

/** These hand out an object or a text, and do nothing else. */
const HARMLESS = /^(?:getConf|get_config|get_configuration|hadoopConfiguration|str)$/;

export class PythonEditor implements CodeEditor {
  private readonly text: string;
  private root: Cst | undefined;

  constructor(private readonly file: SourceFile) {
    this.text = file.text;
  }

  /** Puts a string in place of the expression, in the same quotes. */
  rewrite(written: Expr, value: string): Change {
    const opening = textOf(child(this.nodesAt(written)[0], "string_start"), this.text);
    const isSingle = opening.endsWith("'") && !value.includes("'");
    const quoted = JSON.stringify(value);
    return this.replace(written, isSingle ? `'${quoted.slice(1, -1)}'` : quoted);
  }

  removeItem(written: Expr): Change {
    const [item, collection] = this.nodesAt(written);
    if (!item || !collection || !/^(?:list|tuple|dictionary)$/.test(collection.type))
      return undefined;
    const siblings = collection.children;
    // Without a final comma, the last item of a tuple would be only an item in parentheses.
    const unmakesTuple =
      collection.type === "tuple" &&
      partsOf(collection).length === 2 &&
      siblings.at(-2)?.type !== ",";
    const next = siblings[siblings.indexOf(item) + 1];
    if ((unmakesTuple && next?.type === ",") || !this.hasNoEffect(item)) return undefined;
    const end = next?.type === "," ? next.end : item.end;
    return removeSpan(this.file, { start: item.start, end }, "python");
  }

  removeCall({ expr, result }: Call, { returnsReceiver } = { returnsReceiver: false }): Change {
    const [call, statement, block] = this.nodesAt(expr);
    const callee = field(call, "function");
    const [receiver, dot] = [field(callee, "object"), child(callee, ".")];
    const hasPlainArguments = partsOf(field(call, "arguments")).every((arg) =>
      this.hasNoEffect(arg),
    );
    if (!call || !receiver || !dot || !hasPlainArguments) return undefined;
    if (isStatement(statement) && this.hasNoEffect(receiver))
      return this.removeStatement(statement, block);
    if (!kindOf(result) && !returnsReceiver) return undefined;
    const gap = { start: receiver.end, end: dot.start };
    return commentsIn(this.text, gap, "python").length > 0
      ? removeSpan(this.file, { start: dot.start, end: call.end }, "python")
      : this.replace({ start: receiver.end, end: call.end }, "");
  }

  addAfter({ expr, result }: Call, method: string, key: string, value: string): Change {
    const { text } = this;
    const added = `${method}(${JSON.stringify(key)}, ${JSON.stringify(value)})`;
    const [call, statement] = this.nodesAt(expr);
    const callee = field(call, "function");
    const [receiver, name] = [field(callee, "object"), field(callee, "attribute")];
    const end = { start: expr.end, end: expr.end };
    if (isStatement(statement) && receiver && this.hasNoEffect(receiver)) {
      const repeated = `${textOf(receiver, text)}.${added}`;
      if (!this.hasOwnLines(expr)) return this.replace(end, `; ${repeated}`);
      const past = lineEnd(text, expr.end);
      const indent = text.slice(lineStart(text, expr.start), expr.start);
      return this.replace({ start: past, end: past }, lineEnding(text) + indent + repeated);
    }
    // The new link breaks its line where the one before it does, be that before or after the dot.
    const link = receiver && name ? text.slice(receiver.end, name.start) : ".";
    return kindOf(result) && this.replace(end, link.replace(/[ \t]*#.*/g, "") + added);
  }

  /** Returns the node of an expression, and then those around it. */
  private nodesAt(span: Span): Cst[] {
    this.root ??= parsePython(this.file.workspace.toolkit.parse, this.text).root;
    return nodesAround(this.root, span);
  }

  private removeStatement(statement: Cst, block: Cst | undefined): Change {
    const [first, second] = block?.children ?? [];
    if (!this.hasOwnLines(statement) || !second) return this.replace(statement, "pass");
    const change = removeSpan(this.file, statement, "python");
    if (statement !== first || block?.type === "module") return change;
    // Fixes whose edits touch take turns. Reaching the next statement keeps several removals from
    // emptying the block.
    const end = lineStart(this.text, second.start);
    return change?.map((edit) => ({
      ...edit,
      end,
      text: edit.text + this.text.slice(edit.end, end),
    }));
  }

  private hasOwnLines({ start, end }: Span): boolean {
    const { text } = this;
    return startsLine(text, start) && /^\s*(?:#|$)/.test(text.slice(end, lineEnd(text, end)));
  }

  /** Tells whether an expression only names or reads something, so it can be dropped or repeated. */
  private hasNoEffect(node: Cst): boolean {
    const callee = node.type === "call" ? field(node, "function") : undefined;
    const isHarmless =
      !callee || HARMLESS.test(textOf(field(callee, "attribute") ?? callee, this.text));
    return (
      isHarmless &&
      node.type !== "named_expression" &&
      node.children.every((each) => this.hasNoEffect(each))
    );
  }

  private replace(span: Span, text: string): Change {
    return [{ ...locate(this.file.path, span), text }];
  }
}

function isStatement(node: Cst | undefined): node is Cst {
  return node?.type === "expression_statement" && node.children.length === 1;
}
