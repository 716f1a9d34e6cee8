import { child, type Cst, field, fields, isBroken, type Parse, spanOf } from "../cst";
import { Damage } from "../damage";
import type { FileFacts, Import } from "../facts";
import { errorsIn } from "../recovery";
import { PythonBindings } from "./bindings";
import { emptyClass, initializerBlock } from "./definitions";
import { PythonExpressionReader } from "./expressions";
import { pathOf, textOf } from "./nodes";
import { parsePython } from "./recovery";
import { PythonStatementReader } from "./statements";

/** Reads a Python file as one class, `<module>`, whose only method holds all of its code. */
export function readPython(parse: Parse, text: string): FileFacts {
  const { root, lost } = parsePython(parse, text);
  const expressions = new PythonExpressionReader(text, new PythonBindings(text, root));
  const lostByStart = new Map(lost.map((span) => [span.start, span]));
  const items = new PythonStatementReader(text, expressions, lostByStart).all(root);
  // The root of an empty file has no length, which would make it count as missing.
  const hasErrorLeft = root.children.length > 0 && isBroken(root);
  const errors = hasErrorLeft ? [...lost, ...errorsIn(root)] : lost;
  const whole = { start: 0, end: text.length };
  const module = emptyClass("<module>", { start: 0, end: 0 }, whole);
  return {
    language: "python",
    packageName: "",
    packageSpan: undefined,
    imports: importsIn(root, text),
    classes: [{ ...module, isObject: true, methods: [initializerBlock(items, whole)] }],
    damage: new Damage({ errors, isLocal: !hasErrorLeft }, []),
    damaged: errors.length > 0,
  };
}

function importsIn(node: Cst, text: string): Import[] {
  if (node.type === "expression_statement") return [];
  if (node.type !== "import_statement" && node.type !== "import_from_statement")
    return node.children.flatMap((each) => importsIn(each, text));
  const module = field(node, "module_name");
  const dots = Array.from(textOf(child(module, "import_prefix"), text).matchAll(/\./g), () => "");
  const from = [...dots, ...(pathOf(child(module, "dotted_name") ?? module, text) ?? [])];
  const common = { isStatic: module !== undefined, ...spanOf(node) };
  if (child(node, "wildcard_import")) return [{ path: from, wildcard: true, ...common }];
  return fields(node, "name").map((each) => {
    const alias = textOf(field(each, "alias"), text);
    const path = [...from, ...(pathOf(field(each, "name") ?? each, text) ?? [])];
    return { path, wildcard: false, ...common, ...(alias && { alias }) };
  });
}
