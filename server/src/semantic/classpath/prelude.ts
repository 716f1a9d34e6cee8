// The Scala library and the engines' Scala APIs, declared in Scala: their class files hide
// primitives, defaults and implicits.
import { entry } from "../../base/memo";
import type { FindClass } from "../symbols/binary-class";
import { declareScalaUnit } from "../symbols/scala-class";
import { type ClassPath, type ClassSymbol, packageOf } from "../symbols/symbols";
import { lex } from "../../syntax/lexer";
import { readScala } from "../../syntax/scala";
import type { Engine } from "../../project/supported";
import type { Toolkit } from "../../project/workspace";

export interface Library {
  readonly find: FindClass;
  readonly hasPackage: (name: string) => boolean;
}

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

function sourcesOf(toolkit: Toolkit, engine: Engine | undefined): string[] {
  if (!engine)
    return [families(), toolkit.data("library/scala.scala"), toolkit.data("library/breeze.scala")];
  return [
    ...(engine === "flink" ? [flinkx(toolkit)] : []),
    toolkit.data(`library/${engine}.scala`),
  ];
}

/**
 * The declarations of an engine, or else of Scala itself. Each top-level one is parsed when it is
 * first needed. `library` resolves the names in them.
 */
export function preludeOf(
  toolkit: Toolkit,
  engine: Engine | undefined,
  library: Library,
): { find: FindClass; packages: ReadonlySet<string> } {
  const texts = new Map<string, string>();
  for (const section of sourcesOf(toolkit, engine)
    .join("\n")
    .split(/^(?=package (?!object))/m)) {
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
  const classPath: ClassPath = {
    topLevel: (packageName, name) => library.find(`${packageName}.${name}`),
    hasPackage: library.hasPackage,
    lombokSetting: () => undefined,
  };
  const packages = new Set([...texts.keys()].map(packageOf));
  const units = new Map<string, readonly ClassSymbol[]>();
  const find: FindClass = (name) => {
    if (!packages.has(packageOf(name))) return undefined;
    const top = `${packageOf(name)}.${/^[^$]*/.exec(name.slice(name.lastIndexOf(".") + 1))?.[0] ?? ""}`;
    const key =
      name === top
        ? top
        : [`${top}$`, top].find((each) => texts.has(each) && (name !== `${top}$` || each === name));
    const text = key === undefined ? undefined : texts.get(key);
    if (key === undefined || text === undefined) return undefined;
    const declare = (): readonly ClassSymbol[] => {
      const facts = readScala(toolkit.parse, text, lex("scala", text));
      return declareScalaUnit({ path: key, text, classPath, facts }, true).classes;
    };
    return entry(units, key, declare).find((symbol) => symbol.name === name);
  };
  return { find, packages };
}
