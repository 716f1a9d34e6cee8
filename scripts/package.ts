// Packs what the build has made into a VSIX: at the path given, or as kryolens-VERSION.vsix.
// .vscodeignore says what goes in.
import { createVSIX, listFiles, PackageManager } from "@vscode/vsce";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix, resolve } from "node:path";
import manifest from "../package.json";

const ROOT = dirname(__dirname);
const DETAILS = "client/details.md";
const CHANGELOG = "CHANGELOG.md";
const RELATIVE_LINK = /(?<!!)\[([^[\]]+)\]\((?![a-z]+:)([^)#\s]+)(?:#[^)\s]*)?\)/g;

/**
 * Keeps only the text of each link that works in the repository and would not in the editor. A link
 * that is dead in both stays, for the test of the VSIX to find.
 */
function withWorkingLinks(page: string, packed: readonly string[]): string {
  // The editor shows the changelog in a tab that cannot open files, and vsce renames its file.
  const canOpen = (file: string): boolean =>
    page !== CHANGELOG && file !== CHANGELOG && packed.includes(file);
  return readFileSync(join(ROOT, page), "utf8").replace(
    RELATIVE_LINK,
    (link, text: string, target: string) => {
      const file = posix.join(posix.dirname(page), target);
      return existsSync(join(ROOT, file)) && !canOpen(file) ? text : link;
    },
  );
}

async function pack(stage: string, packagePath: string): Promise<void> {
  const listed = await listFiles({ cwd: ROOT, packageManager: PackageManager.None });
  // vsce always lists the README, which is written for the repository. The details page replaces it.
  const packed = listed.filter((file) => file !== "README.md");
  for (const file of packed) {
    const copy = join(stage, file === DETAILS ? "README.md" : file);
    mkdirSync(dirname(copy), { recursive: true });
    if (file.endsWith(".md")) writeFileSync(copy, withWorkingLinks(file, packed));
    else cpSync(join(ROOT, file), copy);
  }
  cpSync(join(ROOT, ".vscodeignore"), join(stage, ".vscodeignore"));
  await createVSIX({ cwd: stage, packagePath, dependencies: false, allowMissingRepository: true });
}

const stage = mkdtempSync(join(tmpdir(), "kryolens-vsix-"));
pack(stage, resolve(process.argv[2] ?? `${manifest.name}-${manifest.version}.vsix`))
  .catch((error: unknown) => {
    console.error(String(error));
    process.exitCode = 1;
  })
  .finally(() => rmSync(stage, { recursive: true, force: true }));
