// The plain imports at the top level of a Scala file. They are nearly half of what is left once the
// method bodies are out, and a pattern reads them many times faster than the parser does.
import type { Import } from "../facts";
import { sharedPath } from "../shared-paths";
import type { Token } from "./scanner";

const NAME = String.raw`(?!(?:as|given|this|super)\b)[A-Za-z]\w*(?<!_)`;
const IMPORT = new RegExp(
  String.raw`import ((?:${NAME}\.)+)(?:(_)|(${NAME})|\{(${NAME}(?:, ${NAME})*)\})(?=\r?\n)`,
  "y",
);

/** Returns the imports that fill a line, and have no renaming. Each selector is one of them. */
export function plainImportsIn(text: string, tokens: readonly Token[]): Import[] {
  const imports: Import[] = [];
  for (const token of tokens) {
    const { start } = token;
    if (token.text !== "import" || token.parent || !token.startsLine || token.indent > 0) continue;
    IMPORT.lastIndex = start;
    const [whole, prefix = "", wildcard, name, selectors] = IMPORT.exec(text) ?? [];
    const end = start + (whole?.length ?? 0);
    if (whole === undefined || !endsStatement(token, end)) continue;
    const home = prefix.split(".").slice(0, -1);
    const paths = wildcard
      ? [home]
      : (name ?? selectors ?? "").split(", ").map((last) => [...home, last]);
    for (const path of paths.map(sharedPath))
      imports.push({ path, wildcard: wildcard !== undefined, isStatic: false, start, end });
  }
  return imports;
}

/** Tells whether the next line starts a statement of its own, where it could go on with a dot. */
function endsStatement(first: Token, end: number): boolean {
  let next: Token | undefined = first;
  while (next && next.start < end) next = next.next;
  return !next || next.text === "@" || (next.kind === "word" && next.text !== "as");
}
