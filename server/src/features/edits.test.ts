import { expect, test } from "vitest";
import { Random } from "../../../test/oracle/shapes/random";
import { composeEdits, editedText } from "./edits";

test("the composed edits of any rounds give the text that the rounds give", () => {
  const random = new Random("rounds");
  const first = "abcdefghijklmnop";
  for (let run = 0; run < 500; run++) {
    let [text, composed] = [first, []];
    for (const letters of ["ABC", "DEF", "GHI"]) {
      let end = 0;
      const edits = Array.from({ length: random.below(6) }, () => {
        const start = Math.min(end + random.below(4), text.length);
        end = Math.min(start + random.below(4), text.length);
        return { file: "a", start, end, text: letters.slice(random.below(4)) };
      });
      composed = composeEdits(composed, text, edits);
      text = editedText(text, edits);
      expect(editedText(first, composed)).toBe(text);
    }
  }
});

test("edits that lie apart stay apart, so that the cursor between them keeps its place", () => {
  const edit = (start, end, text) => ({ file: "a", start, end, text });
  expect(composeEdits([edit(0, 1, "xx")], "xxbcd", [edit(4, 5, "y")])).toEqual([
    edit(0, 1, "xx"),
    edit(3, 4, "y"),
  ]);
});
