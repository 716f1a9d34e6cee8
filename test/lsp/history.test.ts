import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { FileChangeType } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { changedPaths, type Files, MONOREPO, step } from "../fuzz/history";
import { SEEDS } from "../fuzz/times";
import { Random } from "../oracle/shapes/random";
import { scratch } from "../support/scratch";
import { startClient } from "./client";
import { writeFiles } from "./project";

const ROUNDS = 4;
const STEPS_A_ROUND = 12;
const SEVERITIES = ["", "error", "warning", "info", "hint"];

/** Undefined where the CLI refuses a damaged kryolens.json, which the editor only marks. */
function fromCli(files: Files) {
  const args = [resolve("dist/cli.js"), "check", "--format", "json"];
  const cwd = scratch(Object.fromEntries(files));
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  if (status === 2 && stderr.includes("kryolens.json:")) return undefined;
  return JSON.parse(stdout)
    .diagnostics.map((each) => {
      const { file, line, column, endLine, endColumn, severity, rule, message } = each;
      return `${file}:${line}:${column}-${endLine}:${endColumn} ${severity} ${rule} ${message}`;
    })
    .sort();
}

/** The least change that turns one text into the other. */
function changeBetween(before: string, after: string) {
  let [start, tail] = [0, 0];
  while (start < before.length && before[start] === after[start]) start++;
  while (
    start + tail < Math.min(before.length, after.length) &&
    before.at(-1 - tail) === after.at(-1 - tail)
  )
    tail++;
  const document = TextDocument.create("", "", 0, before);
  const range = {
    start: document.positionAt(start),
    end: document.positionAt(before.length - tail),
  };
  return { range, text: after.slice(start, after.length - tail) };
}

/** An editor that types some changes into open documents, and sees the others made on disk. */
async function startEditor(random: Random) {
  const client = await startClient(Object.fromEntries(MONOREPO));
  const saved = new Map(MONOREPO);
  const versions = new Map<string, number>();
  /** By path, since two URIs may spell one. */
  const shown = new Map<string, { uri: string; resultId: string; items }>();

  const onDisk = (path: string, text: string | undefined) => {
    const { Created, Changed, Deleted } = FileChangeType;
    const type = text === undefined ? Deleted : saved.has(path) ? Changed : Created;
    if (text === undefined) rmSync(join(client.folder, path), { force: true });
    else writeFiles(client.folder, { [path]: text });
    saved[text === undefined ? "delete" : "set"](path, text);
    return client.watched({ [path]: type });
  };

  return {
    async change(path: string, before: string | undefined, after: string | undefined) {
      if (after !== undefined && !versions.has(path) && random.chance(0.5)) {
        versions.set(path, 1);
        await client.open(path, before ?? "");
      }
      if (after !== undefined && versions.has(path)) {
        versions.set(path, versions.get(path) + 1);
        // A position cannot lie inside a line break or a surrogate pair.
        const isPlain = !/[\r\u{10000}-\u{10FFFF}]/u.test(`${before}${after}`);
        await client.change(
          path,
          versions.get(path),
          isPlain ? changeBetween(before ?? "", after) : { text: after },
        );
        if (random.chance(0.6)) return;
      }
      await onDisk(path, after);
      if ((after === undefined || random.chance(0.5)) && versions.delete(path))
        await client.close(path);
    },

    /** What the editor shows once it has asked for what changed. */
    async diagnostics() {
      const previousResultIds = [...shown.values()].map(({ uri, resultId }) => ({
        uri,
        value: resultId,
      }));
      for (const report of (await client.request("workspace/diagnostic", { previousResultIds }))
        .items)
        shown.set(relative(client.folder, fileURLToPath(report.uri)), report);
      const place = ({ line, character }) => `${line + 1}:${character + 1}`;
      return [...shown]
        .flatMap(([file, { items }]) =>
          items.map(({ range, severity, code, message }) => {
            return `${file}:${place(range.start)}-${place(range.end)} ${SEVERITIES[severity]} ${code} ${message}`;
          }),
        )
        .sort();
    },
  };
}

test.each(SEEDS)(
  "after history %s, the server's diagnostics are those of a fresh CLI run",
  async (seed) => {
    const random = new Random(`server/${seed}`);
    const editor = await startEditor(random);
    let files = MONOREPO;
    const results = new Set([String(await editor.diagnostics())]);
    for (let steps = 1, rounds = 0; rounds < ROUNDS; steps++) {
      const before = files;
      files = step(files, random);
      for (const path of changedPaths(before, files))
        await editor.change(path, before.get(path), files.get(path));
      if (random.chance(0.5)) await editor.diagnostics();
      const expected = steps % STEPS_A_ROUND === 0 ? fromCli(files) : undefined;
      if (!expected) continue;
      expect(await editor.diagnostics(), `after ${steps} steps`).toEqual(expected);
      results.add(String(expected));
      rounds++;
    }
    expect(results.size, "distinct results").toBeGreaterThan(ROUNDS - 1);
  },
);
