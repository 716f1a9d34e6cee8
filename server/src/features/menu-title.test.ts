import { expect, test } from "vitest";
import { menuTitle } from "./menu-title";

const STATE = "unsafe: state that Kryo wrote will not restore";

test("a title that fits stays as it is", () => {
  const title = "Mend A: add a getter (a; b)";
  expect(menuTitle({ title, steps: "add a getter" })).toEqual({ title, omitsRisks: false });
});

test("a long title loses its steps before any risk", () => {
  const steps = "add a public constructor without arguments, and make it public";
  expect(menuTitle({ title: `Make A a POJO: ${steps} (${STATE}; it is exposed)`, steps })).toEqual({
    title: `Make A a POJO (${STATE}; it is exposed)`,
    omitsRisks: false,
  });
});

test("the risks that do not fit are counted, but the first one always stays", () => {
  const risks = `${STATE}; elements must not be null; maps and sets (also nested) keep no order`;
  expect(menuTitle({ title: `Add .returns(...) for Map<A, B> (${risks})` })).toEqual({
    title: `Add .returns(...) for Map<A, B> (${STATE}; and 2 more)`,
    omitsRisks: true,
  });
  const title = `Make ${"A".repeat(100)} a POJO (${STATE})`;
  expect(menuTitle({ title })).toEqual({ title, omitsRisks: false });
});
