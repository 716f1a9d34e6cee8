// Settings in PySpark and PyFlink code.
import { Lines } from "../../base/lines";
import { contains } from "../../base/text";
import { type Cst, field, spanOf } from "../../syntax/cst";
import { constantOf, contentSpan, pythonText } from "../../syntax/python/constants";
import { PythonModule } from "../../syntax/python/module";
import type { SourceFile } from "../../project/workspace";
import {
  type Group,
  NOTHING,
  type Reading,
  type Setting,
  type CompletionContext,
  type Source,
  type SchemaId,
} from "../setting";
import { type Draft, draftsOf, type Pair } from "./python/calls";
import { PythonEditor } from "./python/edits";
import { importFromProject, pythonModuleOf } from "./python/modules";
import { type Kind, Objects } from "./python/objects";

const ADDS: Partial<Record<Kind, string>> = { Builder: "config", Configuration: "set_string" };

/**
 * A storage level counts too, so that each file that a rule reads is named if it is past a limit.
 */
function mayHoldSettings(text: string): boolean {
  return (
    /\bpy(?:spark|flink)\b/.test(text) && /\.\s*(?:set\w*|config|builder)\b|StorageLevel/.test(text)
  );
}

function schemaOf({ object: { kind } }: Draft): SchemaId {
  return kind === "Configuration" || kind === "TableConfig" ? "flink" : "spark";
}

/** `SparkConf` applies `str`. The other setters write a boolean as Java does. */
function valueOf(
  module: PythonModule,
  { value, method }: Pair,
  timing: Group["timing"],
): string | undefined {
  const constant = constantOf(module, value, importFromProject);
  const byStr = /^set(?:All|IfMissing)?$/.test(method) && timing !== "session";
  return typeof constant === "boolean" && !byStr ? String(constant) : pythonText(constant);
}

const JUMP = /^(?:return|raise|break|continue)_statement$/;

/** The call after which a group takes a new setting. */
const lastCalls = new WeakMap<Group, Cst>();

function groupOf(file: SourceFile, objects: Objects, draft: Draft): Group {
  const { module } = objects;
  const editor = new PythonEditor(file, module);
  const { object, calls, timing } = draft;
  const isChainable = object.kind !== "RuntimeConfig";
  const keyOf = ({ key }: Pair): unknown =>
    typeof key === "string" ? key : constantOf(module, key, importFromProject);
  const keys = draft.pairs.map(keyOf);
  const last = calls.findLast(
    (call) => timing === "session" || !module.isConditional(call, object.origin),
  );
  const method =
    last && object.kind === "TableConfig" && module.source(last).includes("set_")
      ? "set_string"
      : (ADDS[object.kind] ?? "set");
  const settings: Setting[] = [];
  const group: Group = {
    file,
    schema: schemaOf(draft),
    medium: "code",
    timing,
    span: { start: calls[0]?.start ?? 0, end: calls.at(-1)?.end ?? 0 },
    settings,
    open: draft.open || keys.some((key) => typeof key !== "string"),
    unguardedEdits: {
      add: (key, value) => last && editor.addAfter(last, isChainable, method, key, value),
    },
  };
  if (last) lastCalls.set(group, last);
  // Queries run between the settings of a live object, so a key may well be set twice.
  const isLive = object.kind === "RuntimeConfig" || object.kind === "TableConfig";
  draft.pairs.forEach((pair, index) => {
    const [key, written] = [keys[index], pair.key];
    if (typeof key !== "string") return;
    const typed = /^set_(?:integer|boolean|float)$/.test(pair.method);
    const isShared = (): boolean => pair.item !== undefined && editor.isShared(pair.item);
    const setting: Setting = {
      group,
      key,
      keySpan:
        typeof written === "string"
          ? spanOf(field(field(pair.call, "function"), "attribute") ?? pair.call)
          : contentSpan(written),
      value: valueOf(module, pair, timing),
      valueSpan: contentSpan(pair.value),
      implied: typeof written === "string",
      conditional: pair.conditional || (isLive && keys.indexOf(key) !== keys.lastIndexOf(key)),
      mayReadSettings: () => objects.mayReadSettings(pair.value),
      runsWith(other) {
        const before = other.file === file ? lastCalls.get(other) : undefined;
        if (!before || before.end > pair.call.start) return false;
        const leaves = ({ type, start }: Cst): boolean =>
          JUMP.test(type) && start > before.end && start < pair.call.start;
        return (
          !module.nodes.some(leaves) &&
          !module.isConditional(pair.call, before) &&
          !module.isConditional(before, pair.call)
        );
      },
      unguardedEdits: {
        rename: (name) =>
          typeof written === "string" || isShared() ? undefined : editor.rewrite(written, name),
        setValue: (value) => (typed || isShared() ? undefined : editor.rewrite(pair.value, value)),
        remove() {
          if (isShared()) return undefined;
          return pair.item
            ? editor.removeItem(pair.item)
            : editor.removeCall(pair.call, isChainable);
        },
      },
    };
    settings.push(setting);
  });
  return group;
}

