// YAML as a tree of data, with each character of a scalar traced to its place in the file.
import { isMap, isScalar, isSeq, type Pair, type Scalar, type YAMLMap } from "yaml";
import { lineEnd, lineStart, startsLine } from "../base/layout";
import { type Span, trimmed } from "../base/text";
import { Fragment, type Quoting } from "../documents/fragment";
import { type DataEntry, type DataNode, type DataText, MAX_DATA_DEPTH, spanInFile } from "./data";
import { innerSpanOf, parseYaml, spanOf, type Yaml } from "./yaml";

function treeOf({ text }: Fragment): Yaml {
  return parseYaml({ text, generated: false }, { start: 0, end: text.length });
}

/** Returns the documents of a text, or undefined if it is not valid YAML. */
export function readYaml(source: Fragment, yaml = treeOf(source)): DataNode[] | undefined {
  if (yaml.broken) return undefined;
  const reader = new YamlReader(source, yaml);
  return yaml.documents.map(({ contents }) => reader.nodeOf(contents, false, 0));
}

/** Returns the documents of the lines above a syntax error, if those are valid by themselves. */
export function readYamlAboveFault(source: Fragment): DataNode[] {
  const { fault } = treeOf(source);
  return (fault && readYaml(source.slice(0, lineStart(source.text, fault.span.start)))) ?? [];
}

class YamlReader {
  /** An alias gives the same node as its anchor, so nothing is copied. */
  private readonly anchored = new Map<unknown, DataNode>();

  constructor(
    private readonly source: Fragment,
    private readonly yaml: Yaml,
  ) {}

  /** A node is shared if it lies under an anchor, where an edit would reach other places too. */
  nodeOf(node: unknown, isShared: boolean, depth: number): DataNode {
    const span = spanInFile(this.source, trimmed(this.source.text, spanOf(node)));
    const unknown = { kind: "computed", span } as const;
    const target = this.yaml.resolve(node);
    if (target !== node) return this.anchored.get(target) ?? unknown;
    if (!isMap(node) && !isSeq(node) && !isScalar(node)) return { kind: "null", span };
    if (depth > MAX_DATA_DEPTH) return unknown;
    const shares = isShared || node.anchor !== undefined;
    const inner = (child: unknown): DataNode => this.nodeOf(child, shares, depth + 1);
    let made: DataNode;
    if (isSeq(node)) made = { kind: "list", span, items: node.items.map(inner) };
    else if (isMap(node)) {
      const entries = node.items.flatMap((pair) =>
        this.entryOf(node, pair, inner(pair.value), shares),
      );
      made = { kind: "map", span, entries };
    } else if (node.value === null) made = { kind: "null", span };
    else made = isAsWritten(node) ? this.textOf(node, shares) : unknown;
    if (node.anchor !== undefined) this.anchored.set(node, made);
    return made;
  }

  private entryOf(map: YAMLMap, pair: Pair, value: DataNode, isShared: boolean): DataEntry[] {
    if (!isScalar(pair.key)) return [];
    // The first entry stays, so that several removals cannot leave a null in place of the map.
    const isRemovable = !isShared && !map.flow && pair !== map.items[0];
    const removal = () => (isRemovable ? this.lineRemoval(pair) : undefined);
    return [{ key: this.textOf(pair.key, isShared), value, removal }];
  }

  private lineRemoval({ key, value }: Pair): ReturnType<Fragment["edit"]> {
    const { text } = this.source;
    const [{ start }, { end }] = [spanOf(key), spanOf(value)];
    const isAlone = startsLine(text, start) && lineEnd(text, start) === end;
    if (!isAlone || !isScalar(value) || value.anchor !== undefined) return undefined;
    const above = lineStart(text, start);
    return this.source.edit({ start: above - (text.endsWith("\r\n", above) ? 2 : 1), end }, "");
  }

  private textOf(scalar: Scalar, isShared: boolean): DataText {
    const { source } = this;
    const { start, end } = innerSpanOf(scalar);
    const isBlock = scalar.type?.startsWith("BLOCK") ?? false;
    const body: Span = {
      start: isBlock ? Math.min(lineEnd(source.text, start) + 1, end) : start,
      end,
    };
    const content = traced(source.slice(body.start, body.end), scalar).within(escaperOf(scalar));
    return {
      kind: "text",
      span: spanInFile(source, body),
      content: isShared ? content.readOnly() : content,
      isVerbatim: scalar.type === "BLOCK_LITERAL",
    };
  }
}

/**
 * Kubernetes and Helm read YAML 1.1, so a plain `yes`, or a number with another spelling, does not
 * arrive as written. Nor does what a tag such as `!Ref` computes.
 */
function isAsWritten({ type, tag, value, source = "" }: Scalar): boolean {
  if (tag?.startsWith("!") && tag !== "!Sub") return false;
  if (type !== "PLAIN") return true;
  if (typeof value === "string") return !/^(?:y|n|yes|no|on|off|\d[\d_]*)$/i.test(value);
  return JSON.stringify(value) === source.toLowerCase();
}

function escaperOf({ type }: Scalar): Quoting["escape"] {
  return (text) => {
    if (type === "QUOTE_DOUBLE") return JSON.stringify(text).slice(1, -1);
    if (/[\r\n]/.test(text)) return undefined;
    if (type === "QUOTE_SINGLE") return text.replaceAll("'", "''");
    const changesPlain = /[#,[\]{}]|:(?:\s|$)|^[\s"'&*!|>%@`]|^-\s/.test(text);
    return type === "PLAIN" && changesPlain ? undefined : text;
  };
}

/** Each pattern finds what a style may change: a run of blanks, in its group, or an escape. */
const RESPELLED = {
  double: /((?:\s|\\[\snrt])+)|\\(?:x\w{2}|u\w{4}|U\w{8}|.)/g,
  single: /(\s+)|''/g,
  other: /(\s+)/g,
};

/** Lines up the written text of a scalar with the text that the parser has made of it. */
function traced(written: Fragment, { type, source: read = "" }: Scalar): Fragment {
  if (written.text === read) return written;
  const style = type === "QUOTE_DOUBLE" ? "double" : type === "QUOTE_SINGLE" ? "single" : "other";
  const parts: Fragment[] = [];
  const blanks = /\s*/y;
  let [done, at] = [0, 0];
  for (const { index, 0: found, 1: gap } of written.text.matchAll(RESPELLED[style])) {
    at += index - done;
    blanks.lastIndex = at;
    const width = found.startsWith("\\U") && (read.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
    const meant = gap === undefined ? read.slice(at, at + width) : (blanks.exec(read)?.[0] ?? "");
    // The blanks that both end with keep their own positions.
    let kept = 0;
    while (gap && kept < meant.length - 1 && gap.at(-1 - kept) === meant.at(-1 - kept)) kept++;
    const end = index + found.length;
    const changed = written.slice(index, end - kept);
    parts.push(
      written.slice(done, index),
      found === meant ? changed : changed.standingFor(meant.slice(0, meant.length - kept)),
      written.slice(end - kept, end),
    );
    [done, at] = [end, at + meant.length];
  }
  const result = Fragment.join([...parts, written.slice(done)]);
  return result.text === read ? result : written.standingFor(read).readOnly();
}
