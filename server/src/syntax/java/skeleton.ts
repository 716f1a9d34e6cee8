// The parts of a Java file that are worth parsing. Comments, imports and method bodies are most of
// a file, and a scan for braces passes them several times faster than the parser does.
import type { Span } from "../../base/text";
import type { Import } from "../facts";

export interface Skeleton {
  /** What is left for the parser. */
  readonly spans: readonly Span[];
  /** The imports that were taken out. */
  readonly imports: readonly Import[];
}

const TOKEN =
  /\/\*[^]*?\*\/|\/\/.*|"""(?:\\[^]|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|^import (static )?([\w.]+?)(\.\*)?;|[{}();="']|\/\*/gm;
const CLASS_HEADER = /(?<![.\w$])(?:class|interface|(enum)|record(?=\s+[\w$]+\s*[<(]))\s/;

/**
 * `constants` is the start of an enum, and `code` is anything in which members are not looked for.
 */
type Context = "members" | "constants" | "code" | "body";

/** Undefined where braces, strings or comments are not closed. */
export function skeletonOf(text: string): Skeleton | undefined {
  const spans: Span[] = [];
  const imports: Import[] = [];
  const open: Context[] = [];
  let kept = 0;
  const drop = (start: number, end: number): void => {
    if (start > kept && (spans.length === 0 || text.slice(kept, start).trim() !== ""))
      spans.push({ start: kept, end: start });
    kept = end;
  };
  // The declaration under way: its text without comments and strings, and whether it has a
  // parameter list or a value.
  let header = "";
  let headerEnd = 0;
  let parentheses = 0;
  let shape: "plain" | "call" | "value" = "plain";
  let bodyStart = 0;
  let bodyDepth = -1;

  for (const match of text.matchAll(TOKEN)) {
    const [token, isStatic, path, star] = match;
    const { index } = match;
    const end = index + token.length;
    if (token === "/*" || token === '"' || token === "'") return undefined;
    const context = open.at(-1) ?? "members";
    const inMembers = context === "members" || context === "constants";
    if (inMembers) header += `${text.slice(headerEnd, index)} `;
    headerEnd = end;
    if (token.startsWith("/")) {
      if (bodyDepth < 0 && /\s/.test(text.charAt(index - 1) || " ") && /\s/.test(text.charAt(end)))
        drop(index, end);
    } else if (path !== undefined) {
      if (open.length > 0) return undefined;
      imports.push({
        path: path.split("."),
        wildcard: star !== undefined,
        isStatic: isStatic !== undefined,
        start: index,
        end,
      });
      drop(index, end);
    } else if (token === "{") {
      const declared =
        inMembers && parentheses === 0 && shape !== "value" ? CLASS_HEADER.exec(header) : null;
      const isBody =
        !declared &&
        context === "members" &&
        parentheses === 0 &&
        shape === "call" &&
        open.length > 0;
      if (isBody) [bodyStart, bodyDepth] = [end, open.length];
      open.push(declared ? (declared[1] ? "constants" : "members") : isBody ? "body" : "code");
      if (declared || isBody) [header, shape] = ["", "plain"];
    } else if (token === "}") {
      if (!open.pop()) return undefined;
      if (open.length === bodyDepth) {
        drop(bodyStart, index);
        bodyDepth = -1;
      }
      if (inMembers) [header, shape] = ["", "plain"];
    } else if (inMembers && token === ";") {
      if (context === "constants") open[open.length - 1] = "members";
      [header, shape] = ["", "plain"];
    } else if (inMembers && token === "=") {
      if (parentheses === 0) shape = "value";
    } else if (inMembers && (token === "(" || token === ")")) {
      parentheses += token === "(" ? 1 : -1;
      header += token;
      if (shape === "plain") shape = "call";
    }
  }
  spans.push({ start: kept, end: text.length });
  return open.length === 0 && parentheses === 0 ? { spans, imports } : undefined;
}
