import { describe, expect, test } from "vitest";
import { fileOf, toolkit, workspaceOf } from "../../../../test/support/tester";
import { Workspace } from "../../project/workspace";
import { parsed } from "../classpath/classes";
import { show } from "../symbols/types";
import { typedFileOf } from "./typed-file";

const SOURCES = {
  java: `import java.util.*;
class Job {
  int first() { return 1; }
  List<String> second(String word) { var all = new ArrayList<String>(); all.add(word); return all; }
  Runnable third() { return new Runnable() { public void run() { first(); } }; }
  java.util.function.IntFunction<List<String>> fourth = size -> new ArrayList<String>(size);
}`,
  scala: `object Job {
  def first() = { 1 }
  def second(word: String) = { val all = List(word).map(_.trim); all(0) + first() }
  def third() = { new Runnable { def run(): Unit = first() } }
  val fourth = List("a").map(size => List(size)).map(_.head)
}`,
};

describe.each(["java", "scala"] as const)("after an edit to one method in %s", (language) => {
  function edited(from: string, to: string) {
    const excerpts: string[] = [];
    const parse = (grammar, text, ...rest) => {
      excerpts.push(text);
      return toolkit.parse(grammar, text, ...rest);
    };
    const workspace = new Workspace({ ...toolkit, parse });
    const path = `/Job.${language}`;
    workspace.setFile(path, SOURCES[language]);
    const file = workspace.file(path);
    const bodyNaming = (name: string) => typedFileOf(parsed(file)).bodiesMentioning(name).at(-1);
    typedFileOf(parsed(file)).bodies();
    const [before, initializer] = [bodyNaming("word"), bodyNaming("size")];
    excerpts.length = 0;
    workspace.setFile(path, file.text.replace(from, to));
    typedFileOf(parsed(file)).bodies();
    return { file, excerpts, before, initializer, bodyNaming };
  }
  const textAt = (file, { start, end }) => file.text.slice(start, end);

  test("no other body is parsed", () => {
    const { excerpts } = edited("1", "1 + 20");
    const [, ...bodies] = excerpts;
    expect(bodies).toEqual([expect.stringContaining("1 + 20")]);
  });

  test("another keeps its types, at its new place", () => {
    const { file, before, bodyNaming } = edited("1", "1 + 20");
    const body = bodyNaming("word");
    expect(body.variables.at(-1).type).toBe(before.variables.at(-1).type);
    expect(textAt(file, body.variables[0].nameSpan)).toBe("word");
    expect(textAt(file, body.variables.at(-1).nameSpan)).toBe("all");
  });

  test("a field's initializer keeps its types, for the expressions of the new version", () => {
    const { file, initializer, bodyNaming } = edited("1", "1 + 20");
    const body = bodyNaming("size");
    const [field] = parsed(file)
      .classes[0].fields()
      .filter(({ name }) => name === "fourth");
    const madeList = (each) =>
      [...each.calls.values()].find(({ result }) => result.args?.length).result;
    expect(madeList(body)).toBe(madeList(initializer));
    expect(body.types.has(field.declaration.initializer)).toBe(true);
    expect(textAt(file, body.variables[0].nameSpan)).toBe("size");
  });

  test("an initializer that is changed is typed again, also where its length stays", () => {
    const { bodyNaming } = edited("size", "wide");
    expect(bodyNaming("wide").variables[0].name).toBe("wide");
  });

  test("a local class is declared at its new place", () => {
    const { file, bodyNaming } = edited("1", "1 + 20");
    const [local] = bodyNaming("run").classes;
    const run = local.methods().find(({ name }) => name === "run");
    expect(textAt(file, run.declaration.nameSpan)).toBe("run");
  });
});

test("a method whose text stays is typed again if a type that it uses changes", () => {
  const workspace = workspaceOf(
    "//- Job.scala\nobject Job {\n  def first() = { 1 }\n  def second() = { val got = first() }\n}",
  );
  const file = fileOf(workspace, "Job.scala");
  const typeOfGot = () =>
    show(typedFileOf(parsed(file)).bodiesMentioning("got")[0].variables[0].type);
  expect(typeOfGot()).toBe("int");
  workspace.setFile(file.path, file.text.replace("1", "1.5"));
  expect(typeOfGot()).toBe("double");
});
