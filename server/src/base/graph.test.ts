import { expect, test } from "vitest";
import { Graph } from "./graph";

const EDGES = { a: ["c", "b", "outside"], b: ["a", "d"], c: ["e"], d: [], e: [] };
const graph = new Graph(Object.keys(EDGES), (node) => EDGES[node]);

test("the nearest nodes come first, each once", () => {
  expect(graph.reachableFrom("a")).toEqual(["a", "c", "b", "e", "d"]);
  expect(graph.reachableFrom("outside")).toEqual(["outside"]);
});

test("an end is listed, and what lies behind it is not", () => {
  expect(graph.reachableFrom("a", (node) => node === "c")).toEqual(["a", "c", "b", "d"]);
});
