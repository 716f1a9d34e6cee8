// Flink's notes on Kryo that call for no change.
import { addTo } from "../../base/memo";
import type { Workspace } from "../../project/workspace";
import { callsTo } from "../../semantic/apis/calls";
import { FLINK, flinkDependents } from "../../semantic/apis/flink";
import type { ClassSymbol } from "../../semantic/symbols/symbols";
import { partsOf, symbolOf, type Type } from "../../semantic/symbols/types";
import { type Failure, isNote } from "../failure";

const FLINKS_OWN = "org.apache.flink.";
const MOST_CLASSES = 1000;
/** Flink notes a field's class, and then the field, within this many lines. */
const NEARBY = 3;

/** Returns the classes that `returns` gives a type, and those in their fields, by simple name. */
function retypedClasses(workspace: Workspace): Map<string, ClassSymbol[]> {
  const symbolsIn = (type: Type): ClassSymbol[] =>
    partsOf(type).flatMap((part) => symbolOf(part) ?? []);
  const classes = new Set(
    flinkDependents(workspace)
      .flatMap((file) => callsTo(file, FLINK.returns))
      .flatMap(({ receiver }) => symbolsIn(receiver)),
  );
  const bySimpleName = new Map<string, ClassSymbol[]>();
  for (const symbol of classes) {
    addTo(bySimpleName, symbol.simpleName, symbol);
    if (!symbol.source || classes.size >= MOST_CLASSES) continue;
    for (const { type } of symbol.fields()) for (const each of symbolsIn(type)) classes.add(each);
  }
  return bySimpleName;
}

function simpleNameOf(className: string): string {
  return className.replace(/^.*[.$]/, "");
}

/**
 * Says why a note is harmless, if it is. Ask only where no use of the class is seen to reach Kryo.
 */
export function whyHarmless(
  workspace: Workspace,
  note: Failure,
  all: readonly Failure[],
): string | undefined {
  if (!isNote(note)) return undefined;
  const retyped = retypedClasses(workspace);
  const isFlinks = (owner: string): boolean =>
    owner === "Row" ||
    all.some(({ className: name }) => name?.startsWith(FLINKS_OWN) && simpleNameOf(name) === owner);
  const ofOwner = (owner: string): string | undefined => {
    if (retyped.has(owner))
      return `returns(...) replaces the type that Flink first found for ${owner}`;
    return isFlinks(owner) ? `${owner} is Flink's own class` : undefined;
  };
  const { className, fields, logged } = note;
  if (className === undefined) return fields[0] && ofOwner(fields[0].owner);
  const name = simpleNameOf(className);
  const isRetyped = retyped.get(name)?.some((symbol) => symbol.name === className);
  if (isRetyped || className.startsWith(FLINKS_OWN)) return ofOwner(name);
  const holder = all.find(
    ({ kind, logged: { line } }) =>
      kind === "generic-field" && line > logged.line && line <= logged.line + NEARBY,
  )?.fields[0];
  return holder && isFlinks(holder.owner) ? ofOwner(holder.owner) : undefined;
}
