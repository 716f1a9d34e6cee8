// Sorted and linked collections in fields whose serializer reads back a `HashMap` or a `HashSet`,
// and collections in fields whose serializer takes only a `List`.
import { memo } from "../../../base/memo";
import { locate, type Location } from "../../../base/text";
import type { Version } from "../../../base/version";
import type { Workspace } from "../../../project/workspace";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { type Field, shortName } from "../../../semantic/symbols/symbols";
import { selfType, type Type } from "../../../semantic/symbols/types";
import { makerOf, type Value } from "../../../semantic/values";
import { collectionsStoredIn } from "./field-stores";
import type { TypeInfo } from "./type-info";
import { reachedTypes } from "./verdicts";

export interface LostOrder {
  readonly at: Location;
  /** Such as `TreeMap`. */
  readonly given: string;
  /** With `List`, the value cannot even be written. */
  readonly readBack: "HashMap" | "HashSet" | "List";
  readonly field: Field;
  readonly flink: Version;
}

const ORDERED = ["SortedMap", "SortedSet", "LinkedHashMap", "LinkedHashSet"];

function orderedName(type: Type | undefined): string | undefined {
  if (type?.kind !== "class") return undefined;
  const base = ORDERED.find((name) => isSubtype(type, `java.util.${name}`));
  return base && type.symbol?.simpleName ? shortName(type.name) : base;
}

/** Returns the ordered class of a value, which a collector such as `toCollection` may be told. */
function orderedClassOf(value: Value): string | undefined {
  const { typed, expr } = makerOf(value.typed, value.expr);
  const [collector] = expr.kind === "call" && expr.name === "collect" ? expr.args : [];
  const suppliers = collector?.kind === "call" ? collector.args : [];
  const supplied = suppliers.map((supplier) => {
    const method = typed.functions.get(supplier)?.method;
    return method?.name === "<init>" ? orderedName(selfType(method.owner)) : undefined;
  });
  return orderedName(typed.typeOf(expr)) ?? supplied.find(Boolean);
}

/** Returns a name for the class of a value that is surely no `List`. */
function nonListClassOf(value: Value): string | undefined {
  const { typed, expr } = makerOf(value.typed, value.expr);
  const type = typed.typeOf(expr);
  const call = typed.calls.get(expr);
  if (call?.name === "values" && !call.method?.owner.source)
    return isSubtype(call.receiver, "java.util.Map") ? "view of a map's values" : undefined;
  if (type.kind !== "class" || isSubtype(type, "java.util.List")) return undefined;
  // A `Queue` may be a `LinkedList`, so that only the class of a new one is known.
  const isQueue = expr.kind === "new" && isSubtype(type, "java.util.Queue");
  return isQueue || isSubtype(type, "java.util.Set") ? shortName(type.name) : undefined;
}

function collectionFields(info: TypeInfo): [Field, LostOrder["readBack"]][] {
  return info.parts.flatMap(({ field, info: part }) => {
    const inner = collectionFields(part);
    const isWiderThanList = part.kind === "list" && !isSubtype(part.type, "java.util.List");
    if (field && isWiderThanList) return [[field, "List"], ...inner];
    if (!field || (part.kind !== "map" && part.kind !== "set")) return inner;
    return [[field, part.kind === "map" ? "HashMap" : "HashSet"], ...inner];
  });
}

export const lostOrdersIn = memo((workspace: Workspace): LostOrder[] => {
  const fields = new Map<Field, Pick<LostOrder, "readBack" | "flink">>();
  for (const { verdict, flink, use } of reachedTypes(workspace)) {
    // The Scala API's serializers build a collection of the declared class.
    if (verdict.kind === "error" || use.derived) continue;
    for (const [field, readBack] of collectionFields(verdict))
      fields.set(field, { readBack, flink });
  }
  return [...fields].flatMap(([field, serializer]) =>
    collectionsStoredIn(workspace, field).flatMap((value) => {
      const given = (serializer.readBack === "List" ? nonListClassOf : orderedClassOf)(value);
      const at = locate(value.typed.unit.path, value.expr);
      return given ? { at, given, field, ...serializer } : [];
    }),
  );
});
