// Bundles the CLI, the language server and the extension into `dist`, and makes their resources.
import { buildSync } from "esbuild";
import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { WASM_FILES } from "./grammars";
import makeResources from "./resources";
import { thirdPartyLicenses } from "./support/licenses";
import { publish } from "./support/publish";

const root = dirname(__dirname);
const dist = join(root, "dist");

const BUNDLES = [
  { name: "cli.js", entry: "server/src/cli/launcher.ts", executable: true },
  { name: "commands.js", entry: "server/src/cli/main.ts", executable: false },
  { name: "server.js", entry: "server/src/lsp/main.ts", executable: false },
  { name: "extension.js", entry: "client/extension.ts", executable: false },
];

/**
 * Escapes what esbuild leaves in regular expressions and tagged templates. One such character makes
 * Node decode the whole bundle slowly, and keep it in twice the memory.
 */
function inAscii(code: string): Buffer {
  const escaped = (unit: string): string =>
    `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return Buffer.from(code.replace(/[\u0080-\uffff]/g, escaped));
}

/** Writes one bundle, and returns the files whose code is in it. */
function bundle({ name, entry, executable }: (typeof BUNDLES)[number]): string[] {
  const { outputFiles = [], metafile } = buildSync({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    write: false,
    metafile: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    // A smaller bundle starts sooner. The extension keeps its names, for the stack traces in its log.
    minifyIdentifiers: name === "commands.js",
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    external: ["vscode"],
    // The launcher runs the CLI as a script, which cannot import.
    supported: { "dynamic-import": false },
    // A library's UMD build hides its imports from the bundler.
    mainFields: ["module", "main"],
    // The ES module build needs `import.meta.url`, which a CommonJS bundle lacks.
    alias: { "web-tree-sitter": require.resolve("web-tree-sitter") },
    banner: executable ? { js: "#!/usr/bin/env node" } : {},
    logLevel: "warning",
  });
  for (const output of outputFiles) publish(join(dist, name), inAscii(output.text), executable);
  return Object.values(metafile?.outputs ?? {})
    .flatMap((output) => Object.entries(output.inputs))
    .flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 ? join(root, path) : []));
}

const CODE_CACHE = join(dist, "commands.cache");

/** Returns the bytecode of all functions that a check of the examples runs. */
function codeCache(): Buffer {
  const keepCache = `const { codeCache } = require("./dist/cli.js");
    process.on("exit", () => fs.writeFileSync(3, codeCache()));`;
  const { output, stderr } = spawnSync(process.execPath, ["-e", keepCache, "check", "examples"], {
    cwd: root,
    env: { ...process.env, KRYOLENS_REPOSITORIES: "none" },
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    maxBuffer: Infinity,
  });
  if (!output[3]?.length) throw new Error(`the CLI did not start: ${String(stderr)}`);
  return output[3];
}

async function build(): Promise<void> {
  mkdirSync(dist, { recursive: true });
  // V8 would take the cache of an earlier bundle of the same length.
  publish(CODE_CACHE, Buffer.alloc(0));
  await makeResources();
  const shipped = [...WASM_FILES, ...BUNDLES.flatMap(bundle)];
  publish(CODE_CACHE, codeCache());
  publish(join(dist, "THIRD-PARTY-LICENSES.txt"), Buffer.from(thirdPartyLicenses(shipped)));
}

build().catch((error: unknown) => {
  // A bundle from an earlier build would pass for a fresh one. esbuild has printed the details.
  for (const { name } of BUNDLES) rmSync(join(dist, name), { force: true });
  console.error(`The build failed: ${String(error).split("\n", 1).join()}`);
  process.exitCode = 1;
});
