import { parse } from "yaml";
import { memoBy } from "../base/memo";
import type { Toolkit } from "../project/workspace";
import type { Note } from "./note";
import type { SchemaId } from "./setting";

/** The files of `data/notes/SYSTEM`, without `.yaml`. */
export const TOPICS: Readonly<Record<SchemaId, readonly string[]>> = {
  flink: [
    "checkpoints",
    "execution",
    "kubernetes",
    "memory",
    "network",
    "restart",
    "serialization",
    "state",
    "table",
  ],
  spark: [
    "adaptive",
    "dynamic-allocation",
    "kubernetes",
    "memory",
    "scheduling",
    "serialization",
    "shuffle",
    "sql",
    "streaming",
  ],
  hadoop: ["hdfs", "locality", "s3"],
};

/** A note is filed under the newest name of its key, and lists the older ones. */
type Topic = Record<string, Note & { readonly formerly?: readonly string[] }>;

const notesOf = memoBy((toolkit: Toolkit, schema: SchemaId): ReadonlyMap<string, Note> => {
  const notes = new Map<string, Note>();
  for (const name of TOPICS[schema]) {
    const topic = parse(toolkit.data(`notes/${schema}/${name}.yaml`)) as Topic;
    for (const [key, { formerly = [], ...note }] of Object.entries(topic)) {
      for (const spelling of [key, ...formerly]) notes.set(spelling, note);
    }
  }
  return notes;
});

/** The explanation of a key, under its present name or an older one. */
export function noteOn(toolkit: Toolkit, schema: SchemaId, key: string): Note | undefined {
  return notesOf(toolkit, schema).get(key);
}
