// The typed code that an edit only moves must be what a fresh parse and typing give.
import { expect, test } from "vitest";
import { loadFolder } from "../../server/src/host/files";
import { codeFiles } from "../../server/src/project/outline";
import { Workspace } from "../../server/src/project/workspace";
import { parsed } from "../../server/src/semantic/classpath/classes";
import { show } from "../../server/src/semantic/symbols/types";
import { currentCodeOf } from "../../server/src/semantic/typing/member-code";
import { typedFileOf } from "../../server/src/semantic/typing/typed-file";
import { Random } from "../oracle/shapes/random";
import { toolkit } from "../support/tester";
import { SEEDS } from "./times";

const FOLDERS = ["examples", "test/fuzz/fixtures"];
const EDITS = 3;

/** Objects are numbered as they are met, so that it also tells which are the same. */
function describeCode(file) {
  const unit = parsed(file);
  const numbers = new Map();
  const plain = (value) => {
    if (typeof value === "function") return plain(value());
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value) || value instanceof Map) return Array.from(value, plain);
    if (numbers.has(value)) return `#${numbers.get(value)}`;
    numbers.set(value, numbers.size);
    return Object.entries(value).map(([key, each]) => (key === "late" ? [] : plain(each)));
  };
  const holder = ({ kind, name, nameSpan, declaration, type }) =>
    kind === "field" ? name : [plain([name, nameSpan, declaration]), show(type)];
  const members = unit.classes.flatMap((owner) => [...owner.fields(), ...owner.methods()]);
  const code = members.map(currentCodeOf);
  const described = [plain(code.map((each) => each && [each.params, each.expr]))];
  for (const body of typedFileOf(unit).bodies()) {
    const list = (map, describe) => Array.from(map, ([key, each]) => [plain(key), describe(each)]);
    described.push(
      body.variables.map(holder),
      list(body.calls, (call) => [plain(call.expr), call.name, show(call.result)]),
      list(body.types, (type) => show(type)),
      list(body.parents, plain),
      list(body.references, holder),
      list(body.classNames, ({ name }) => name),
      list(body.functions, ({ result }) => show(result)),
      Array.from(body.assignments, ([key, values]) => [holder(key), plain(values)]),
      Array.from(body.returned, ([{ name }, values]) => [name, plain(values)]),
    );
  }
  return JSON.stringify(described);
}

/** Adds or removes blanks at the end of a line, or adds a statement after a brace. */
function edited({ text, language }, random: Random) {
  const ends = [...text.matchAll(/[{ ]?$/gm)];
  const { index, 0: last } = random.pick(ends);
  if (last === " ") return text.slice(0, index) + text.slice(index + 1);
  const statement = language === "java" ? " int added = 1;" : " val added = 1;";
  const at = index + last.length;
  return text.slice(0, at) + (last === "{" ? statement : "   ") + text.slice(at);
}

test.each(SEEDS)("moved code is typed as fresh code is, with seed %s", (seed) => {
  const random = new Random(seed);
  const [kept, fresh] = [new Workspace(toolkit), new Workspace(toolkit)];
  for (const workspace of [kept, fresh])
    for (const folder of FOLDERS) loadFolder(workspace, folder);
  let moved = 0;
  for (const file of codeFiles(kept)) {
    describeCode(file);
    for (let edit = 0; edit < EDITS; edit++) {
      kept.setFile(file.path, edited(file, random));
      // A file that comes anew has no earlier version to take from.
      fresh.deleteFile(file.path);
      fresh.setFile(file.path, file.text);
      expect(describeCode(file), file.path).toBe(describeCode(fresh.file(file.path)));
      moved += parsed(file).facts.damage.bodies.filter(({ mover }) => mover).length;
    }
  }
  expect(moved, "moved bodies").toBeGreaterThan(20);
});
