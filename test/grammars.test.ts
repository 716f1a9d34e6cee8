import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadWASM, OnigScanner, OnigString } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";
import { expect, test } from "vitest";
import manifest from "../package.json";

const root = join(__dirname, "..");
const { grammars, languages } = manifest.contributes;

const registry = new Registry({
  onigLib: loadWASM(
    readFileSync(join(root, "node_modules/vscode-oniguruma/release/onig.wasm")),
  ).then(() => ({
    createOnigScanner: (patterns) => new OnigScanner(patterns),
    createOnigString: (text) => new OnigString(text),
  })),
  loadGrammar: (scope) => {
    const { path } = grammars.find(({ scopeName }) => scopeName === scope)!;
    return Promise.resolve(parseRawGrammar(readFileSync(join(root, path), "utf8"), path));
  },
});

/** Each line as its tokens, in the grammar that the manifest gives a file of this name. */
async function tokens(fileName: string, lines: string[]) {
  const { id } = languages.find(({ filenames }) => filenames.includes(fileName))!;
  const grammar = (await registry.loadGrammar(
    grammars.find(({ language }) => language === id)!.scopeName,
  ))!;
  let state = INITIAL;
  return lines.map((line) => {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    return result.tokens
      .map(({ startIndex, endIndex, scopes }) => [
        scopes.at(-1)!.split(".")[0],
        line.slice(startIndex, endIndex).trim(),
      ])
      .flatMap(([scope, text]) => (text ? `${scope}<${text}>` : []))
      .join(" ");
  });
}

test.each<[string, Record<string, string>]>([
  [
    "spark-defaults.conf",
    {
      "! note": "comment<! note>",
      "spark.a\t4g": "support<spark.a> constant<4g>",
      "spark.b = x # kept": "support<spark.b> punctuation<=> string<x # kept>",
      "spark.c a,\\": "support<spark.c> string<a,> constant<\\>",
      "  b c": "string<b c>",
      "spark.d C:\\users\\\\":
        "support<spark.d> string<C:> invalid<\\u> string<sers> constant<\\\\>",
      "spark.e:TRUE": "support<spark.e> punctuation<:> constant<TRUE>",
    },
  ],
  [
    "flink-conf.yaml",
    {
      "a.b: 10 s # note": "support<a.b> punctuation<:> constant<10 s> comment<# note>",
      'a.c: "x#y"': 'support<a.c> punctuation<:> string<"x> comment<#y">',
      "a.d:4": "source<a.d:4>",
      "  a.e: x: ${Y}": "support<a.e> punctuation<:> string<x:> variable<${Y}>",
      "# a.f: 1": "comment<# a.f: 1>",
    },
  ],
])("%s is coloured as its loader reads it", async (fileName, expected) => {
  expect(await tokens(fileName, Object.keys(expected))).toEqual(Object.values(expected));
});
