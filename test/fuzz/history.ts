// A random history of the monorepo in `fixtures`: edits, creations, deletions and renames.
import { posix, resolve } from "node:path";
import { loadFolder } from "../../server/src/host/files";
import type { Random } from "../oracle/shapes/random";
import { mutate } from "./mutate";

/** Texts by relative path. */
export type Files = ReadonlyMap<string, string>;

export function readFolder(folder: string): Files {
  const files = new Map<string, string>();
  loadFolder(
    { setFile: (path, text) => void files.set(posix.relative(resolve(folder), path), text) },
    folder,
  );
  return files;
}

export const MONOREPO = readFolder("test/fuzz/fixtures");

/** One in place of another changes a verdict, most often in another file. */
const ALTERNATIVES = [
  ["1.20.1", "1.18.1", "2.0.0", "1.12.0"],
  ["3.5.1", "4.0.0", "3.3.4"],
  ["public ", "private ", "public final "],
  ["true", "false"],
  ["transient ", "volatile "],
  ["Click", "Basket", "Total", "Event"],
  ["Sale", "Store", "Price", "Rates"],
  ["String", "Object", "Click", "Total"],
  ["extends Object", "extends Serializable", "extends Click", "extends Total"],
  ["package shop", "package batch"],
  ['"count"', '"sum"'],
  ["defualt", "default"],
  ["<artifactId>model", "<artifactId>jobs", "<artifactId>other"],
  ['"attic"', '"jobs"', '"model"', '"**/conf"'],
  ['"warning"', '"off"', '"error"'],
  ["flink/missing-uid", "flink/kryo-fallback", "flink/unstable-key"],
  ["KryoSerializer", "JavaSerializer"],
  ["@Data", "@lombok.Value"],
];

const FOLDERS = [
  ...new Set([...MONOREPO.keys()].map(posix.dirname)),
  "attic",
  "jobs/src/test/java/shop",
  "jobs/target/generated-sources",
];

function reworded(text: string, random: Random) {
  const options = ALTERNATIVES.flatMap((words) =>
    words.flatMap((word) =>
      [...text.matchAll(new RegExp(word.replace(/[.*]/g, "\\$&"), "g"))].map(({ index }) => ({
        word,
        words,
        index,
      })),
    ),
  );
  if (options.length === 0) return mutate(text, random);
  const { word, words, index } = random.pick(options);
  return (
    text.slice(0, index) +
    random.pick(words.filter((other) => other !== word)) +
    text.slice(index + word.length)
  );
}

/** Adds a member at the top of a class, which moves all the others. */
function withMember(path: string, text: string, random: Random) {
  const members = path.endsWith(".java")
    ? ["private Thread worker;", "void idle() {}", "public int count;"]
    : ["val worker = new Thread()", "def idle(): Unit = {}", "var count = 0"];
  return text.replace(/\b(?:class|object) .*\{$/m, `$&\n  ${random.pick(members)}`);
}

/**
 * The files after one more step. Some steps undo damage, so that a long history stays near a
 * working project.
 */
export function step(files: Files, random: Random): Files {
  const next = new Map(files);
  const [path, text] = random.pick([...(files.size > 0 ? files : MONOREPO)]);
  const elsewhere = posix.join(random.pick(FOLDERS), posix.basename(path));
  const move = (from: string, to: string) => {
    next.delete(from);
    next.set(to, files.get(from) ?? text);
  };
  const restore = () => {
    const changed = [...new Set([...files.keys(), ...MONOREPO.keys()])].filter(
      (each) => files.get(each) !== MONOREPO.get(each),
    );
    for (const each of changed.filter(() => random.chance(0.4))) {
      if (MONOREPO.has(each)) next.set(each, MONOREPO.get(each));
      else next.delete(each);
    }
  };
  const moveFolder = () => {
    const [from, to] = [`${posix.dirname(path)}/`, random.pick(FOLDERS)];
    for (const each of files.keys())
      if (each.startsWith(from)) move(each, posix.join(to, each.slice(from.length)));
  };
  random.weighted<unknown>([
    [10, () => next.set(path, reworded(text, random))],
    [4, () => next.set(path, mutate(text, random))],
    [3, () => next.set(path, withMember(path, text, random))],
    [2, () => next.set(elsewhere, reworded(text, random))],
    [2, () => next.delete(path)],
    [2, () => move(path, elsewhere)],
    [1, () => move(path, path.replace(/\w+(?=\.\w+$)/, "Click"))],
    [1, moveFolder],
    [5, restore],
  ]);
  return next;
}

/** The paths whose text differs, or that only one side has. */
export function changedPaths(before: Files, after: Files) {
  return [...new Set([...before.keys(), ...after.keys()])].filter(
    (path) => before.get(path) !== after.get(path),
  );
}
