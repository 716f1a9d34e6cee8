// The serializer that Flink creates for each part of a type, and the bytes that it writes.
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { is } from "../../../semantic/symbols/symbols";
import { BOXES, isClass, STRING, symbolOf, type Type } from "../../../semantic/symbols/types";
import type { TypeInfo, TypePart } from "./type-info";
import { EITHER, ROW } from "../names";
import { isScalaLibrary } from "./scala-members";

/** Bytes that are written for every value that is not null. */
export interface SerializerConstant {
  readonly bytes: number;
  readonly holds?: "header" | "length" | "scale" | "tag" | "null mask";
}

/** What follows the constants. */
export type Rest =
  /** A varint of the length plus one, then a varint of each UTF-16 unit. */
  | { readonly kind: "chars" }
  /** The number in two's complement. The constants `ZERO`, `ONE` and `TEN` have none. */
  | { readonly kind: "digits" }
  /** Each part once; each part once for every element or entry; one of the parts. */
  | { readonly kind: "fields" | "elements" | "entries" | "side" }
  /**
   * Elements that an array's serializer writes by itself: primitives of `each` bytes, or strings as
   * `chars`.
   */
  | { readonly kind: "primitives"; readonly each: number }
  | { readonly kind: "strings" }
  /** What only the serializer knows. */
  | { readonly kind: "opaque" };

export interface WireFormat {
  /** The simple name of Flink's class, where that is known. */
  readonly name: string | undefined;
  readonly constants: readonly SerializerConstant[];
  readonly rest?: Rest;
}

export interface Serializer extends WireFormat {
  readonly info: TypeInfo;
  /** It sits inside a `NullableSerializer`. */
  readonly wrapped: boolean;
  /**
   * The number of bytes before the value that say whether it is null: one from its holder, and one
   * from its wrapper. For a null, nothing follows the first of them.
   */
  readonly nullFlags: number;
  /** It is Kryo, or a part of it is. */
  readonly hasKryo: boolean;
  readonly parts: readonly { readonly part: TypePart; readonly serializer: Serializer }[];
}

const LENGTH: SerializerConstant = { bytes: 4, holds: "length" };

const fixed = (name: string, bytes: number): WireFormat => ({ name, constants: [{ bytes }] });
const opaque = (name?: string): WireFormat => ({ name, constants: [], rest: { kind: "opaque" } });
const format = (
  name: string,
  kind: Exclude<Rest["kind"], "primitives">,
  ...constants: SerializerConstant[]
): WireFormat => ({
  name,
  constants,
  rest: { kind },
});

const PRIMITIVE_BYTES: Record<string, number> = {
  Boolean: 1,
  Byte: 1,
  Short: 2,
  Char: 2,
  Int: 4,
  Float: 4,
  Long: 8,
  Double: 8,
};

const LEAVES = new Map<string, WireFormat>([
  ...Object.entries(PRIMITIVE_BYTES).flatMap(([name, bytes]): [string, WireFormat][] => [
    [BOXES.get(name.toLowerCase()) ?? name, fixed(`${name}Serializer`, bytes)],
    [`org.apache.flink.types.${name}Value`, fixed(`${name}ValueSerializer`, bytes)],
  ]),
  ["java.lang.Void", fixed("VoidSerializer", 1)],
  [STRING, format("StringSerializer", "chars")],
  ["java.math.BigInteger", format("BigIntSerializer", "digits", LENGTH)],
  [
    "java.math.BigDecimal",
    format("BigDecSerializer", "digits", LENGTH, { bytes: 4, holds: "scale" }),
  ],
  ["java.util.Date", fixed("DateSerializer", 8)],
  ["java.sql.Date", fixed("SqlDateSerializer", 8)],
  ["java.sql.Time", fixed("SqlTimeSerializer", 8)],
  ["java.sql.Timestamp", fixed("SqlTimestampSerializer", 12)],
  ["java.time.Instant", fixed("InstantSerializer", 12)],
  ["java.time.LocalDate", fixed("LocalDateSerializer", 6)],
  ["java.time.LocalTime", fixed("LocalTimeSerializer", 7)],
  ["java.time.LocalDateTime", fixed("LocalDateTimeSerializer", 13)],
  ["org.apache.flink.types.NullValue", fixed("NullValueSerializer", 0)],
  ["org.apache.flink.types.StringValue", opaque("StringValueSerializer")],
]);

export function serializerOf(info: TypeInfo): Serializer {
  return build(info, { flagged: false, wrapped: false });
}

/** What the holder of a part does about nulls. */
interface Guard {
  readonly flagged: boolean;
  readonly wrapped: boolean;
}

function build(info: TypeInfo, guard: Guard): Serializer {
  const own = formatOf(info);
  // `NullableSerializer.wrap` leaves alone what is wrapped already.
  const wrapped = guard.wrapped || info.nullable === true;
  const delegated =
    own.rest?.kind === "primitives" || own.rest?.kind === "strings" ? [] : info.parts;
  const parts = delegated.map((part) => ({
    part,
    serializer: build(part.info, guardOf(info, own, part)),
  }));
  const hasKryo = info.kind === "generic" || parts.some(({ serializer }) => serializer.hasKryo);
  return {
    ...own,
    info,
    wrapped,
    nullFlags: Number(guard.flagged) + Number(wrapped),
    hasKryo,
    parts,
  };
}

