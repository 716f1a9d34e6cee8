// Spark's `JavaTypeInference.encoderFor`: the encoders of beans and of Java's collections.
import { atLeast } from "../../../base/version";
import { mayHideMembers } from "../../../semantic/damage";
import { ancestryOf, isSubtype } from "../../../semantic/symbols/hierarchy";
import { bindingsFor, instanceFields } from "../../../semantic/symbols/members";
import { type ClassSymbol, is, isInner } from "../../../semantic/symbols/symbols";
import {
  type ClassType,
  isClass,
  isRaw,
  OBJECT,
  selfType,
  substitute,
  symbolOf,
  type Type,
  UNKNOWN,
  upperBound,
} from "../../../semantic/symbols/types";
import {
  type BeanProperty,
  beanProperties,
  hasDefaultGetters,
  lostFields,
} from "./bean-properties";
import {
  asElement,
  type EncoderContext,
  erased,
  isOfJdk,
  isOutOfBounds,
  leafOf,
  userDefined,
} from "./derivation";
import { libraryBean } from "./library-beans";
import { subclassPutInto } from "./lossy-values";
import {
  encoded,
  type EncoderFault,
  type Encoding,
  losesAt,
  refused,
  type StructColumn,
  throwsAt,
  unknownEncoding,
} from "./verdict";

/** `around` holds the beans that are being derived. */
export function beanEncoding(
  type: Type,
  context: EncoderContext,
  around: readonly Type[] = [],
): Encoding {
  if (isOutOfBounds(context, around)) return unknownEncoding(type);
  const leaf = leafOf(type, context);
  if (leaf) return leaf;
  const derive = (part: Type = UNKNOWN): Encoding =>
    asElement(part, beanEncoding(part, context, around), context);
  if (type.kind === "array") return encoded(type, { kind: "array", element: derive(type.element) });
  // Spark 3.3 resolves generic types with Guava, which falls back on their bounds.
  const isStrict = atLeast(context.spark, "3.4");
  const isOpen = type.kind === "wildcard" || (type.kind === "variable" && around.length > 0);
  if (isOpen) return isStrict ? openGeneric(type, context) : unknownEncoding(type);
  if (type.kind !== "class") return libraryBean(type, context) ?? unknownEncoding(type);
  const known =
    userDefined(type, context) ?? collectionOf(type, context, derive) ?? libraryBean(type, context);
  if (known) return known;
  const { symbol } = type;
  if (symbol?.kind === "interface" && (symbol.source || isOfJdk(type)))
    return isStrict ? refused(type, { kind: "interface" }) : unknownEncoding(type);
  if (!symbol || !isFullyKnown(symbol)) return unknownEncoding(type);
  if (around.some((each) => isClass(each, type.name))) return refused(type, { kind: "cycle" });
  // A raw type inherits the type arguments that a bean around it gives the same class.
  if (isRaw(type) && around.some((each) => isSubtype(each, type.name)))
    return unknownEncoding(type);
  return structOf(type, symbol, context, around);
}

function openGeneric(type: Type, { spark }: EncoderContext): Encoding {
  // From Spark 4.1 on, the bound of a variable may stand in for it.
  const mayUseBound = type.kind === "variable" && !isClass(upperBound(type), OBJECT);
  return mayUseBound && atLeast(spark, "4.1")
    ? unknownEncoding(type)
    : refused(type, { kind: "open-generic" });
}

/** Spark reads every map as a plain `Map`, which the setter of one of these does not take. */
const UNBUILDABLE =
  /^java\.util\.(?:(?:Tree|Sorted|Navigable|Hash|LinkedHash)Map|concurrent\.Concurrent(?:Hash)?Map)$/;

function collectionOf(
  type: ClassType,
  { spark }: EncoderContext,
  derive: (part?: Type) => Encoding,
): Encoding | undefined {
  const isMap = isSubtype(type, "java.util.Map");
  const isSet = atLeast(spark, "4.0") && isSubtype(type, "java.util.Set");
  const isStrict = atLeast(spark, "3.4");
  if (!isMap && !isSet && !isSubtype(type, "java.util.List"))
    return !isStrict && isSubtype(type, "java.lang.Iterable") ? unknownEncoding(type) : undefined;
  if (!isOfJdk(type) || type.symbol?.typeParams.length === 0) return unknownEncoding(type);
  if (isRaw(type))
    return isStrict ? refused(type, { kind: "open-generic" }) : unknownEncoding(type);
  const faults = UNBUILDABLE.test(type.name) ? [throwsAt("read", { kind: "collection" })] : [];
  const [first, second] = type.args;
  return isMap
    ? encoded(type, { kind: "map", key: derive(first), value: derive(second) }, ...faults)
    : encoded(type, { kind: "array", element: derive(first) }, ...faults);
}

