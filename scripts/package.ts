// Packs what the build has made into a VSIX: at the path given, or as kryolens-VERSION.vsix. It
// packs a copy, because vsce takes its contents from the manifest's `files`, and here those are the
// npm package's.
import { createVSIX } from "@vscode/vsce";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import manifest from "../package.json";

const root = dirname(__dirname);
const PACKED = [
  ...[
    "dist/*.{js,txt}",
    "grammars/*.wasm",
    "data/**",
    "docs/**/*.{md,png}",
    "schemas/*",
    "syntaxes/*",
  ],
  ...["client/media/icon.png", "client/walkthrough/*", "README.md", "CHANGELOG.md", "LICENSE"],
];
/** It matters only to those who build the project, or who install it from npm. */
const LEFT_OUT = {
  scripts: undefined,
  devDependencies: undefined,
  overrides: undefined,
  bin: undefined,
};

async function pack(packagePath: string): Promise<void> {
  const copy = mkdtempSync(join(tmpdir(), "kryolens-vsix-"));
  try {
    const files = globSync(PACKED, { cwd: root, ignore: "dist/cli.js" });
    for (const name of files) cpSync(join(root, name), join(copy, name));
    writeFileSync(
      join(copy, "package.json"),
      JSON.stringify({ ...manifest, ...LEFT_OUT, files }, undefined, 2),
    );
    // The Marketplace shows the README away from its files, so its links have to lead into the
    // repository.
    const rewriteRelativeLinks = "repository" in manifest;
    await createVSIX({
      cwd: copy,
      packagePath,
      dependencies: false,
      allowMissingRepository: true,
      rewriteRelativeLinks,
    });
  } finally {
    rmSync(copy, { recursive: true });
  }
}

pack(resolve(process.argv[2] ?? `${manifest.name}-${manifest.version}.vsix`)).catch(
  (error: unknown) => {
    console.error(String(error));
    process.exitCode = 1;
  },
);
