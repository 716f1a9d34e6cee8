// What a user of the language server waits for.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { flinkJars, withProgram } from "../oracle/flink";
import { Random } from "../oracle/shapes/random";
import { startServer } from "./server";
import { median, percentile, type Project, show, sideBySide, timed } from "./support";

const IDLE_MS = 10_000;
const ASK_EVERY_MS = 100;
const FILES_EDITED = 200;
const EDITS_IN_A_ROW = 10;

/** Opens files that have findings, each in a new server. */
export async function start({ folder, sources, runs }: Project) {
  const first = await startServer(folder);
  const files = await first.changed();
  first.stop();
  const times = { look: [], whole: [], answers: [] };
  let [shown, all] = [0, 0];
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
    const whole = server.changed().then(() => true);
    while (!(await Promise.race([whole, pause(ASK_EVERY_MS)])))
      times.answers.push(await timed(() => server.complete(path)));
    times.whole.push(performance.now() - began);
    all += items.length;
    server.stop();
  }
  show(`to the first diagnostics, median of ${times.look.length} files`, median(times.look), "ms", {
    atMost: 1000,
  });
  show("the same, slowest", Math.max(...times.look), "ms");
  show(`their share of the ${all} final ones`, (100 * shown) / all, "%");
  const answers = `p95 of ${times.answers.length} completions while the project is checked`;
  show(answers, percentile(times.answers, 0.95) ?? 0, "ms", { atMost: 100 });
  show("to those of the whole project", median(times.whole), "ms");
}

/** A new field in the last class, which changes what every dependent file sees. */
function withField({ path, text }, n: number) {
  const end = text.lastIndexOf("}");
  const field = path.endsWith(".java") ? `private int added${n};` : `private var added${n} = 0`;
  return `${text.slice(0, end)}\n${field}\n${text.slice(end)}`;
}

export async function editing({ folder, sources, edits, runs }: Project) {
  const random = new Random("bench");
  const main = sources.filter(
    ({ path, text }) => path.includes("/src/main/") && text.includes("}"),
  );
  const edited = Array.from({ length: FILES_EDITED }, () => random.pick(main));
  const server = await startServer(folder);
  await server.changed();
  show("memory after the first check", server.megabytes("VmHWM"), "MB");
  for (const { path, text } of new Set(edited)) await server.open(path, text);

  const times = [];
  const memory = [];
  while (times.length < edits) {
    const file = edited[(times.length / EDITS_IN_A_ROW) % edited.length];
    for (let i = 1; i <= EDITS_IN_A_ROW; i++) {
      const text = i === EDITS_IN_A_ROW ? file.text : withField(file, i);
      times.push({
        file,
        ms: await timed(() => Promise.all([server.change(file.path, text), server.changed()])),
      });
    }
    memory.push(server.megabytes("VmRSS"));
  }
  const p95 = (of) =>
    percentile(
      of.map(({ ms }) => ms),
      0.95,
    );
  const inJobs = times.filter(({ file }) => /org\.apache\.(?:flink|spark)/.test(file.text));
  const slowest = times.reduce((a, b) => (b.ms > a.ms ? b : a));
  show(
    `edit to the diagnostics of all files, median of ${times.length}`,
    median(times.map(({ ms }) => ms)),
    "ms",
  );
  show("p95", p95(times), "ms", { atMost: 50 });
  show(
    "edits that take under 50 ms",
    (100 * times.filter(({ ms }) => ms < 50).length) / times.length,
    "%",
  );
  show(`p95 of the ${inJobs.length} in files that name an engine`, p95(inJobs), "ms", {
    atMost: 50,
  });
  show(`slowest, in ${basename(slowest.file.path)}`, slowest.ms, "ms");
  const fifth = (i: number) =>
    median(memory.slice((i * memory.length) / 5, ((i + 1) * memory.length) / 5));
  for (const i of [1, 4]) show(`memory in part ${i + 1} of 5 of the edits`, fifth(i), "MB");
  show("memory at its peak", server.megabytes("VmHWM"), "MB", { atMost: 400 });

  // The garbage collector gives memory back in the first seconds of rest.
  await pause(2 * IDLE_MS);
  const before = server.cpuMs();
  await pause(IDLE_MS);
  show(`CPU time in ${IDLE_MS / 1000} s of rest`, server.cpuMs() - before, "ms", { atMost: 0 });
  server.stop();

  const compiled = await compileAndAsk(runs);
  show("javac on one small class, then Flink's TypeExtractor", compiled, "ms");
  show("that / p95", compiled / p95(times), "x", { atLeast: 30 });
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
