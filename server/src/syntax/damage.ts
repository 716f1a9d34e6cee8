// What of a source file was lost to syntax errors and to the parser's limits.
import { EVERYWHERE, type Span } from "../base/text";
import { type Cst, MAX_DEPTH, withinLimits } from "./cst";
import type { Recovered } from "./recovery";

export type LostCode = Span &
  ({ readonly kind: "syntax" } | { readonly kind: "limit"; readonly reason: string });

/** A method body that was parsed on its own. The tree is absent where nothing could be read. */
export interface ParsedBody {
  readonly tree: Cst | undefined;
  readonly errors: readonly Span[];
}

function syntaxLoss({ start, end }: Span): LostCode {
  return { kind: "syntax", start, end };
}

/** A method body that is parsed only when its code or its errors are asked for. */
export abstract class LateBody implements Span {
  readonly start: number;
  readonly end: number;
  /** Its losses, once it has been parsed. */
  known: readonly LostCode[] | undefined;

  constructor({ start, end }: Span) {
    this.start = start;
    this.end = end;
  }

  protected abstract parse(): ParsedBody;

  /** A quicker way than `parse` to learn that there is no error. */
  protected abstract isValid(): boolean;

  /** Parses the body. The tree is not kept. */
  tree(): Cst | undefined {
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

  losses(text: string): readonly LostCode[] {
    if (this.known) return this.known;
    if (
      !this.mayPassLimit(text) &&
      withinLimits(
        () => this.isValid(),
        () => false,
      )
    )
      this.known = [];
    else this.tree();
    return this.known ?? [];
  }

  /** Each level of nesting takes a character, and no line of ordinary code is that long. */
  mayPassLimit(text: string): boolean {
    const { start, end } = this;
    if (end - start <= MAX_DEPTH) return false;
    const isLong = (line: string): boolean => line.length > MAX_DEPTH;
    return end - start > 5 * MAX_DEPTH || text.slice(start, end).split("\n").some(isLong);
  }
}

export class Damage {
  /** The losses that were met while the declarations were read. */
  readonly early: readonly LostCode[];
  /** Only the statements and members that hold an error are lost, and the rest can be trusted. */
  readonly isLocal: boolean;

  constructor(
    private readonly text: string,
    { errors, isLocal }: Omit<Recovered, "root">,
    private readonly bodies: readonly LateBody[],
  ) {
    this.early = errors.map(syntaxLoss);
    this.isLocal = isLocal;
  }

  /** Returns the losses that start in a span, or in the file. It parses the bodies there. */
  losses(within = EVERYWHERE): LostCode[] {
    const isWithin = ({ start }: Span): boolean => within.start <= start && start <= within.end;
    const late = this.bodies.filter(isWithin).flatMap((body) => body.losses(this.text));
    return [...this.early.filter(isWithin), ...late].sort((a, b) => a.start - b.start);
  }

  /** Returns the losses in the declarations, and in the bodies that have been parsed so far. */
  lossesMet(): LostCode[] {
    const late = this.bodies.flatMap(({ known }) => known ?? []);
    return [...this.early, ...late].sort((a, b) => a.start - b.start);
  }

  /** Returns the bodies that are past a limit. It parses only the few that can be. */
  pastLimits(): (LostCode & { readonly kind: "limit" })[] {
    return this.bodies
      .filter((body) => body.mayPassLimit(this.text))
      .flatMap((body) => body.losses(this.text))
      .filter((loss) => loss.kind === "limit");
  }
}
