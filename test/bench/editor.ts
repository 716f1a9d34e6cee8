// What a user of the language server waits for.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { delimiter, dirname, extname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { flinkJars, withProgram } from "../oracle/flink";
import { Random } from "../oracle/shapes/random";
import { startServer } from "./server";
import { median, percentile, type Project, show, sideBySide, timed } from "./support";

const IDLE_MS = 10_000;
const ASK_EVERY_MS = 100;
const EDITS_IN_A_ROW = 10;

/** Opens files that have findings, each in a new server. */
export async function start({ folder, sources, runs }: Project) {
  const first = await startServer(folder);
  const files = await first.changed();
  first.stop();
  const times = { look: [], whole: [], answers: [] };
  let [shown, all, asked] = [0, 0, 0];
  const step = Math.ceil(files.length / (2 * runs));
  for (const { uri, items } of files.filter((_, i) => i % step === 0)) {
    const path = fileURLToPath(uri);
    const source = sources.find((each) => each.path === path);
    if (!source) continue;
    const began = performance.now();
    const server = await startServer(folder);
    await server.open(path, source.text);
    shown += (await server.diagnostics(path)).length;
    times.look.push(performance.now() - began);
    const { start } = items[0].range;
    const whole = server.changed().then(() => true);
    while (!(await Promise.race([whole, pause(ASK_EVERY_MS)])))
      times.answers.push(
        await timed(() => server[asked++ % 2 ? "hover" : "complete"](path, start)),
      );
    times.whole.push(performance.now() - began);
    all += items.length;
    server.stop();
  }
  if (times.look.length === 0) return console.log("  no Java or Scala file with a finding to open");
  show(`to the first diagnostics, median of ${times.look.length} files`, median(times.look), "ms", {
    atMost: 1000,
  });
  show("the same, slowest", Math.max(...times.look), "ms");
  show(`their share of the ${all} final ones`, (100 * shown) / all, "%");
  const answers = `p95 of ${times.answers.length} hovers and completions during the check`;
  show(answers, percentile(times.answers, 0.95) ?? 0, "ms", { atMost: 100 });
  show("the same, slowest", Math.max(0, ...times.answers), "ms");
  show("to those of the whole project", median(times.whole), "ms");
}

