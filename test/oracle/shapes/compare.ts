// npm run oracle:shapes -- --count 10000 --seed 7
import { InvalidArgumentError, program } from "commander";
import { ORACLE_VERSIONS } from "../flink";
import { type Comparison, compareVerdicts, describeComparison } from "../verdicts";
import { generateShapes, shapeFileOf } from "./generator";

/** Shapes for one run of javac. */
const BATCH = 1000;

function positiveInteger(text: string) {
  if (!/^[1-9]\d{0,8}$/.test(text))
    throw new InvalidArgumentError("Give a whole number from 1 to 999999999.");
  return Number(text);
}

function printDisagreements(comparisons: Comparison[], sources: Record<string, string>) {
  const wrong = comparisons.filter(({ result }) => result === "disagrees");
  for (const file of new Set(wrong.map(({ flink }) => shapeFileOf(flink.class)))) {
    const lines = wrong
      .filter(({ flink }) => shapeFileOf(flink.class) === file)
      .map(describeComparison);
    console.log([`--- ${file}`, ...lines, sources[file]].join("\n"));
  }
}

function tally(comparisons: Comparison[]) {
  const count = (wanted: Comparison["result"]) =>
    comparisons.filter(({ result }) => result === wanted).length;
  const pojos = comparisons.filter(({ flink }) => flink.kind === "pojo").length;
  const results = `${count("agrees")} agree, ${count("unknown")} unknown, ${count("disagrees")} disagree`;
  return `${comparisons.length} classes (${pojos} POJOs): ${results}`;
}

async function main({ count, seed }: { count: number; seed: number }) {
  const all: Comparison[] = [];
  for (let from = 0; from < count; from += BATCH) {
    const sources = generateShapes({ seed, from, count: Math.min(BATCH, count - from) });
    const comparisons = await compareVerdicts(sources);
    printDisagreements(comparisons, sources);
    all.push(...comparisons);
    console.error(`${Math.min(from + BATCH, count)} of ${count} shapes done`);
  }
  console.log(`${count} shapes from seed ${seed}`);
  for (const flink of ORACLE_VERSIONS)
    console.log(`Flink ${flink}: ${tally(all.filter(({ version }) => version === flink))}`);
  if (all.some(({ result }) => result === "disagrees")) process.exitCode = 1;
}

void program
  .name("oracle:shapes")
  .description(
    "Compares kryolens with Flink's TypeExtractor on generated classes. A shape is a file of one to four classes.",
  )
  .option("--count <shapes>", "how many shapes", positiveInteger, 1000)
  .option("--seed <number>", "the same seed gives the same shapes", positiveInteger, 1)
  .action(main)
  .parseAsync();
