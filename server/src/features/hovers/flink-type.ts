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
import { reachedClasses } from "../encoded-classes";
import type { Hover } from "../hover";
import { reachesFlink } from "../inventory";
import { detailOf, partsTable, treeOf } from "../serializer-tree";
import { faultList, type IsShown, section, textBlock } from "./layout";
import { subjectAt } from "./subject";

/** This many characters fit in a line of a hover in VS Code, with its default font. */
const MOST_COLUMNS = 72;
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

/** Where the hover is, and what the editor shows there besides. */
interface Context {
  readonly file: SourceFile;
  readonly flink: string;
  readonly isShown: IsShown;
}

/** Flink's verdict on the class or field that is named at `offset`. */
export function typeHover(file: SourceFile, offset: number, isShown: IsShown): Hover | undefined {
  if (!isCode(file) || !usesEngine(file, "flink")) return undefined;
  const found = subjectAt(parsed(file), offset);
  if (!found) return undefined;
  const { subject, span } = found;
  const owner = subject.kind === "field" ? subject.owner : subject;
  if (owner.source?.declaration.isObject) return undefined;
  const { workspace } = file;
  const reachesOnlySpark = reachedClasses(workspace).has(owner) && !reachesFlink(workspace, owner);
  if (reachesOnlySpark) return undefined;
  const flink = engineVersion(file, "flink").version;
  const context = { file, flink, isShown };
  const judged = (heading: string, derived: boolean): string => {
    const verdict = verdictFor(file, classType(owner), { derived });
    return section(
      heading,
      subject.kind === "field"
        ? fieldParagraphs(context, subject, verdict)
        : classParagraphs(context, subject, verdict),
    );
  };
  const api = isScala(file) ? scalaApiFor(file) : undefined;
  if (!api) return { span, markdown: judged(`Flink ${flink}`, false) };
  const scala = api === "macro" ? judged("Flink's Scala API", true) : DERIVED_BY_LIBRARY;
  return {
    span,
    markdown: `${scala}\n\n${judged(`Flink ${flink}, through classOf or the Java API`, false)}`,
  };
}

function fieldParagraphs(context: Context, field: Field, owner: Verdict): string[] {
  const name = `${shortName(field.owner.name)}.${field.name}`;
  if (is(field, "static") || is(field, "transient"))
    return [
      `${code(name)} is ${is(field, "static") ? "static" : "transient"}, so it is not serialized.`,
    ];
  const part =
    owner.kind === "error" ? undefined : owner.parts.find(({ step }) => step === field.name);
  if (!part) return classParagraphs(context, field.owner, owner);
  return [...describe(context, name, part.info), ...details(context, field.name, owner, part.step)];
}

function classParagraphs(context: Context, symbol: ClassSymbol, verdict: Verdict): string[] {
  const name = shortName(symbol.name);
  return [...describe(context, name, verdict), ...details(context, name, verdict)];
}

/** Returns the serializer of each part, and then the bytes of the whole. */
function details({ file }: Context, name: string, verdict: Verdict, step?: string): string[] {
  if (verdict.kind === "error" || verdict.kind === "unknown") return [];
  const tree = treeOf(verdict, { name, spell: spellingIn(file.path), limit: MOST_NODES }, step);
  const table = tree.parts.length > 0 ? textBlock(partsTable(tree, MOST_COLUMNS)) : "";
  return [table, escapeMarkdown(detailOf(tree))];
}

/** Returns the verdict and its causes, without those that a diagnostic gives. */
function describe({ file, flink, isShown }: Context, name: string, verdict: Verdict): string[] {
  const spell = spellingIn(file.path);
  const causeOf = (info: TypeInfo, subject?: string): string | undefined => {
    const wordings = [undefined, spell(info.type)].map((it) => whyKryo(info, flink, spell, it));
    return wordings.some(isShown) ? undefined : whyKryo(info, flink, spell, subject);
  };
  if (verdict.kind === "error") {
    const cause = whyFails(verdict);
    return isShown(cause)
      ? [`${code(name)} has no serializer.`]
      : [`extracting ${code(name)} fails: ${escapeMarkdown(cause)}.`];
  }
  if (verdict.kind === "unknown")
    return [
      `the serializer of ${code(name)} is unknown: ${code(spell(verdict.type))} depends on code that kryolens cannot see.`,
    ];
  if (verdict.kind === "generic") {
    const cause = causeOf(verdict, name);
    return cause ? [`${code(name)} falls back to Kryo: ${escapeMarkdown(cause)}.`] : [];
  }
  const summary = `${code(name)} ${verdict.via === "avro" ? "is an Avro record" : SERIALIZERS[verdict.kind]}`;
  const kryo = kryoParts(verdict).map(({ trail, info }) => ({
    path: pathOf(trail, trail[0]?.field ? "" : name),
    cause: causeOf(info),
  }));
  if (kryo.length > 0) {
    const parts = kryo.length === 1 ? "1 part falls" : `${kryo.length} parts fall`;
    return [`${summary}, but ${parts} back to Kryo:`, faultList(kryo)];
  }
  if (verdict.parts.length === 0) return [`${summary}.`];
  return [
    summary + (isFullyKnown(verdict) ? ", with no Kryo part." : ". Some of its parts are unknown."),
  ];
}
