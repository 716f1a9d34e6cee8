// npm run oracle:encoders -- --count 5000 --seed 7 --spark 3.5,4.1
import { parseArgs } from "node:util";
import type { SparkMinor } from "../../../../scripts/support/releases";
import { describeRoundTrip, type RoundTrip, roundTrips } from "./round-trips";

/** Shapes for one run of the compilers. */
const BATCH = 1000;

function tally(trips: readonly RoundTrip[], keyOf: (trip: RoundTrip) => string) {
  const keys = trips.map(keyOf).sort();
  return [...new Set(keys)]
    .map((key) => `${keys.filter((each) => each === key).length} ${key}`)
    .join(", ");
}

async function main() {
  const { values } = parseArgs({
    options: {
      count: { type: "string", default: "5000" },
      seed: { type: "string", default: "1" },
      spark: { type: "string", default: "3.5,4.1" },
    },
  });
  const [count, seed] = [Number(values.count), Number(values.seed)];
  if (![count, seed].every(Number.isInteger) || count < 100 || count % 100 !== 0)
    throw new Error("Give a whole number as the seed, and a multiple of 100 as the count.");
  for (const spark of values.spark.split(",") as SparkMinor[]) {
    const all: RoundTrip[] = [];
    for (let from = 0; from < count; from += BATCH) {
      const trips = await roundTrips(spark, { seed, from, count: Math.min(BATCH, count - from) });
      const wrong = trips.filter(({ result, strays }) => result === "disagrees" || strays?.length);
      for (const trip of wrong) console.log(`${describeRoundTrip(trip)}\n`);
      if (wrong.length > 0) process.exitCode = 1;
      all.push(...trips);
      const outcomes = tally(all, (trip) => trip.spark.outcome);
      console.log(
        `Spark ${spark}, ${all.length} classes (${outcomes}): ${tally(all, (trip) => trip.result)}`,
      );
    }
  }
}

void main();
