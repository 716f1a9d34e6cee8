// What is known of a key, in Markdown. Hovers, completions and `kryolens config` all show it.
import { code, escapeMarkdown } from "../../base/markdown";
import type { KeyFacts } from "../../options/catalog";
import type { Note } from "../../options/note";
import { noteOn } from "../../options/notes";
import { mythOf, type Subject } from "../../options/subject";
import type { Toolkit } from "../../project/workspace";
import { absenceText } from "../../rules/config/keys/key-of-other-version";

const MAX_DEFAULT = 200;

export function noteFor(toolkit: Toolkit, { catalog, key, facts }: Subject): Note | undefined {
  const names = [key, facts?.key, facts?.deprecated?.replacement];
  return names
    .map((name) => (name === undefined ? undefined : noteOn(toolkit, catalog.schema, name)))
    .find(Boolean);
}

function defaultOf(facts: KeyFacts, prefix: string): string | undefined {
  if (facts.fallback !== undefined) return `the value of ${code(prefix + facts.fallback)}`;
  if (facts.default === undefined) return undefined;
  if (facts.default === "") return "empty";
  return code(
    facts.default.length > MAX_DEFAULT
      ? `${facts.default.slice(0, MAX_DEFAULT)}...`
      : facts.default,
  );
}

function factLines(facts: KeyFacts, prefix: string): string {
  const rows = {
    Type: escapeMarkdown(facts.type + (facts.unit ? `; a bare number is in ${facts.unit}` : "")),
    Required: facts.required ? "yes" : undefined,
    "Other name": facts.alias && code(facts.alias),
    Default: defaultOf(facts, prefix),
    Values: facts.values?.map(code).join(", "),
    Bounds: facts.bounds && escapeMarkdown(facts.bounds),
    Since: facts.since && escapeMarkdown(facts.since),
    "On a running session":
      facts.live === undefined ? undefined : facts.live ? "can be changed" : "cannot be changed",
  };
  return Object.entries(rows)
    .flatMap(([label, text]) => (text ? [`- ${label}: ${text}`] : []))
    .join("\n");
}

function deprecation({ deprecated }: KeyFacts, prefix: string): string | undefined {
  if (!deprecated) return undefined;
  const { since, replacement } = deprecated;
  return `**Deprecated**${since ? ` since ${escapeMarkdown(since)}` : ""}.${replacement ? ` Use ${code(prefix + replacement)}.` : ""}`;
}

/** Why the engine does not read a key, in plain text, where more is known than that it does not. */
export function whyUnread(subject: Subject): string | undefined {
  const myth = mythOf(subject);
  return myth ? `${subject.prefix}${subject.key} ${myth.truth}` : absenceText(subject);
}

/** `extras` are paragraphs about the value at hand. */
export function explanation(
  toolkit: Toolkit,
  subject: Subject,
  extras: readonly (string | undefined)[] = [],
): string | undefined {
  const { catalog, prefix, key, facts } = subject;
  if (!facts) return undefined;
  const note = noteFor(toolkit, subject);
  const link = catalog
    .link(key)
    .replace(/[()\s<>]/g, (char) => `%${char.charCodeAt(0).toString(16).padStart(2, "0")}`);
  return [
    `**${catalog.title}:** ${code(prefix + key)}`,
    deprecation(facts, prefix),
    note?.does,
    facts.internal ? "It is internal: the engine does not document it." : undefined,
    factLines(facts, prefix),
    ...extras,
    note && `**When to change it:** ${note.when}`,
    note && `**What goes wrong:** ${note.risk}`,
    link && `[${catalog.title} documentation](${link})`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
