import { addTo, entry, memo } from "../../base/memo";
import { mayShareJob, usersOf } from "../../jobs/flink";
import { flinkGraphs } from "../../engines/flink/graph/build";
import type { GraphOperator, JobGraph } from "../../engines/flink/graph/graph";
import { functionName, identifiedIn, missingUids } from "../../engines/flink/state/uids";
import { callsNamedLike } from "../../semantic/apis/calls";
import { FLINK, flinkDependents } from "../../semantic/apis/flink";
import { findMethods } from "../../semantic/symbols/members";
import { symbolOf } from "../../semantic/symbols/types";
import { textOfValue } from "../../semantic/walk/abstract-values";
import { isInLoop } from "../../semantic/walk/guards";
import type { Expr } from "../../syntax/facts";
import { typedFileOf } from "../../semantic/typing/typed-file";
import { constantText } from "../../semantic/constants";
import { parsed } from "../../semantic/classpath/classes";
import { isOnClassPath, projectFolderOf } from "../../project/modules";
import { isScala } from "../../project/identifiers";
import type { SourceFile, Workspace } from "../../project/workspace";
import type { Fix } from "../fix";
import { JavaEditor } from "../java-editor";
import { ScalaEditor } from "../scala-editor";
import { addToOperator } from "./operator-call";

function uidsIn(file: SourceFile): string[] {
  const typed = typedFileOf(parsed(file));
  return callsNamedLike(file, FLINK.uid).flatMap(
    ({ expr }) => constantText(typed, expr.args[0]) ?? [],
  );
}

/** Indexes the graphs by the paths that they run, and their operators by the call that adds each. */
const graphIndexOf = memo((workspace: Workspace) => {
  const byPath = new Map<string, JobGraph[]>();
  const byCall = new Map<Expr, Map<JobGraph, GraphOperator[]>>();
  for (const graph of flinkGraphs(workspace)) {
    for (const path of graph.program.paths) addTo(byPath, path, graph);
    for (const operator of graph.operators) {
      const runs = entry(byCall, operator.call.expr, () => new Map<JobGraph, GraphOperator[]>());
      addTo(runs, graph, operator);
    }
  }
  return { byPath, byCall };
});

/** Tells whether operators of two files may end up in one job, where their uids must differ. */
function mayMeet(a: SourceFile, b: SourceFile): boolean {
  const areLinked =
    projectFolderOf(a) === projectFolderOf(b) || isOnClassPath(a, b) || isOnClassPath(b, a);
  const graphs = graphIndexOf(a.workspace).byPath.get(a.path);
  if (graphs?.some(({ program }) => program.paths.has(b.path))) return true;
  return areLinked && (mayShareJob(a, b) || usersOf(a).includes(b) || usersOf(b).includes(a));
}

/**
 * Chooses a uid for each operator that needs one. They are chosen together, so that no two fixes
 * give one job the same.
 */
const freshUids = memo((workspace: Workspace) => {
  const files = flinkDependents(workspace);
  const givers = new Map<string, SourceFile[]>();
  for (const file of files) for (const uid of uidsIn(file)) addTo(givers, uid, file);
  for (const graph of flinkGraphs(workspace)) {
    for (const { uid } of identifiedIn(graph))
      if (uid.value !== undefined) addTo(givers, uid.value, graph.program.file);
  }
  const uids = new Map<Expr, string>();
  for (const [{ operator }] of missingUids(workspace)) {
    const file = workspace.file(operator.at.file);
    if (!file) continue;
    const stem = stemOf(operator);
    let uid = stem;
    for (let n = 2; givers.get(uid)?.some((other) => mayMeet(file, other)); n++)
      uid = `${stem}-${n}`;
    addTo(givers, uid, file);
    uids.set(operator.call.expr, uid);
  }
  return uids;
});

function inKebabCase(name: string | undefined): string {
  const words = name?.replace(/([a-z\d])([A-Z])/g, "$1 $2").match(/[\p{L}\d]+/gu) ?? [];
  return words.join("-").toLowerCase();
}

/**
 * Returns the name that the operator is given, or else that of its function, of its variable or of
 * its method.
 */
function stemOf(operator: GraphOperator): string {
  const { call, settings } = operator;
  const holder = [call, ...settings]
    .map(({ frame, expr }) => frame.typed.holderOf(expr))
    .find(Boolean);
  const ownName =
    call.name === "fromSource"
      ? call.args[2]
      : call.name === "transform"
        ? call.args[0]
        : undefined;
  const names = [
    textOfValue(settings.findLast(({ name }) => name === "name")?.args[0]),
    textOfValue(ownName),
    functionName(operator),
    holder?.name,
  ];
  return names.map(inKebabCase).find(Boolean) ?? inKebabCase(call.name);
}

export function addUid(workspace: Workspace, { call, at }: GraphOperator): Fix | undefined {
  const runs = graphIndexOf(workspace).byCall.get(call.expr);
  const runsIn = (graph: JobGraph): GraphOperator[] => runs?.get(graph) ?? [];
  const graphs = [...(runs?.keys() ?? [])];
  // Code that runs twice for one job would give two operators the uid.
  const repeats = graphs
    .map(runsIn)
    .some((own) => own.length > 1 || own.some((each) => isInLoop(each.call.guard)));
  const file = workspace.file(at.file);
  const uid = freshUids(workspace).get(call.expr);
  if (repeats || !file || uid === undefined || call.expr !== call.call.expr) return undefined;
  // Before Flink 2, a join's `apply` gives a plain `DataStream`, which has no `uid`.
  const result = symbolOf(call.call.result);
  if (!result || findMethods(result, "uid").length === 0) return undefined;
  const { typed } = call.frame;
  const editor = isScala(file) ? new ScalaEditor(typed.unit) : new JavaEditor(typed.unit);
  if (!addToOperator(editor, typed, call.call, { text: `.uid("${uid}")` })) return undefined;
  const isSeenOnce = (graph: JobGraph): boolean =>
    graph.isComplete ||
    runsIn(graph).every(
      ({ call: { frame, guard }, submission }) => !guard && submission?.frame === frame,
    );
  return {
    title: `Add .uid("${uid}") (unsafe: savepoints taken without it will not restore)`,
    safe: false,
    ...(graphs.every(isSeenOnce) ? {} : { manual: true }),
    edits: () => editor.edits(),
  };
}
