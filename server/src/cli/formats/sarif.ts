// SARIF 2.1.0, as code scanning services read it.
import { pathToFileURL } from "node:url";
import { version } from "../../../../package.json";
import type { Rule } from "../../rules/rule";
import { cellPrefix, type Diagnostic, type PrintedPlace } from "../diagnostics";
import type { SkippedPlace } from "../skipped";

const LEVELS = { error: "error", warning: "warning", info: "note", hint: "note" };
const BASE = "%SRCROOT%";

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

/** In a SARIF message, `[text](target)` is a link. */
function plain(message: string): { text: string } {
  const text = withoutPlaceholders(message);
  return { text: text.includes("](") ? text.replace(/[[\]\\]/g, "\\$&") : text };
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
  const descriptors = rules.map(({ id, severity, docs }) => ({
    id,
    shortDescription: plain(docs.summary),
    help: { ...plain(docs.why), markdown: withoutPlaceholders(docs.why) },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const results = diagnostics.map((diagnostic) => ({
    ruleId: diagnostic.rule,
    ruleIndex: rules.findIndex(({ id }) => id === diagnostic.rule),
    level: LEVELS[diagnostic.severity],
    message: plain(cellPrefix(diagnostic) + diagnostic.message),
    locations: [{ physicalLocation: physicalLocation(diagnostic) }],
    relatedLocations: diagnostic.related.map((use, id) => ({
      id,
      physicalLocation: physicalLocation(use),
      message: plain(cellPrefix(use) + use.message),
    })),
  }));
  const run = {
    tool: { driver: { name: "kryolens", version, rules: descriptors } },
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
