import { defineConfig } from "vitest/config";
import { LongestFirst } from "./test/support/sequencer.mts";

const MINUTE = 60_000;

// No result may depend on the jars that this machine's build tools have cached. The fronts inherit
// this.
process.env.KRYOLENS_REPOSITORIES = "no-repository";

// All files share one queue. A JVM or a browser keeps about one core busy, so two run at a time.
export default defineConfig({
  test: {
    globalSetup: ["scripts/resources.ts"],
    maxWorkers: 2,
    sequence: { sequencer: LongestFirst },
    projects: [
      {
        test: {
          name: "unit",
          include: ["{server,client,scripts}/**/*.test.ts"],
          // Loading the analysis anew for each file takes longer than most files' tests do.
          isolate: false,
          testTimeout: MINUTE,
          hookTimeout: MINUTE,
        },
      },
      {
        test: {
          name: "system",
          include: ["test/**/*.test.ts"],
          exclude: ["test/editor/**"],
          testTimeout: 10 * MINUTE,
          hookTimeout: 10 * MINUTE,
        },
      },
      {
        test: {
          name: "editor",
          include: ["test/editor/*.test.ts"],
          globalSetup: ["test/editor/setup.ts"],
          testTimeout: 5 * MINUTE,
          hookTimeout: 5 * MINUTE,
        },
      },
    ],
  },
});
