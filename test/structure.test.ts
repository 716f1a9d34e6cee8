// Checks on the shape of the source that the compiler does not make.
import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { ESLint } from "eslint";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { RULES } from "../server/src/rules";

test("no module imports itself at run time, through any others", () => {
  const { metafile } = buildSync({
    entryPoints: ["server/src/cli/main.ts", "server/src/lsp/main.ts", "client/extension.ts"],
    ...{ bundle: true, packages: "external", outdir: "unused", write: false, metafile: true },
  });
  const done = new Set();
  const circles = [];
  const visit = (file, path) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(" > "));
    if (path.includes(file) || done.has(file)) return;
    for (const each of metafile.inputs[file]?.imports ?? []) visit(each.path, [...path, file]);
    done.add(file);
  };
  for (const file of Object.keys(metafile.inputs)) visit(file, []);
  expect(done.size).toBeGreaterThan(300);
  expect(circles).toEqual([]);
});

test("no two exported types have one name", () => {
  const declaration = /^export (?:interface|type|(?:abstract )?class|enum) (\w+)/gm;
  const homes = new Map<string, string[]>();
  for (const file of globSync("{server/src,client}/**/*.ts", { ignore: ["**/*.test.ts"] }))
    for (const [, name = ""] of readFileSync(file, "utf8").matchAll(declaration))
      homes.set(name, [...(homes.get(name) ?? []), file]);
  expect(homes.size).toBeGreaterThan(300);
  expect([...homes].filter(([, files]) => files.length > 1)).toEqual([]);
});

test("each rule has a file of its own, and a test beside it", async () => {
  const tests = new Set(globSync("server/src/rules/**/*.test.ts"));
  const files = globSync("server/src/rules/**/*.ts").filter((file) => !tests.has(file));
  const homes = new Map();
  for (const file of files) {
    const ids = Object.values(await import(`../${file}`)).flatMap((each) =>
      each?.docs ? each.id : [],
    );
    if (ids.length > 0) homes.set(file, ids);
  }
  const isAmiss = ([file, ids]) => ids.length > 1 || !tests.has(file.replace(/ts$/, "test.ts"));
  expect([...homes].filter(isAmiss)).toEqual([]);
  expect([...homes.values()].flat().sort()).toEqual(RULES.map(({ id }) => id).sort());
});

test("the linter refuses a rule that reads a file's text", async () => {
  const code = `import type { SourceFile } from "../project/workspace";
    export const searches = (file: SourceFile): boolean => file.text.includes("a");
    export const unpacks = ({ text }: SourceFile): string => text;
    export const other = ({ text }: { text: string }): string => text;`;
  const [{ messages }] = await new ESLint().lintText(code, {
    filePath: "server/src/rules/rule.ts",
  });
  expect(messages.map(({ line, ruleId }) => `${line} ${ruleId}`)).toEqual([
    "2 kryolens/no-source-text",
    "3 kryolens/no-source-text",
  ]);
});
