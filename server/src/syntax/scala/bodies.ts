// Parses a Scala file without its method bodies, and each of those when it is asked for.
import { child, type Cst, field, type Parse } from "../cst";
import { Damage, LateBody, type ParsedBody } from "../damage";
import type { Import } from "../facts";
import { parseRecovering } from "../recovery";
import { parseRewritten, shift } from "../rewrite";
import type { Tokens } from "../tokens";
import { regroup } from "./operators";
import { plainImportsIn } from "./plain-imports";
import { scan } from "./scanner";
import { skippableBodies, type SkippedBody } from "./skeleton";

export interface ParsedFile {
  readonly root: Cst;
  /** The bodies that the tree only has a stand-in for, by the offset of their `def`. */
  readonly bodies: ReadonlyMap<number, LateBody>;
  /** The imports that the tree lacks. */
  readonly imports: readonly Import[];
  readonly damage: Damage;
}

/** Without `tokens`, all bodies are parsed at once. */
export function parseFile(parse: Parse, text: string, tokens: Tokens | undefined): ParsedFile {
  const scanned = tokens && scan(tokens);
  const skipped = scanned?.isBalanced ? skippableBodies(scanned.tokens) : [];
  const imports = scanned?.isBalanced ? plainImportsIn(text, scanned.tokens) : [];
  const standIns = [
    ...skipped.map(({ start, end, isProcedure }) => ({
      start,
      end,
      text: isProcedure ? "{}" : "0",
    })),
    ...imports.map(({ start, end }) => ({ start, end, text: "" })),
  ];
  const skeleton =
    standIns.length > 0
      ? parseRewritten((code) => parse("scala", code), text, standIns)
      : undefined;
  if (!skeleton || skeleton.hasError) {
    const { root, ...errors } = parseRecovering(parse, "scala", text);
    return {
      root: regroup(root),
      bodies: new Map(),
      imports: [],
      damage: new Damage(text, errors, []),
    };
  }
  const bodies = new Map(skipped.map((body) => [body.keyword, lateBody(parse, text, body)]));
  const damage = new Damage(text, { errors: [], isLocal: true }, [...bodies.values()]);
  return { root: regroup(skeleton.root), bodies, imports, damage };
}

/** The body is parsed as that of a method which is indented as its own is. */
function lateBody(parse: Parse, text: string, body: SkippedBody): LateBody {
  const { indent, afterHeader, end } = body;
  const [before, after] =
    indent > 0 ? [`object A {\n${" ".repeat(indent)}def f = `, "\n}"] : ["def f = ", ""];
  const code = (): string => before + text.slice(afterHeader, end) + after;
  const offset = afterHeader - before.length;
  const read = (): ParsedBody => {
    const { root, errors } = parseRecovering(parse, "scala", code());
    const holder = indent > 0 ? field(child(root, "object_definition"), "body") : root;
    const tree = field(child(holder, "function_definition"), "body");
    return {
      tree: tree && regroup(shift(tree, offset, end)),
      errors: errors.map((error) => ({ start: error.start + offset, end: error.end + offset })),
    };
  };
  return new LateBody(body, read, () => !parse("scala", code(), () => true).hasError);
}
