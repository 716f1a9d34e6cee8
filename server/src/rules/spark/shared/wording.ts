// How the Spark rules describe a class that an operation serializes.
import { shortName } from "../../../semantic/symbols/symbols";
import type { RequiredRegistration } from "../../../engines/spark/kryo/required-registration";
import { declarationOf } from "../../../semantic/symbols/locations";
import type { Report } from "../../rule";

const PRIMITIVES = new Map(
  ["byte", "char", "double", "float", "int", "short"].map((name) => [name[0]?.toUpperCase(), name]),
)
  .set("Z", "boolean")
  .set("J", "long");

/** Returns a binary name as Kryo's errors print it. */
export function displayName(className: string): string {
  const element = className.replace(/^\[+/, "");
  const dimensions = className.length - element.length;
  return dimensions === 0
    ? className
    : (PRIMITIVES.get(element) ?? element.slice(1, -1)) + "[]".repeat(dimensions);
}

/** Returns a phrase such as "reduceByKey serializes shop.Address (in Order.address)". */
export function describeRequirement({
  serialization,
  className,
  path,
}: RequiredRegistration): string {
  return `${serialization.operation} serializes ${displayName(className)}${path && ` (in ${path})`}`;
}

export function relatedTo({
  source,
  symbol,
}: Pick<RequiredRegistration, "source" | "symbol">): NonNullable<Report["related"]> {
  const declaration = symbol && declarationOf(symbol);
  return [
    ...(source ? [{ at: source, message: "The class is used here." }] : []),
    ...(declaration
      ? [{ at: declaration, message: `${shortName(symbol.name)} is declared here.` }]
      : []),
  ];
}
