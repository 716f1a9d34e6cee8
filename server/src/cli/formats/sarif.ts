// SARIF 2.1.0, as code scanning services read it.
import { pathToFileURL } from "node:url";
import { version } from "../../../../package.json";
import type { Rule } from "../../rules/rule";
import { cellPrefix, type Diagnostic, type PrintedPlace } from "../diagnostics";
import type { SkippedPlace } from "../skipped";

const LEVELS = { error: "error", warning: "warning", info: "note", hint: "note" };
const BASE = "%SRCROOT%";

/** GitHub takes no longer description. */
const MAX_DESCRIPTION = 1024;

function physicalLocation({ file, line, column, endLine, endColumn }: PrintedPlace): object {
  return {
    artifactLocation: { uri: file.split("/").map(encodeURIComponent).join("/"), uriBaseId: BASE },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  };
}

/** In a SARIF message, `{0}` is a placeholder, and a brace that is none is written twice. */
function withoutPlaceholders(text: string): string {
  return text.replace(/[{}]/g, "$&$&");
}

function withoutBrackets(text: string): string {
  return text.replace(/[[\]\\]/g, "\\$&");
}

/** In a SARIF message, `[text](target)` is a link. */
function plain(message: string): { text: string } {
  const text = withoutPlaceholders(message);
  return { text: text.includes("](") ? withoutBrackets(text) : text };
}

/** GitHub shows a related location only where the message links to its id. */
function messageOf(diagnostic: Diagnostic): { text: string } {
  const own = cellPrefix(diagnostic) + diagnostic.message;
  if (diagnostic.related.length === 0) return plain(own);
  const escaped = (text: string): string => withoutBrackets(withoutPlaceholders(text));
  const links = diagnostic.related.map(
    (use, id) =>
      `[${escaped(`${use.file}:${use.line}`)}](${id}): ${escaped(cellPrefix(use) + use.message)}`,
  );
  return { text: [escaped(own), ...links].join("\n") };
}

/** A link to a page of the manual would lead nowhere from a report, so only its text stays. */
function withoutRelativeLinks(markdown: string): string {
  return markdown.replace(/\[([^[\]]*)\]\([\w./-]*(?:\.md|\.md#[\w-]+|#[\w-]+)\)/g, "$1");
}

function descriptorOf({ id, severity, docs }: Rule): object {
  const why = withoutRelativeLinks(docs.why);
  const [lead = ""] = why.split("\n\n");
  // A lead that ends in a colon is cut off from its list or table.
  const described = plain(`${docs.summary} ${lead}`.replace(/(?<=\.) (?:(?!\. ).)*:$/s, ""));
  return {
    id,
    shortDescription: plain(docs.summary),
    fullDescription: described.text.length <= MAX_DESCRIPTION ? described : plain(docs.summary),
    help: { ...plain(why), markdown: withoutPlaceholders(why) },
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

/** A skipped part is no finding, so SARIF has it as a notification about the run. */
function invocation(skipped: readonly SkippedPlace[]): object {
  const toolExecutionNotifications = skipped.map((part) => ({
    descriptor: { id: part.kind },
    level: "warning",
    message: plain(`Not checked: ${cellPrefix(part)}${part.reason}.`),
    locations: [{ physicalLocation: physicalLocation(part) }],
  }));
  return { executionSuccessful: true, toolExecutionNotifications };
}

export function sarifLog(
  diagnostics: readonly Diagnostic[],
  rules: readonly Rule[],
  skipped?: readonly SkippedPlace[],
): object {
  const results = diagnostics.map((diagnostic) => ({
    ruleId: diagnostic.rule,
    ruleIndex: rules.findIndex(({ id }) => id === diagnostic.rule),
    level: LEVELS[diagnostic.severity],
    message: messageOf(diagnostic),
    partialFingerprints: { primaryLocationLineHash: diagnostic.lineHash() },
    locations: [{ physicalLocation: physicalLocation(diagnostic) }],
    relatedLocations: diagnostic.related.map((use, id) => ({
      id,
      physicalLocation: physicalLocation(use),
      message: plain(cellPrefix(use) + use.message),
    })),
  }));
  const run = {
    tool: { driver: { name: "kryolens", version, rules: rules.map(descriptorOf) } },
    originalUriBaseIds: { [BASE]: { uri: pathToFileURL(`${process.cwd()}/`).href } },
    columnKind: "utf16CodeUnits",
    invocations: skipped && [invocation(skipped)],
    results,
  };
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [run],
  };
}
