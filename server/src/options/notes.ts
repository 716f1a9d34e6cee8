import { parse } from "yaml";
import { memoBy } from "../base/memo";
import type { Toolkit } from "../project/workspace";
import type { Note } from "./note";
import { schemaName, type SchemaName, SCHEMAS } from "./schemas";
import type { SchemaId } from "./setting";

/** A note is filed under the newest name of its key, and lists the older ones. */
type Topic = Record<string, Note & { readonly formerly?: readonly string[] }>;

const notesOf = memoBy((toolkit: Toolkit, schema: SchemaName): ReadonlyMap<string, Note> => {
  const notes = new Map<string, Note>();
  for (const name of SCHEMAS[schema].noteTopics ?? []) {
    const topic = parse(toolkit.data(`notes/${schema}/${name}.yaml`)) as Topic;
    for (const [key, { formerly = [], ...note }] of Object.entries(topic)) {
      for (const spelling of [key, ...formerly]) notes.set(spelling, note);
    }
  }
  return notes;
});

/** The explanation of a key, under its present name or an older one. */
export function noteOn(toolkit: Toolkit, schema: SchemaId, key: string): Note | undefined {
  return notesOf(toolkit, schemaName(schema)).get(key);
}
