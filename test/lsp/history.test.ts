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
import { eventually, FULL, startClient } from "./client";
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

type Report = { uri: string; resultId?: string; items };

function linesOf(reports: ReadonlyMap<string, Report>) {
  const place = ({ line, character }) => `${line + 1}:${character + 1}`;
  return [...reports]
    .flatMap(([file, { items }]) =>
      items.map(({ range, severity, code, message }) => {
        return `${file}:${place(range.start)}-${place(range.end)} ${SEVERITIES[severity]} ${code} ${message}`;
      }),
    )
    .sort();
}

/** An editor that types some changes into open documents, and sees the others made on disk. */
async function startEditor(random: Random, capabilities: object) {
  const client = await startClient(Object.fromEntries(MONOREPO), capabilities);
  const saved = new Map(MONOREPO);
  const open = new Map<string, { version: number; text: string }>();
  const everSeen = new Set(MONOREPO.keys());
  /** By path, since two URIs may spell one. */
  const ofWorkspace = new Map<string, Report>();
  const ofDocuments = new Map<string, Report>();
  const pathOf = (uri: string) => relative(client.folder, fileURLToPath(uri));

  const onDisk = (path: string, text: string | undefined) => {
    const { Created, Changed, Deleted } = FileChangeType;
    const type = text === undefined ? Deleted : saved.has(path) ? Changed : Created;
    if (text === undefined) rmSync(join(client.folder, path), { force: true });
    else writeFiles(client.folder, { [path]: text });
    saved[text === undefined ? "delete" : "set"](path, text);
    return client.watched({ [path]: type });
  };
  const isEdited = (path: string) => open.get(path).text !== saved.get(path);
  const withFile = (files: Files, path: string, text: string | undefined) => {
    const result = new Map(files);
    result[text === undefined ? "delete" : "set"](path, text);
    return result;
  };

  return {
    async change(path: string, before: string | undefined, after: string | undefined) {
      everSeen.add(path);
      if (after !== undefined && !open.has(path) && random.chance(0.5)) {
        open.set(path, { version: 1, text: before ?? "" });
        await client.open(path, before ?? "");
      }
      if (after !== undefined && open.has(path)) {
        const { version, text } = open.get(path);
        open.set(path, { version: version + 1, text: after });
        // A position cannot lie inside a line break or a surrogate pair.
        const isPlain = !/[\r\u{10000}-\u{10FFFF}]/u.test(`${text}${after}`);
        await client.change(
          path,
          version + 1,
          isPlain ? changeBetween(text, after) : { text: after },
        );
        if (random.chance(0.6)) return;
      }
      await onDisk(path, after);
      if ((after === undefined || random.chance(0.5)) && open.delete(path))
        await client.close(path);
    },

    /** Closes a document that has edits. Returns the files that are left, if there is one. */
    async closeWithoutSaving(files: Files) {
      const path = [...open.keys()].findLast((each) => files.has(each) && isEdited(each));
      if (!path) return undefined;
      open.delete(path);
      await client.close(path);
      return withFile(files, path, saved.get(path));
    },

    /** Deletes the file of a document that stays open. Only unsaved edits outlive that. */
    async deleteOpenFile(files: Files) {
      const path = random.pick([...saved.keys()]);
      if (!open.has(path)) {
        open.set(path, { version: 1, text: saved.get(path) });
        await client.open(path, saved.get(path));
      }
      // The server has to have read the file before it goes.
      await client.diagnostics(path);
      const left = isEdited(path) ? files : withFile(files, path, undefined);
      await onDisk(path, undefined);
      return left;
    },

    /** What the editor shows once it has asked what changed in the workspace. */
    async pulled() {
      const previousResultIds = [...ofWorkspace.values()].map(({ uri, resultId }) => ({
        uri,
        value: resultId,
      }));
      const { items } = await client.request("workspace/diagnostic", { previousResultIds });
      for (const report of items) ofWorkspace.set(pathOf(report.uri), report);
      return linesOf(ofWorkspace);
    },

    /** The same, once it has asked for each file that there ever was. */
    async pulledByDocument() {
      for (const path of everSeen) {
        const previousResultId = ofDocuments.get(path)?.resultId;
        const report = await client.ask("textDocument/diagnostic", path, { previousResultId });
        if (report.kind === "full") ofDocuments.set(path, report);
      }
      return linesOf(ofDocuments);
    },

    pushed() {
      const sent = client.received("textDocument/publishDiagnostics");
      return linesOf(
        new Map(sent.map(({ uri, diagnostics }) => [pathOf(uri), { uri, items: diagnostics }])),
      );
    },
  };
}

test.each(SEEDS.flatMap((seed) => ["pulled", "pushed"].map((way) => [seed, way])))(
  "after history %s, the server's %s diagnostics are those of a fresh CLI run",
  async (seed, way) => {
    const random = new Random(`server/${way}/${seed}`);
    const editor = await startEditor(random, way === "pulled" ? FULL : {});
    let files = MONOREPO;
    const results = new Set([String(await editor.pulled())]);
    let discarded = 0;
    for (let steps = 1, rounds = 0; rounds < ROUNDS; steps++) {
      const before = files;
      files = step(files, random);
      for (const path of changedPaths(before, files))
        await editor.change(path, before.get(path), files.get(path));
      if (random.chance(0.5)) await editor.pulled();
      if (steps % 4 === 0) {
        const reverted = await editor.closeWithoutSaving(files);
        if (reverted) [files, discarded] = [reverted, discarded + 1];
      }
      if (steps % 6 === 0) files = await editor.deleteOpenFile(files);
      const expected = steps % STEPS_A_ROUND === 0 ? fromCli(files) : undefined;
      if (!expected) continue;
      if (way === "pushed") await eventually(() => editor.pushed()).toEqual(expected);
      expect(await editor.pulled(), `after ${steps} steps`).toEqual(expected);
      expect(await editor.pulledByDocument(), `after ${steps} steps`).toEqual(expected);
      results.add(String(expected));
      rounds++;
    }
    expect(results.size, "distinct results").toBeGreaterThan(ROUNDS - 1);
    expect(discarded, "documents closed without saving").toBeGreaterThan(0);
  },
);
