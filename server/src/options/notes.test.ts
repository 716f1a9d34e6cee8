import { readdirSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { parse } from "yaml";
import * as z from "zod";
import { toolkit } from "../../../test/support/tester";
import { SUPPORTED } from "../project/supported";
import { flinkCatalog } from "./flink/catalog";
import { hadoopCatalog } from "./hadoop/catalog";
import { noteOn } from "./notes";
import { SCHEMAS } from "./schemas";
import { sparkCatalog } from "./spark/catalog";

const SCHEMA_IDS = ["flink", "spark", "hadoop"] as const;

const sentence = z.string().regex(/^[A-Z`].{15,200}\.$/);
const topic = z.record(
  z.string(),
  z.strictObject({
    formerly: z.array(z.string()).default([]),
    does: sentence,
    when: sentence,
    risk: sentence,
  }),
);

const catalogs = {
  flink: SUPPORTED.flink.map((version) => flinkCatalog(toolkit, version)),
  spark: SUPPORTED.spark.map((version) => sparkCatalog(toolkit, version)),
  hadoop: [hadoopCatalog(toolkit)],
};

const all = SCHEMA_IDS.flatMap((schema) =>
  SCHEMAS[schema].noteTopics
    .flatMap((name) =>
      Object.entries(topic.parse(parse(toolkit.data(`notes/${schema}/${name}.yaml`)))),
    )
    .map(([key, { formerly, ...note }]) => ({ schema, key, names: [key, ...formerly], note })),
);

test("at least 300 keys are explained, and no sentence is used twice", () => {
  expect(all.length).toBeGreaterThanOrEqual(300);
  const sentences = all.flatMap(({ note }) => Object.values(note));
  expect(sentences.filter((text, index) => sentences.indexOf(text) !== index)).toEqual([]);
});

describe.each(SCHEMA_IDS)("the notes on %s", (schema) => {
  const notes = all.filter((note) => note.schema === schema);
  const exists = (key: string) => catalogs[schema].some((catalog) => catalog.find(key));

  test("are all in files that get loaded", () => {
    const files = readdirSync(new URL(`../../../data/notes/${schema}`, import.meta.url));
    expect(files.sort()).toEqual(SCHEMAS[schema].noteTopics.map((name) => `${name}.yaml`).sort());
  });

  test("are found under each of their names", () => {
    for (const { names, note } of notes)
      for (const name of names) expect(noteOn(toolkit, schema, name), name).toEqual(note);
  });

  test("are on keys that a supported version reads", () => {
    expect(notes.flatMap(({ names }) => names).filter((key) => !exists(key))).toEqual([]);
  });

  test("name only keys that exist", () => {
    const named = notes.flatMap(({ note }) =>
      Object.values(note).flatMap((text) => text.match(/(?<=`)[\w-]+(\.[\w-]+)+(?=`)/g) ?? []),
    );
    expect(named).not.toEqual([]);
    expect(
      named.filter((key) => !exists(key) && !catalogs.spark.some((catalog) => catalog.find(key))),
    ).toEqual([]);
  });
});

test("Flink's notes are filed under the newest name of a key, and list the older ones", () => {
  const renamed = catalogs.flink
    .flatMap((catalog) => catalog.keys())
    // These mean something other than their replacements: a total that depends on the deployment,
    // and a count.
    .filter(({ key }) => !/^(job|task)manager\.heap\.|\.numberOfBuffers$/.test(key))
    .flatMap(({ key, deprecated }) =>
      deprecated?.replacement ? [{ key, replacement: deprecated.replacement }] : [],
    );
  const unexplained = renamed.filter(
    ({ key, replacement }) =>
      noteOn(toolkit, "flink", replacement) && !noteOn(toolkit, "flink", key),
  );
  expect([
    ...new Set(unexplained.map(({ key, replacement }) => `${key} -> ${replacement}`)),
  ]).toEqual([]);
  expect(noteOn(toolkit, "flink", "state.checkpoints.dir")?.does).toContain("checkpoint data");
});

// What these keys do turns on another key, and a note that leaves it out is wrong.
test.each([
  ["spark", "spark.sql.broadcastTimeout", "spark.sql.adaptive.enabled"],
  ["spark", "spark.shuffle.io.preferDirectBufs", "spark.network.sharedByteBufAllocators.enabled"],
  ["spark", "spark.shuffle.spill.compress", "spark.shuffle.compress"],
  ["flink", "execution.batch-shuffle-mode", "jobmanager.scheduler"],
  [
    "flink",
    "execution.checkpointing.min-pause",
    "execution.checkpointing.max-concurrent-checkpoints",
  ],
] as const)("the %s note on %s says that its effect depends on %s", (schema, key, condition) => {
  expect(Object.values(noteOn(toolkit, schema, key) ?? {}).join(" ")).toContain(`\`${condition}\``);
});

test.each(["pipeline.strict-pojo-validation", "spark.serializer", "constructor", ""])(
  "Flink has no note on %j",
  (key) => {
    expect(noteOn(toolkit, "flink", key)).toBeUndefined();
  },
);

test("only the files of the schema that is asked about are read, and once", () => {
  const data = vi.fn(toolkit.data);
  const fresh = { ...toolkit, data };
  noteOn(fresh, "hadoop", "dfs.replication");
  noteOn(fresh, "hadoop", "dfs.blocksize");
  expect(data.mock.calls.flat()).toEqual(
    SCHEMAS.hadoop.noteTopics.map((name) => `notes/hadoop/${name}.yaml`),
  );
});
