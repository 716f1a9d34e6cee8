import { bare } from "./scala-scope";
import { shortName } from "./symbols";
import { OBJECT, type Type } from "./types";

/** The type in Scala's syntax. `spell` names a class. */
export function showScala(type: Type, spell: (className: string) => string = shortName): string {
  const all = (types: readonly Type[]): string =>
    types.map((each) => showScala(each, spell)).join(", ");
  switch (type.kind) {
    case "class":
      if (type.name === OBJECT) return "Any";
      if (type.name.endsWith("$")) return `${spell(bare(type.name))}.type`;
      if (/^scala\.Tuple\d+$/.test(type.name) && type.args.length > 1) return `(${all(type.args)})`;
      return spell(type.name) + (type.args.length > 0 ? `[${all(type.args)}]` : "");
    case "array":
      return `Array[${all([type.element])}]`;
    case "primitive":
      return type.name === "void" ? "Unit" : type.name.replace(/^./, (c) => c.toUpperCase());
    case "variable":
      return type.name;
    default:
      return "_";
  }
}
