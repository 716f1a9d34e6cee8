// Parses a Scala file without its method bodies, and each of those when it is asked for.
import { child, type Cst, field, isInside, type Parse } from "../cst";
import { Damage } from "../damage";
import type { Import } from "../facts";
import { LateBody, type ParsedBody } from "../late-body";
import { parseRecovering, recoverAround, type Recovered } from "../recovery";
import { parseRewritten, shift } from "../rewrite";
import type { Tokens } from "../tokens";
import { regroup } from "./operators";
import { plainImportsIn } from "./plain-imports";
import { type PlainMethod, plainMethodsIn } from "./plain-methods";
import { scan } from "./scanner";
import { skippableBodies, type SkippedBody } from "./skeleton";

export interface ParsedFile {
  readonly root: Cst;
  /** The bodies that the tree only has a stand-in for, by the offset of their `def`. */
  readonly bodies: ReadonlyMap<number, LateBody>;
  /** The methods that the tree lacks, by the offset of their class's opening brace. */
  readonly methods: ReadonlyMap<number, readonly PlainMethod[]>;
  /** The imports that the tree lacks. */
  readonly imports: readonly Import[];
  readonly damage: Damage;
}

/** Without `tokens`, all bodies are parsed at once. */
export function parseFile(parse: Parse, text: string, tokens: Tokens | undefined): ParsedFile {
  const scanned = tokens && scan(tokens);
  const skipped = scanned?.isBalanced ? skippableBodies(scanned.tokens) : [];
  const imports = scanned?.isBalanced ? plainImportsIn(text, scanned.tokens) : [];
  const methods = plainMethodsIn(scanned?.isBalanced ? scanned.tokens : [], skipped);
  const emptied = skipped.map(({ start, end, isProcedure, keyword }) => ({
    start,
    end,
    text: isProcedure ? "{}" : "0",
    belongsTo: (method: Cst) => child(method, "def")?.start === keyword,
  }));
  // The stand-in for a whole method starts first, and so takes the place of that for its body.
  const standIns = [
    ...[...methods.values()].flat().map(({ method: { start, end } }) => ({ start, end, text: "" })),
    ...emptied,
    ...imports.map(({ start, end }) => ({ start, end, text: "" })),
  ];
  const withBodies = ({ root, ...errors }: Recovered, late: readonly SkippedBody[]) => {
    const bodies = new Map(late.map((body) => [body.keyword, new ScalaBody(body, text, parse)]));
    return { root: regroup(root), bodies, damage: new Damage(errors, [...bodies.values()]) };
  };
  const skeleton =
    standIns.length > 0
      ? parseRewritten((code) => parse("scala", code), text, standIns)
      : undefined;
  if (skeleton && !skeleton.hasError) {
    const whole = { root: skeleton.root, errors: [], isLocal: true };
    return { methods, imports, ...withBodies(whole, skipped) };
  }
  const quick = recoverAround(parse, "scala", text, emptied);
  const isKept = (body: SkippedBody): boolean =>
    quick?.errors.every((error) => !isInside(body, error)) ?? false;
  const recovered = quick ?? parseRecovering(parse, "scala", text);
  return { methods: new Map(), imports: [], ...withBodies(recovered, skipped.filter(isKept)) };
}

/** The body is parsed as that of a method which is indented as its own is. */
class ScalaBody extends LateBody {
  constructor(
    private readonly skipped: SkippedBody,
    text: string,
    private readonly parser: Parse,
  ) {
    super(skipped, text);
  }

  protected parse(): ParsedBody {
    const offset = this.skipped.afterHeader - this.header().length;
    const { root, errors } = parseRecovering(this.parser, "scala", this.excerpt());
    const holder = this.skipped.indent > 0 ? field(child(root, "object_definition"), "body") : root;
    const tree = field(child(holder, "function_definition"), "body");
    return {
      tree: tree && regroup(shift(tree, offset, this.end)),
      errors: errors.map((error) => ({ start: error.start + offset, end: error.end + offset })),
    };
  }

  protected isValid(): boolean {
    return !this.parser("scala", this.excerpt(), () => true).hasError;
  }

  protected excerpt(): string {
    const { indent, afterHeader, end } = this.skipped;
    return this.header() + this.text.slice(afterHeader, end) + (indent > 0 ? "\n}" : "");
  }

  private header(): string {
    const { indent } = this.skipped;
    return indent > 0 ? `object A {\n${" ".repeat(indent)}def f = ` : "def f = ";
  }
}
