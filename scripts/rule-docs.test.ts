import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { RULES } from "../server/src/rules";
import { findings } from "../server/src/features/findings";
import { workspaceOf } from "../test/support/tester";
import { generatedFiles } from "./support/rule-pages";

test("the rule pages and the schema are fresh: run `npm run generate:docs`", () => {
  const pages = readdirSync("docs/rules", { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".md"),
  );
  const paths = ["schemas/kryolens.schema.json", ...pages.map((name) => `docs/rules/${name}`)];
  expect(Object.fromEntries(paths.map((path) => [path, readFileSync(path, "utf8")]))).toEqual(
    Object.fromEntries(generatedFiles()),
  );
});

test.each(RULES.filter(({ docs }) => docs.example))(
  "the examples of $id are true",
  ({ id, docs }) => {
    const { file, flink, spark, bad, good } = docs.example;
    // Another rule's advice is no fault of an example.
    const drawnBy = (text) =>
      findings(workspaceOf(`//- ${file}\n${text}`, { flink, spark }))
        .filter(({ rule, severity }) => rule === id || severity !== "info")
        .map(({ rule, failure }) => (failure ? "a failure" : rule));
    expect(drawnBy(bad)).toContain(id);
    expect(drawnBy(good)).toEqual([]);
  },
);
