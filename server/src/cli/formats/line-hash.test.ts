import { expect, test } from "vitest";
import { Lines } from "../../base/lines";
import { lineHash } from "./line-hash";

// These values are those of GitHub's upload action.
test.each(["\n", "\r\n", "\r"])("lines that end in %j have GitHub's hashes", (eol) => {
  const lines = new Lines([" a", "b", "  \t\tc", " d"].join(eol));
  expect([0, 1, 2, 3].map((line) => lineHash(lines, line))).toEqual([
    "271789c17abda88f:1",
    "54703d4cd895b18:1",
    "180aee12dab6264:1",
    "a23a3dc5e078b07b:1",
  ]);
});

test("lines that start the same text are numbered", () => {
  const lines = new Lines("same\n".repeat(50));
  expect(lineHash(lines, 2)).toBe(lineHash(lines, 0).replace(":1", ":3"));
});
