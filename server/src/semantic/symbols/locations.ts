import { locate, type Location } from "../../base/text";
import type { ClassSymbol } from "./symbols";

/** Returns where the name of a class is declared, if the project declares it. */
export function declarationOf({ source }: ClassSymbol): Location | undefined {
  return source && locate(source.unit.path, source.declaration.nameSpan);
}
