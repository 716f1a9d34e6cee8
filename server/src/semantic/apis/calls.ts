import { memo, sameItems } from "../../base/memo";
import { typedAs } from "../../project/assumption";
import { mayMention, tokensOf } from "../../project/identifiers";
import type { SourceFile } from "../../project/workspace";
import { parsed } from "../classpath/classes";
import type { MentionTest } from "../typing/mentions";
import type { Body, Call } from "../typing/typed-body";
import { type TypedFile, typedFileOf } from "../typing/typed-file";
import type { Api } from "./api";
import { sparkLeads } from "./spark-leads";
import type { Method } from "../symbols/symbols";
import type { NameSet } from "../../syntax/tokens";

const finderFor = memo((api: Api) => {
  const leads = sparkLeads.covers(api) ? sparkLeads : undefined;
  const find = (file: SourceFile): readonly Call[] => {
    if (api.requiredInFile && !mayMention(file, api.requiredInFile)) return [];
    const mayCall = api.mentionTestFor(file.language);
    if (!mayMentionAs(file, api.identifiers, mayCall) || leads?.mayBeIn(file) === false) return [];
    const bodies = typedFileOf(parsed(file)).bodiesCallingOn(
      api,
      api.identifiers,
      mayCall,
      leads?.testFor(file),
    );
    return callsIn(bodies).filter((call) => api.has(call));
  };
  return memo(find, { same: sameItems });
});

/** A shortcut: tells whether a file has a mention of one of `names` that counts. */
export function mayMentionAs(file: SourceFile, names: NameSet, counts: MentionTest): boolean {
  if (file.workspace.toolkit.withoutShortcuts) return true;
  const tokens = tokensOf(file);
  for (const index of tokens.find(names)) if (counts(tokens, index)) return true;
  return false;
}

/** Returns a file's calls to an API. A file that names none of its methods is not parsed. */
export function callsTo(file: SourceFile, api: Api): readonly Call[] {
  return mayMention(file, api.identifiers) ? finderFor(api)(typedAs(file)) : [];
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
  return callsIn(typed.bodiesCalling(owner, name)).filter((call) => call.method === method);
}

export function callsIn(bodies: readonly Body[]): Call[] {
  const all: Call[] = [];
  for (const { calls } of bodies) for (const call of calls.values()) all.push(call);
  return all;
}
