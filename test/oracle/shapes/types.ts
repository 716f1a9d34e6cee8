// The types of generated fields and type arguments, as Java source.
import type { Random } from "./random";

/** What other classes of the shape need to know in order to name a class. */
export interface Declared {
  name: string;
  kind: "class" | "lombok" | "record" | "enum" | "interface";
  /** As declared: `T`, `N extends Number`. */
  typeParameters: string[];
}

export interface Scope {
  random: Random;
  classes: Declared[];
  /** The class whose body or header the type stands in. */
  self: Declared;
}

export const BOXES: Record<string, string> = {
  ...{ int: "Integer", long: "Long", boolean: "Boolean", double: "Double" },
  ...{ float: "Float", short: "Short", byte: "Byte", char: "Character" },
};
const COMMON = ["String", "String", "Long", "Integer", "Boolean", "Double"];
const NATIVE = [
  ...[
    "BigDecimal",
    "BigInteger",
    "Instant",
    "Date",
    "java.sql.Date",
    "java.sql.Time",
    "java.sql.Timestamp",
    "Void",
    "Character",
  ],
  ...["DayOfWeek", "StringValue", "IntValue", "Tuple0", "byte[]", "int[][]", "String[]", "Long[]"],
];
const AWKWARD = [
  ...[
    "Object",
    "UUID",
    "LocalDate",
    "LocalDateTime",
    "LocalTime",
    "Duration",
    "ZonedDateTime",
    "Row",
    "Number",
    "CharSequence",
  ],
  ...[
    "Serializable",
    "StringBuilder",
    "BitSet",
    "Locale",
    "Class<?>",
    "Enum<?>",
    "Exception",
    "Properties",
    "AtomicLong",
  ],
  ...["List", "Map", "Set", "ArrayList", "Tuple", "Tuple2", "Either", "Value", "Object[]"],
];
const CONTAINERS = [
  "List",
  "List",
  "List",
  "Set",
  "Collection",
  "Iterable",
  "ArrayList",
  "HashSet",
  "Queue",
  "SortedSet",
  "Optional",
];
const MAPS = ["Map", "Map", "Map", "HashMap", "TreeMap", "SortedMap", "Map.Entry"];
const MAX_DEPTH = 2;

export function variablesOf({ typeParameters }: Declared) {
  return typeParameters.map((parameter) => parameter.split(" ")[0]);
}

export function applied(name: string, typeArguments: string[]) {
  return typeArguments.length > 0 ? `${name}<${typeArguments.join(", ")}>` : name;
}

export function fieldType(scope: Scope): string {
  const { random, self } = scope;
  if (self.typeParameters.length > 0 && random.chance(0.3)) return random.pick(variablesOf(self));
  return random.chance(0.25)
    ? random.pick(["boolean", "boolean", ...Object.keys(BOXES)])
    : referenceType(scope, 0);
}

export function referenceType(scope: Scope, depth: number): string {
  const { random, self, classes } = scope;
  const argument = () => typeArgument(scope, depth + 1);
  const nesting = depth < MAX_DEPTH ? 1 : 0;
  const others = classes.filter((other) => other !== self);
  return random.weighted([
    [depth === 0 ? 6 : 14, () => random.pick(COMMON)],
    [3, () => random.pick(NATIVE)],
    [3, () => random.pick(AWKWARD)],
    [self.typeParameters.length > 0 ? 8 : 0, () => random.pick(variablesOf(self))],
    [others.length > 0 ? 7 : 0, () => useOf(random.pick(others), scope, depth)],
    [1, () => useOf(self, scope, depth)],
    [nesting * 4, () => applied(random.pick(CONTAINERS), [argument()])],
    [nesting * 2, () => applied(random.pick(MAPS), [argument(), argument()])],
    [nesting * 2, () => `${referenceType(scope, depth + 1)}[]`],
    [nesting * 2, () => tupleType(random, argument)],
    [nesting, () => applied("Either", [argument(), argument()])],
  ]);
}

export function tupleType(random: Random, argument: () => string) {
  const arity = random.pick([1, 2, 2, 3]);
  return applied(`Tuple${arity}`, Array.from({ length: arity }, argument));
}

function typeArgument(scope: Scope, depth: number) {
  const type = referenceType(scope, depth);
  return scope.random.mostly(type, 0.08, ["?", `? extends ${type}`, `? super ${type}`]);
}

/** A class of the shape with arguments that fit its bounds, or raw. */
export function useOf(target: Declared, scope: Scope, depth: number, argument = typeArgument) {
  if (depth > MAX_DEPTH || scope.random.chance(0.1)) return target.name;
  const fitting = (parameter: string) =>
    parameter.includes("extends") ? "Long" : argument(scope, depth + 1);
  return applied(target.name, target.typeParameters.map(fitting));
}
