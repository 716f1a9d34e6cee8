import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { marked } from "marked";
import { beforeAll, expect, test } from "vitest";
import { RULES } from "../server/src/rules";

let zip: Record<string, Uint8Array>;
let names: string[];
const text = (name) => strFromU8(zip[posix.join("extension", name)]);

beforeAll(() => {
  const folder = mkdtempSync(join(tmpdir(), "kryolens-vsix-test-"));
  const vsix = join(folder, "kryolens.vsix");
  execFileSync(process.execPath, ["--import", "tsx", "scripts/package.ts", vsix]);
  zip = unzipSync(readFileSync(vsix));
  names = Object.keys(zip).flatMap((name) => /^extension\/(.*)/.exec(name)?.[1] ?? []);
  return () => rmSync(folder, { recursive: true });
});

test("the VSIX holds what its manifest names, the licences of what it bundles, and nothing else", () => {
  const { main, icon, contributes, capabilities } = JSON.parse(text("package.json"));

  const named = [
    ...[main, icon, "dist/server.js", "docs/editor.md", "LICENSE.txt"],
    ...RULES.map(({ id }) => `docs/rules/${id}.md`),
    ...contributes.grammars.map(({ path }) => path),
    ...contributes.languages.map(({ configuration }) => configuration),
    ...contributes.jsonValidation.map(({ url }) => url),
    ...contributes.walkthroughs[0].steps.map(({ media }) => media.markdown),
  ];
  expect(names).toEqual(expect.arrayContaining(named.map(posix.normalize)));
  expect(
    names.filter((name) =>
      /\.(?:ts|map|svg)$|(?:^|\/)\.|^(?:node_modules|test|examples)|cli\.js/.test(name),
    ),
  ).toEqual([]);

  const png = Buffer.from(zip[`extension/${icon}`]);
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([
    "PNG",
    256,
    256,
  ]);

  const licenses = text("dist/THIRD-PARTY-LICENSES.txt");
  const grammars = names.flatMap((name) => /([^/]+)\.wasm$/.exec(name)?.[1] ?? []);
  expect(grammars).toContain("tree-sitter-java");
  for (const name of [...grammars, "vscode-languageclient", "vscode-jsonrpc", "yaml"])
    expect(licenses).toContain(`=\n${name} `);
  expect(licenses).toContain(readFileSync("node_modules/tree-sitter-scala/LICENSE", "utf8").trim());
  expect(licenses).not.toContain("=\nvitest ");

  const settings = contributes.configuration.properties;
  expect(
    Object.keys(settings).filter(
      (key) => !settings[key].description && !settings[key].markdownDescription,
    ),
  ).toEqual([]);
  expect(Object.keys(settings)).toEqual(
    expect.arrayContaining(capabilities.untrustedWorkspaces.restrictedConfigurations),
  );
});

/** The targets of a page's links and images, in Markdown or in HTML. */
function linksOf(page: string): string[] {
  const tags = marked
    .parse(text(page), { async: false })
    .matchAll(/<\w+ [^>]*?(?:href|src)="([^"]*)"/g);
  return [...tags].map(([, target]) => decodeURI(target));
}

/** The anchors that the editor's preview gives a page's headings. */
function anchorsOf(page: string): string[] {
  return marked
    .lexer(text(page))
    .filter((token) => token.type === "heading")
    .map((heading) =>
      heading.text
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-"),
    );
}

function isAlive(page: string, link: string): boolean {
  if (link.startsWith("https://")) return URL.canParse(link);
  const [path, anchor] = link.split("#");
  const file = path ? posix.join(posix.dirname(page), path) : page;
  return names.includes(file) && (!anchor || anchorsOf(file).includes(anchor));
}

test("every link in the VSIX leads to a file and a heading that it holds", () => {
  const links = names
    .filter((name) => name.endsWith(".md"))
    .flatMap((page) => linksOf(page).map((link) => ({ page, link })));
  expect(links.length).toBeGreaterThan(RULES.length);
  expect(links.filter(({ page, link }) => !isAlive(page, link))).toEqual([]);
});

test("the pages that the editor shows apart from their files have no link or image", () => {
  const steps = JSON.parse(text("package.json")).contributes.walkthroughs[0].steps;
  const pages = ["readme.md", "changelog.md", ...steps.map(({ media }) => media.markdown)];
  expect(pages.flatMap(linksOf)).toEqual([]);
  expect(text("readme.md")).toBe(readFileSync("client/details.md", "utf8"));
});

test("the commands and settings that the details page and the manifest name exist", () => {
  const { commands, configuration } = JSON.parse(text("package.json")).contributes;
  const named = (page, pattern) => [...text(page).matchAll(pattern)].map(([, name]) => name);
  const holdsAll = (known: string[], wanted: string[]) => {
    expect(wanted).not.toEqual([]);
    expect(known).toEqual(expect.arrayContaining(wanted));
  };
  holdsAll(
    commands.map(({ title }) => title),
    named("readme.md", /\*\*kryolens: (.*?)\*\*/g),
  );
  holdsAll(
    commands.map(({ command }) => command),
    named("package.json", /\(command:(kryolens\.\w+)/g),
  );
  holdsAll(Object.keys(configuration.properties), named("readme.md", /`(kryolens\.(?!json)\w+)`/g));
});
