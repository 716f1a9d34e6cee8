// Spark takes every class that it does not know for a bean. These are the common ones of the JDK.
import { atLeast } from "../../../base/version";
import { type Type, UNKNOWN } from "../../../semantic/symbols/types";
import type { EncoderContext } from "./derivation";
import {
  type DataType,
  encoded,
  type EncoderFault,
  type Encoding,
  losesAt,
  refused,
  throwsAt,
} from "./verdict";

/** The columns are written `name:type`, and none of them can be null. */
function struct(columns = ""): DataType {
  return {
    kind: "struct",
    columns: Array.from(columns.matchAll(/(\w+):(\w+)/g), ([, name = "", atomic = ""]) => ({
      name,
      member: undefined,
      encoding: { ...encoded(UNKNOWN, { kind: "atomic", name: atomic }), nullable: false },
    })),
  };
}

const LOST = losesAt("write", { kind: "opaque" });
const UNREADABLE = throwsAt("read", { kind: "opaque" });
const NOT_LISTED: DataType = { kind: "unknown" };

const DATE = `date:integer day:integer hours:integer minutes:integer month:integer seconds:integer
  time:long timezoneOffset:integer year:integer`;

const BEANS = new Map<string, [DataType, ...EncoderFault[]]>([
  ["java.lang.Object", [struct(), LOST]],
  ["char", [struct(), LOST, UNREADABLE]],
  ["java.lang.Character", [struct(), LOST, UNREADABLE]],
  ["java.lang.Number", [struct(), LOST, UNREADABLE]],
  ["scala.Tuple2", [struct(), LOST, UNREADABLE]],
  ["scala.Tuple3", [struct(), LOST, UNREADABLE]],
  ["java.util.Optional", [struct("empty:boolean present:boolean"), LOST, UNREADABLE]],
  ["java.util.HashSet", [struct("empty:boolean"), LOST]],
  ["java.util.LinkedHashSet", [struct("empty:boolean"), LOST]],
  ["java.util.TreeSet", [struct("empty:boolean"), LOST]],
  ["java.util.Date", [struct(DATE)]],
  ["java.util.UUID", [struct("leastSignificantBits:long mostSignificantBits:long"), UNREADABLE]],
  [
    "java.time.LocalTime",
    [struct("hour:integer minute:integer nano:integer second:integer"), UNREADABLE],
  ],
  ["java.net.URI", [NOT_LISTED, UNREADABLE]],
]);

export function libraryBean(type: Type, { spark }: EncoderContext): Encoding | undefined {
  if (type.kind !== "class" && type.kind !== "primitive") return undefined;
  if (/^java\.time\.(?:OffsetDateTime|OffsetTime|ZoneOffset)$/.test(type.name))
    return refused(type, { kind: "no-encoder" });
  if (type.name === "java.time.ZonedDateTime" && atLeast(spark, "3.4"))
    return refused(type, { kind: "no-encoder" });
  const known = BEANS.get(type.name);
  return known && { ...encoded(type, ...known), nullable: true };
}
