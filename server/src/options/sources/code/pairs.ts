// The keys and values that one call sets.
import type { Span } from "../../../base/text";
import { constantOf, constantText } from "../../../semantic/constants";
import { type MapContents, mapContentsOf } from "../../../semantic/map-entries";
import { mapLoopOf } from "../../../semantic/map-loops";
import type { Call } from "../../../semantic/typing/typed-body";
import type { TypedFile } from "../../../semantic/typing/typed-file";
import { argumentOf } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import { registersGraphX } from "./objects";
import { kindOf, type Setter, setterOf, SETTINGS_CLASSES } from "./setters";

export interface Pair {
  readonly call: Call;
  /** It is undefined where it is computed. */
  readonly key: string | undefined;
  /** It is absent where a method or a typed option implies the key. */
  readonly keyExpr?: Expr | undefined;
  readonly keyAt: Span;
  readonly value: string | undefined;
  readonly valueExpr?: Expr | undefined;
  readonly conditional: boolean;
  /** What has to go in order to remove the setting, if that can go alone. */
  readonly site:
    | { readonly kind: "call" | "implied" }
    | { readonly kind: "map"; readonly map: MapContents; readonly item: Expr | undefined };
}

/** Returns a name such as "PipelineOptions.GENERIC_TYPES", for that constant or its `key()`. */
function optionName(typed: TypedFile, written: Expr): string | undefined {
  const expr =
    written.kind === "call" && written.name === "key" && written.target ? written.target : written;
  const field = typed.references.get(expr);
  // A dependency may have a class of the same simple name.
  const isBundled = field?.kind === "field" && !field.owner.source && !field.owner.jar;
  return isBundled ? `${field.owner.simpleName}.${field.name}` : undefined;
}

/** Reads the calls of one file. */
export class PairReader {
  /** A map that is applied twice is read once, so that each of its faults is reported once. */
  private readonly readKeys = new Set<Expr>();

  /** `optionKey` returns the key of a typed option, by the name of its constant. */
  constructor(
    private readonly typed: TypedFile,
    private readonly optionKey: (constant: string) => string | undefined,
  ) {}

  pairsOf(call: Call): Pair[] {
    const { expr } = call;
    const setter = registersGraphX(call) ? graphXSetter() : setterOf(call);
    if (!setter || setter.kind === "other" || expr.kind !== "call") return [];
    const [first] = expr.args;
    if (setter.kind === "implied") {
      const { key, value } = setter;
      const common = { call, key, keyAt: expr.nameSpan, conditional: false };
      return value === undefined
        ? [
            {
              ...common,
              value: this.valueText(call, first),
              valueExpr: first,
              site: { kind: "call" },
            },
          ]
        : [{ ...common, value, site: { kind: "implied" } }];
    }
    if (!first) return [];
    const pairs = expr.args.length > 1 ? this.single(call) : this.several(call, first);
    return setter.onlyIfMissing ? pairs.map((pair) => ({ ...pair, conditional: true })) : pairs;
  }

  private single(call: Call): Pair[] {
    const [key, value] = [argumentOf(call, 0, "key"), argumentOf(call, 1, "value")];
    if (!key) return [unknownPair(call)];
    const pair = this.pair(call, key, value);
    const loop = pair.key === undefined ? mapLoopOf(this.typed, key, value) : undefined;
    if (!loop) return [pair];
    const entries = this.several(call, loop.map);
    return loop.keepsValue
      ? entries
      : entries.map((each) => ({ ...each, value: undefined, valueExpr: undefined }));
  }

  private several(call: Call, argument: Expr): Pair[] {
    // Such an object is a group of its own.
    if (kindOf(this.typed.typeOf(argument)) === "SparkConf") return [];
    const map = mapContentsOf(this.typed, argument);
    if (!map || map.entries.some(({ key }) => this.readKeys.has(key))) return [unknownPair(call)];
    const pairs = map.entries.map(({ key, value, item, conditional }): Pair => {
      this.readKeys.add(key);
      return { ...this.pair(call, key, value), conditional, site: { kind: "map", map, item } };
    });
    return map.isComplete ? pairs : [...pairs, unknownPair(call)];
  }

  private pair(call: Call, keyExpr: Expr, valueExpr: Expr | undefined): Pair {
    const value = this.valueText(call, valueExpr);
    const site = { kind: "call" } as const;
    const common = { call, keyAt: keyExpr, value, valueExpr, conditional: false, site };
    const key = constantOf(this.typed, keyExpr);
    if (typeof key === "string") return { ...common, key, keyExpr };
    const constant = optionName(this.typed, keyExpr);
    return { ...common, key: constant && this.optionKey(constant) };
  }

  /** PySpark's `SparkConf` applies `str`. Python's other setters write a boolean as Java does. */
  private valueText({ receiver }: Call, expr: Expr | undefined): string | undefined {
    const constant = constantOf(this.typed, expr);
    return typeof constant === "boolean" && kindOf(receiver) !== "SparkConf"
      ? String(constant)
      : constantText(this.typed, expr);
  }
}

function graphXSetter(): Setter | undefined {
  return SETTINGS_CLASSES.map(({ setters }) => setters.registerKryoClasses).find(Boolean);
}

function unknownPair(call: Call): Pair {
  const unknown = { key: undefined, value: undefined, conditional: false };
  return { call, ...unknown, keyAt: call.expr, site: { kind: "implied" } };
}
