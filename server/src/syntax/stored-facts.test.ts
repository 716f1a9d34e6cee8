import { expect, test } from "vitest";
import { toolkit } from "../../../test/support/tester";
import { readScala } from "./scala";
import { restoredFacts, storedFacts } from "./stored-facts";

test("maps and bodies come back, in nested classes too", () => {
  const text = 'object A { class B { type T = Int; @tag(name = "x") def f = 1; def g: Int } }';
  const restored = restoredFacts(storedFacts({ text, facts: readScala(toolkit.parse, text) }));
  expect(restored.text).toBe(text);
  const { aliases, methods } = restored.facts.classes[0].classes[0];
  const [, f, g] = methods;
  expect(aliases.get("T")).toMatchObject({ path: ["Int"] });
  expect(f.annotations[0].args.get("name")).toMatchObject({ value: "x" });
  expect(f.body()).toMatchObject({ kind: "literal", value: "1" });
  expect(g.body).toBeUndefined();
});
