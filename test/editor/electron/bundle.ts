import { buildSync } from "esbuild";
import { join } from "node:path";

/** Compiles the suite into `folder`, and returns its path. */
export function bundleSuite(folder: string) {
  const outfile = join(folder, "suite.js");
  buildSync({
    entryPoints: ["test/editor/electron/suite.ts"],
    bundle: true,
    platform: "node",
    external: ["vscode"],
    outfile,
  });
  return outfile;
}