const FLAGS_NULLS = new Set(["PojoSerializer", "GenericArraySerializer", "SetSerializer"]);

function guardOf(
  { nullable, kind }: TypeInfo,
  { name = "" }: WireFormat,
  { step }: TypePart,
): Guard {
  return {
    flagged: FLAGS_NULLS.has(name) || (name === "MapSerializer" && step === "{value}"),
    wrapped: nullable === true && (kind === "list" || step === "{key}"),
  };
}

function formatOf(info: TypeInfo): WireFormat {
  const { kind, type, parts, via } = info;
  if (kind === "generic") return opaque("KryoSerializer");
  if (via === "avro") return opaque("AvroSerializer");
  if (via === "writable") return opaque("WritableSerializer");
  const symbol = symbolOf(type);
  if (info.custom || (symbol && isScalaLibrary(symbol))) return opaque();
  switch (kind) {
    case "pojo":
      // A value of an abstract class is of some subclass, whose own serializer writes it.
      if (symbol && is(symbol, "abstract")) return opaque("PojoSerializer");
      return format("PojoSerializer", "fields", { bytes: 1, holds: "header" });
    case "tuple":
      return parts.length === 0
        ? fixed("Tuple0Serializer", 1)
        : format("TupleSerializer", "fields");
    case "enum":
      return fixed("EnumSerializer", 4);
    case "array":
      return arrayFormat(info);
    case "list":
      return format("ListSerializer", "elements", LENGTH);
    case "set":
      return format("SetSerializer", "elements", LENGTH);
    case "map":
      return format("MapSerializer", "entries", LENGTH);
    case "value":
      return leafFormat(type) ?? valueFormat(type);
    case "basic":
    case "other":
      return leafFormat(type) ?? compositeFormat(info);
    case "case":
    case "unknown":
      return opaque();
  }
}

function leafFormat(type: Type): WireFormat | undefined {
  return LEAVES.get(
    type.kind === "primitive"
      ? (BOXES.get(type.name) ?? "")
      : type.kind === "class"
        ? type.name
        : "",
  );
}

/** A subclass of one of Flink's values is written as that value. */
function valueFormat(type: Type): WireFormat {
  const inherited = [...LEAVES].find(([name]) => isSubtype(type, name));
  const copyable = isSubtype(type, "org.apache.flink.types.CopyableValue");
  return inherited?.[1] ?? opaque(copyable ? "CopyableValueSerializer" : "ValueSerializer");
}

function compositeFormat({ type, parts }: TypeInfo): WireFormat {
  if (isSubtype(type, EITHER))
    return format("EitherSerializer", "side", { bytes: 1, holds: "tag" });
  // The mask has two bits for the kind of the row, and one for each field. A part that is unknown
  // may be an array of many.
  if (isClass(type, ROW) && parts.length > 0 && parts.every(({ info }) => info.kind !== "unknown"))
    return format("RowSerializer", "fields", {
      bytes: Math.ceil((parts.length + 2) / 8),
      holds: "null mask",
    });
  return opaque();
}

/** The declared element decides: a `T[]` is an array of objects whatever `T` is bound to. */
function arrayFormat({ type, parts }: TypeInfo): WireFormat {
  const element = type.kind === "array" ? type.element : undefined;
  if (element?.kind === "primitive") {
    const name = element.name.replace(/^./, (first) => first.toUpperCase());
    const each = PRIMITIVE_BYTES[name];
    return each
      ? {
          name: `${name}PrimitiveArraySerializer`,
          constants: [LENGTH],
          rest: { kind: "primitives", each },
        }
      : opaque();
  }
  if (isClass(element, STRING)) return format("StringArraySerializer", "strings", LENGTH);
  const mayBePrimitive =
    (!element || element.kind === "unknown") &&
    parts.some(({ info }) => /basic|unknown/.test(info.kind));
  return mayBePrimitive ? opaque() : format("GenericArraySerializer", "elements", LENGTH);
}

export interface Size {
  /** The fewest bytes of a value that holds no null, with its null flags. */
  readonly least: number;
  /** Every such value has that many. */
  readonly exact: boolean;
}

export function sizeOf({ constants, rest, nullFlags, parts }: Serializer): Size {
  const own = constants.reduce((sum, { bytes }) => sum + bytes, nullFlags);
  if (!rest) return { least: own, exact: true };
  if (rest.kind !== "fields" && rest.kind !== "side")
    return { least: own + Number(rest.kind === "chars"), exact: false };
  const sizes = parts.map(({ serializer }) => sizeOf(serializer));
  const exact = sizes.every((size) => size.exact);
  if (rest.kind === "fields")
    return { least: sizes.reduce((sum, { least }) => sum + least, own), exact };
  const smallest = sizes.length > 0 ? Math.min(...sizes.map(({ least }) => least)) : 0;
  return { least: own + smallest, exact: exact && sizes.every(({ least }) => least === smallest) };
}
