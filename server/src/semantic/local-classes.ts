// The classes that are declared inside of methods and initializers, which only typing brings out.
import { memo } from "../base/memo";
import { isScala, tokensOf } from "../project/identifiers";
import type { SourceFile } from "../project/workspace";
import { classDeclarationsIn } from "../syntax/outline";
import { parsed } from "./classpath/classes";
import type { ClassSymbol } from "./symbols/symbols";
import { typedFileOf } from "./typing/typed-file";

/** Returns a file's local and anonymous classes. Java members that declare none are not typed. */
export const localClassesIn = memo((file: SourceFile): ClassSymbol[] => {
  const typed = typedFileOf(parsed(file));
  const bodies =
    isScala(file) || file.workspace.toolkit.withoutShortcuts
      ? typed.bodies()
      : classDeclarationsIn(tokensOf(file)).flatMap((offset) => typed.bodiesAt(offset));
  const startOf = ({ source }: ClassSymbol): number => source?.declaration.start ?? 0;
  return [...new Set(bodies)]
    .flatMap(({ classes }) => classes)
    .sort((a, b) => startOf(a) - startOf(b));
});

export function allClassesIn(file: SourceFile): ClassSymbol[] {
  return [...parsed(file).classes, ...localClassesIn(file)];
}
