import fc from "fast-check";
import { expect, test } from "vitest";
import { composeEdits, editedText } from "./edits";

const step = fc.record({ gap: fc.nat(3), length: fc.nat(3), text: fc.string({ maxLength: 4 }) });

test("the composed edits of any rounds give the text that the rounds give", () => {
  const rounds = fc.array(fc.array(step, { maxLength: 5 }), { maxLength: 4 });
  const agrees = fc.property(rounds, (all) => {
    const first = "abcdefghijklmnop";
    let [text, composed] = [first, []];
    for (const steps of all) {
      let end = 0;
      const edits = steps.map(({ gap, length, text: inserted }) => {
        const start = Math.min(end + gap, text.length);
        end = Math.min(start + length, text.length);
        return { file: "a", start, end, text: inserted };
      });
      composed = composeEdits(composed, text, edits);
      text = editedText(text, edits);
    }
    expect(editedText(first, composed)).toBe(text);
  });
  fc.assert(agrees, { seed: 18, numRuns: 2000 });
});

test("edits that lie apart stay apart, so that the cursor between them keeps its place", () => {
  const edit = (start, end, text) => ({ file: "a", start, end, text });
  expect(composeEdits([edit(0, 1, "xx")], "xxbcd", [edit(4, 5, "y")])).toEqual([
    edit(0, 1, "xx"),
    edit(3, 4, "y"),
  ]);
});
