// The types and states that a project hands to Flink, and the classes that it hands to Spark.
import { memo } from "../base/memo";
import type { Location } from "../base/text";
import { classLocation } from "../engines/flink/types/fallbacks";
import { type TypeInfo, kryoParts } from "../engines/flink/types/type-info";
import { type Held, type State, textOfName } from "../engines/flink/state/description";
import { looseFunctionsIn, operatorStatesIn } from "../engines/flink/state/extraction";
import { reachedTypes } from "../engines/flink/types/verdicts";
import { spellingIn } from "../engines/flink/types/wording";
import { show, symbolOf } from "../semantic/symbols/types";
import { isExcluded } from "../project/settings";
import type { SourceFile, Workspace } from "../project/workspace";
import { type ClassSymbol, shortName } from "../semantic/symbols/symbols";
import { reachedClasses } from "./encoded-classes";
import { columnsOf, schemaFaults, type SchemaNode, schemaSummary } from "./spark-schema";
import { summaryOf, type TreeNode, treeOf } from "./serializer-tree";

const MOST_NODES = 200;

interface Reached {
  readonly info: TypeInfo;
  readonly at: Location;
  /** `at` is the name of a class of the project, rather than a use of some other type. */
  readonly isClass: boolean;
}

export interface InventoryItem {
  readonly name: string;
  readonly summary: string;
  readonly hasKryo: boolean;
  readonly at: Location;
}

export interface ClassSummary {
  readonly at: Location;
  /** The verdict in one line, with the engine's name. */
  readonly summary: string;
  /** The `summary` of its entry in the inventory. */
  readonly listedAs: string;
}

export interface TypeEntry extends InventoryItem {
  readonly tree: TreeNode;
}

export interface SchemaEntry extends InventoryItem {
  readonly hasFault: boolean;
  readonly columns: readonly SchemaNode[];
}

export interface StateEntry extends InventoryItem {
  /** One for each of its key, map key and value. */
  readonly trees: readonly TreeNode[];
}

/**
 * A class may reach Flink in several ways, and the one with the most Kryo is shown. Its place
 * inside itself does not count.
 */
function weightOf(info: TypeInfo): number {
  return info.cause?.kind === "recursive"
    ? -2
    : info.kind === "unknown"
      ? -1
      : kryoParts(info).length;
}

const reached = memo((workspace: Workspace): Reached[] => {
  const found = new Map<string, Reached & { weight: number }>();
  const offer = (key: string, each: Reached): void => {
    const weight = weightOf(each.info);
    if (weight > (found.get(key)?.weight ?? -Infinity)) found.set(key, { ...each, weight });
  };
  const visit = (info: TypeInfo): boolean => {
    const symbol = symbolOf(info.type);
    const at = symbol && classLocation(symbol);
    if (at) offer(`${at.file}:${at.start}`, { info, at, isClass: true });
    for (const part of info.parts) visit(part.info);
    return at !== undefined;
  };
  for (const { verdict: info, use } of reachedTypes(workspace)) {
    if (info.kind === "error" || visit(info)) continue;
    if (info.kind === "generic" || info.parts.length > 0)
      offer(show(info.type, String), { info, at: use.at, isClass: false });
  }
  return [...found.values()].filter(({ at }) => isIncluded(workspace, at));
});

function isIncluded(workspace: Workspace, at: Location): boolean {
  const file = workspace.file(at.file);
  return file !== undefined && !isExcluded(file);
}

/** Returns the classes that reach one of Spark's encoders, those with a fault first. */
export const schemaEntries = memo((workspace: Workspace): SchemaEntry[] =>
  [...reachedClasses(workspace).values()]
    .flat()
    .filter(({ at }) => isIncluded(workspace, at))
    .map((each) => ({
      name: shortName(each.symbol.name),
      summary: `Spark: ${schemaSummary(each)}`,
      hasKryo: false,
      hasFault: schemaFaults(each.encoding).length > 0,
      at: each.at,
      columns: columnsOf(each.encoding),
    }))
    .sort((a, b) => Number(b.hasFault) - Number(a.hasFault) || a.name.localeCompare(b.name, "en")),
);

/** Returns the verdict on each class of the file that reaches Flink or Spark's encoders. */
export function classSummaries(file: SourceFile): ClassSummary[] {
  const flink = reached(file.workspace)
    .filter(({ at, isClass }) => isClass && at.file === file.path)
    .map(({ at, info }) => ({ at, listedAs: summaryOf(info) }))
    .map((each) => ({ ...each, summary: `Flink: ${each.listedAs}` }));
  const spark = schemaEntries(file.workspace)
    .filter(({ at }) => at.file === file.path)
    .map(({ at, summary }) => ({ at, summary, listedAs: summary }));
  return [...flink, ...spark].sort((a, b) => a.at.start - b.at.start);
}

export function reachesFlink(workspace: Workspace, symbol: ClassSymbol): boolean {
  return reached(workspace).some(({ info, isClass }) => isClass && symbolOf(info.type) === symbol);
}

function kryoFirst(a: InventoryItem, b: InventoryItem): number {
  return Number(b.hasKryo) - Number(a.hasKryo) || a.name.localeCompare(b.name, "en");
}

export const typeEntries = memo((workspace: Workspace): TypeEntry[] =>
  reached(workspace)
    .map(({ info, at }) => {
      const spell = spellingIn(at.file);
      const name = spell(info.type);
      const tree = treeOf(info, { name, spell, limit: MOST_NODES });
      return { name, summary: summaryOf(info), hasKryo: tree.kryo !== "none", at, tree };
    })
    .sort(kryoFirst),
);

export const stateEntries = memo((workspace: Workspace): StateEntry[] => {
  const entries = new Map<string, StateEntry>();
  for (const { states, keys } of [...operatorStatesIn(workspace), ...looseFunctionsIn(workspace)]) {
    for (const state of states) {
      const file = workspace.file(state.at.file);
      const id = `${state.at.file}:${state.at.start}`;
      if (file && !isExcluded(file) && !entries.has(id))
        entries.set(id, stateEntry(state, state.isKeyed ? keys[0] : undefined));
    }
  }
  return [...entries.values()].sort(kryoFirst);
});

/** Tells whether the inventory has any entry, without building the trees of the types. */
export function hasEntries(workspace: Workspace): boolean {
  return [reached, schemaEntries, stateEntries].some((entries) => entries(workspace).length > 0);
}

function stateEntry({ name, kind, at, held, owner }: State, key: Held | undefined): StateEntry {
  const trees = [...(key ? [key] : []), ...held].map(({ info, role, at: chosen }) => {
    const tree = treeOf(info, {
      name: role,
      spell: spellingIn(at.file),
      limit: MOST_NODES,
      isKey: role !== "value",
    });
    return { ...tree, at: tree.at ?? chosen };
  });
  const hasKryo = trees.some(({ kryo }) => kryo !== "none");
  const summary = `${kind} state${owner?.simpleName ? ` of ${owner.simpleName}` : ""}${hasKryo ? " · Kryo" : ""}`;
  return { name: textOfName(name) ?? "(computed name)", summary, hasKryo, at, trees };
}
