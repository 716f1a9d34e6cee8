import { describe, expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../test/support/tester";
import { parsed } from "../classpath/classes";
import { typedFileOf } from "../typing/typed-file";
import { show } from "./types";

const SOURCES = {
  scala: [
    'class Tile(val id: Int) { def size: Int = 1; def label = "a"; val area = size * 2 }',
    "object Job { def run(tile: Tile) = { tile.size; tile.area; tile.label } }",
  ],
  java: [
    "class Tile { int area = 2; int size() { return 1; } }",
    "class Job { int run(Tile tile) { return tile.size() + tile.area; } }",
  ],
};

function open(language: "java" | "scala") {
  const [tileText, jobText] = SOURCES[language];
  const workspace = workspaceOf(
    `//- Tile.${language}\n${tileText}\n//- Job.${language}\n${jobText}`,
  );
  const tile = fileOf(workspace, `Tile.${language}`);
  const run = () =>
    typedFileOf(parsed(fileOf(workspace, `Job.${language}`))).bodiesMentioning("tile")[0];
  const edit = (from: string, to: string) => {
    expect(tile.text).toContain(from);
    workspace.setFile(tile.path, tile.text.replace(from, to));
  };
  return { tile, run, edit };
}

describe.each(["java", "scala"] as const)("in %s", (language) => {
  test.each([
    ["a space", "class ", "class  "],
    ["a comment", "class ", "/* A tile. */\nclass "],
    ["a change in a body", "1;", "1 + 2;"],
  ])("%s leaves another file's types standing, and moves the positions", (_, from, to) => {
    const { tile, run, edit } = open(language);
    const before = run();
    edit(from, to);
    expect(run()).toBe(before);
    const [{ method }] = before.callsNamed("size");
    const textAt = ({ nameSpan }) => tile.text.slice(nameSpan.start, nameSpan.end);
    expect(textAt(method.declaration)).toBe("size");
    expect(textAt(method.owner.source.declaration)).toBe("Tile");
    expect(method.owner.source.unit.text).toBe(tile.text);
  });

  test.each([
    ["field", { java: "int added;", scala: "var added = 0;" }],
    ["method", { java: "void added() {}", scala: "def added(): Unit = {};" }],
  ])("a new %s leaves another file's types standing", (_, added) => {
    const { tile, run, edit } = open(language);
    const before = run();
    edit("{", `{ ${added[language]}`);
    expect(run()).toBe(before);
    const [{ method }] = before.callsNamed("size");
    const { start, end } = method.declaration.nameSpan;
    expect(tile.text.slice(start, end)).toBe("size");
    const members = [...method.owner.fields(), ...method.owner.methods()];
    expect(members.map(({ name }) => name)).toContain("added");
  });

  test("a member that goes, and one that comes, reach the code that names them", () => {
    const { run, edit } = open(language);
    expect(run().callsNamed("size")[0].method).toBeDefined();
    edit("size", "extent");
    expect(run().callsNamed("size")[0].method).toBeUndefined();
    edit("extent", "size");
    expect(run().callsNamed("size")[0].method).toBeDefined();
  });

  test("a changed signature reaches the other file", () => {
    const { run, edit } = open(language);
    expect(show(run().callsNamed("size")[0].result)).toBe("int");
    if (language === "java") edit("int size", "long size");
    else edit("size: Int", "size: Long");
    expect(show(run().callsNamed("size")[0].result)).toBe("long");
  });

  test("a unit that another has replaced keeps its last text", () => {
    const { tile, edit } = open(language);
    const [old, text] = [parsed(tile), tile.text];
    edit("Tile", "Slab");
    expect(parsed(tile)).not.toBe(old);
    expect(old.text).toBe(text);
  });
});

test("a change in a body reaches another file where it changes an inferred type", () => {
  const { run, edit } = open("scala");
  expect(show(run().callsNamed("label")[0].result)).toBe("String");
  edit('"a"', "1.5");
  expect(show(run().callsNamed("label")[0].result)).toBe("double");
});
