import { memo } from "../base/memo";
import { isCode, tokensOf } from "../project/identifiers";
import type { SourceFile } from "../project/workspace";
import { NameSet } from "../syntax/tokens";

const ENTRY_NAMES = new NameSet(["main", "App"]);

/** Tells whether a Java or Scala file declares a `main` method, an `App` or a `@main` function. */
export const hasMain = memo((file: SourceFile): boolean => {
  if (!isCode(file)) return false;
  const tokens = tokensOf(file);
  const follows = (index: number, ...keywords: string[]): boolean =>
    index > 0 && keywords.includes(tokens.nameAt(index - 1));
  return [...tokens.find(ENTRY_NAMES)].some((index) => {
    if (tokens.nameAt(index) === "App")
      return follows(follows(index, "scala") ? index - 1 : index, "extends", "with");
    const isMethod = follows(index, "void", "def") && /^\s*\(/.test(tokens.gapAfter(index));
    return isMethod || tokens.gapAfter(index - 1).endsWith("@");
  });
});