/** Tells whether the source shows every accessor of a class. */
function isFullyKnown(symbol: ClassSymbol): boolean {
  const { classes, classesKnown } = ancestryOf(symbol);
  const isPlain = (each: ClassSymbol): boolean =>
    each.source ? !mayHideMembers(each) : /^java\.lang\.(?:Object|Record)$/.test(each.name);
  return classesKnown && classes.every(isPlain) && !hasDefaultGetters(symbol);
}

function structOf(
  type: ClassType,
  symbol: ClassSymbol,
  context: EncoderContext,
  around: readonly Type[],
): Encoding {
  // The variables of a raw type stay open.
  const self = isRaw(type) ? selfType(symbol) : type;
  const columnOf = (property: BeanProperty): StructColumn => {
    const { name, getter, field, setter } = property;
    const declared = substitute(getter.result, bindingsFor(self, getter.owner));
    const exact = beanEncoding(declared, context, [...around, type]);
    const derived = getter.result.kind === "variable" ? erased(exact) : exact;
    const isNonnull = getter.stub?.annotations.some(({ path }) => path.at(-1) === "Nonnull");
    const faults = [...derived.faults, ...subclassFaults(property, derived, context)];
    const encoding = { ...derived, faults, nullable: derived.nullable && !isNonnull };
    return { name, encoding, member: field ?? getter, isWriteOnly: !setter };
  };
  const columns = beanProperties(symbol).map(columnOf);
  // Without a getter to call, the generated code compiles, and then may not name the class.
  const isOutOfReach = around.length > 0 && columns.length === 0 && !is(symbol, "public");
  const onWrite =
    isOutOfReach && !atLeast(context.spark, "4.0")
      ? [throwsAt("write", { kind: "not-public", symbol })]
      : [];
  return encoded(type, { kind: "struct", columns }, ...onWrite, ...faultsOf(symbol));
}

function subclassFaults(
  property: BeanProperty,
  { type, dataType }: Encoding,
  { workspace }: EncoderContext,
): EncoderFault[] {
  const declared = symbolOf(type);
  if (!declared?.source || dataType.kind !== "struct") return [];
  const symbol = subclassPutInto(workspace, property, declared);
  return symbol ? [losesAt("write", { kind: "subclass", symbol })] : [];
}

function faultsOf(symbol: ClassSymbol): EncoderFault[] {
  const hasProperties = beanProperties(symbol).length > 0;
  const hasState = instanceFields(symbol).some((field) => !is(field, "transient"));
  if (symbol.kind === "record") {
    const cause = { kind: "record", symbol } as const;
    if (!hasState) return [];
    return [...(hasProperties ? [] : [losesAt("write", cause)]), throwsAt("read", cause)];
  }
  const building = buildingFault(symbol);
  const lost = lostFields(symbol).map((cause) =>
    losesAt(cause.kind === "no-setter" ? "read" : "write", cause),
  );
  if (!hasProperties && hasState && lost.length === 0)
    lost.push(losesAt("write", { kind: "no-properties", symbol }));
  return building ? [building, ...lost.filter(({ stage }) => stage === "write")] : lost;
}

function buildingFault(symbol: ClassSymbol): EncoderFault | undefined {
  if (isInner(symbol)) return throwsAt("bind", { kind: "inner-class", symbol });
  if (is(symbol, "abstract")) return throwsAt("read", { kind: "abstract-class", symbol });
  if (!is(symbol, "public")) return throwsAt("read", { kind: "not-public", symbol });
  const constructors = symbol.methods().filter(({ name }) => name === "<init>");
  const isBuildable =
    constructors.length === 0 ||
    constructors.some((each) => each.params.length === 0 && is(each, "public"));
  return isBuildable ? undefined : throwsAt("read", { kind: "no-constructor", symbol });
}
