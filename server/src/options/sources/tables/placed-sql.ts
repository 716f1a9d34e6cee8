// SQL with its place in a file: turns the spans and edits of its text into those of the file.
import { indentAt, lineEnding, startsLine } from "../../../base/layout";
import type { Span } from "../../../base/text";
import type { Fragment } from "../../../documents/fragment";
import type { SourceFile } from "../../../project/workspace";
import type { OptionList, OptionPair } from "../../../syntax/sql/table-options";
import { innerSpan, isTemplated, type SqlToken } from "../../../syntax/sql/tokens";
import type { Change } from "../../setting";
import type { OptionClause, WrittenOption } from "./steps";

function doubled(text: string): string {
  return text.replaceAll("'", "''");
}

export class PlacedSql {
  constructor(
    readonly file: SourceFile,
    readonly sql: Fragment,
    /** Stands for the parts that are written in another file. */
    private readonly fallback: Span,
  ) {}

  /** Returns where a span of the SQL is written, if that is in this file. */
  inFile(span: Span): Span | undefined {
    const place = this.sql.locate(span);
    return place?.file === this.file.path ? { start: place.start, end: place.end } : undefined;
  }

  spanOf(span: Span): Span {
    return this.inFile(span) ?? this.fallback;
  }

  /** Replaces some spans of the SQL: all of them, or none. */
  change(...edits: readonly (Span & { readonly text: string })[]): Change {
    const made = edits.flatMap((edit) => this.sql.edit(edit, edit.text) ?? []);
    const isWhole =
      made.length === edits.length && made.every(({ file }) => file === this.file.path);
    return isWhole ? made : undefined;
  }

  clauseOf(list: OptionList): OptionClause {
    const options = list.pairs.flatMap((pair, i) => this.optionOf(list, pair, i) ?? []);
    return {
      span: this.spanOf(list),
      medium: "sql",
      options,
      isOpen: list.isOpen || options.length < list.pairs.length,
      edits: { add: (key, value) => this.addition(list, key, value) },
    };
  }

  private optionOf(list: OptionList, pair: OptionPair, index: number): WrittenOption | undefined {
    const { key, value } = pair;
    const keySpan = this.inFile(innerSpan(key));
    if (!keySpan || isTemplated(key.text) || key.text.includes("\n")) return undefined;
    // A template may choose between two values, and an open quote takes in the lines below it.
    const isOneOfSeveral =
      list.isTemplated && list.pairs.some((other) => other !== pair && other.key.text === key.text);
    const isUnclear = isTemplated(value.text) || (list.isOpen && value.text.includes("\n"));
    const rewrite = (token: SqlToken, text: string): Change =>
      token.kind === "string"
        ? this.change({ ...innerSpan(token), text: doubled(text) })
        : undefined;
    return {
      key: key.text,
      keySpan,
      value: isUnclear || isOneOfSeveral ? undefined : value.text,
      valueSpan: this.inFile(innerSpan(value)) ?? keySpan,
      conditional: isOneOfSeveral,
      unguardedEdits: {
        rename: (name) => rewrite(key, name),
        setValue: (text) => rewrite(value, text),
        remove: () => (list.isOpen ? undefined : this.removal(list, pair, index)),
      },
    };
  }

  /** Takes a pair out with one of the commas beside it, and never a comment. */
  private removal({ pairs }: OptionList, { key, value, comma }: OptionPair, index: number): Change {
    const [before, after] = [pairs[index - 1], pairs[index + 1]];
    const cut = (start: number, end: number) => ({ start, end, text: "" });
    const hasComment = (start: number, end: number): boolean =>
      /[-/]/.test(this.sql.text.slice(start, end));
    if (hasComment(key.end, value.start) || hasComment(value.end, comma?.end ?? value.end))
      return undefined;
    if (comma) {
      const isPlain = after && !hasComment(comma.end, after.key.start);
      return (
        (isPlain ? this.change(cut(key.start, after.key.start)) : undefined) ??
        this.change(cut(key.start, comma.end))
      );
    }
    if (!before?.comma) return undefined;
    const { start, end } = before.comma;
    const inOne = hasComment(end, key.start) ? undefined : this.change(cut(start, value.end));
    return inOne ?? this.change(cut(start, end), cut(key.start, value.end));
  }

  /** Adds a pair after the last one, on a line of its own where that one has its own. */
  private addition({ pairs, isOpen, faults }: OptionList, key: string, value: string): Change {
    const last = pairs.at(-1);
    if (!last || isOpen || faults.length > 0) return undefined;
    const pair = `'${doubled(key)}' = '${doubled(value)}'`;
    const [edit] =
      this.change({ start: last.value.end, end: last.value.end, text: `, ${pair}` }) ?? [];
    const [{ text }, start] = [this.file, this.inFile(last.key)?.start];
    if (!edit || start === undefined || !startsLine(text, start)) return edit && [edit];
    // A literal may span lines only if the last pair's line goes on inside it.
    if (!/^[ \t]*\r?\n/.test(text.slice(edit.end, edit.end + 200))) return [edit];
    return [{ ...edit, text: `,${lineEnding(text)}${indentAt(text, start)}${edit.text.slice(2)}` }];
  }
}
