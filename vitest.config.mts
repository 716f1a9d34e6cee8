import { defineConfig } from "vitest/config";

const MINUTE = 60_000;

// No result may depend on the jars that this machine's build tools have cached. The fronts inherit
// this.
process.env.KRYOLENS_REPOSITORIES = "no-repository";

// The groups run one after another. A JVM or a browser keeps about one core busy, so the slow ones
// run two files at a time.
export default defineConfig({
  test: {
    globalSetup: ["scripts/grammars.ts"],
    projects: [
      {
        test: {
          name: "unit",
          include: ["{server,client,scripts}/**/*.test.ts"],
          // Loading the analysis anew for each file takes longer than most files' tests do.
          isolate: false,
          testTimeout: MINUTE,
          hookTimeout: MINUTE,
          sequence: { groupOrder: 0 },
        },
      },
      {
        test: {
          name: "system",
          include: ["test/**/*.test.ts"],
          exclude: ["test/editor/**"],
          maxWorkers: 2,
          testTimeout: 10 * MINUTE,
          hookTimeout: 10 * MINUTE,
          sequence: { groupOrder: 1 },
        },
      },
      {
        test: {
          name: "editor",
          include: ["test/editor/*.test.ts"],
          globalSetup: ["test/editor/setup.ts"],
          maxWorkers: 2,
          testTimeout: 5 * MINUTE,
          hookTimeout: 5 * MINUTE,
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
});
