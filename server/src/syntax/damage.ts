// What of a source file was lost to syntax errors and to the parser's limits.
import { EVERYWHERE, type Span } from "../base/text";
import { type LateBody, type LostCode, syntaxLoss } from "./late-body";
import type { Recovered } from "./recovery";

export class Damage {
  /** The losses that were met while the declarations were read. */
  readonly early: readonly LostCode[];
  /** Only the statements and members that hold an error are lost, and the rest can be trusted. */
  readonly isLocal: boolean;

  constructor(
    { errors, isLocal }: Omit<Recovered, "root">,
    readonly bodies: readonly LateBody[],
  ) {
    this.early = errors.map(syntaxLoss);
    this.isLocal = isLocal;
  }

  /** Returns the losses that start in a span, or in the file. It parses the bodies there. */
  losses(within = EVERYWHERE): LostCode[] {
    const isWithin = ({ start }: Span): boolean => within.start <= start && start <= within.end;
    const late = this.bodies.filter(isWithin).flatMap((body) => body.losses());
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
      .filter((body) => body.mayPassLimit())
      .flatMap((body) => body.losses())
      .filter((loss) => loss.kind === "limit");
  }
}
