// Flink's `DataTypeExtractor`: the SQL type of a class, or why there is none.
import { atLeast, type Version } from "../../../base/version";
import { ancestryOf, asSuper } from "../../../semantic/symbols/hierarchy";
import { bindingsFor } from "../../../semantic/symbols/members";
import type { ClassSymbol, Field, Method } from "../../../semantic/symbols/symbols";
import {
  type ClassType,
  isRaw,
  OBJECT,
  sameType,
  substitute,
  type Type,
} from "../../../semantic/symbols/types";
import {
  BIG_DECIMAL,
  conversionName,
  INTERNAL_DATA,
  LIST,
  MAP,
  PREDEFINED,
  ROW,
} from "./conversions";
import {
  type DataTypeHint,
  dataTypeHintOn,
  type ExtractionDefaults,
  type HintError,
} from "./hints";
import { type Structure, structureOf } from "./structured";
import { collectionOf, RAW, type TableType, UNKNOWN_TABLE_TYPE } from "./table-type";

/** The declaration that a type is written in, and where a hint for it would go. */
export type TypeSite =
  | { readonly kind: "field"; readonly field: Field }
  | { readonly kind: "result"; readonly method: Method }
  | { readonly kind: "parameter"; readonly method: Method; readonly index: number }
  /** These two are type arguments of the function's parent. */
  | { readonly kind: "output" | "accumulator"; readonly owner: ClassSymbol };

export interface UnmappedType {
  readonly site: TypeSite;
  readonly type: Type;
  /** It follows the name of the type in a sentence. */
  readonly reason: string;
  /** The type is all that the site declares, not an element of that. */
  readonly isWhole: boolean;
  /** Flink extracts the type, and fails only when it plans a call that has such a value. */
  readonly failsInPlanner: boolean;
}

interface Position {
  /** The site in the function that the extraction started from. */
  readonly origin: TypeSite;
  readonly site: TypeSite;
  readonly isWhole: boolean;
  readonly defaults: ExtractionDefaults;
  /** The structured types around it. */
  readonly enclosing: readonly ClassType[];
}

const TUPLE = /^org\.apache\.flink\.api\.java\.tuple\.Tuple[1-9]\d?$/;
const COLLECTIONS = new Map([
  [LIST, "ARRAY"],
  [MAP, "MAP"],
  ["org.apache.flink.table.api.dataview.ListView", "ARRAY"],
  ["org.apache.flink.table.api.dataview.MapView", "MAP"],
]);
const UNPLANNABLE = new Map([
  ["java.time.LocalTime", "becomes TIME(9), which is more precise than the planner allows"],
  ["java.time.Duration", "becomes INTERVAL SECOND(9), which the planner does not support"],
  ["java.time.Period", "becomes INTERVAL YEAR(4) TO MONTH, which the planner does not support"],
  [
    "java.time.OffsetDateTime",
    "becomes TIMESTAMP WITH TIME ZONE, which the planner does not support",
  ],
]);
const JDK_VALUE = /^java\.(?:lang|util|time|math|nio|net|sql|io|text)\.[^$]+$/;
/** One function unfolds into no more types than these, and no deeper. */
const MAX_TYPES = 5000;
const MAX_DEPTH = 30;

/** Tells why Flink refuses a class of a library, where that is known. */
function refusalOfLibraryClass({ name, symbol }: ClassType): string | undefined {
  if (name === OBJECT) return "says nothing of its values";
  if (name === ROW) return "does not tell its fields";
  if (name === BIG_DECIMAL) return "needs a fixed precision and scale";
  if (
    name.startsWith(INTERNAL_DATA) &&
    /\.(?:Row|String|Timestamp|Decimal|Array|Map|RawValue)Data$/.test(name)
  )
    return "is an internal structure that does not tell its type";
  if (/^scala\.(?:Tuple\d|collection\.|Option$|math\.Big)/.test(name))
    return "is a class of Scala's that the Table API does not support";
  if (symbol?.kind === "enum") return "is an enum";
  if (!symbol || !JDK_VALUE.test(name)) return undefined;
  const { types } = ancestryOf(symbol);
  return types.has("java.lang.Iterable") || types.has(MAP)
    ? "is not one of the two collections that Flink takes, List and Map"
    : "is not among the classes that Flink maps to one";
}

function startAt(site: TypeSite): Position {
  return { origin: site, site, isWhole: true, defaults: {}, enclosing: [] };
}

/** Extracts the types of one function, and collects what Flink refuses in them. */
export class DataTypeExtractor {
  readonly refused: UnmappedType[] = [];
  readonly hintErrors: HintError[] = [];
  private typesLeft = MAX_TYPES;

  constructor(
    private readonly isAggregate: boolean,
    private readonly flink: Version,
  ) {}

  extract(type: Type, site: TypeSite, hint?: DataTypeHint): TableType {
    return this.hinted(type, hint, startAt(site));
  }

  /** Returns the type that a hint gives, and notes an error in it. */
  typeOfHint(hint: DataTypeHint | undefined): TableType | undefined {
    if (hint?.error) this.hintErrors.push(hint.error);
    return hint?.type;
  }

