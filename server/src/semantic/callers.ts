// Where the project calls a method.
import { memo, memoBy } from "../base/memo";
import { filesNaming } from "../project/identifiers";
import type { SourceFile, Workspace } from "../project/workspace";
import { parsed } from "./classpath/classes";
import { bare } from "./symbols/scala-scope";
import { type Field, is, type Method, type Unit } from "./symbols/symbols";
import { symbolOf } from "./symbols/types";
import type { Call } from "./typing/typed-body";
import { type TypedFile, typedFileOf } from "./typing/typed-file";

/** A name that more files use is not followed. */
export const MAX_USING_FILES = 60;
/** `someCallersOf` reads no more files than this. */
const MAX_SAMPLED_FILES = 20;

export interface Callers {
  readonly calls: readonly { readonly typed: TypedFile; readonly call: Call }[];
  /** Something else may call it too. */
  readonly open: boolean;
}

function typedFilesOf(home: Unit, others: readonly SourceFile[]): TypedFile[] {
  return [...new Set([home, ...others.map(parsed)])].map(typedFileOf);
}

/** Returns the files that may use a member, or undefined if there are too many. */
export function typedFilesUsing(
  workspace: Workspace,
  member: Field | Method,
  word: string,
): TypedFile[] | undefined {
  const home = member.owner.source?.unit;
  const isHidden = is(member, "private") && home?.facts.language === "java";
  const files = isHidden ? [] : filesNaming(workspace, word);
  return home && files.length <= MAX_USING_FILES ? typedFilesOf(home, files) : undefined;
}

function callersAmong(files: readonly TypedFile[], method: Method, name: string): Callers {
  const isOn = ({ receiver }: Call): boolean => symbolOf(receiver) === method.owner;
  const calls: Callers["calls"][number][] = [];
  let isUnclear = false;
  for (const typed of files) {
    for (const body of typed.bodiesCalling(method.owner, name)) {
      for (const call of body.callsNamed(name)) {
        if (name === method.name ? call.method === method : isOn(call)) calls.push({ typed, call });
        isUnclear ||= !call.method && isOn(call);
      }
      isUnclear ||= body.refersTo(method);
    }
  }
  return { calls, open: calls.length === 0 || isUnclear };
}

const callersIn = memo((workspace: Workspace) =>
  memoBy((method: Method, name) => {
    const word = /^(?:<init>|apply)$/.test(name) ? bare(method.owner.simpleName) : name;
    return callersAmong(typedFilesUsing(workspace, method, word) ?? [], method, name);
  }),
);

/**
 * Returns all calls of a method, or none where too many files use its name. With another `name`,
 * it returns the calls of that name on the method's class.
 */
export function callersOf(workspace: Workspace, method: Method, name = method.name): Callers {
  return callersIn(workspace)(method, name);
}

/**
 * Returns the calls in the first files that name both a method and its class. It finds examples
 * however common the name is, and cannot tell that there are no others.
 */
export function someCallersOf(workspace: Workspace, method: Method): Callers["calls"] {
  const { name, owner } = method;
  const home = owner.source?.unit;
  if (!home) return [];
  const naming = new Set(name === "<init>" ? [] : filesNaming(workspace, name));
  const isLocal = is(method, "private") || owner.simpleName === "";
  const others = (isLocal ? [] : filesNaming(workspace, bare(owner.simpleName))).filter(
    (file) => name === "<init>" || naming.has(file),
  );
  return callersAmong(typedFilesOf(home, others.slice(0, MAX_SAMPLED_FILES)), method, name).calls;
}
