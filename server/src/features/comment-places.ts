// Where a line of comment can be put without changing what a file says.
import { visit } from "yaml";
import { memo } from "../base/memo";
import type { Span } from "../base/text";
import { type Format, kindOf } from "../documents/kinds";
import { whole } from "../options/sources/files/building";
import { mask } from "../documents/templates";
import { parseYaml, spanOf } from "../syntax/yaml";
import { type Cst, type Grammar, withinLimits } from "../syntax/cst";
import type { SourceFile } from "../project/workspace";

const GRAMMARS: Partial<Record<Format, Grammar>> = {
  java: "java",
  scala: "scala",
  python: "python",
  shell: "bash",
};

/** The tokens of XML and of SQL that may hold a line break. */
const TOKENS: Partial<Record<Format, RegExp>> = {
  xml: /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<value>[^<]*<|<[^<>]*>/g,
  sql: /--.*|\/\*[^]*?(?:\*\/|$)|'[^']*'|"[^"]*"|`[^`]*`/g,
};

function stringsIn(node: Cst): Span[] {
  return /string|heredoc_redirect/.test(node.type)
    ? [{ start: node.start, end: node.end }]
    : node.children.flatMap(stringsIn);
}

/** A literal block is left out: the files that it holds have comments of their own. */
function scalarsIn(file: SourceFile): Span[] {
  const spans: Span[] = [];
  for (const document of parseYaml(mask(file.text), whole(file)).documents) {
    visit(document, {
      Scalar(_, scalar) {
        if (scalar.type !== "BLOCK_LITERAL") spans.push(spanOf(scalar));
      },
    });
  }
  return spans;
}

/** The parts of a file in which a comment would be text, or a syntax error. */
const unbreakableSpans = memo((file: SourceFile): Span[] => {
  const { path, text, workspace } = file;
  const { id, format = "text" } = kindOf(path) ?? {};
  const [grammar, tokens] = [GRAMMARS[format], TOKENS[format]];
  if (tokens)
    return Array.from(text.matchAll(tokens), (token) => ({
      start: token.index,
      end: token.index + token[0].length,
    }));
  if (!grammar) return id === "yaml" ? scalarsIn(file) : [];
  return withinLimits(
    () => stringsIn(workspace.toolkit.parse(grammar, text).root),
    () => [],
  );
});

/** Whether a comment can go on a new line at `offset`, which starts a line. */
export function takesComment(file: SourceFile, offset: number): boolean {
  return (
    !file.text.startsWith("<?xml", offset) &&
    !unbreakableSpans(file).some(({ start, end }) => start < offset && offset < end)
  );
}
