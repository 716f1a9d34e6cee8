// A type as the tree of its serializers, in words, for the hover, the code lens, the view and the
// CLI alike.
import type { Location } from "../base/text";
import { classLocation, fieldLocation } from "../engines/flink/types/fallbacks";
import {
  type TypeInfo,
  isFullyKnown,
  kryoParts,
  type TypePart,
  pathOf,
} from "../engines/flink/types/type-info";
import {
  type Rest,
  type Serializer,
  serializerOf,
  sizeOf,
} from "../engines/flink/types/serializers";
import { symbolOf, type Type } from "../semantic/symbols/types";

export interface TreeNode {
  /** A field's name, a step such as `[]` or `{key}`, or the root's name. */
  readonly name: string;
  readonly type: string;
  /** The simple name of Flink's class. `null` where it is not known. */
  readonly serializer: string | null;
  /** The size of every value that holds no null. `null` where it varies or is not known. */
  readonly bytes: number | null;
  /** Such as "9 bytes" or "4+ bytes". It is empty where the serializer alone knows. */
  readonly size: string;
  /** The bytes in words, with what they hold. */
  readonly wire: string;
  readonly kryo: "itself" | "inside" | "none";
  /**
   * What may change while old state stays readable. `null` where the parts decide, or it is not
   * known.
   */
  readonly evolution: string | null;
  readonly at: Location | undefined;
  readonly parts: readonly TreeNode[];
  /** How many of its parts are cut off. */
  readonly omitted: number;
}

export interface TreeOptions {
  readonly name: string;
  readonly spell: (type: Type) => string;
  /** The most nodes in the tree. */
  readonly limit: number;
  readonly isKey?: boolean;
}

const MOST_LEVELS = 8;
const KEY_EVOLUTION = "cannot evolve: it is a key";

/**
 * Returns the serializer tree of a type. Given `step`, it returns the tree of that one part, as its
 * holder writes it.
 */
export function treeOf(
  info: TypeInfo,
  { name, spell, limit, isKey }: TreeOptions,
  step?: string,
): TreeNode {
  const whole = serializerOf(info);
  const root = whole.parts.find(({ part }) => part.step === step)?.serializer ?? whole;
  const shown = mostTelling(root, limit);
  const node = (serializer: Serializer, part?: TypePart): TreeNode => {
    const parts = serializer.parts.filter((each) => shown.has(each.serializer));
    const { least, exact } = sizeOf(serializer);
    const symbol = symbolOf(serializer.info.type);
    return {
      name: part?.step ?? name,
      type: spell(serializer.info.type),
      serializer: nameOf(serializer),
      bytes: exact ? least : null,
      size: serializer.rest?.kind === "opaque" ? "" : sizeInWords(serializer),
      wire: wireInWords(serializer),
      kryo: serializer.info.kind === "generic" ? "itself" : serializer.hasKryo ? "inside" : "none",
      evolution: isKey ? (part ? null : KEY_EVOLUTION) : evolutionOf(serializer.info),
      at: (part?.field && fieldLocation(part.field)) ?? (symbol && classLocation(symbol)),
      parts: parts.map((each) => node(each.serializer, each.part)),
      omitted: serializer.parts.length - parts.length,
    };
  };
  return node(root);
}

/** The ways to Kryo first, then the rest level by level. Each comes after its holder. */
function mostTelling(root: Serializer, limit: number): Set<Serializer> {
  const levels = [[root]];
  while (levels.length < MOST_LEVELS)
    levels.push(
      (levels.at(-1) ?? []).flatMap(({ parts }) => parts.map(({ serializer }) => serializer)),
    );
  const all = levels.flat();
  return new Set(
    [...all.filter(({ hasKryo }) => hasKryo), ...all.filter(({ hasKryo }) => !hasKryo)].slice(
      0,
      limit,
    ),
  );
}

function nameOf({ name, wrapped }: Serializer): string | null {
  return name === undefined ? null : wrapped ? `NullableSerializer(${name})` : name;
}

const REST: Record<Exclude<Rest["kind"], "primitives">, string> = {
  chars: "varint length + 1–3 per char",
  strings: "each string",
  digits: "the number's bytes",
  fields: "fields",
  elements: "each element",
  entries: "each key and value",
  side: "left or right",
  opaque: "what it writes",
};

function sizeInWords(serializer: Serializer): string {
  const { least, exact } = sizeOf(serializer);
  return exact ? `${least} ${least === 1 ? "byte" : "bytes"}` : `${least}+ bytes`;
}

