// The commands of a script, with the variables that have one value throughout.
import { entry } from "../../base/memo";
import { children, type Cst, field, type Parse } from "../cst";
import { type Command, readCommand, readWord, UNKNOWN } from "./words";

function commandStarts(node: Cst, starts: number[] = []): number[] {
  if (node.type === "command_name") starts.push(node.start);
  for (const each of node.children) commandStarts(each, starts);
  return starts;
}

/**
 * How often each name stands where it may be given a value: anywhere but in a plain expansion, an
 * export or a comment.
 */
function countWrites(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  const pattern = /^[ \t]*(?:#.*|export[ \t]+\w+[ \t]*$)|\$\{\w+\}|\$\w+|[-./][\w.-]+|(\w+)/gm;
  for (const [, name] of text.matchAll(pattern))
    if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

export function readScript(parse: Parse, text: string): Command[] {
  // The grammar knows neither a byte order mark nor CRLF. Blanks of the same length keep the
  // offsets.
  const plain = text
    .replace(/^\uFEFF/, " ")
    .replace(/\\\r\n/g, " \\\n")
    .replaceAll("\r", " ");
  const { root } = parse("bash", plain);
  const starts = commandStarts(root);
  const includes = starts.filter((start) =>
    /^(?:source|eval|\.)\s/.test(text.slice(start, start + 7)),
  );
  const writes = countWrites(text);
  const constants = new Map<string, { value: string; from: number }>();
  const variablesAt = (offset: number) => (name: string) => {
    const constant = constants.get(name);
    if (!constant || constant.from > offset) return undefined;
    return includes.some((start) => constant.from <= start && start < offset)
      ? undefined
      : constant.value;
  };
  for (const statement of root.children) {
    const nodes =
      statement.type === "declaration_command"
        ? statement
        : { ...statement, children: [statement] };
    for (const assignment of children(nodes, "variable_assignment")) {
      const [target, value] = [field(assignment, "name"), field(assignment, "value")];
      const name = text.slice(target?.start, target?.end);
      if (
        target?.type !== "variable_name" ||
        text[target.end] !== "=" ||
        !value ||
        value.type === "array"
      )
        continue;
      const word = readWord(text, value.start, variablesAt(value.start));
      if (writes.get(name) !== 1 || word.text.includes(UNKNOWN)) continue;
      entry(constants, name, () => ({ value: word.text, from: word.end }));
    }
  }
  return starts.map((start) => readCommand(text, start, variablesAt(start)));
}
