import { contains, type Location, type Span } from "../base/text";
import { classNamesIn, declarationsOf } from "../options/class-names";
import { readingOf } from "../options/groups";
import type { SourceFile } from "../project/workspace";

export interface Definition {
  readonly span: Span;
  readonly targets: readonly Location[];
}

/** Returns the declaration of the project class that a setting's value names. */
export function definitionAt(file: SourceFile, offset: number): Definition | undefined {
  const name = readingOf(file)
    .groups.flatMap((group) => group.settings)
    .filter(({ valueSpan }) => contains(valueSpan, offset))
    .flatMap(classNamesIn)
    .find(({ span }) => span && contains(span, offset));
  return name?.span && { span: name.span, targets: declarationsOf(file.workspace, name) };
}
