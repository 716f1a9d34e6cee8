// Starts the long test files first, so that no core waits for the last of them. A fresh checkout has
// no times of an earlier run, and Vitest would go by the files' sizes.
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** Longest first. Any other file of the system tests follows these, and the unit tests come last. */
const ORDER = [
  "test/oracle/spark/jobs.",
  "test/oracle/state/",
  "test/editor/",
  "test/oracle/spark/",
  "test/oracle/",
  "test/fuzz/",
  "test/",
];

export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rankOf = ({ moduleId }: TestSpecification) => {
      const rank = ORDER.findIndex((start) =>
        moduleId.startsWith(`${this.ctx.config.root}/${start}`),
      );
      return rank < 0 ? ORDER.length : rank;
    };
    return (await super.sort(files)).sort((a, b) => rankOf(a) - rankOf(b));
  }
}
