import { entry, memo } from "../../base/memo";
import { mayShareJob, usersOf } from "../../jobs/flink";
import { configures, operatorsIn, type StreamOperator } from "../../engines/flink/state/operators";
import { functionName, runsOnce } from "../../engines/flink/state/uids";
import { callsNamedLike } from "../../semantic/apis/calls";
import { FLINK, flinkDependents } from "../../semantic/apis/flink";
import type { Call } from "../../semantic/typing/typed-body";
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

/** Tells whether operators of two files may end up in one job, where their uids must differ. */
function mayMeet(a: SourceFile, b: SourceFile): boolean {
  const areLinked =
    projectFolderOf(a) === projectFolderOf(b) || isOnClassPath(a, b) || isOnClassPath(b, a);
  return areLinked && (mayShareJob(a, b) || usersOf(a).includes(b) || usersOf(b).includes(a));
}

/**
 * Chooses a uid for each operator that needs one. They are chosen together, so that no two fixes
 * give one job the same.
 */
const freshUids = memo((workspace: Workspace) => {
  const files = flinkDependents(workspace);
  const givers = new Map<string, SourceFile[]>();
  for (const file of files) for (const uid of uidsIn(file)) entry(givers, uid, () => []).push(file);
  const uids = new Map<StreamOperator, string>();
  for (const operator of files
    .flatMap(operatorsIn)
    .filter(({ uid, stateful }) => uid.kind === "none" && stateful)) {
    const stem = stemOf(operator);
    let uid = stem;
    for (let n = 2; givers.get(uid)?.some((other) => mayMeet(operator.file, other)); n++)
      uid = `${stem}-${n}`;
    entry(givers, uid, () => []).push(operator.file);
    uids.set(operator, uid);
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
function stemOf(operator: StreamOperator): string {
  const { typed, call } = operator;
  const chain: Call[] = [call];
  for (
    let next = typed.chainedOn(call.expr);
    next && configures(next);
    next = typed.chainedOn(next.expr)
  )
    chain.push(next);
  const holder = typed.holderOf((chain.at(-1) ?? call).expr);
  const naming = [
    ...chain,
    ...(holder && !typed.isAssigned(holder) ? typed.callsOn(holder) : []),
  ].findLast(({ name }) => name === "name");
  const ownName =
    call.name === "fromSource"
      ? call.expr.args[2]
      : call.name === "transform"
        ? call.expr.args[0]
        : undefined;
  const names = [
    constantText(typed, naming?.expr.args[0]),
    constantText(typed, ownName),
    functionName(operator),
    holder?.name,
  ];
  return names.map(inKebabCase).find(Boolean) ?? inKebabCase(call.name);
}

export function addUid(operator: StreamOperator): Fix | undefined {
  const { file, typed, call } = operator;
  const uid = freshUids(file.workspace).get(operator);
  const editor = isScala(file) ? new ScalaEditor(typed.unit) : new JavaEditor(typed.unit);
  if (uid === undefined || !addToOperator(editor, typed, call, { text: `.uid("${uid}")` }))
    return undefined;
  // Code that runs twice for one job would give two operators the uid.
  const buildsWholeJob = typed
    .callsAt(call.expr.start)
    .some(({ name, place }) => place.member === call.place.member && name.startsWith("execute"));
  return {
    title: `Add .uid("${uid}") (unsafe: savepoints taken without it will not restore)`,
    safe: false,
    ...(buildsWholeJob && runsOnce(typed, call.expr) ? {} : { manual: true }),
    edits: () => editor.edits(),
  };
}