function wireInWords(serializer: Serializer): string {
  const { nullFlags, constants, rest, name } = serializer;
  const terms = [
    ...(nullFlags > 0 ? [`${nullFlags} null ${nullFlags === 1 ? "flag" : "flags"}`] : []),
    ...constants.map(({ bytes, holds }) => (holds ? `${bytes} ${holds}` : String(bytes))),
    ...(rest ? [rest.kind === "primitives" ? `${rest.each} per element` : REST[rest.kind]] : []),
  ];
  if (rest?.kind === "opaque" && nullFlags === 0) return name ? "size varies" : "size unknown";
  return terms.length > 1 || rest
    ? `${sizeInWords(serializer)} (${terms.join(" + ")})`
    : sizeInWords(serializer);
}

function evolutionOf({ kind, via }: TypeInfo): string | null {
  if (via === "avro") return "can evolve by Avro's rules";
  if (kind === "pojo") return "can gain and lose fields";
  if (kind === "enum") return "can gain constants";
  if (kind === "tuple" || kind === "case") return "cannot gain or lose fields";
  return kind === "generic" ? "cannot evolve" : null;
}

const MOST_PATHS = 3;

/** The verdict in one line. */
export function summaryOf(info: TypeInfo): string {
  if (info.kind === "unknown") return "serializer unknown";
  if (info.kind === "generic") return "Kryo · cannot evolve";
  const serializer = serializerOf(info);
  const paths = kryoParts(info).map(({ trail }) => pathOf(trail));
  const more = paths.length > MOST_PATHS ? ` and ${paths.length - MOST_PATHS} more` : "";
  const evolution = evolutionOf(info);
  return [
    serializer.name ?? "a serializer of its own",
    paths.length > 0
      ? `Kryo in ${paths.slice(0, MOST_PATHS).join(", ")}${more}`
      : isFullyKnown(info)
        ? "no Kryo"
        : "parts unknown",
    serializer.rest?.kind !== "opaque" && sizeInWords(serializer),
    evolution && info.kind === "pojo" && paths.length > 0 ? "can evolve outside Kryo" : evolution,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A node's name, with its type unless they are the same. */
export function labelOf({ name, type }: TreeNode): string {
  return name === type ? name : `${name}: ${type}`;
}

export function detailOf({ serializer, wire, evolution }: TreeNode): string {
  return [serializer ?? "serializer not known", wire, evolution].filter(Boolean).join(" · ");
}

export function omittedInWords(omitted: number): string {
  return `… ${omitted} more ${omitted === 1 ? "part" : "parts"}`;
}

interface TreeRow {
  /** The lines that lead to the node, and its label. */
  readonly branch: string;
  /** It is absent in the row that counts the parts that are cut off. */
  readonly node?: TreeNode;
}

function rowsBelow(node: TreeNode, label: (node: TreeNode) => string): TreeRow[] {
  const blocks: TreeRow[][] = [
    ...node.parts.map((part) => [{ branch: label(part), node: part }, ...rowsBelow(part, label)]),
    ...(node.omitted > 0 ? [[{ branch: omittedInWords(node.omitted) }]] : []),
  ];
  return blocks.flatMap((rows, i) => {
    const [fork, trunk] = i === blocks.length - 1 ? ["└ ", "  "] : ["├ ", "│ "];
    return rows.map((row, n) => ({ ...row, branch: (n === 0 ? fork : trunk) + row.branch }));
  });
}

function oneLineLabel(node: TreeNode): string {
  return labelOf(node).replace(/\s+/g, " ");
}

/** The tree, drawn for a font of fixed width. */
export function treeLines(root: TreeNode): string[] {
  const label = (node: TreeNode): string =>
    `${node.kryo === "itself" ? "[KRYO] " : ""}${oneLineLabel(node)}`;
  return [{ branch: label(root), node: root }, ...rowsBelow(root, label)].map(({ branch, node }) =>
    node ? `${branch}  ${detailOf(node)}` : branch,
  );
}

const WIDEST_SERIALIZER = 28;
const GAP = "  ";

function fit(text: string, width: number): string {
  return text.length > width ? `${text.slice(0, width - 1)}…` : text.padEnd(width);
}

/** The parts of a tree in three columns, with no line longer than `width`. */
export function partsTable(root: TreeNode, width: number): string[] {
  const rows = rowsBelow(root, oneLineLabel).map(({ branch, node }) => ({
    branch,
    // The name of a serializer that wraps another is too long for a column.
    serializer: node ? (node.serializer?.replace("Serializer(", "(") ?? "not known") : "",
    size: node?.size ?? "",
  }));
  const widest = (column: keyof (typeof rows)[number]): number =>
    Math.max(...rows.map((row) => row[column].length));
  const serializers = Math.min(widest("serializer"), WIDEST_SERIALIZER);
  const room = width - serializers - widest("size") - 2 * GAP.length;
  const branches = Math.min(widest("branch"), room);
  return rows.map(({ branch, serializer, size }) =>
    [fit(branch, branches), fit(serializer, serializers), size].join(GAP).trimEnd(),
  );
}
