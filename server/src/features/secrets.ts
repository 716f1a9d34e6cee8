// Keeps the secrets of a project's files out of messages and source excerpts.
import { Lines } from "../base/lines";
import { memo } from "../base/memo";
import { isSecretName, MASK, revealsNothing, secretSpans, starred } from "../base/secrets";
import { traitsOf } from "../documents/formats";
import { locate, type Location, type Span } from "../base/text";
import { readingOf } from "../options/groups";
import { textOf } from "../options/setting";
import { linesOf } from "../project/lines";
import { checkedFilesOf, writtenAt } from "../project/notebooks";
import { notebookOf, type SourceFile, type Toolkit, Workspace } from "../project/workspace";

interface Secret {
  /** Where the value is written. */
  readonly span: Span;
  /** Where its key starts, if that is known, or else where the value does. */
  readonly keyStart: number;
  /** The value as it is written and, for a setting, as the engine gets it. */
  readonly spellings: readonly string[];
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** The places where a value stands in quotes, as it does in the definition of a constant. */
function literalsOf(text: string, value: string): Span[] {
  const literals = text.matchAll(new RegExp(`(?<=["'])${escaped(value)}(?=["'])`, "g"));
  return Array.from(literals, ({ index }) => ({ start: index, end: index + value.length }));
}

/**
 * The readers of settings know what a scan of the text cannot: the full key in nested YAML, and a
 * constant's value.
 */
const secretsIn = memo((file: SourceFile): Secret[] => {
  const written = ({ start, end }: Span): string => file.text.slice(start, end);
  const scanned = secretSpans(file.text, traitsOf(file.path).notation).map((span) => ({
    span,
    keyStart: span.start,
    spellings: [written(span)],
  }));
  const settings = readingOf(file).groups.flatMap((group) => group.settings);
  const read = settings.flatMap((setting) => {
    const { key, keySpan, valueSpan } = setting;
    const value = textOf(setting);
    if (value === undefined || !isSecretName(key) || revealsNothing(value)) return [];
    const spellings = [written(valueSpan), value];
    const definitions = written(valueSpan).includes(value) ? [] : literalsOf(file.text, value);
    return [
      { span: valueSpan, keyStart: keySpan.start, spellings },
      ...definitions.map((span) => ({ span, keyStart: span.start, spellings })),
    ];
  });
  return [...scanned, ...read];
});

/** The lines of a file with asterisks in place of its secrets. Every position is as in the file. */
export const linesToShow = memo((file: SourceFile): Lines => {
  const spans = checkedFilesOf(file).flatMap((checked) =>
    secretsIn(checked).map(({ span }) =>
      checked === file ? span : writtenAt(file.workspace, locate(checked.path, span)),
    ),
  );
  // Prose, magics and outputs can hold secrets too.
  if (notebookOf(file)) spans.push(...secretSpans(file.text, "line"));
  return spans.length === 0 ? linesOf(file) : new Lines(starred(file.text, spans));
});

/** Does what `linesToShow` does, for a text that is not in the workspace. */
export function textToShow(toolkit: Toolkit, path: string, text: string): string {
  const workspace = new Workspace(toolkit);
  workspace.setFile(path, text);
  return workspace
    .writtenFiles()
    .map((file) => linesToShow(file).text)
    .join("");
}

/** The secrets that are written on the lines of a place, or whose keys are. */
function spellingsAt(workspace: Workspace, at: Location): string[] {
  const file = workspace.file(at.file);
  if (!file || secretsIn(file).length === 0) return [];
  const lines = linesOf(file);
  const [from, to] = [
    lines.span(lines.position(at.start).line).start,
    lines.span(lines.position(at.end).line).end,
  ];
  return secretsIn(file).flatMap(({ span, keyStart, spellings }) =>
    keyStart <= to && span.end >= from ? spellings : [],
  );
}

/**
 * A message may quote a value in part, shortened or with other escapes, so quotations are compared
 * by their letters.
 */
function isQuotationOf(quotation: string, secret: string): boolean {
  const [part, whole] = [quotation, secret].map((text) =>
    text.replace(/\\[tnrfb]|[^\p{L}\p{N}]/gu, ""),
  ) as [string, string];
  return part !== "" && whole.includes(part);
}

/** Returns a function that takes the secrets of `places` out of a message about them. */
export function redactorFor(
  workspace: Workspace,
  places: readonly Location[],
): (message: string) => string {
  const secrets = [...new Set(places.flatMap((at) => spellingsAt(workspace, at)))].sort(
    (a, b) => b.length - a.length,
  );
  if (secrets.length === 0) return (message) => message;
  const alternatives = secrets.map(escaped).join("|");
  const verbatim = new RegExp(`(?<![\\w.-])(?:${alternatives})(?![\\w-]|\\.\\w)`, "g");
  return (message) =>
    message
      .replace(verbatim, MASK)
      .replace(/"((?:[^"\\]|\\.)*)"/g, (whole, quotation: string) =>
        secrets.some((secret) => isQuotationOf(quotation, secret)) ? `"${MASK}"` : whole,
      );
}
