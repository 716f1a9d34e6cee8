/** Keeps text from being read as Markdown or HTML. */
export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&|~#!]|:(?=\/\/)/g, "\\$&");
}

/** A code span that no backtick in `text` can end. */
export function code(text: string): string {
  const flat = text.replace(/\s+/g, " ");
  const fence = "`".repeat(
    (flat.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0) + 1,
  );
  return fence.length > 1 ? `${fence} ${flat} ${fence}` : fence + flat + fence;
}
