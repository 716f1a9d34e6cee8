import { expect, test } from "vitest";
import { textIn } from "../base/text";
import { mask } from "../documents/templates";
import { parseYaml } from "./yaml";

test.each([
  [
    "a:\n  b:\n      - n: l\n        m: x\n  #\n    - n: s\n      m: y\n",
    "- n: s",
    "indented less",
  ],
  ["a:\n  b:\n    - n: l\n      m: x\n  - n: s\n    m: y\n", "- n: s", "indented less"],
  ["a:\n  b:\n    - x\n   - y\n", "- y", "indented less"],
  ["a:\n  - n: 1\n    m: 2\n   - n: 3\n", "- n: 3", "indented more"],
  ["a:\n  - n: 1\n    m: 2\n     - n: 3\n", "- n: 3", "indented more"],
  ["a:\n  b: 1\n  - c\n", "- c", "among the keys"],
  ["a:\n    b: 1\n  c: 2\n", "c: 2", "lines up with no outer key"],
  ["a:\n  - n: 1\n   m: 2\n", "m: 2", "lines up with no outer key"],
  ["a:\n  - n: 1\n  m: 2\n", "m: 2", "dashes"],
  ['a:\n  b: "x"\n    c: 1\n', "c: 1", "has a value already"],
  ["a:\n- b: x: y\n", "- b: x: y", "needs quotes"],
  ['a:\n  b: "x\n  c: 2\n', 'b: "x', "quote"],
  ["a:\n  b: [x, y\n  c: 2\n", "b: [x, y", "never closed"],
  ["a:\n  b: 'it's'\n", "b: 'it's'", "closing quote"],
])("the fault of %j is named on its line", (written, line, words) => {
  for (const text of [written, written.replaceAll("\n", "\r\n")]) {
    const { fault } = parseYaml(mask(text), { start: 0, end: text.length });
    expect([fault && textIn(text, fault.span), fault?.reason]).toEqual([
      line,
      expect.stringContaining(words),
    ]);
  }
});