/** The opening brace of a method, at the end of its line. */
const METHOD_START = /\b(?:public|private|def) [^\n=;]*\)(?:: [^\n=]*)?(?: =)? \{\n/;

const inserted = (text: string, at: number, line: string) =>
  `${text.slice(0, at)}\n${line}\n${text.slice(at)}`;

const CLOSERS = { "(": ")", "{": "}", '"': '"' };

/** Returns as much of a line as is typed by the nth edit, with what an editor closes by itself. */
function typedSoFar(line: string, n: number) {
  const typed = line.slice(0, Math.ceil((line.length * n) / (EDITS_IN_A_ROW - 1)));
  const open: string[] = [];
  for (const character of typed) {
    if (character === open.at(-1)) open.pop();
    else if (character in CLOSERS) open.push(CLOSERS[character]);
  }
  return typed + open.reverse().join("");
}

const inMethod = ({ text }, line: string) => {
  const { index, 0: header } = METHOD_START.exec(text);
  return inserted(text, index + header.length, `        ${line}`);
};

const inClass = ({ text }, line: string) => inserted(text, text.lastIndexOf("}"), `  ${line}`);

const isJava = ({ path }) => path.endsWith(".java");

// Code that is half typed, or has names that are new to its file, costs more than a whole statement.
const EDITS = {
  "typing a statement": (file, n: number) => {
    const line = `${isJava(file) ? "Object" : "val"} limit = Registry.getValue(key, "shop.limit");`;
    return inMethod(file, typedSoFar(line, n));
  },
  "typing a method": (file, n: number) => {
    const line = isJava(file)
      ? "public String describe(int count) { return name; }"
      : "def describe(count: Int): String = { name }";
    return inClass(file, typedSoFar(line, n));
  },
  // These change what every dependent file sees.
  "renaming a method": ({ text }, n: number) => {
    const { index, 0: header } = METHOD_START.exec(text);
    const end = index + header.search(/\w(?:\[.*)?\(/) + 1;
    return text.slice(0, end) + "OfAllUsers".slice(0, n) + text.slice(end);
  },
  "a new field": (file, n: number) =>
    inClass(file, `private ${isJava(file) ? "int" : "var"} added${n} = 0;`),
};

/**
 * Makes some edits to a file, of which the last restores it. Each waits for the file's diagnostics,
 * and then for those of the project.
 */
async function timesOfEdits(server, file, edit) {
  const times = [];
  for (let i = 1; i <= EDITS_IN_A_ROW; i++) {
    const text = i === EDITS_IN_A_ROW ? file.text : edit(file, i);
    const work = () => Promise.all([server.change(file.path, text), server.diagnostics(file.path)]);
    const ms = await timed(work);
    times.push({ file, isFirst: i === 1, ms, wholeMs: ms + (await timed(server.changed)) });
  }
  return times;
}

const NEW_FILES = 20;

/** Opens a new class beside each of some files. */
async function timesOfNewFiles(server, files, random: Random) {
  const times = [];
  for (let i = 0; i < NEW_FILES; i++) {
    const { path, text } = random.pick(files);
    const added = join(dirname(path), `Added${i}${extname(path)}`);
    const code = `${/^package .*/m.exec(text)?.[0] ?? ""}\nclass Added${i} {}\n`;
    times.push(
      await timed(() => Promise.all([server.open(added, code), server.diagnostics(added)])),
    );
    await server.changed();
  }
  return times;
}

const msOf = (times) => times.map(({ ms }) => ms);
const p95 = (times) => percentile(msOf(times), 0.95);

export async function editing({ folder, sources, edits, runs }: Project) {
  const random = new Random("bench");
  const main = sources.filter(
    ({ path, text }) => path.includes("/src/main/") && METHOD_START.test(text),
  );
  const server = await startServer(folder);
  await server.changed();
  show("memory after the first check", server.megabytes("VmHWM"), "MB");

  const all = [];
  for (const [name, edit] of Object.entries(EDITS)) {
    const times = [];
    while (times.length < edits / Object.keys(EDITS).length) {
      const file = random.pick(main);
      await server.open(file.path, file.text);
      await server.diagnostics(file.path);
      times.push(...(await timesOfEdits(server, file, edit)));
    }
    show(`from ${name} to the diagnostics, median of ${times.length}`, median(msOf(times)), "ms");
    const parts = {
      all: times,
      "first edits": times.filter(({ isFirst }) => isFirst),
      "edits in Scala": times.filter(({ file }) => file.path.endsWith(".scala")),
    };
    for (const [part, some] of Object.entries(parts).filter(([, { length }]) => length > 0))
      show(`p95 of ${part}, ${some.length}`, p95(some), "ms", { atMost: 50 });
    show("memory after these edits", server.megabytes("VmRSS"), "MB");
    all.push(...times);
  }
  const whole = all.map(({ wholeMs }) => wholeMs);
  show("from an edit to the diagnostics of the project, p95", percentile(whole, 0.95), "ms");
  const added = await timesOfNewFiles(server, main, random);
  show(`from a new file to its diagnostics, median of ${added.length}`, median(added), "ms");
  show("memory at its peak", server.megabytes("VmHWM"), "MB", { atMost: 400 });
  server.stop();

  const compiled = await compileAndAsk(runs);
  show("javac on one small class, then Flink's TypeExtractor", compiled, "ms");
  show("that / p95", compiled / p95(all), "x", { atLeast: 30 });
}

/** What an idle server costs. */
export async function rest({ folder }: Project) {
  const server = await startServer(folder);
  await server.changed();
  // The garbage collector gives memory back in the first seconds of rest.
  await pause(2 * IDLE_MS);
  const before = server.cpuMs();
  await pause(IDLE_MS);
  show(`CPU time in ${IDLE_MS / 1000} s of rest`, server.cpuMs() - before, "ms", { atMost: 0 });
  server.stop();
}

/**
 * A file of paimon does not compile without its build, and a class of one line is the least that
 * javac can take.
 */
async function compileAndAsk(runs: number) {
  const text = "public class Order { public String id; public java.util.List<String> items; }";
  const path = (await flinkJars("1.20")).join(delimiter);
  return withProgram({ "Order.java": text }, "1.20", async (program) => {
    const [ms] = await sideBySide(runs, async () => {
      writeFileSync(join(program.folder, "Order.java"), text);
      execFileSync("javac", ["-proc:none", "-cp", path, "-d", "classes", "Order.java"], {
        cwd: program.folder,
      });
      await program.verdicts("1.20", ["Order"]);
    });
    return ms;
  });
}
