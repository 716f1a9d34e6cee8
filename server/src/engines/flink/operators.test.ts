import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../../test/support/tester";
import { isSubtype } from "../../semantic/symbols/hierarchy";
import { packageOf, shortName } from "../../semantic/symbols/symbols";
import { parsed } from "../../semantic/classpath/classes";
import { FUNCTION } from "./names";
import { isStreamApi, STREAM_CALL } from "./operators";
import { isOperator } from "./state/operators";

test("the sign of a stream call covers each method of Flink's that takes a function or adds an operator", () => {
  const { classPath } = parsed(fileOf(workspaceOf("class Main {}"), "Main.java"));
  const named = readFileSync("data/library/flink.txt", "utf8").match(/^[\w.]+(?=\t)/gm);
  const api = named
    .flatMap((name) => classPath.topLevel(packageOf(name), shortName(name)) ?? [])
    .filter(isStreamApi);
  const methods = api
    .flatMap((symbol) => symbol.methods().filter(({ name }) => name !== "<init>"))
    .filter(
      ({ owner, params, result }) =>
        params.some((param) => isSubtype(param, FUNCTION)) ||
        (isOperator(result) && result.name !== owner.name),
    );
  expect(methods.length).toBeGreaterThan(200);
  expect(
    [...new Set(methods.map(({ name }) => name))].filter(
      (name) => !STREAM_CALL.test(`a.${name}(b)`),
    ),
  ).toEqual([]);
});
