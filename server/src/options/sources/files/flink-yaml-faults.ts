// Valid YAML that Flink's loader fails on.
import { CST, isAlias, isCollection, isMap, isScalar, Lexer, parseDocument, visit } from "yaml";
import { startsLine } from "../../../base/layout";
import { type Span, spanAt, textIn, trimmed } from "../../../base/text";
import type { SourceFile } from "../../../project/workspace";
import type { Problem, Repair } from "../../problem";
import type { Replacement } from "../../setting";
import { replace } from "./building";
import { UNDECODABLE } from "../../../documents/encoding";
import { hasHole } from "../../../documents/templates";
import { innerSpanOf, sourceOf, spanOf, type Yaml } from "../../../syntax/yaml";

/** The loader decodes the whole file, comments included, and stops at the first wrong byte. */
export function undecodable(text: string, region: Span): Problem | undefined {
  const at = textIn(text, region).indexOf(UNDECODABLE);
  if (at < 0) return undefined;
  const reason = "this line is not valid UTF-8; save the file in that encoding";
  return {
    kind: "syntax",
    span: spanAt(region.start + at, 1),
    cause: "invalid",
    loader: "Flink",
    reason,
  };
}

/** Between tokens, the loader takes a tab only after a plain scalar on the same line. */
export function strayTab(file: SourceFile, text: string, region: Span): Problem | undefined {
  const source = textIn(text, region).replace(/\r(?!\n)/g, "\n");
  if (!source.includes("\t")) return undefined;
  const tabs: Span[] = [];
  let [offset, previous, beforeThat] = [region.start, "", ""];
  for (const token of new Lexer().lex(source)) {
    if (
      previous !== CST.SCALAR &&
      beforeThat !== CST.SCALAR &&
      /^[ \t]+$/.test(token) &&
      token.includes("\t")
    ) {
      tabs.push(spanAt(offset, token.length));
    }
    if (token !== CST.SCALAR && token !== CST.DOCUMENT && token !== CST.FLOW_END)
      offset += token.length;
    [beforeThat, previous] = [previous, token];
  }
  const [span] = tabs;
  return span && { kind: "syntax", span, cause: "tab", ...tabRepair(file, text, region, tabs) };
}

const TAB_WIDTHS = [2, 4, 8];

/** The nesting that a text has after some edits, as JSON. Undefined where it is no valid YAML. */
function nestingAfter(
  text: string,
  region: Span,
  edits: readonly Replacement[],
): string | undefined {
  const kept = edits.map(
    (edit, i) => text.slice(edits[i - 1]?.end ?? region.start, edit.start) + edit.text,
  );
  const edited = kept.join("") + text.slice(edits.at(-1)?.end, region.end);
  const { contents, errors } = parseDocument(edited.replace(/\r(?!\n)/g, "\n"), {
    logLevel: "error",
  });
  const shape: string[] = [];
  visit(contents, { Scalar: (_, { source }, path) => void shape.push(`${path.length} ${source}`) });
  return errors.length > 0 ? undefined : JSON.stringify(shape);
}

/**
 * A tab that indents may stand for several widths. The repair is safe where all that give valid
 * YAML nest the keys alike.
 */
function tabRepair(
  file: SourceFile,
  text: string,
  region: Span,
  tabs: readonly Span[],
): { width: number; repair: Repair } | undefined {
  const ownWidth = /^\S.*[\r\n]+( +)[^\s#]/m.exec(textIn(text, region))?.[1]?.length;
  const readings = [...new Set([ownWidth ?? 2, ...TAB_WIDTHS])].flatMap((width) => {
    const spaces = (tab: Span): string =>
      startsLine(text, tab.start) ? textIn(text, tab).replaceAll("\t", " ".repeat(width)) : " ";
    const edits = tabs.flatMap((tab) => replace(file, tab, spaces(tab)));
    const nesting = nestingAfter(text, region, edits);
    return nesting === undefined ? [] : [{ width, edits, nesting }];
  });
  const [first] = readings;
  if (!first) return undefined;
  const safe = readings.every(({ nesting }) => nesting === first.nesting);
  return { width: first.width, repair: { safe, change: () => first.edits } };
}

/** The loader's own limit on aliases of lists and maps. */
const MAX_ALIASES = 50;

export function structuralFaults(text: string, yaml: Yaml, generated: boolean): Problem[] {
  const kind = "syntax";
  const [first, second] = yaml.documents;
  if (!first || generated) return [];
  if (second) return [{ span: spanAt(second.range[0], 3), kind, cause: "second-document" }];
  const root = first.contents;
  if (root && !isMap(root) && !(isScalar(root) && root.value === null)) {
    const span = trimmed(text, spanOf(root));
    return hasHole(textIn(text, span)) ? [] : [{ span, kind, cause: "no-mapping" }];
  }
  const faults: Problem[] = [];
  let aliases = 0;
  visit(first, {
    Alias(_, alias) {
      if (isCollection(yaml.resolve(alias)) && ++aliases === MAX_ALIASES + 1) {
        faults.push({
          span: spanOf(alias),
          kind,
          cause: "too-many-aliases",
          limit: MAX_ALIASES,
        });
      }
    },
    Map(_, map, path) {
      const seen = new Set<unknown>();
      const inList = path.some((node) => isCollection(node) && !isMap(node));
      for (const { key } of map.items) {
        if (isAlias(key) || !isScalar(key) || hasHole(sourceOf(key) ?? "")) continue;
        const span = innerSpanOf(key);
        if (seen.has(key.value))
          faults.push({ span, kind, cause: "duplicate-key", key: key.source ?? "" });
        else if (!inList && key.value !== null && typeof key.value !== "string") {
          faults.push({
            span,
            kind,
            cause: "key-is-no-text",
            key: key.source ?? "",
            type: typeof key.value,
          });
        }
        seen.add(key.value);
      }
    },
  });
  return faults;
}
