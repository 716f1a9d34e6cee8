// Makes a Scala class a POJO. There is no fix if any fault cannot be repaired.
import type { Fault } from "../../engines/flink/types/type-info";
import { listInWords } from "../../engines/flink/types/wording";
import { identifiersIn } from "../../semantic/source-text";
import { ancestryOf } from "../../semantic/symbols/hierarchy";
import { ScalaClass } from "../../semantic/symbols/scala-class";
import { type ClassSymbol, type Field, shortName } from "../../semantic/symbols/symbols";
import { symbolOf, type Type } from "../../semantic/symbols/types";
import { hasModifier } from "../../syntax/facts";
import { subclassesOf } from "../../semantic/classpath/classes";
import type { Workspace } from "../../project/workspace";
import type { Fix } from "../fix";
import { ScalaEditor } from "../scala-editor";
import { pojoRisks } from "./risks";

const ZEROS: Readonly<Record<string, string>> = {
  boolean: "false",
  long: "0L",
  double: "0.0",
  float: "0.0f",
};

export function makeScalaPojo(
  workspace: Workspace,
  symbol: ScalaClass,
  faults: readonly Fault[],
): Fix | undefined {
  const unit = symbol.source?.unit;
  if (
    !unit ||
    unit.facts.damaged ||
    !unit.classes.includes(symbol) ||
    !ancestryOf(symbol).allKnown ||
    symbol.isValueClass
  )
    return undefined;
  const editor = new ScalaEditor(unit);
  const relatives = [...ancestryOf(symbol).lineage.slice(1), ...subclassesOf(workspace, symbol)];
  const steps = faults.map((fault) => {
    if (fault.kind === "accessors")
      return fault.field.owner === symbol && makeVar(editor, fault.field, relatives);
    return fault.kind === "constructor" && !fault.hidden && addConstructor(editor, symbol);
  });
  if (!steps.every((step) => step !== false)) return undefined;
  const exposed = faults.flatMap((fault) =>
    fault.kind === "accessors" && fault.getter ? fault.field.name : [],
  );
  const listed = listInWords([...new Set(steps)]);
  const title = `Make ${shortName(symbol.name)} a POJO: ${listed} (${pojoRisks(exposed)})`;
  return { title, steps: listed, safe: false, edits: () => editor.edits() };
}

function makeVar(
  editor: ScalaEditor,
  { owner, name, declaration }: Field,
  relatives: readonly ClassSymbol[],
): string | false {
  const { text } = editor.unit;
  const header = owner.source?.declaration.nameSpan.end ?? 0;
  const isCovariant = /^\s*\[[^(]*\+/.test(text.slice(header, header + 200));
  // A `var` can neither override a `val` nor be overridden.
  const overrides = relatives.some((each) =>
    (each instanceof ScalaClass ? each.values() : []).some((value) => value.name === name),
  );
  const isShared = owner
    .fields()
    .some((other) => other.name !== name && other.declaration?.start === declaration?.start);
  if (
    !declaration ||
    isCovariant ||
    overrides ||
    isShared ||
    ["lazy", "final"].some((word) => hasModifier(declaration, word))
  )
    return false;
  const keyword = declaration.modifiers.find(({ word }) => word === "val" || word === "var");
  const hider = declaration.modifiers.find(
    ({ word }) => word === "private" || word === "private[this]",
  );
  if (hider)
    editor.replace({ start: hider.start, end: text.slice(hider.end).search(/\S/) + hider.end }, "");
  if (keyword && keyword.start < keyword.end) editor.replace(keyword, "var");
  else editor.insert(declaration.nameSpan.start, "var ");
  return "make its fields public vars";
}

/**
 * The new constructor hands zeros to the primary one, so that must do nothing with its parameters
 * but keep them.
 */
function addConstructor(editor: ScalaEditor, symbol: ScalaClass): string | false {
  const [primary, ...others] = symbol.methods();
  const { fields } = symbol.declaration;
  if (!primary?.declaration || primary.declaration.varargs) return false;
  const { params, lists, body } = primary.declaration;
  const superCall = body?.();
  const runs = [
    ...fields.flatMap((field) => field.initializer ?? []),
    ...(superCall?.kind === "call" ? superCall.args : []),
  ];
  const usesParams = runs.some((expr) =>
    [...identifiersIn(editor.unit, expr)].some(
      (word) => word === "this" || [...params, ...others].some(({ name }) => name === word),
    ),
  );
  const isAmbiguous = others.some(
    ({ name, params: own }) => name === "<init>" && own.length === params.length,
  );
  const zeros = primary.params.map(zeroOf);
  if (usesParams || isAmbiguous || others.some(({ name }) => name === "<block>")) return false;
  if (lists?.length !== 1 || lists[0] !== params.length || zeros.includes(undefined)) return false;
  editor.addMember(symbol.declaration, [`def this() = this(${zeros.join(", ")})`]);
  return "add a no-argument constructor";
}

function zeroOf(type: Type): string | undefined {
  if (type.kind === "primitive") return type.name === "void" ? "()" : (ZEROS[type.name] ?? "0");
  if (type.kind === "variable") return `null.asInstanceOf[${type.name}]`;
  const symbol = symbolOf(type);
  if (symbol?.name === "scala.Option") return "None";
  return type.kind === "array" || (symbol && !(symbol instanceof ScalaClass && symbol.isValueClass))
    ? "null"
    : undefined;
}
