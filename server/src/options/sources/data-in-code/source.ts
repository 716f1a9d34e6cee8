// Settings that code hands to something other than an engine's own classes: an Airflow operator, a
// cloud's client, a shell, or a helper of the project.
import type { Span } from "../../../base/text";
import { FLINK_NAMESPACE, SETTINGS_MENTION } from "../../../documents/mentions";
import { mentionsRareName, stringLiteralsIn, tokensOf } from "../../../project/identifiers";
import type { SourceFile } from "../../../project/workspace";
import { parsed } from "../../../semantic/classpath/classes";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { type DataNode, textOfData } from "../../../syntax/data";
import { type Expr, writtenName } from "../../../syntax/facts";
import { NameSet } from "../../../syntax/tokens";
import { NOTHING, type Reading } from "../../setting";
import { joined } from "../files/building";
import { DataWalk } from "../structured/walk";
import { readOperatorArguments, SPARK_OPERATORS } from "./airflow";
import { CodeData } from "./nodes";
import { type DataUse, isApplied, useOf } from "./uses";

const OPERATOR_NAMES = new NameSet(SPARK_OPERATORS);
const KEY = new RegExp(
  String.raw`^["'](?:(?:spark:|flink:)?(?:spark\.(?!apache\.)|${FLINK_NAMESPACE.source})|(?:core|hdfs):\w+\.)[\w.-]*["']$`,
);
const COMMAND =
  /spark-submit\b|\bflink run\b|--conf[\s=]+\\?["']?spark\.|^\w?["'](?:spark\.[\w.-]+=|-D[\w-]+\.)/;
const PUT = /^(?:put|setProperty|setConf|setdefault)$/;

/** Returns the strings that may be a key of a map, or a part of a command. */
function candidatesIn(file: SourceFile): Span[] {
  const { text } = file;
  // Java and Scala are lexed for the index anyway, and their strings are a small part of the text.
  const isPython = file.language === "python";
  if (!SETTINGS_MENTION.test(isPython ? text : stringLiteralsIn(file).join("\n"))) return [];
  const hasFlatMaps = isPython || /Map\.of\(/.test(text);
  return tokensOf(file)
    .strings()
    .filter(({ start, end }) => {
      const written = text.slice(start, end);
      if (!KEY.test(written)) return COMMAND.test(written);
      const [before, after] = [
        text.slice(Math.max(start - 80, 0), start),
        text.slice(end, end + 80),
      ];
      const isPut = /\b(?:put|setProperty|setConf)\(\s*$/.test(before);
      return (
        isPut ||
        /^\s*(?::|->|\]\s*=[^=]|#|\/[/*])/.test(after) ||
        (hasFlatMaps && /^\s*,/.test(after))
      );
    });
}

/** A map from keys to other keys, or to sentences, only tells about them. */
function isAboutKeys(node: DataNode): boolean {
  if (node.kind !== "map") return false;
  const tells = node.entries.filter(({ key, value }) => {
    const isProse = /^[A-Za-z]+(?: [A-Za-z]+){2}|^spark\.\w+\.[\w.]+$/.test(
      textOfData(value) ?? "",
    );
    return (
      key.content.text.includes(".") && (isProse || value.kind === "list" || value.kind === "map")
    );
  });
  return tells.length * 2 > node.entries.length;
}

/** Reads `conf["a"] = b` and `conf.put("a", b)` as a map with one entry. */
function entryAt(typed: TypedFile, key: Expr): { use: DataUse; node: DataNode } | undefined {
  const parent = typed.parents.get(key);
  const outer = parent && typed.parents.get(parent);
  const isPut = parent?.kind === "call" && PUT.test(parent.name) && parent.args[0] === key;
  const isStored = parent?.kind === "index" && outer?.kind === "assign" && outer.target === parent;
  const value = isPut ? parent.args[1] : isStored ? outer.value : undefined;
  if (!value || !(isPut || isStored)) return undefined;
  const names = [parent.target && writtenName(parent.target), writtenName(parent)].filter(
    (name) => name !== undefined,
  );
  const entries = new CodeData(typed).entryOf(key, value);
  return {
    use: { root: key, keyword: undefined, callee: undefined, names },
    node: { kind: "map", span: { start: key.start, end: value.end }, entries },
  };
}

function readUse(file: SourceFile, use: DataUse, node: DataNode): Reading {
  const { keyword, callee = "", names } = use;
  const isSubmitted = SPARK_OPERATORS.includes(callee) && /^(?:spark_)?conf$/.test(keyword ?? "");
  const isParameters = node.kind === "text" && names.some((name) => /submit_?param/i.test(name));
  // Other code may still change what is kept under a name.
  const walk = new DataWalk({
    file,
    masked: { text: file.text, generated: keyword === undefined },
  });
  const plainName = keyword === "sparkConf" ? "" : (keyword ?? "");
  walk.visit(
    node,
    isSubmitted ? "sparkConf" : isParameters ? "sparkSubmitParameters" : plainName,
    1,
  );
  return joined(walk.readings);
}

/** `found` is what the engines' own setters have shown. */
export function readDataInCode(file: SourceFile, found: Reading): Reading {
  const keyStarts = ({ groups }: Reading): number[] =>
    groups.flatMap(({ settings }) => settings.map(({ keySpan }) => keySpan.start));
  const taken = new Set(keyStarts(found));
  const candidates = candidatesIn(file).filter(({ start }) => !taken.has(start + 1));
  const hasOperators = file.language === "python" && mentionsRareName(file, OPERATOR_NAMES);
  if (candidates.length === 0 && !hasOperators) return NOTHING;
  const typed = typedFileOf(parsed(file));
  const readings = hasOperators ? [readOperatorArguments(file, typed)] : [];
  let done = 0;
  for (const span of candidates) {
    const literal =
      span.start < done
        ? undefined
        : typed.expressionsIn(span).find(({ kind }) => kind === "literal");
    if (!literal) continue;
    const entry = entryAt(typed, literal);
    const use = entry?.use ?? useOf(typed, literal);
    if (!isApplied(use, !KEY.test(file.text.slice(span.start, span.end)))) continue;
    const node = entry?.node ?? new CodeData(typed).nodeOf(use.root);
    const reading = isAboutKeys(node) ? NOTHING : readUse(file, use, node);
    if (!keyStarts(reading).some((start) => taken.has(start))) readings.push(reading);
    done = use.root.end;
  }
  return joined(readings);
}
