// A method's body is parsed only when its code or its errors are asked for, and not again while
// edits leave its text as it is.
import type { Span } from "../base/text";
import { type Cst, MAX_DEPTH, withinLimits } from "./cst";
import type { Expr } from "./facts";
import { Mover } from "./mover";

export type LostCode = Span &
  ({ readonly kind: "syntax" } | { readonly kind: "limit"; readonly reason: string });

/** A method body that was parsed on its own. The tree is absent where nothing could be read. */
export interface ParsedBody {
  readonly tree: Cst | undefined;
  readonly errors: readonly Span[];
}

export function syntaxLoss({ start, end }: Span): LostCode {
  return { kind: "syntax", start, end };
}

/** Turns the tree of a body into its code. */
export interface CodeReader {
  read(tree: Cst): Expr;
}

export abstract class LateBody implements Span {
  readonly start: number;
  readonly end: number;
  /** Its losses, once it has been parsed. */
  known: readonly LostCode[] | undefined;
  /** Its code as it was first read, and where the body started then. */
  private first: { readonly code: Expr; readonly start: number } | undefined;
  /** It is present where the code was read from an earlier version of the file. */
  mover: Mover | undefined;
  private reader: CodeReader | undefined;

  /** `text` is that of the whole file. */
  constructor(
    { start, end }: Span,
    protected readonly text: string,
  ) {
    this.start = start;
    this.end = end;
  }

  /** Returns the text that the parser is shown. The code follows from that alone. */
  protected abstract excerpt(): string;

  protected abstract parse(): ParsedBody;

  /** A quicker way than `parse` to learn that there is no error. */
  protected abstract isValid(): boolean;

  /** Returns a function that gives the code at its present place. */
  reading(reader: CodeReader): () => Expr {
    this.reader = reader;
    return this.code.bind(this);
  }

  /**
   * Returns the code with the positions that it had when it was first read. It is the same object
   * in each version of the file that has the same body.
   */
  unmoved(): Expr {
    if (this.first) return this.first.code;
    const { start, end } = this;
    const tree = this.tree();
    const code = tree && this.reader?.read(tree);
    this.first = { code: code ?? { kind: "other", items: [], broken: true, start, end }, start };
    return this.first.code;
  }

  /** Takes what is known of a body without errors in an earlier version, if its text is the same. */
  takeOver(old: LateBody | undefined): boolean {
    if (old?.known?.length !== 0 || old.excerpt() !== this.excerpt()) return false;
    this.known = old.known;
    this.first = old.first;
    this.mover = old.first && new Mover(this.start - old.first.start);
    return true;
  }

  private code(): Expr {
    const code = this.unmoved();
    return this.mover?.move(code) ?? code;
  }

  /** Parses the body. The tree is not kept. */
  private tree(): Cst | undefined {
    const { start, end } = this;
    return withinLimits(
      () => {
        const { tree, errors } = this.parse();
        const inside = (offset: number): number => Math.min(Math.max(offset, start), end - 1);
        const spans = errors.map((error) => ({
          start: inside(error.start),
          end: inside(error.end),
        }));
        this.known = (tree || spans.length > 0 ? spans : [this]).map(syntaxLoss);
        return tree;
      },
      (reason) => {
        this.known = [{ kind: "limit", reason, start, end }];
        return undefined;
      },
    );
  }

  losses(): readonly LostCode[] {
    if (this.known) return this.known;
    if (
      !this.mayPassLimit() &&
      withinLimits(
        () => this.isValid(),
        () => false,
      )
    )
      this.known = [];
    else this.tree();
    return this.known ?? [];
  }

  /** Each level of nesting takes a character, or in Scala half of one. Few lines are that long. */
  mayPassLimit(): boolean {
    const { start, end } = this;
    if (end - start <= MAX_DEPTH / 2) return false;
    const isLong = (line: string): boolean => line.length > MAX_DEPTH / 2;
    return end - start > 5 * MAX_DEPTH || this.text.slice(start, end).split("\n").some(isLong);
  }
}

/** Spares the bodies of a file's new version the parse, where an earlier version had them too. */
export function takeOverBodies(bodies: readonly LateBody[], earlier: readonly LateBody[]): void {
  // An edit may have added or removed some before the one at hand.
  const added = bodies.length - earlier.length;
  for (const [i, body] of bodies.entries()) {
    if (!body.takeOver(earlier[i]) && added !== 0) body.takeOver(earlier[i - added]);
  }
}
