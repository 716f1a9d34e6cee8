// Java source that builds one filled-in value of a POJO, for the user to make realistic.
import type { TypeInfo, TypePart } from "../../engines/flink/types/type-info";
import { lineageOf } from "../../semantic/symbols/members";
import { type ClassSymbol, is, sourceName } from "../../semantic/symbols/symbols";
import { BOXES, erasure, show, symbolOf, type Type } from "../../semantic/symbols/types";

const VALUES = new Map(
  Object.entries({
    "java.lang.String": '"sample text"',
    "java.lang.Boolean": "true",
    "java.lang.Character": "'a'",
    "java.lang.Byte": "(byte) 7",
    "java.lang.Short": "(short) 1234",
    "java.lang.Integer": "123456",
    "java.lang.Long": "1700000000000L",
    "java.lang.Float": "12.5f",
    "java.lang.Double": "1234.5",
    "java.math.BigDecimal": 'new java.math.BigDecimal("1234.50")',
    "java.math.BigInteger": 'new java.math.BigInteger("123456")',
    "java.util.Date": "new java.util.Date(1700000000000L)",
    "java.time.Instant": "java.time.Instant.ofEpochSecond(1700000000L)",
  }),
);

const COLLECTIONS = new Map<string, string>(
  Object.entries({
    List: "ArrayList",
    Collection: "ArrayList",
    Set: "HashSet",
    Map: "HashMap",
  }).flatMap(([face, made]) =>
    [face, made].map((name) => [`java.util.${name}`, `new java.util.${made}<>()`] as const),
  ),
);

export class Sampler {
  private readonly builders = new Map<string, { name: string; lines: string[] }>();

  /** The methods that `value` has called for, each followed by an empty line. */
  methods(): string[] {
    return [...this.builders.values()].flatMap(({ lines }) => [...lines, ""]);
  }

  /** Undefined for a type that has no obvious value. */
  value(info: TypeInfo): string | undefined {
    const { type, kind, parts } = info;
    const symbol = symbolOf(type);
    const name = type.kind === "primitive" ? BOXES.get(type.name) : symbol?.name;
    const items = (): string[] => parts.map((part) => this.value(part.info) ?? "null");
    if (kind === "array")
      return isNameable(type) ? `new ${spell(type)} {${items().join()}}` : undefined;
    if (kind === "enum" && isNameable(type)) return `${spell(type)}.values()[0]`;
    if (kind === "tuple" && !symbol?.source && !symbol?.jar)
      return `${spell(type)}.of(${items().join(", ")})`;
    if (
      kind === "pojo" &&
      symbol?.source &&
      !info.via &&
      !is(symbol, "abstract") &&
      isNameable(type)
    )
      return `${this.builder(info, symbol)}()`;
    return VALUES.get(name ?? "") ?? COLLECTIONS.get(name ?? "");
  }

  private builder({ type, parts }: TypeInfo, symbol: ClassSymbol): string {
    const key = show(type, String);
    const known = this.builders.get(key);
    if (known) return known.name;
    const taken = [...this.builders.values()].filter(
      ({ name }) => name.replace(/_\d+$/, "") === `sample${symbol.simpleName}`,
    ).length;
    const builder = {
      name: `sample${symbol.simpleName}${taken > 0 ? `_${taken + 1}` : ""}`,
      lines: [] as string[],
    };
    this.builders.set(key, builder);
    const body =
      symbol.kind === "record"
        ? [
            `return new ${spell(type)}(${parts.map((part) => this.value(part.info) ?? "null").join(", ")});`,
          ]
        : [
            `${spell(type)} value = new ${spell(type)}();`,
            ...parts.flatMap((part) => this.assignment(symbol, part)),
            "return value;",
          ];
    builder.lines.push(
      `private static ${spell(type)} ${builder.name}() {`,
      ...body.map((line) => `\t${line}`),
      "}",
    );
    return builder.name;
  }

  private assignment(owner: ClassSymbol, { field, info }: TypePart): string[] {
    const value = field && this.value(info);
    if (!field || value === undefined) return [];
    if (is(field, "public")) return is(field, "final") ? [] : [`value.${field.name} = ${value};`];
    const plain = (name: string): string => name.toLowerCase().replaceAll("_", "");
    const names = [
      `set${plain(field.name)}`,
      `set${plain(field.name).replace(/^is/, "")}`,
      `${plain(field.name)}$eq`,
    ];
    const setter = lineageOf(owner)
      .flatMap((each) => each.methods())
      .find(
        (method) =>
          names.includes(plain(method.name)) && method.params.length === 1 && is(method, "public"),
      );
    return setter ? [`value.${setter.name}(${value});`] : [];
  }
}

function spell(type: Type): string {
  return show(erasure(type), sourceName);
}

/** Java cannot name a class in a Scala object, nor a private one. */
export function isNameable(type: Type): boolean {
  if (type.kind === "array") return isNameable(type.element);
  const isOpen = (symbol: ClassSymbol | undefined): boolean =>
    !symbol || (is(symbol, "public") && !symbol.name.endsWith("$") && isOpen(symbol.outer));
  return type.kind === "primitive" || (symbolOf(type) !== undefined && isOpen(symbolOf(type)));
}
