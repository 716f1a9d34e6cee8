// A fragment is a text that stands inside files in another form: SQL in string literals, or the
// source of a notebook's cell. It knows where each of its characters is written.
import type { Location, Span } from "../base/text";
import { HOLE } from "./templates";

/** The rules of the literal that a piece stands in. The pieces of one literal share one object. */
export interface Quoting {
  /** Returns `text` as the literal has to spell it, or undefined if it cannot hold that text. */
  escape(text: string): string | undefined;
}

/**
 * Some characters of a fragment, with their place. In a `plain` piece each character is written as
 * itself. An `escape` and a `hole`, which is a part that is not known, have no positions inside.
 */
export interface Piece extends Location {
  readonly kind: "plain" | "escape" | "hole";
  readonly text: string;
  /** This is absent if the piece must not be edited. */
  readonly quoting?: Quoting | undefined;
}

export class Fragment {
  /** Each part that is not known is one `HOLE`. */
  readonly text: string;
  private readonly pieces: readonly Piece[];
  /** Where each piece starts in `text`. */
  private readonly offsets: readonly number[];

  constructor(pieces: readonly Piece[]) {
    // Most have one piece, and a large data file makes some for each of its strings.
    const only = pieces.length === 1 ? pieces[0]?.text : undefined;
    this.pieces = only ? pieces : pieces.filter(({ text }) => text !== "");
    this.text = only ?? this.pieces.map(({ text }) => text).join("");
    let length = 0;
    this.offsets = this.pieces.map(({ text }) => {
      const offset = length;
      length += text.length;
      return offset;
    });
  }

  static hole({ file, start, end }: Location): Fragment {
    return new Fragment([{ kind: "hole", text: HOLE, file, start, end }]);
  }

  static join(fragments: readonly Fragment[]): Fragment {
    return new Fragment(fragments.flatMap(({ pieces }) => pieces));
  }

  slice(start: number, end = this.text.length): Fragment {
    return new Fragment(this.piecesIn({ start, end }));
  }

  /** Replaces each match of a global pattern, as `stripMargin` and `format` do. */
  replaceAll(pattern: RegExp, replacer: (match: Fragment) => Fragment | undefined): Fragment {
    const parts: Fragment[] = [];
    let done = 0;
    for (const { index, 0: found } of this.text.matchAll(pattern)) {
      const replacement = replacer(this.slice(index, index + found.length));
      parts.push(this.slice(done, index), ...(replacement ? [replacement] : []));
      done = index + found.length;
    }
    return parts.length === 0 ? this : Fragment.join([...parts, this.slice(done)]);
  }

  /** Returns `text` in the place of this fragment, which is an escape that stands for it. */
  standingFor(text: string): Fragment {
    const place = this.locate({ start: 0, end: this.text.length });
    const quoting = this.pieces[0]?.quoting;
    return new Fragment(place ? [{ ...place, kind: "escape", text, quoting }] : []);
  }

  /** Returns the same text as the content of an inner literal, whose rules an edit obeys first. */
  within(escape: Quoting["escape"]): Fragment {
    const nested = new Map<Quoting, Quoting>();
    const nest = (outer: Quoting): Quoting => {
      const quoting = nested.get(outer) ?? {
        escape: (text: string) => {
          const inner = escape(text);
          return inner === undefined ? undefined : outer.escape(inner);
        },
      };
      nested.set(outer, quoting);
      return quoting;
    };
    return new Fragment(
      this.pieces.map((piece) => quotedAs(piece, piece.quoting && nest(piece.quoting))),
    );
  }

  /** Returns the same text with no piece open to edits, as for a constant that has other uses. */
  readOnly(): Fragment {
    return new Fragment(this.pieces.map((piece) => quotedAs(piece, undefined)));
  }

  /**
   * Returns where a span of the text is written. If its pieces lie apart, in several files or out
   * of order, this is the first run of them. An empty fragment is written nowhere.
   */
  locate(span: Span): Location | undefined {
    const [first, ...rest] = this.piecesAt(span);
    if (!first) return undefined;
    let { end } = first;
    for (const piece of rest) {
      if (piece.file !== first.file || piece.start < end) break;
      end = piece.end;
    }
    return { file: first.file, start: first.start, end };
  }

  /** Returns the offset in the text for a position in a file, if the fragment is written there. */
  offsetAt(file: string, position: number): number | undefined {
    const index = this.pieces.findLastIndex(
      ({ kind, start, end, ...piece }) =>
        kind !== "hole" && piece.file === file && start <= position && position <= end,
    );
    const [piece, offset] = [this.pieces[index], this.offsets[index]];
    if (!piece || offset === undefined) return undefined;
    if (piece.kind === "plain") return offset + position - piece.start;
    return position === piece.end ? offset + piece.text.length : offset;
  }

  /** Returns the edit of a file that replaces a span of the text, if one literal holds it all. */
  edit(span: Span, replacement: string): (Location & { readonly text: string }) | undefined {
    const pieces = this.piecesAt(span);
    const quoting = pieces[0]?.quoting;
    const isOneLiteral = pieces.every((piece) => piece.quoting === quoting);
    const text = isOneLiteral ? quoting?.escape(replacement) : undefined;
    const location = this.locate(span);
    return location && text !== undefined ? { ...location, text } : undefined;
  }

  /** An empty span gives one empty piece, at the end of the character before it. */
  private piecesAt(span: Span): Piece[] {
    if (span.start < span.end) return this.piecesIn(span);
    const [before] = this.piecesIn({ start: span.start - 1, end: span.start });
    const [first] = this.pieces;
    if (before) return [{ ...before, start: before.end, text: "" }];
    return first ? [{ ...first, end: first.start, text: "" }] : [];
  }

  private piecesIn({ start, end }: Span): Piece[] {
    const found: Piece[] = [];
    for (let i = this.indexAt(start); (this.offsets[i] ?? end) < end; i++) {
      const [piece, offset] = [this.pieces[i], this.offsets[i] ?? 0];
      if (!piece) break;
      const from = Math.max(start - offset, 0);
      const to = Math.min(end - offset, piece.text.length);
      if (from < to) found.push(partOf(piece, from, to));
    }
    return found;
  }

  /** Returns the index of the last piece that starts at or before an offset. */
  private indexAt(offset: number): number {
    let [low, high] = [0, this.offsets.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.offsets[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low;
  }
}

/** This and `partOf` name each field, as they run for every string of a data file. */
function quotedAs({ kind, text, file, start, end }: Piece, quoting: Quoting | undefined): Piece {
  return { kind, text, file, start, end, quoting };
}

function partOf({ kind, text, file, start, end, quoting }: Piece, from: number, to: number): Piece {
  const isPlain = kind === "plain";
  return {
    kind,
    text: text.slice(from, to),
    file,
    start: isPlain ? start + from : start,
    end: isPlain ? start + to : end,
    quoting,
  };
}
