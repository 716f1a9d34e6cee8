import { expect, test } from "vitest";
import { parseXmlLeniently, textAt } from "./xml";

test.each([
  ["an unfinished tag", "<depend"],
  ["a lone bracket", "<"],
  ["an element that is not closed", "<name>"],
  ["a stray end tag", "</name>"],
  ["a bare ampersand", "R & D"],
  ["an entity of HTML", "Bj&oslash;rn"],
  ["a comment with tags", "<!-- <a <b> -->"],
  ["an empty element", "<a/>"],
])("%s hides nothing after it", (_, typed) => {
  const root = parseXmlLeniently(`\uFEFF<p><a>${typed}</a><b><c> 1.20 </c></b></p>`)!;
  expect(textAt([root], "b", "c")).toBe("1.20");
});
