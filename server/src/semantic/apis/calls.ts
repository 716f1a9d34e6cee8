import { memo } from "../../base/memo";
import { mayMention } from "../../project/identifiers";
import type { SourceFile } from "../../project/workspace";
import { parsed } from "../classpath/classes";
import type { Body, Call } from "../typing/typed-body";
import { type TypedFile, typedFileOf } from "../typing/typed-file";
import { type Api, CONSTRUCTOR } from "./api";
import type { Method } from "../symbols/symbols";
import { NameSet } from "../../syntax/tokens";

const finderFor = memo((api: Api) =>
  memo((file: SourceFile): readonly Call[] =>
    typedFileOf(parsed(file))
      .bodiesNaming(api.identifiers)
      .flatMap(({ calls }) => [...calls.values()].filter((call) => api.has(call))),
  ),
);

/** Returns a file's calls to an API. A file that names none of its methods is not parsed. */
export function callsTo(file: SourceFile, api: Api): readonly Call[] {
  return mayMention(file, api.identifiers) ? finderFor(api)(file) : [];
}

/**
 * Returns a file's calls that have the name of one of an API's methods, whatever their receiver.
 * That is for a question where a receiver of an unknown type must count too.
 */
export function callsNamedLike(file: SourceFile, { identifiers }: Api): Call[] {
  if (!mayMention(file, identifiers)) return [];
  const bodies = typedFileOf(parsed(file)).bodiesNaming(identifiers);
  return callsIn(bodies).filter(({ name }) => identifiers.names.has(name));
}

/** Returns a file's calls to one method or constructor. */
export function callsOfMethod(typed: TypedFile, method: Method): Call[] {
  const { name, owner } = method;
  // Within its own file, a class can call its constructor without naming itself.
  const mayOmitName = name === CONSTRUCTOR && owner.source?.unit === typed.unit;
  const names = name === CONSTRUCTOR ? [owner.simpleName, "super"] : [name];
  const bodies = mayOmitName ? typed.bodies() : typed.bodiesNaming(new NameSet(names));
  return callsIn(bodies).filter((call) => call.method === method);
}

export function callsIn(bodies: readonly Body[]): Call[] {
  return bodies.flatMap(({ calls }) => [...calls.values()]);
}
