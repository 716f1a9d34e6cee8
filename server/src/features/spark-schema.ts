// An encoder's schema in words, for the hover, the code lens, the view and the CLI alike.
import type { Location } from "../base/text";
import {
  type Encoding,
  type FaultInTree,
  faultsIn,
  fieldAtFault,
  placeOfMember,
} from "../engines/spark/encoders/verdict";
import type { EncodedClass } from "./encoded-classes";

export interface SchemaNode {
  /** A column's name, or `element`, `key` or `value`. */
  readonly name: string;
  /** As `printSchema` writes it, such as `integer (nullable = false)`. */
  readonly type: string;
  readonly hasFault: boolean;
  readonly at: Location | undefined;
  readonly parts: readonly SchemaNode[];
}

export interface SchemaFault {
  readonly effect: "fails" | "loses" | "unreadable";
  /** The column or the field, such as `address.zip`. It is empty for the class itself. */
  readonly path: string;
}

const MOST_PATHS = 3;

const ENCODER_NAMES: Record<EncodedClass["style"], string> = {
  product: "product encoder",
  bean: "bean encoder",
  binary: "binary encoder",
};

function nodeOf(name: string, encoding: Encoding, flag?: string, at?: Location): SchemaNode {
  const { dataType, nullable } = encoding;
  const parts = partsOf(encoding);
  const hasFault = encoding.faults.length > 0 || parts.some((part) => part.hasFault);
  const node = { name, hasFault, at, parts };
  if (dataType.kind === "refused") return { ...node, type: "<no encoder>" };
  if (dataType.kind === "unknown") return { ...node, type: "<not known>" };
  const type = dataType.kind === "atomic" ? dataType.name : dataType.kind;
  return { ...node, type: flag ? `${type} (${flag} = ${nullable})` : type };
}

function partsOf({ dataType }: Encoding): SchemaNode[] {
  switch (dataType.kind) {
    case "struct":
      return dataType.columns.map(({ name, encoding, member }) =>
        nodeOf(name, encoding, "nullable", member && placeOfMember(member)),
      );
    case "array":
      return [nodeOf("element", dataType.element, "containsNull")];
    case "map":
      return [nodeOf("key", dataType.key), nodeOf("value", dataType.value, "valueContainsNull")];
    default:
      return [];
  }
}

/** Returns the columns of a Dataset. A type that is no struct gets the one column `value`. */
export function columnsOf(encoding: Encoding): SchemaNode[] {
  const isStruct = encoding.dataType.kind === "struct";
  return isStruct ? partsOf(encoding) : [nodeOf("value", encoding, "nullable")];
}

/** Draws columns as `printSchema` does, in at most `limit` lines and one that counts the rest. */
export function schemaLines(columns: readonly SchemaNode[], limit = Infinity): string[] {
  const linesOf = ({ name, type, parts }: SchemaNode, prefix: string): string[] => [
    `${prefix}-- ${name.replace(/[\r\n]/g, " ")}: ${type}`,
    ...parts.flatMap((part) => linesOf(part, `${prefix}    |`)),
  ];
  const lines = ["root", ...columns.flatMap((column) => linesOf(column, " |"))];
  return lines.length > limit + 1
    ? [...lines.slice(0, limit), ` … ${lines.length - limit} more lines`]
    : lines;
}

/** Returns nothing for a fault that no round trip is sure to meet. */
export function faultOf({ fault: { cause, stage, effect }, path }: FaultInTree): SchemaFault[] {
  // A property without a setter is never read back, and only some periods have days.
  const isNeverRead = stage !== "make" && stage !== "write" && path.some((it) => it.isWriteOnly);
  if (isNeverRead || cause.kind === "period-days") return [];
  const field = fieldAtFault(cause);
  const steps = field ? [...path, field] : path;
  const failure = stage === "read" ? "unreadable" : "fails";
  return [
    { effect: effect === "loses" ? effect : failure, path: steps.map((it) => it.name).join(".") },
  ];
}

/** Returns what goes wrong on a round trip, whether or not the project makes one. */
export function schemaFaults(encoding: Encoding): SchemaFault[] {
  return faultsIn(encoding).flatMap(faultOf);
}

const EFFECTS = [
  { effect: "fails", whole: "cannot be encoded", part: "cannot encode" },
  { effect: "loses", whole: "loses its content", part: "loses" },
  { effect: "unreadable", whole: "cannot be read back", part: "cannot read back" },
] as const;

function faultsInWords(faults: readonly SchemaFault[]): string[] {
  return EFFECTS.flatMap(({ effect, whole, part }) => {
    const paths = [...new Set(faults.filter((it) => it.effect === effect).map((it) => it.path))];
    if (paths.length === 0) return [];
    const more = paths.length > MOST_PATHS ? ` and ${paths.length - MOST_PATHS} more` : "";
    return paths.includes("") ? whole : `${part} ${paths.slice(0, MOST_PATHS).join(", ")}${more}`;
  });
}

function isFullyKnown({ type, parts }: SchemaNode): boolean {
  return type !== "<not known>" && parts.every(isFullyKnown);
}

/** Returns the verdict in one line, with the `faults` named. */
export function schemaSummary(
  { style, encoding }: EncodedClass,
  faults = schemaFaults(encoding),
): string {
  if (style === "binary") return `${ENCODER_NAMES.binary} · the whole object in one column`;
  const columns = columnsOf(encoding);
  const hasColumns = encoding.dataType.kind === "struct";
  return [
    ENCODER_NAMES[style],
    ...(hasColumns ? [`${columns.length} ${columns.length === 1 ? "column" : "columns"}`] : []),
    ...faultsInWords(faults),
    ...(columns.every(isFullyKnown) ? [] : [hasColumns ? "parts unknown" : "schema unknown"]),
  ].join(" · ");
}
