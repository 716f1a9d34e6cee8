// Bundles the CLI, the language server and the extension into `dist`, next to the wasm files that
// they load.
import { buildSync } from "esbuild";
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import manifest from "../package.json";
import { thirdPartyLicenses } from "./support/licenses";

const root = dirname(__dirname);
const dist = join(root, "dist");

/** The files whose code is in `dist`. */
const shipped = wasmFiles();

const BUNDLES = [
  { name: "cli.js", entry: "server/src/cli/main.ts", executable: true },
  { name: "server.js", entry: "server/src/lsp/main.ts", executable: false },
  { name: "extension.js", entry: "client/extension.ts", executable: false },
];

/** Writes by renaming, so that a program that starts during a build never reads half a file. */
function publish(name: string, contents: Uint8Array, executable = false): void {
  const draft = join(dist, `.${name}.${process.pid}`);
  writeFileSync(draft, contents, { mode: executable ? 0o755 : 0o644 });
  renameSync(draft, join(dist, name));
}

function bundle({ name, entry, executable }: (typeof BUNDLES)[number]): void {
  const { outputFiles = [], metafile } = buildSync({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    write: false,
    metafile: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    // A smaller bundle starts sooner. Names stay, for stack traces.
    minifyWhitespace: true,
    lineLimit: 200,
    external: ["vscode"],
    // A library's UMD build hides its imports from the bundler.
    mainFields: ["module", "main"],
    // The ES module build needs `import.meta.url`, which a CommonJS bundle lacks.
    alias: { "web-tree-sitter": require.resolve("web-tree-sitter") },
    banner: executable ? { js: "#!/usr/bin/env node" } : {},
    logLevel: "warning",
  });
  for (const output of outputFiles) publish(name, output.contents, executable);
  const inputs = Object.values(metafile?.outputs ?? {}).flatMap((output) =>
    Object.entries(output.inputs),
  );
  shipped.push(
    ...inputs.flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 ? join(root, path) : [])),
  );
}

function wasmFiles(): string[] {
  const grammars = Object.keys(manifest.devDependencies).filter((name) =>
    name.startsWith("tree-sitter-"),
  );
  const folders = grammars.map((name) => dirname(require.resolve(`${name}/package.json`)));
  return [
    require.resolve("web-tree-sitter/web-tree-sitter.wasm"),
    ...folders.flatMap((folder) =>
      readdirSync(folder).flatMap((name) => (name.endsWith(".wasm") ? join(folder, name) : [])),
    ),
  ];
}

mkdirSync(dist, { recursive: true });
for (const file of wasmFiles()) publish(basename(file), readFileSync(file));
for (const each of BUNDLES) {
  try {
    bundle(each);
  } catch (error) {
    // The other bundles are still built. esbuild has printed the details.
    console.error(`${each.name} was not built: ${String(error).split("\n", 1).join()}`);
    process.exitCode = 1;
  }
}
publish("THIRD-PARTY-LICENSES.txt", Buffer.from(thirdPartyLicenses(shipped)));
