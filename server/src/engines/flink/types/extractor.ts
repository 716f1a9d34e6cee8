// What Flink's `TypeExtractor` answers for a type. It makes the same decisions in the same order,
// including how it keeps its list of enclosing types, since that list decides which type variables
// are bound and what counts as recursion.
import { atLeast, type Version } from "../../../base/version";
import { ancestryOf, isSubtype } from "../../../semantic/symbols/hierarchy";
import { type ClassSymbol, type Field, is, isInner } from "../../../semantic/symbols/symbols";
import {
  BOXES,
  type ClassType,
  erasure,
  isRaw,
  OBJECT,
  sameType,
  STRING,
  symbolOf,
  type Type,
  type TypeVariable,
  UNKNOWN,
} from "../../../semantic/symbols/types";
import { factoryInfo, factoryOf } from "./factories";
import {
  type ExtractionFailure,
  type Fault,
  generic,
  type TypeInfo,
  type InfoKind,
  leaf,
  type TypePart,
  type Verdict,
} from "./type-info";
import { EITHER, TUPLE, TYPE_INFO_ANNOTATION, VALUE } from "../names";
import { type Check, classChecks, fieldCheck, serializedFields, shadowing } from "./pojo";
import { isScalaLibrary, storedType } from "./scala-members";

const BASIC = new Set([
  ...BOXES.values(),
  STRING,
  "java.util.Date",
  "java.math.BigInteger",
  "java.math.BigDecimal",
  "java.time.Instant",
]);
const SQL_TIME = new Set(["java.sql.Date", "java.sql.Time", "java.sql.Timestamp"]);
const OWN_SERIALIZER: readonly (readonly [string, Version])[] = [
  ["org.apache.flink.types.variant.Variant", "2.1"],
  ["org.apache.flink.types.bitmap.Bitmap", "2.3"],
];
const WRITABLE = "org.apache.hadoop.io.Writable";
const AVRO_RECORD = "org.apache.avro.specific.SpecificRecordBase";

/** The interfaces that Flink 2 has serializers for. */
export const COLLECTIONS: ReadonlyMap<string, InfoKind> = new Map([
  ["java.util.Map", "map"],
  ["java.util.List", "list"],
  ["java.util.Collection", "list"],
  ["java.lang.Iterable", "list"],
  ["java.util.Set", "set"],
]);

/** A type that unfolds into more parts or levels than these is unknown. */
const MAX_PARTS = 50_000;
const MAX_LEVELS = 100;

type Hierarchy = readonly Type[];

export interface ExtractOptions {
  readonly flink: Version;
  /** The supertypes that lead to the type, as from a function class to its interface. */
  readonly hierarchy?: Hierarchy;
  /** Type variables that Flink takes from the function's input. */
  readonly fromInput?: ReadonlySet<Type>;
  /** The type is read from a type argument. */
  readonly isArgument?: boolean;
  /** Whether the job's configuration gives a class a factory. */
  readonly hasFactory?: (className: string) => boolean;
}

class Abort extends Error {
  /** Without a failure, the answer is unknown. */
  constructor(readonly failure?: ExtractionFailure) {
    super();
  }
}

export function extract(type: Type, options: ExtractOptions): Verdict {
  try {
    return (
      (options.isArgument ? boxed(type) : undefined) ??
      new Extractor(options).of(type, options.hierarchy ?? [type])
    );
  } catch (error) {
    if (error instanceof Abort) return error.failure ?? leaf("unknown", type);
    throw error;
  }
}

/** Only Scala has primitives as type arguments. */
function boxed(argument: Type): TypeInfo | undefined {
  if (argument.kind !== "primitive") return undefined;
  return argument.name === "void"
    ? leaf("unknown", argument)
    : generic(argument, { kind: "boxed" });
}

function invalid(reason: ExtractionFailure["reason"], type: Type): Abort {
  return new Abort({ kind: "error", reason, type });
}

function isNullFor(error: unknown, type: Type): boolean {
  return (
    error instanceof Abort && error.failure?.reason === "null-tuple" && error.failure.type === type
  );
}

class Extractor {
  private parts = 0;
  private levels = 0;
  private field: Field | undefined;
  /** The types under way for which Flink has no guard against recursion. */
  private readonly unguarded: Type[] = [];

  constructor(private readonly options: ExtractOptions) {}