function read(file: SourceFile): Reading {
  if (!mayHoldSettings(file.text)) return NOTHING;
  const objects = new Objects(pythonModuleOf(file));
  return { groups: draftsOf(objects).map((draft) => groupOf(file, objects, draft)), problems: [] };
}

/** The quote and the brackets that are open at the end of `text`, innermost last. */
function openAtEnd(text: string): string[] {
  const open: string[] = [];
  for (const [token] of text.matchAll(
    /#.*|("""|''')[^]*?(?:\1|$)|"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'|["'][^\n]*|[()[\]{}]/g,
  )) {
    if (/^["']/.test(open.at(-1) ?? "")) open.pop();
    if ("([{".includes(token)) open.push(token);
    else if (")]}".includes(token)) open.pop();
    else if (/^(["'])(?:(?!\1).)*$/.test(token)) open.push(token.charAt(0));
  }
  return open;
}

/**
 * Cuts the text at the cursor and closes all that is open, once as if it were in a value and once
 * as if in a key.
 */
function completionContextAt(file: SourceFile, offset: number): CompletionContext | undefined {
  if (!mayHoldSettings(file.text)) return undefined;
  const before = file.text.slice(0, offset);
  const [quote = "", ...brackets] = openAtEnd(before).reverse();
  if (!/["']/.test(quote)) return undefined;
  const closers = brackets.map((bracket) => ")]}".charAt("([{".indexOf(bracket))).join("");
  const lines = new Lines(file.text);
  const rest = file.text.slice(offset, lines.span(lines.position(offset).line).end);
  const end = offset + (rest.includes(quote) ? rest.indexOf(quote) : rest.search(/[^\w.-]|$/));
  const holds = (node: Cst | string): node is Cst =>
    typeof node !== "string" && node.type === "string" && contains(node, offset);
  for (const filler of ["", brackets[0] === "{" ? ": 0" : ", 0"]) {
    const module = new PythonModule(
      file.workspace.toolkit.parse,
      `${before}${quote}${filler}${closers}\n`,
    );
    for (const draft of draftsOf(new Objects(module))) {
      const completionContext = {
        schema: schemaOf(draft),
        medium: "code",
        prefix: "",
        separator: "",
      } as const;
      for (const { key, value } of draft.pairs) {
        if (holds(key))
          return { ...completionContext, span: { start: contentSpan(key).start, end } };
        if (!holds(value)) continue;
        const name = typeof key === "string" ? key : constantOf(module, key, importFromProject);
        return typeof name === "string"
          ? { ...completionContext, key: name, span: { start: contentSpan(value).start, end } }
          : undefined;
      }
    }
  }
  return undefined;
}

export const pythonSource: Source = { read, completionContextAt };
