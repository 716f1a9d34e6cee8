// Packs what the build has made into a VSIX: at the path given, or as kryolens-VERSION.vsix.
// .vscodeignore says what goes in.
import { createVSIX } from "@vscode/vsce";
import { dirname, resolve } from "node:path";
import manifest from "../package.json";

createVSIX({
  cwd: dirname(__dirname),
  packagePath: resolve(process.argv[2] ?? `${manifest.name}-${manifest.version}.vsix`),
  dependencies: false,
  allowMissingRepository: true,
  // The Marketplace shows the README away from its files, so its links have to lead into the
  // repository.
  rewriteRelativeLinks: "repository" in manifest,
}).catch((error: unknown) => {
  console.error(String(error));
  process.exitCode = 1;
});
