import { expect, test } from "vitest";
import { Graph } from "./graph";

const EDGES = { a: ["c", "b", "outside"], b: ["a", "d"], c: ["e"], d: [], e: [] };
const graph = Graph.of(Object.keys(EDGES), (node) => EDGES[node]);

test("the nearest nodes come first, each once", () => {
  expect(graph.reachableFrom("a")).toEqual(["a", "c", "b", "e", "d"]);
  expect(graph.reachableFrom("outside")).toEqual(["outside"]);
});

test("an end is listed, and what lies behind it is not", () => {
  expect(graph.reachableFrom("a", (node) => node === "c")).toEqual(["a", "c", "b", "d"]);
});

test("a reversed graph leads from a node to those that lead to it", () => {
  const reversed = graph.reversed().map((node) => node.toUpperCase());
  expect(reversed.reachableFrom("E")).toEqual(["E", "C", "A", "B"]);
  expect([graph.hasEdgeFrom("e"), reversed.hasEdgeFrom("E")]).toEqual([false, true]);
});
