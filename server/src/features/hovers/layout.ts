// What the hovers on classes share: a verdict, then the parts at fault, then the details.
import { code, escapeMarkdown } from "../../base/markdown";

const MOST_FAULTS = 20;

/** Tells whether a diagnostic that the editor shows in the same hover has these words already. */
export type IsShown = (words: string) => boolean;

export interface PartAtFault {
  /** It is empty for the class itself. */
  readonly path: string;
  /** As plain text. It is left out where a diagnostic gives it. */
  readonly cause: string | undefined;
}

export function faultList(parts: readonly PartAtFault[]): string {
  const items = parts.map(({ path, cause }) =>
    [path && code(path), cause && escapeMarkdown(cause)].filter(Boolean).join(": "),
  );
  const distinct = [...new Set(items)].filter(Boolean);
  const rest = distinct.length > MOST_FAULTS ? [`and ${distinct.length - MOST_FAULTS} more`] : [];
  return [...distinct.slice(0, MOST_FAULTS), ...rest].map((item) => `- ${item}`).join("\n");
}

/** No line may be backticks alone, since that would end the block. */
export function textBlock(lines: readonly string[]): string {
  return ["```text", ...lines, "```"].join("\n");
}

/** Joins paragraphs under the name of the engine. The empty ones are left out. */
export function section(heading: string, paragraphs: readonly string[]): string {
  return `**${heading}:** ${paragraphs.filter(Boolean).join("\n\n")}`;
}
