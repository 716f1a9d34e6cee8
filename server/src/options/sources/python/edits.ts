// Changes to the calls that make settings in Python.
import { lineEnd, lineEnding, lineStart, startsLine } from "../../../base/layout";
import { locate, type Span } from "../../../base/text";
import { child, type Cst, field } from "../../../syntax/cst";
import { itemsOf, type PythonModule } from "../../../syntax/python/module";
import type { SourceFile } from "../../../project/workspace";
import type { Change } from "../../setting";
import { commentsIn, removeSpan } from "../comments";

/** The engines' methods that hand out an object, and do nothing else. */
const GETTER = /^(?:getConf|get_config|get_configuration)$/;

export class PythonEditor {
  constructor(
    private readonly file: SourceFile,
    private readonly module: PythonModule,
  ) {}

  /** Puts a string in place of an expression, in the same quotes. */
  rewrite(node: Cst, value: string): Change {
    const single =
      this.module.source(child(node, "string_start")).endsWith("'") && !value.includes("'");
    return this.replace(
      node,
      single ? `'${JSON.stringify(value).slice(1, -1)}'` : JSON.stringify(value),
    );
  }

  /**
   * Whether an item lies in a collection of the module's own, whose name another module mentions
   * too.
   */
  isShared(item: Cst): boolean {
    const { module, file } = this;
    const assignment = module.parent(module.parent(item) ?? item);
    if (
      assignment?.type !== "assignment" ||
      module.scopeOf(assignment).type === "function_definition"
    )
      return false;
    const name = module.source(field(assignment, "left"));
    const moduleName = /([^/]*?)(?:\/__init__)?\.py$/.exec(file.path)?.[1] ?? "";
    const mayImport = ({ path, text }: SourceFile): boolean =>
      path.endsWith(".py") && text.includes(name) && text.includes(moduleName);
    return file.workspace.files().some((other) => other !== file && mayImport(other));
  }

  /** Takes an item out of a list or a dictionary. */
  removeItem(item: Cst): Change {
    const collection = this.module.parent(item);
    const siblings = collection?.children ?? [];
    // Without a final comma, the last item of a tuple would be only an item in parentheses.
    const unmakesTuple =
      collection?.type === "tuple" &&
      itemsOf(collection).length === 2 &&
      siblings.at(-2)?.type !== ",";
    const next = siblings[siblings.indexOf(item) + 1];
    if ((unmakesTuple && next?.type === ",") || !this.hasNoEffect(item)) return undefined;
    return removeSpan(
      this.file,
      { start: item.start, end: next?.type === "," ? next.end : item.end },
      "python",
    );
  }

  /**
   * Takes a call out of its chain, or its statement out of the block. `isChainable`: it returns its
   * receiver.
   */
  removeCall(call: Cst, isChainable: boolean): Change {
    const { module } = this;
    const callee = field(call, "function");
    const [receiver, dot] = [field(callee, "object"), child(callee, ".")];
    const statement = module.parent(call);
    if (
      !receiver ||
      !dot ||
      !itemsOf(field(call, "arguments")).every((each) => this.hasNoEffect(each))
    )
      return undefined;
    if (this.isStatement(call) && statement && this.hasNoEffect(receiver))
      return this.removeStatement(statement);
    if (!isChainable) return undefined;
    const followsComment =
      commentsIn(module.text, { start: receiver.end, end: dot.start }, "python").length > 0;
    return followsComment
      ? removeSpan(this.file, { start: dot.start, end: call.end }, "python")
      : this.replace({ start: receiver.end, end: call.end }, "");
  }

  /**
   * Adds `method(key, value)` after a call: as a statement of its own, or as a link of the chain.
   */
  addAfter(call: Cst, isChainable: boolean, method: string, key: string, value: string): Change {
    const { module } = this;
    const { text } = module;
    const added = `.${method}(${JSON.stringify(key)}, ${JSON.stringify(value)})`;
    const callee = field(call, "function");
    const [receiver, dot] = [field(callee, "object"), child(callee, ".")];
    const end = { start: call.end, end: call.end };
    if (this.isStatement(call) && receiver && this.hasNoEffect(receiver)) {
      if (!this.hasOwnLines(call)) return this.replace(end, `; ${module.source(receiver)}${added}`);
      const past = lineEnd(text, call.end);
      const indent = text.slice(lineStart(text, call.start), call.start);
      return this.replace(
        { start: past, end: past },
        lineEnding(text) + indent + module.source(receiver) + added,
      );
    }
    const gap = receiver && dot ? text.slice(receiver.end, dot.start) : "";
    return isChainable ? this.replace(end, gap.replace(/[ \t]*#.*/g, "") + added) : undefined;
  }

  private removeStatement(statement: Cst): Change {
    const { module } = this;
    const block = module.parent(statement);
    const [first, second] = block?.children ?? [];
    if (!this.hasOwnLines(statement) || !second) return this.replace(statement, "pass");
    const change = removeSpan(this.file, statement, "python");
    if (statement !== first || block?.type === "module") return change;
    // Fixes whose edits touch take turns. Reaching the next statement keeps several removals from
    // emptying the block.
    const end = lineStart(module.text, second.start);
    return change?.map((edit) => ({
      ...edit,
      end,
      text: edit.text + module.text.slice(edit.end, end),
    }));
  }

  private isStatement(call: Cst): boolean {
    const parent = this.module.parent(call);
    return parent?.type === "expression_statement" && parent.children.length === 1;
  }

  private hasOwnLines({ start, end }: Span): boolean {
    const { text } = this.module;
    return startsLine(text, start) && /^\s*(?:#|$)/.test(text.slice(end, lineEnd(text, end)));
  }

  /** Whether an expression only names or reads something, so that it can be dropped or repeated. */
  private hasNoEffect(node: Cst): boolean {
    const callee = node.type === "call" ? field(node, "function") : undefined;
    const isHarmless =
      !callee ||
      GETTER.test(this.module.source(field(callee, "attribute"))) ||
      this.module.source(callee) === "str";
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
