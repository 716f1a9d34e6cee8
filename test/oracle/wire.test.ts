// The tree's words are taken as a reader would take them, and must give the number of bytes that
// Flink writes.
import { expect, test } from "vitest";
import type { TreeNode } from "../../server/src/features/serializer-tree";
import { typeVerdicts } from "../../server/src/features/types";
import { sourcesIn, withProgram } from "./flink";
import { SOURCE_ROOT, workspaceWith } from "./kryolens";

interface Value {
  parts: [string, Value | null][];
  /** What its serializer writes for it alone. Counts only where the tree states no rule. */
  alone: number;
  text?: string;
  texts?: string[];
  length?: number;
  digits?: number;
}

interface Answer {
  class: string;
  tree: object;
  samples: { bytes: number; value: Value }[];
}

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
const varint = (number: number) => Math.max(1, Math.ceil(number.toString(2).length / 7));
const charBytes = (text: string) => sum(text.split("").map((char) => varint(char.charCodeAt(0))));
const hasNull = (value: Value | null) => !value || value.parts.some(([, part]) => hasNull(part));
const isOpaque = (node: TreeNode) =>
  /size varies|what it writes/.test(node.wire) || node.parts.some(isOpaque);

function namesIn({ serializer, parts }: TreeNode) {
  return { serializer, parts: Object.fromEntries(parts.map((part) => [part.name, namesIn(part)])) };
}

function bytesByRule(node: TreeNode, value: Value | null): number {
  const terms = (/\((.*)\)$/.exec(node.wire)?.[1] ?? node.wire).split(" + ");
  if (!value) return Number(/null flag/.test(terms[0]));
  const bytesOf = (term: string) => {
    if (/^(fields|each element|each key and value|left or right)$/.test(term))
      return sum(
        value.parts.map(([step, part]) =>
          bytesByRule(
            node.parts.find(({ name }) => name === step),
            part,
          ),
        ),
      );
    if (term === "varint length") return varint(value.text.length + 1);
    if (term === "1–3 per char") return charBytes(value.text);
    if (term === "each string")
      return sum(value.texts.map((text) => varint(text.length + 1) + charBytes(text)));
    if (term === "the number's bytes") return value.digits;
    if (term === "what it writes" || term === "size varies") return value.alone;
    return parseInt(term) * (term.endsWith("per element") ? value.length : 1);
  };
  return sum(terms.map(bytesOf));
}

test("serializers and byte counts are Flink's", async () => {
  const sources = sourcesIn("fixtures/wire");
  await withProgram(sources, "1.20", async (program) => {
    const names = program
      .classNames()
      .filter((name) => /^Wire\$(?!Box$|Lists|Maps|Rows|WideRows|Times)/.test(name));
    expect(names).toHaveLength(26);
    for (const version of ["1.20", "2.3"] as const) {
      const workspace = await workspaceWith(sources, version);
      const verdicts = typeVerdicts(workspace.file(`${SOURCE_ROOT}Wire.java`), Infinity);
      const answers = await program.ask<Answer>("WireOracle", version, names);
      expect(answers.map((answer) => answer.class)).toEqual(names);
      for (const { class: name, tree: real, samples } of answers) {
        const { tree } = verdicts.find((verdict) => verdict.class === name);
        const about = `${name} on Flink ${version}`;
        expect.soft(namesIn(tree), about).toEqual(real);
        expect
          .soft(
            samples.map(({ value }) => bytesByRule(tree, value)),
            about,
          )
          .toEqual(samples.map(({ bytes }) => bytes));

        const sizes = samples.filter(({ value }) => !hasNull(value)).map(({ bytes }) => bytes);
        if (isOpaque(tree)) {
          expect.soft(tree.bytes, about).toBeNull();
          expect.soft(parseInt(tree.wire) || 0, about).toBeLessThanOrEqual(Math.min(...sizes));
        } else {
          expect.soft(tree.bytes, about).toBe(new Set(sizes).size === 1 ? sizes[0] : null);
          expect.soft(parseInt(tree.wire), about).toBe(Math.min(...sizes));
        }
      }
    }
  });
});