  of(type: Type, hierarchy: Hierarchy): TypeInfo {
    if (++this.parts > MAX_PARTS || this.levels > MAX_LEVELS) throw new Abort();
    this.levels++;
    try {
      return this.dispatch(type, hierarchy);
    } finally {
      this.levels--;
    }
  }

  private dispatch(type: Type, hierarchy: Hierarchy): TypeInfo {
    switch (type.kind) {
      case "unknown":
        return leaf("unknown", type);
      case "primitive":
        return leaf("basic", type);
      case "wildcard":
        throw invalid("wildcard", type);
      case "variable": {
        const bound = materialize(hierarchy, type);
        if (bound.kind !== "variable") return boxed(bound) ?? this.of(bound, hierarchy);
        if (this.options.fromInput?.has(bound)) return leaf("unknown", bound);
        throw invalid("variable", bound);
      }
      case "array":
        if (isPlainClass(type) && timesIn(hierarchy, type) > 1)
          return generic(type, { kind: "recursive" });
        return {
          kind: "array",
          type,
          parts: [{ step: "[]", info: this.of(type.element, hierarchy) }],
        };
      case "class":
        return this.ofClass(type, hierarchy);
    }
  }

  private ofClass(type: ClassType, hierarchy: Hierarchy): TypeInfo {
    const { name, symbol } = type;
    if (name === OBJECT || name === "java.lang.Class") return generic(type, { kind: "object" });
    if (!symbol || type.compound) return leaf("unknown", type);
    const { classes, classesKnown } = ancestryOf(symbol);
    const factory = classes
      .map((each) => factoryOf(each.source, each.source?.declaration))
      .find(Boolean);
    if (factory) return this.fromFactory(factory, type);
    const mayHaveFactory = ({ name, jar }: ClassSymbol): boolean | undefined =>
      (this.options.hasFactory?.(name) ?? false) || jar?.annotations.includes(TYPE_INFO_ANNOTATION);
    if (classes.some(mayHaveFactory)) return { ...leaf("unknown", type), via: "factory" };
    if (isScalaLibrary(symbol)) return generic(type, { kind: "scala" });
    if (isSubtype(type, EITHER)) return this.either(type, symbol, hierarchy);
    if (isSubtype(type, TUPLE))
      return this.guarded(type, hierarchy, () => this.tuple(type, symbol, hierarchy));
    if (isSubtype(type, AVRO_RECORD) && name !== AVRO_RECORD)
      return { ...leaf("pojo", type), via: "avro" };
    if (!classesKnown && symbol.kind !== "enum") return leaf("unknown", type);
    if (timesIn(hierarchy, erasure(type)) > 1) return generic(type, { kind: "recursive" });
    return (
      this.withOwnSerializer(type, symbol) ??
      this.collection(type) ??
      this.pojoOrKryo(type, symbol, hierarchy)
    );
  }

  private withOwnSerializer(type: ClassType, symbol: ClassSymbol): TypeInfo | undefined {
    if (isSubtype(type, WRITABLE) && type.name !== WRITABLE)
      return { ...leaf("other", type), via: "writable" };
    if (BASIC.has(type.name)) return leaf("basic", type);
    if (SQL_TIME.has(type.name)) return leaf("other", type);
    if (type.name === VALUE) throw invalid("interface", type);
    if (isSubtype(type, VALUE)) return leaf("value", type);
    if (isSubtype(type, "java.lang.Enum"))
      return leaf(symbol.kind === "enum" ? "enum" : "unknown", type);
    if (
      OWN_SERIALIZER.some(
        ([name, since]) => isSubtype(type, name) && atLeast(this.options.flink, since),
      )
    )
      return leaf("other", type);
    // An interface that is not known may extend `Value` or `Writable`, but then the class has their
    // methods.
    const writesItself =
      symbol.kind === "interface" || symbol.methods().some(({ name }) => name === "write");
    return writesItself && !ancestryOf(symbol).allKnown ? leaf("unknown", type) : undefined;
  }

  private fromFactory(factory: Type, type: Type): TypeInfo {
    return { ...factoryInfo(factory, type, (each) => this.afresh(each)), via: "factory" };
  }

