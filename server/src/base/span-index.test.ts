import { expect, test } from "vitest";
import { Random } from "../../../test/oracle/shapes/random";
import { SpanIndex } from "./span-index";

test("it finds what a search of all spans finds", () => {
  const random = new Random("spans");
  const offsets = Array.from({ length: 40 }, (_, i) => i);
  for (let count = 0; count < 30; count++) {
    const spans = Array.from({ length: count }, () => {
      const start = random.pick(offsets);
      return { start, end: start + random.pick([0, 1, 2, 5, 30]) };
    });
    const index = new SpanIndex(spans);
    const ordered = spans.toSorted((a, b) => a.start - b.start);
    for (const at of offsets) {
      expect(index.at(at)).toEqual(ordered.filter(({ start, end }) => start <= at && at <= end));
      expect(index.within({ start: at, end: at + 5 })).toEqual(
        ordered.filter(({ start, end }) => at <= start && end <= at + 5),
      );
    }
  }
});
