// Parses the Scala declarations in `data/library` into the `.facts` files beside them. Parsing them
// in each check would take a fifth of a small project's time.
import { dirname, join } from "node:path";
import { loadToolkit } from "../server/src/host/toolkit";
import type { Toolkit } from "../server/src/project/workspace";
import { mayBeInPrelude } from "../server/src/semantic/classpath/prelude";
import { readScala } from "../server/src/syntax/scala";
import { storedFacts } from "../server/src/syntax/stored-facts";
import { publish } from "./support/publish";

const root = dirname(__dirname);

/** Tuples and functions, for each number of parts. */
function families(): string {
  const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i + 1);
  const params = (count: number, prefix: string): string =>
    range(count)
      .map((i) => `${prefix}${i}: T${i}`)
      .join(", ");
  const types = (count: number): string[] => range(count).map((i) => `T${i}`);
  const tuples = range(22).map(
    (n) =>
      `case class Tuple${n}[${types(n).join(", ")}](${params(n, "_")})${n === 2 ? " { def swap: (T2, T1) }" : ""}`,
  );
  const functions = [0, ...range(22)].map(
    (n) =>
      `trait Function${n}[${[...types(n), "R"].join(", ")}] { def apply(${params(n, "v")}): R }`,
  );
  return ["package scala", ...tuples, ...functions, ""].join("\n");
}

/** flink-scala-api is a fork of Flink's Scala API for streams, in a package of its own. */
function flinkx(toolkit: Toolkit): string {
  return toolkit
    .data("library/flink.scala")
    .replaceAll("org.apache.flink.streaming.api.scala", "org.apache.flinkx.api");
}

/** Returns each top-level declaration as a file of its own, by its binary name. */
function declarationsIn(sources: readonly string[]): Map<string, string> {
  const texts = new Map<string, string>();
  for (const section of sources.join("\n").split(/^(?=package (?!object))/m)) {
    const [header = "", ...declarations] = section.split(
      /^(?=(?:(?:case|abstract|final) )*(?:class|trait|object) )/m,
    );
    const packageName = /^package (\S+)/.exec(header)?.[1] ?? "";
    for (const text of declarations) {
      const [, kind, name = ""] = /(class|trait|object) (\w+)/.exec(text) ?? [];
      texts.set(
        `${packageName}.${name}${kind === "object" ? "$" : ""}`,
        `${header}import prelude._\n${text}`,
      );
    }
  }
  return texts;
}

/** Each file has one declaration a line, after its name and a tab. The lines are sorted. */
export async function parsePrelude(): Promise<void> {
  const toolkit = await loadToolkit(root);
  const source = (name: string): string => toolkit.data(`library/${name}.scala`);
  const files = {
    scala: [families(), source("scala"), source("breeze")],
    flink: [flinkx(toolkit), source("flink")],
    spark: [source("spark")],
  };
  for (const [file, sources] of Object.entries(files)) {
    const lines = Array.from(declarationsIn(sources), ([name, text]) => {
      const facts = readScala(toolkit.parse, text);
      if (facts.damaged) throw new Error(`the declaration of ${name} has a syntax error`);
      if (!mayBeInPrelude(name)) throw new Error(`no check would look for ${name}`);
      return `${name}\t${storedFacts({ text, facts })}\n`;
    });
    publish(join(root, "data/library", `${file}.facts`), Buffer.from(lines.sort().join("")));
  }
}
