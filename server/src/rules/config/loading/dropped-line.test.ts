import { expect, test } from "vitest";
import {
  checked,
  COMPOSE,
  NEW,
  OLD,
  property,
  SITE,
  testLeftAlone,
  testReported,
} from "../../../../../test/support/loading-rules";
import { droppedLine } from "./dropped-line";

testReported(droppedLine, [
  [OLD, "rest.port:1\n", "rest.port:1", "space after the colon", "rest.port: 1\n"],
  [OLD, "rest.port:\t1\n", "rest.port:\t1", "not a tab", "rest.port: 1\n"],
  [OLD, "rest.port = 1 # a\n", "rest.port = 1", "a colon and a space", "rest.port: 1 # a\n"],
  [OLD, "rest.port:\na: 1\n", "rest.port:", "no value", "a: 1\n"],
  [
    OLD,
    "rest: # a\n  port: 1\n  b:\n    c: 2\n",
    "rest",
    "rest.port, rest.b.c",
    "# a\nrest.port: 1\nrest.b.c: 2\n",
  ],
  [OLD, "pipeline.jars:\n- a\n- b\n", "pipeline.jars", "no YAML lists"],
  [OLD, "a:\u00A01\n", "a:\u00A01", "no-break space", "a: 1\n"],
  [NEW, "rest:\n  port:1\n", "port:1", "space", "rest:\n  port: 1\n"],
  [SITE, property("<name>a</name><vaule>b</vaule>"), "a", "no <value>"],
  ["compose.yaml", `${COMPOSE}rest.port 1\n`, "rest.port 1", "colon", `${COMPOSE}rest.port: 1\n`],
]);

testLeftAlone([
  [
    OLD,
    '\uFEFF# note\n---\nenv.java.opts: "-Da -Db"\n  rest.port : 1 # note\n{{ extra }}\n${MORE}\n',
  ],
  [SITE, property("<name>a</name><value/>")],
  ["compose.yaml", `${COMPOSE}rest.port:1\n`],
]);

test("an image before 1.19 reads FLINK_PROPERTIES as flink-conf.yaml", () => {
  const { found } = checked(
    "compose.yaml",
    `${COMPOSE}rest.port:1\n        rest.address: a # note\n`,
    "1.18",
  );
  expect(found.map(({ message }) => message)).toEqual([
    "Flink drops this line: rest.port needs a space after the colon",
  ]);
});
