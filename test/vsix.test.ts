import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { scratch } from "./support/scratch";

test("the VSIX holds what its manifest names, the licences of what it bundles, and nothing else", () => {
  const vsix = join(scratch(), "kryolens.vsix");
  execFileSync(process.execPath, ["--import", "tsx", "scripts/package.ts", vsix]);
  const zip = unzipSync(readFileSync(vsix));
  const text = (name) => strFromU8(zip[posix.join("extension", name)]);
  const names = Object.keys(zip).flatMap((name) => /^extension\/(.*)/.exec(name)?.[1] ?? []);
  const { main, icon, contributes, capabilities } = JSON.parse(text("package.json"));

  const named = [
    ...[main, icon, "dist/server.js", "docs/rules/flink/kryo-fallback.md", "LICENSE.txt"],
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
