// The notices that have to go with the libraries in a build.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const NOTICE_FILE = /^(?:licen[cs]e|copying|notice|third-?party-?notices)/i;

interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly license?: string;
  readonly author?: string | { readonly name: string };
}

/** For a package that names its licence, but leaves out the text. */
function referenceTo({ name, license, author }: Manifest): string {
  if (!license || !author)
    throw new Error(
      `${name} is bundled, but has no licence file, and does not name a licence and an author`,
    );
  const by = typeof author === "string" ? author : author.name;
  return `By ${by}. The package has no licence file. Its terms are at https://spdx.org/licenses/${license}.html`;
}

function noticeOf(folder: string): string {
  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Manifest;
  const { name, version, license = "see below" } = manifest;
  const files = readdirSync(folder).filter((file) => NOTICE_FILE.test(file));
  const texts = files.sort().map((file) => readFileSync(join(folder, file), "utf8").trim());
  if (texts.length === 0) texts.push(referenceTo(manifest));
  return [`${"=".repeat(80)}\n${name} ${version} (${license})`, ...texts].join("\n\n");
}

/**
 * `shipped` are the files that went into the build. Those of the project itself are passed over.
 */
export function thirdPartyLicenses(shipped: readonly string[]): string {
  const folders = new Set(shipped.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  return `${["kryolens includes these libraries, each under its own licence.", ...notices].join("\n\n")}\n`;
}
