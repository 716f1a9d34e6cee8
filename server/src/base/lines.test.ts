import { expect, test } from "vitest";
import { Lines } from "./lines";

test.each(["\n", "\r\n", "\r"])("lines end with %j, and a byte order mark is no column", (eol) => {
  const text = `\uFEFFab${eol}${eol}c😀d`;
  const lines = new Lines(text);
  expect([lines.eol, lines.count, lines.content(0), lines.content(1)]).toEqual([eol, 3, "ab", ""]);
  for (const [letter, line, column] of [
    ["a", 0, 0],
    ["b", 0, 1],
    ["c", 2, 0],
    ["d", 2, 3],
  ] as const) {
    expect(lines.position(text.indexOf(letter))).toEqual({ line, column });
    expect(lines.offset({ line, column })).toBe(text.indexOf(letter));
  }
});

test("places outside the text are clamped", () => {
  const lines = new Lines("\uFEFFab\r\nc");
  expect([0, 4, 99].map((offset) => lines.position(offset))).toEqual([
    { line: 0, column: 0 },
    { line: 0, column: 2 },
    { line: 1, column: 1 },
  ]);
  expect([lines.offset({ line: 0, column: 9 }), lines.offset({ line: 9, column: 0 })]).toEqual([
    3, 6,
  ]);
  expect(new Lines("one line").eol).toBe("\n");
});