  private collection(type: ClassType): TypeInfo | undefined {
    const kind = COLLECTIONS.get(type.name);
    if (!kind || !atLeast(this.options.flink, "2.0") || type.args.length === 0) return undefined;
    if (type.args.some((arg) => arg.kind === "unknown")) return leaf("unknown", type);
    if (!type.args.every(isPlainClass)) return undefined;
    const steps = kind === "map" ? ["{key}", "{value}"] : ["[]"];
    const parts = type.args.map((arg, i) => ({
      step: steps[i] ?? "",
      info: boxed(arg) ?? this.afresh(arg),
    }));
    return { kind, type, parts, nullable: true };
  }

  /** A new extraction, which knows nothing of the types around it. */
  private afresh(type: Type): TypeInfo {
    return this.guarded(type, [], () => this.checked(type, [type]), true);
  }

  /** Tells that Flink would go round for ever. */
  private guarded(type: Type, hierarchy: Hierarchy, run: () => TypeInfo, fresh = false): TypeInfo {
    const key: Type = fresh ? { kind: "array", element: type } : type;
    // Only a tuple that no POJO lies between can meet itself without Flink noticing.
    const sinceLastPojo = hierarchy.slice(
      hierarchy.findLastIndex((each) => each.kind === "class" && !isSubtype(each, TUPLE)) + 1,
    );
    const repeats = fresh || sinceLastPojo.filter((each) => sameType(each, type)).length > 4;
    if (repeats && this.unguarded.some((each) => sameType(each, key)))
      throw new Abort({ kind: "error", reason: "overflow", type, field: this.field });
    this.unguarded.push(key);
    try {
      return run();
    } finally {
      this.unguarded.pop();
    }
  }

  private either(type: ClassType, symbol: ClassSymbol, hierarchy: Hierarchy): TypeInfo {
    const path = superclassPath(type, symbol).filter((each) => isSubtype(each, EITHER));
    const either = path.at(-1) ?? type;
    if (either.args.length === 0) throw invalid("variable", type);
    return {
      kind: "other",
      type,
      parts: this.arguments(either, [...hierarchy, ...path], ["{left}", "{right}"]),
    };
  }

  private tuple(type: ClassType, symbol: ClassSymbol, hierarchy: Hierarchy): TypeInfo {
    const path = superclassPath(type, symbol).filter(
      (each) => each.name !== TUPLE && isSubtype(each, TUPLE),
    );
    const base = path.at(-1);
    if (!base || isRaw(base)) throw invalid("tuple", type);
    const visible = serializedFields(symbol).filter((field) => is(field, "public"));
    const isPlain = visible.length <= base.args.length || base.args.length === 0;
    const steps = base.args.map((_, i) => `f${i}`);
    // With more fields it is taken for a POJO, and what Flink has made of the arguments is dropped,
    // a null included.
    const parts = this.arguments(base, [...hierarchy, ...path], steps, !isPlain);
    if (isPlain) return { kind: "tuple", type, parts };
    const info = this.pojo(type, symbol, hierarchy);
    if (info.cause?.kind !== "not-pojo") return info;
    // Here Flink falls back only for a class that is not public. After most other faults it goes on
    // with null.
    const faults = info.cause.faults.map(({ kind }) => kind);
    if (faults.includes("not-public")) return info;
    throw faults.includes("shadowing")
      ? invalid("tuple", type)
      : new Abort({ kind: "error", reason: "null-tuple", type, field: this.field });
  }

  /** For the places where Flink checks for null, and so throws what a POJO's field can catch. */
  private checked(type: Type, hierarchy: Hierarchy): TypeInfo {
    try {
      return this.of(type, hierarchy);
    } catch (error) {
      throw isNullFor(error, type) ? invalid("tuple", type) : error;
    }
  }

  private arguments(
    owner: ClassType,
    hierarchy: Hierarchy,
    steps: readonly string[],
    dropped = false,
  ): TypePart[] {
    return owner.args.map((written, i) => {
      const arg = written.kind === "variable" ? materialize(hierarchy, written) : written;
      const inner = [...hierarchy, arg];
      const step = steps[i] ?? "";
      try {
        return {
          step,
          info:
            boxed(arg) ?? (owner.name === EITHER ? this.checked(arg, inner) : this.of(arg, inner)),
        };
      } catch (error) {
        if (dropped && isNullFor(error, arg)) return { step, info: leaf("unknown", arg) };
        throw error;
      }
    });
  }

