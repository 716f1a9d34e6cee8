import type { Span } from "../../base/text";
import { child, children, type Cst, field, type Parse, spanOf } from "../cst";
import { Damage } from "../damage";
import type { FileFacts, Import } from "../facts";
import { LateBody, type ParsedBody } from "../late-body";
import { errorsIn, parseRecovering, recoverAround, type Recovered } from "../recovery";
import { shift } from "../rewrite";
import { JavaDeclarationReader } from "./declarations";
import { type Skeleton, skeletonOf } from "./skeleton";
import { pathOf } from "./types";

/**
 * Reads a Java file. A method's body is parsed when it is first asked for. With a `skeleton` of
 * null, the parser reads all at once.
 */
export function readJava(
  parse: Parse,
  text: string,
  skeleton: Skeleton | null = skeletonOf(text) ?? null,
): FileFacts {
  const quick = skeleton && parse("java", text, isMethodBody, skeleton.spans);
  const { root, ...errors } =
    quick && !quick.hasError
      ? { root: quick.root, errors: [], isLocal: true }
      : recover(parse, text, skeleton?.bodies ?? []);
  const scanned = root === quick?.root ? skeleton : null;
  const bodies: LateBody[] = [];
  const reader = readerOf(parse, text, scanned?.members ?? new Map(), bodies);
  const top = root.children.flatMap((node) => (node.type === "ERROR" ? node.children : [node]));
  const packageNode = top.find((node) => node.type === "package_declaration");
  return {
    language: "java",
    packageName: packageNode ? pathOf(packageNode, text).join(".") : "",
    packageSpan: packageNode && spanOf(packageNode),
    imports: [
      ...(scanned?.imports ?? []),
      ...top
        .filter((node) => node.type === "import_declaration")
        .map((node) => readImport(node, text)),
    ].sort((a, b) => a.start - b.start),
    classes: reader.classesIn(root.children),
    damage: new Damage(errors, bodies),
    get damaged() {
      return this.damage.losses().length > 0;
    },
  };
}

function recover(parse: Parse, text: string, bodies: readonly Span[]): Recovered {
  const emptied = bodies.map(({ start, end }) => ({ start, end, text: "{}", belongsTo: isMethod }));
  const isEmptyBody = (node: Cst, parent: Cst): boolean =>
    isMethodBody(node, parent) && node.end - node.start === 2;
  const withLateBodies: Parse = (grammar, code, skip = isEmptyBody) => parse(grammar, code, skip);
  return (
    recoverAround(withLateBodies, "java", text, emptied) ?? parseRecovering(parse, "java", text)
  );
}

/** The reader adds each body that the tree lacks to `bodies`. */
function readerOf(
  parse: Parse,
  text: string,
  plain: Skeleton["members"],
  bodies: LateBody[],
): JavaDeclarationReader {
  return new JavaDeclarationReader(text, plain, (span) => {
    const late = new JavaBody(span, text, parse);
    bodies.push(late);
    return late;
  });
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

function isMethod({ type }: Cst): boolean {
  return type === "method_declaration" || type === "constructor_declaration";
}

function isMethodBody(node: Cst, parent: Cst): boolean {
  return node.field === "body" && isMethod(parent);
}

/** A constructor's body may hold all that a method's may. */
const BEFORE_BODY = "class A{A()";

class JavaBody extends LateBody {
  constructor(
    span: Span,
    text: string,
    private readonly parser: Parse,
  ) {
    super(span, text);
  }

  protected parse(): ParsedBody {
    const { root, hasError } = this.parser("java", this.excerpt());
    shift(root, this.start - BEFORE_BODY.length, this.end);
    const holder = field(root.children[0], "body");
    const tree = field(child(holder, "constructor_declaration"), "body");
    return { tree, errors: hasError ? errorsIn(root) : [] };
  }

  protected isValid(): boolean {
    return !this.parser("java", this.excerpt(), () => true).hasError;
  }

  protected excerpt(): string {
    return `${BEFORE_BODY}${this.text.slice(this.start, this.end)}}`;
  }
}
