import { code, escapeMarkdown } from "../../base/markdown";
import {
  type TypeInfo,
  isFullyKnown,
  kryoParts,
  pathOf,
  type Verdict,
} from "../../engines/flink/types/type-info";
import { scalaApiFor } from "../../engines/flink/types/scala-api";
import { verdictFor } from "../../engines/flink/types/verdicts";
import { spellingIn, whyFails, whyKryo } from "../../engines/flink/types/wording";
import { type ClassSymbol, type Field, is, shortName } from "../../semantic/symbols/symbols";
import { classType } from "../../semantic/symbols/types";
import { parsed } from "../../semantic/classpath/classes";
import { engineVersion, usesEngine } from "../../project/engines";
import { isCode, isScala } from "../../project/identifiers";
import type { SourceFile } from "../../project/workspace";
import type { Hover } from "../hover";
import { treeLines, treeOf } from "../serializer-tree";
import { subjectAt } from "./subject";

const MOST_LINES = 20;
const MOST_NODES = 30;
const DERIVED_BY_LIBRARY =
  "**Scala API:** the implicit `TypeInformation` decides. One that is derived never falls back to Kryo.";

const SERIALIZERS: Record<Exclude<TypeInfo["kind"], "generic" | "unknown">, string> = {
  basic: "has a serializer of Flink's own",
  other: "has a serializer of its own",
  enum: "is an enum, written by its ordinal",
  value: "is a Value, which writes itself",
  pojo: "is a POJO",
  case: "is a case class",
  tuple: "is a tuple",
  array: "is an array",
  list: "is a list",
  set: "is a set",
  map: "is a map",
};

/** Flink's verdict on the class or field that is named at `offset`. */
export function typeHover(file: SourceFile, offset: number): Hover | undefined {
  if (!isCode(file) || !usesEngine(file, "flink")) return undefined;
  const found = subjectAt(parsed(file), offset);
  if (!found) return undefined;
  const { subject, span } = found;
  if ((subject.kind === "field" ? subject.owner : subject).source?.declaration.isObject)
    return undefined;
  const flink = engineVersion(file, "flink").version;
  const section = (heading: string, derived: boolean): string => {
    const lines =
      subject.kind === "field"
        ? fieldLines(file, subject, flink, derived)
        : classLines(file, subject, verdictFor(file, classType(subject), { derived }), flink);
    return `**${heading}:** ${lines.join("\n")}`;
  };
  const api = isScala(file) ? scalaApiFor(file) : undefined;
  if (!api) return { span, markdown: section(`Flink ${flink}`, false) };
  const scala = api === "macro" ? section("Flink's Scala API", true) : DERIVED_BY_LIBRARY;
  return {
    span,
    markdown: `${scala}\n\n${section(`Flink ${flink}, through classOf or the Java API`, false)}`,
  };
}

function fieldLines(file: SourceFile, field: Field, flink: string, derived: boolean): string[] {
  const name = `${shortName(field.owner.name)}.${field.name}`;
  if (is(field, "static") || is(field, "transient"))
    return [
      `${code(name)} is ${is(field, "static") ? "static" : "transient"}, so it is not serialized.`,
    ];
  const owner = verdictFor(file, classType(field.owner), { derived });
  const part =
    owner.kind === "error" ? undefined : owner.parts.find(({ step }) => step === field.name);
  if (!part) return classLines(file, field.owner, owner, flink);
  return [
    ...describe(file, name, part.info, flink),
    ...treeBlock(file, field.name, owner, part.step),
  ];
}

function classLines(
  file: SourceFile,
  symbol: ClassSymbol,
  verdict: Verdict,
  flink: string,
): string[] {
  const name = shortName(symbol.name);
  return [...describe(file, name, verdict, flink), ...treeBlock(file, name, verdict)];
}

/** No line of a tree is backticks alone, so none can end the block. */
function treeBlock(file: SourceFile, name: string, verdict: Verdict, step?: string): string[] {
  if (verdict.kind === "error" || verdict.kind === "unknown") return [];
  const tree = treeOf(verdict, { name, spell: spellingIn(file.path), limit: MOST_NODES }, step);
  return ["", "```text", ...treeLines(tree), "```"];
}

function describe(file: SourceFile, name: string, verdict: Verdict, flink: string): string[] {
  const spell = spellingIn(file.path);
  if (verdict.kind === "error")
    return [`extracting ${code(name)} fails: ${escapeMarkdown(whyFails(verdict))}.`];
  if (verdict.kind === "unknown")
    return [
      `the serializer of ${code(name)} is unknown: ${code(spell(verdict.type))} depends on code that kryolens cannot see.`,
    ];
  if (verdict.kind === "generic")
    return [
      `${code(name)} falls back to Kryo: ${escapeMarkdown(whyKryo(verdict, flink, spell, name))}.`,
    ];
  const summary = `${code(name)} ${verdict.via === "avro" ? "is an Avro record" : SERIALIZERS[verdict.kind]}`;
  const kryo = kryoParts(verdict);
  if (kryo.length === 0)
    return [
      summary +
        (verdict.parts.length === 0
          ? "."
          : isFullyKnown(verdict)
            ? ", with no Kryo part."
            : ". Some of its parts are unknown."),
    ];
  const items = kryo
    .slice(0, MOST_LINES)
    .map(
      ({ trail, info }) =>
        `- ${code(pathOf(trail, name))}: ${escapeMarkdown(whyKryo(info, flink, spell))}`,
    );
  return [
    `${summary}, with parts that fall back to Kryo:`,
    "",
    ...items,
    ...(kryo.length > MOST_LINES ? [`- and ${kryo.length - MOST_LINES} more`] : []),
  ];
}