  private pojoOrKryo(type: ClassType, symbol: ClassSymbol, hierarchy: Hierarchy): TypeInfo {
    // A JSON library's tree may be a map too, but nobody takes it for a collection.
    const isCollection =
      !symbol.source &&
      !symbol.jar &&
      (symbol.typeParams.length > 0 || type.name.startsWith("java.")) &&
      (isSubtype(type, "java.util.Collection") ||
        isSubtype(type, "java.util.Map") ||
        COLLECTIONS.has(type.name));
    const info =
      symbol.kind === "interface"
        ? generic(type, { kind: "interface" })
        : this.pojo(type, symbol, hierarchy);
    return isCollection && info.kind === "generic" ? generic(type, { kind: "collection" }) : info;
  }

  private pojo(type: ClassType, symbol: ClassSymbol, around: Hierarchy): TypeInfo {
    const { flink } = this.options;
    const hierarchy = [
      ...around,
      ...superclassPath(type, symbol).filter(({ name }) => name !== OBJECT),
    ];
    const fields = serializedFields(symbol);
    const whole = [...classChecks(symbol, fields, flink), shadowing(fields)];
    const bound = (field: Field): Type =>
      field.type.kind === "variable" ? materialize(hierarchy, field.type) : field.type;
    const each = fields.map((field) => fieldCheck(symbol, field, bound(field), flink));
    // Flink enters the fields up to the first that it refuses, even of a class that it refuses
    // afterwards, and can overflow there.
    const refusedAtOnce = whole.some(
      (check) => check === "unknown" || check?.kind === "not-public" || check?.kind === "shadowing",
    );
    // It refuses the field that holds an outer instance too, which follows the inner class's own.
    const { classes } = ancestryOf(symbol);
    const beyond = classes.some(isInner) ? classes.slice(classes.findIndex(isInner) + 1) : [];
    const stop = fields.findIndex((field, i) => each[i] ?? beyond.includes(field.owner));
    const entered = refusedAtOnce ? [] : fields.slice(0, stop >>> 0);
    const parts = entered.map((field) => ({
      step: field.name,
      field,
      info: this.ofField(field, hierarchy),
    }));
    const faults = [...whole, ...each].filter(isFault);
    if (faults.length > 0) return generic(type, { kind: "not-pojo", symbol, faults });
    return [...whole, ...each].includes("unknown")
      ? leaf("unknown", type)
      : { kind: "pojo", type, parts };
  }

  private ofField(field: Field, hierarchy: Hierarchy): TypeInfo {
    this.field = field;
    const factory = factoryOf(field.owner.source, field.declaration);
    const type = storedType(field);
    try {
      return factory ? this.fromFactory(factory, type) : this.of(type, [...hierarchy, type]);
    } catch (error) {
      const failure = error instanceof Abort ? error.failure : undefined;
      if (!failure || failure.reason === "overflow" || failure.reason === "null-tuple") throw error;
      return generic(failure.type, { kind: failure.reason });
    }
  }
}

function isFault(check: Check): check is Fault {
  return typeof check === "object";
}

/**
 * Tells whether reflection gives a type as a `Class`: it has no type argument or variable in it.
 */
export function isPlainClass(type: Type): boolean {
  return type.kind === "array"
    ? isPlainClass(type.element)
    : type.kind === "primitive" || (type.kind === "class" && type.args.length === 0);
}

function timesIn(hierarchy: Hierarchy, plain: Type): number {
  return hierarchy.filter((each) => sameType(each.kind === "class" ? erasure(each) : each, plain))
    .length;
}

/** Returns the type, then each superclass as the one below declares it. */
function superclassPath(type: ClassType, symbol: ClassSymbol): ClassType[] {
  const parents = ancestryOf(symbol).classes.map((each) => each.superclass());
  return [type, ...parents.filter((parent) => parent?.kind === "class")];
}

/** Returns what the enclosing types, innermost first, bind a variable to. */
export function materialize(hierarchy: Hierarchy, variable: TypeVariable): Type {
  let current: Type = variable;
  for (const type of hierarchy.toReversed()) {
    const params = symbolOf(type)?.typeParams ?? [];
    if (type.kind !== "class" || type.args.length === 0) continue;
    for (const [i, param] of params.entries())
      if (param === current) current = type.args[i] ?? UNKNOWN;
    if (current.kind !== "variable") break;
  }
  return current;
}
