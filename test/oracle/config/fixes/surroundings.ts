// Writes settings into each kind of file, among comments, nesting and overrides that a seed
// chooses.
import type { Random } from "../../shapes/random";
import type { Pair } from "./faults";

/** The same seed gives the same surroundings, whatever the values are. */
export type Writer = (pairs: readonly Pair[], random: Random) => string;

/** Numbers the comments of one file, so that a test can tell which one is lost. */
export function notes(random: Random) {
  let count = 0;
  return (before: string, after = "") =>
    random.chance(0.35) ? `${before}note ${++count}${after}` : "";
}

export const properties: Writer = (pairs, random) => {
  const note = notes(random);
  const separator = random.pick([" ", "=", " = ", "   "]);
  const all = [["spark.app.name", "shop"], ...pairs];
  return all.map(([key, value]) => `${note("# ", "\n")}${key}${separator}${value}\n`).join("");
};

export const flinkLines: Writer = (pairs, random) => {
  const note = notes(random);
  return [...pairs, ["parallelism.default", "2"]]
    .map(([key, value]) => `${note("# ", "\n")}${key}: ${value}${note(" # ")}\n`)
    .join("");
};

interface Section {
  readonly entries: Map<string, Section | string>;
}

/**
 * Cuts each key at some of its dots. A key that is there already goes in flat, since one map cannot
 * hold it twice.
 */
function nested(pairs: readonly Pair[], random: Random) {
  const root: Section = { entries: new Map() };
  for (const [index, [key, value]] of pairs.entries()) {
    const isRepeated = pairs.slice(index + 1).some(([other]) => other === key);
    const isRepeat = pairs.slice(0, index).some(([other]) => other === key);
    const names = key
      .replace(/\./g, () => (!isRepeat && (isRepeated || random.chance(0.7)) ? "\n" : "."))
      .split("\n");
    let section = root;
    for (const name of names.slice(0, -1)) {
      if (!section.entries.has(name)) section.entries.set(name, { entries: new Map() });
      section = section.entries.get(name) as Section;
    }
    section.entries.set(names.at(-1)!, value);
  }
  return root;
}

function yamlLines(pairs: readonly Pair[], random: Random, margin: string, quote: string) {
  const note = notes(random);
  const unit = random.pick(["  ", "    "]);
  const typed = (each: Section | string): string =>
    typeof each === "string"
      ? `"${each}"`
      : `{${[...each.entries].map(([name, inner]) => `${name}: ${typed(inner)}`).join(", ")}}`;
  const block = ({ entries }: Section, indent: string): string =>
    [...entries]
      .map(([name, inner]) => {
        const head = `${note(`${indent}# `, "\n")}${indent}${name}:`;
        if (typeof inner === "string") return `${head} ${quote}${inner}${quote}${note(" # ")}\n`;
        return random.chance(0.1)
          ? `${head} ${typed(inner)}${note(" # ")}\n`
          : `${head}${note(" # ")}\n${block(inner, indent + unit)}`;
      })
      .join("");
  return block(nested([...pairs, ["parallelism.default", "2"]], random), margin);
}

export const flinkYaml: Writer = (pairs, random) =>
  yamlLines(pairs, random, "", random.pick(["", "", '"', "'"]));

export const manifest: Writer = (pairs, random) =>
  `kind: FlinkDeployment\nspec:\n  flinkConfiguration:\n${yamlLines(pairs, random, "    ", '"')}  serviceAccount: flink\n`;

export const hadoopXml: Writer = (pairs, random) => {
  const note = notes(random);
  const comment = () => note("<!-- ", " -->");
  const elements = pairs.map(([key, value]) => {
    const gap = random.pick(["", "\n    "]);
    return `  <property>${gap}${comment()}<name>${key}</name>${gap}<value>${value}${comment()}</value>${gap}</property>${comment()}\n`;
  });
  return `<?xml version="1.0"?>\n<configuration>\n${elements.join("")}</configuration>\n`;
};

function script(
  launcher: string,
  option: (pair: Pair) => string,
  pairs: readonly Pair[],
  random: Random,
) {
  const note = notes(random);
  const gap = random.pick([" ", " \\\n  "]);
  const command = [
    launcher,
    ...pairs.map((pair) => option(pair) + note(" `# ", "`")),
    "job.jar",
  ].join(gap);
  const [before, after] = random.pick([
    ["", ""],
    ["for day in 1; do\n", "\ndone"],
    ["if true; then ", "; fi"],
    ["case a in\n a) ", " ;;\nesac"],
  ]);
  return `#!/bin/bash\n${note("# ", "\n")}${before}${command}${after}${note(" # ")}\n`;
}

export const sparkSubmit: Writer = (pairs, random) => {
  const option = ([key, value]: Pair) =>
    random.pick([
      `--conf "${key}=${value}"`,
      `--conf ${key}='${value}'`,
      `"--conf=${key}=${value}"`,
    ]);
  return script("spark-submit --class A", option, pairs, random);
};

export const flinkRun: Writer = (pairs, random) => {
  const option = ([key, value]: Pair) =>
    random.pick([`-D${key}="${value}"`, `-D '${key}=${value}'`, `-D ${key} "${value}"`]);
  return script("flink run", option, pairs, random);
};

function statements(set: (pair: Pair) => string): Writer {
  return (pairs, random) => {
    const note = notes(random);
    return `${pairs.map((pair) => `${note("-- ", "\n")}SET ${set(pair)};${note(" -- ")}\n`).join("")}SELECT 1;\n`;
  };
}

export const flinkSql = statements(([key, value]) => `'${key}' = '${value}'`);
export const sparkSql = statements(([key, value]) => `${key}=${value}`);
