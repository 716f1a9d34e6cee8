// Code that runs on several engine versions often makes a setting for only some of them.
import { contains } from "../../../base/text";
import { enclosingOf } from "../../../semantic/control-flow";
import { identifiersIn } from "../../../semantic/source-text";
import type { Expr } from "../../../syntax/facts";
import type { Language } from "../../../syntax/lexer";
import type { Setting } from "../../setting";
import { callOf, confObjectOf } from "./groups";

const NAMES_VERSION = /version|^is_?(?:spark|flink)_?\d/i;

/** Java's `if` and `switch` are blocks that start with their test. */
function testOf(expr: Expr, language: Language): Expr | undefined {
  if (expr.kind === "choice") return expr.test;
  return language === "java" && expr.kind === "block" && expr.conditional
    ? expr.items[0]
    : undefined;
}

/** Tells whether a setting is made under a condition that asks for a version. */
export function isUnderVersionTest(setting: Setting): boolean {
  const { group, keySpan, conditional } = setting;
  const object = conditional ? confObjectOf(group) : undefined;
  const call = object && callOf(setting);
  if (!object || !call) return false;
  const { unit } = object.typed;
  return enclosingOf(object.typed, call.expr)
    .flatMap((expr) => testOf(expr, unit.stub.language) ?? [])
    .filter((test) => !contains(test, keySpan.start))
    .some((test) => [...identifiersIn(unit, test)].some((name) => NAMES_VERSION.test(name)));
}
