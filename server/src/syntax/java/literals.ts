import type { LiteralType } from "../facts";

const ESCAPES: Record<string, string> = {
  b: "\b",
  t: "\t",
  n: "\n",
  f: "\f",
  r: "\r",
  s: " ",
  "\n": "",
};

/** The type and value of a literal, or nothing for any other node type. */
export function readLiteral(
  nodeType: string,
  source: string,
): { type: LiteralType; value: string } | undefined {
  if (nodeType.endsWith("integer_literal"))
    return { type: /l$/i.test(source) ? "long" : "int", value: source };
  if (nodeType.endsWith("floating_point_literal"))
    return { type: /f$/i.test(source) ? "float" : "double", value: source };
  switch (nodeType) {
    case "true":
    case "false":
      return { type: "boolean", value: nodeType };
    case "null_literal":
      return { type: "null", value: "null" };
    case "character_literal":
      return { type: "char", value: unescape(source.slice(1, -1)) };
    case "string_literal":
      return {
        type: "string",
        value: unescape(source.startsWith('"""') ? textBlock(source) : source.slice(1, -1)),
      };
    default:
      return undefined;
  }
}

/** Applies the backslash escapes that Java and Scala share. */
export function unescape(content: string): string {
  return content.replace(/\\(u+[\da-fA-F]{4}|[0-3][0-7]{2}|[0-7]{1,2}|[^])/g, (_, code: string) => {
    if (code.length > 4) return String.fromCharCode(parseInt(code.slice(-4), 16));
    return /^[0-7]/.test(code) ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code);
  });
}

/**
 * Strips the indentation that all lines share, the line of the closing quotes included (JLS
 * 3.10.6).
 */
function textBlock(source: string): string {
  const lines = source
    .slice(3, -3)
    .split(/\r\n?|\n/)
    .slice(1);
  const counted = lines.filter((line, i) => line.trim() !== "" || i === lines.length - 1);
  const indent = counted.reduce(
    (least, line) => Math.min(least, line.length - line.trimStart().length),
    Infinity,
  );
  return lines.map((line) => line.slice(indent).trimEnd()).join("\n");
}
