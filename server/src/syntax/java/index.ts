import type { Span } from "../../base/text";
import {
  child,
  children,
  type Cst,
  field,
  MAX_DEPTH,
  type Parse,
  spanOf,
  withinLimits,
} from "../cst";
import type { Expr, FileFacts, Import } from "../facts";
import { DeclarationReader } from "./declarations";
import { skeletonOf } from "./skeleton";
import { pathOf } from "./types";

/**
 * Reads a Java file. A method's body is parsed when it is first asked for. With `strict`, a syntax
 * error in any body makes the file damaged, and a body that nests too deep is refused at once.
 */
export function readJava(parse: Parse, text: string, strict: boolean): FileFacts {
  const skeleton = skeletonOf(text);
  const quick = skeleton && parse("java", text, isMethodBody, skeleton.spans);
  // The parser recovers best from an error when it sees everything.
  const { root, hasError } = quick && !quick.hasError ? quick : parse("java", text);
  const scanned = root === quick?.root ? (skeleton?.imports ?? []) : [];
  const reader = readerOf(parse, text, strict);
  let damaged = strict && root === quick?.root ? undefined : hasError;
  const top = root.children.flatMap((node) => (node.type === "ERROR" ? node.children : [node]));
  const packageNode = top.find((node) => node.type === "package_declaration");
  return {
    language: "java",
    packageName: packageNode ? pathOf(packageNode, text).join(".") : "",
    packageSpan: packageNode && spanOf(packageNode),
    imports: [
      ...scanned,
      ...top
        .filter((node) => node.type === "import_declaration")
        .map((node) => readImport(node, text)),
    ].sort((a, b) => a.start - b.start),
    classes: reader.classesIn(root.children),
    get damaged() {
      return (damaged ??= parse("java", text, () => true).hasError);
    },
  };
}

function readerOf(parse: Parse, text: string, strict: boolean): DeclarationReader {
  const reader: DeclarationReader = new DeclarationReader(text, (span) =>
    lateBody(parse, text, span, reader, strict),
  );
  return reader;
}

function readImport(node: Cst, text: string): Import {
  const wildcard = children(node, "asterisk").length > 0;
  return {
    path: pathOf(node, text),
    wildcard,
    isStatic: child(node, "static") !== undefined,
    ...spanOf(node),
  };
}

function isMethodBody(node: Cst, parent: Cst): boolean {
  return (
    node.field === "body" &&
    (parent.type === "method_declaration" || parent.type === "constructor_declaration")
  );
}

/** A constructor's body may hold all that a method's may. */
const BEFORE_BODY = "class A{A()";

/** Only a body that is long, or that has a long statement, comes near the limit of nesting. */
function mayBeTooDeep(code: string): boolean {
  return (
    code.length > 10 * MAX_DEPTH ||
    code.split(";").some((statement) => statement.length > MAX_DEPTH)
  );
}

function lateBody(
  parse: Parse,
  text: string,
  span: Span,
  reader: DeclarationReader,
  strict: boolean,
): () => Expr {
  const code = text.slice(span.start, span.end);
  const read = (): Expr => {
    const holder = field(parse("java", `${BEFORE_BODY}${code}}`).root.children[0], "body");
    const body = field(child(holder, "constructor_declaration"), "body");
    return body
      ? reader.expressions.read(moved(body, span.start - BEFORE_BODY.length))
      : brokenAt(span);
  };
  let body = strict && code.length > MAX_DEPTH && mayBeTooDeep(code) ? read() : undefined;
  return () => (body ??= withinLimits(read, () => brokenAt(span)));
}

function brokenAt(span: Span): Expr {
  return { kind: "other", items: [], broken: true, ...span };
}

function moved(node: Cst, by: number): Cst {
  return {
    ...node,
    start: node.start + by,
    end: node.end + by,
    children: node.children.map((each) => moved(each, by)),
  };
}