  private hinted(type: Type, hint: DataTypeHint | undefined, at: Position): TableType {
    const symbol = type.kind === "class" ? type.symbol : undefined;
    const own = symbol && dataTypeHintOn(symbol, symbol.source?.declaration.annotations);
    const given = [this.typeOfHint(own), this.typeOfHint(hint)].find(Boolean);
    const defaults = { ...at.defaults, ...hint?.defaults, ...own?.defaults };
    if (given) return given;
    const isTooLarge = --this.typesLeft < 0 || at.enclosing.length > MAX_DEPTH;
    return defaults.isOpaque || isTooLarge
      ? UNKNOWN_TABLE_TYPE
      : this.plain(type, { ...at, defaults });
  }

  private refuse(type: Type, reason: string, at: Position): TableType {
    if (at.defaults.allowsRaw) return RAW;
    this.refused.push({ site: at.site, type, reason, isWhole: at.isWhole, failsInPlanner: false });
    return UNKNOWN_TABLE_TYPE;
  }

  /** The planner compares precisions only outside of structured types and of aggregate functions. */
  private plannerRefusal(name: string, { origin, enclosing }: Position): string | undefined {
    const isCompared = !this.isAggregate && enclosing.length === 0;
    // Flink 1 has no cast to TIME(9) for an argument, whatever the function.
    const lacksCast = enclosing.length === 0 && !atLeast(this.flink, "2.0");
    const isRefused =
      origin.kind === "parameter"
        ? (isCompared || lacksCast) && name === "java.time.LocalTime"
        : isCompared || name === "java.time.OffsetDateTime";
    return isRefused ? UNPLANNABLE.get(name) : undefined;
  }

  private plain(type: Type, at: Position): TableType {
    const name = conversionName(type) ?? "";
    const predefined = PREDEFINED.get(name);
    const reason = this.plannerRefusal(name, at);
    if (reason)
      this.refused.push({ site: at.site, type, reason, isWhole: at.isWhole, failsInPlanner: true });
    if (predefined) return { ...predefined, isNotNull: type.kind === "primitive" };
    switch (type.kind) {
      case "unknown":
        return UNKNOWN_TABLE_TYPE;
      case "primitive":
        return this.refuse(type, "is not among the primitives that Flink maps to one", at);
      case "variable":
        return this.refuse(type, "is a type variable, which is erased", at);
      case "wildcard":
        return this.refuse(type, "is a wildcard", at);
      case "array":
        return collectionOf(
          "ARRAY",
          this.hinted(type.element, undefined, { ...at, isWhole: false }),
        );
      case "class":
        return this.ofClass(type, at);
    }
  }

  /** Extracts a type argument, where a primitive of Scala's is compiled to `Object`. */
  private argument(type: Type, at: Position): TableType {
    return type.kind === "primitive"
      ? this.refuse(
          type,
          "is compiled to Object as a type argument, unlike its class in java.lang",
          at,
        )
      : this.hinted(type, undefined, at);
  }

  extractArgument(type: Type, site: TypeSite): TableType {
    return this.argument(type, startAt(site));
  }

  private ofClass(type: ClassType, at: Position): TableType {
    const { name, symbol } = type;
    if (name === BIG_DECIMAL && at.defaults.decimal)
      return { root: "DECIMAL", sizes: at.defaults.decimal };
    const root = COLLECTIONS.get(name);
    if (root || TUPLE.test(name)) {
      if (isRaw(type)) return this.refuse(type, "has no type arguments", at);
      const enclosing = root ? at.enclosing : [...at.enclosing, type];
      const types = type.args.map((arg) =>
        this.argument(arg, { ...at, isWhole: false, enclosing }),
      );
      if (root) return collectionOf(root, ...types);
      return { root: "ROW", parts: types.map((each, i) => ({ name: `f${i}`, type: each })) };
    }
    if (!symbol?.source) {
      const reason = refusalOfLibraryClass(type);
      return reason ? this.refuse(type, reason, at) : UNKNOWN_TABLE_TYPE;
    }
    const isCyclic = at.enclosing.some((outer) => sameType(asSuper(outer, name), type));
    const structure: Structure = isCyclic
      ? { kind: "refused", reason: "contains itself" }
      : structureOf(symbol);
    if (structure.kind === "unknown") return UNKNOWN_TABLE_TYPE;
    if (structure.kind === "refused") return this.refuse(type, structure.reason, at);
    const parts = structure.fields.map((field) => ({
      name: field.name,
      type: this.ofField(type, field, at),
    }));
    return { root: "ROW", parts };
  }

  private ofField(holder: ClassType, field: Field, outer: Position): TableType {
    const hint = dataTypeHintOn(field.owner, field.declaration?.annotations);
    const type = isRaw(holder)
      ? field.type
      : substitute(field.type, bindingsFor(holder, field.owner));
    const enclosing = [...outer.enclosing, holder];
    // What a type variable stands for is the fault of the declaration that binds it.
    if (field.type.kind === "variable" && !hint)
      return this.argument(type, { ...outer, isWhole: false, enclosing });
    const site: TypeSite = { kind: "field", field };
    return this.hinted(type, hint, { ...outer, site, isWhole: true, enclosing });
  }
}
