import { expect, test } from "vitest";
import type { SparkMinor } from "../../../../scripts/support/releases";
import { describeRoundTrip, roundTrips } from "./round-trips";

const VERSIONS = (process.env.KRYOLENS_SPARK ?? "3.5,4.1").split(",") as SparkMinor[];

test.each(VERSIONS)(
  "generated case classes and beans get the schema, failure or loss that Spark %s gives",
  async (spark) => {
    const trips = await roundTrips(spark, { seed: 1, count: 100 });
    const wrong = trips.filter(({ result, strays }) => result === "disagrees" || strays?.length);
    expect(wrong.map(describeRoundTrip)).toEqual([]);
    expect(trips.filter(({ strays }) => strays).length).toBeGreaterThan(15);
    const agreed = trips.filter(({ result }) => result === "agrees");
    expect(agreed.length).toBeGreaterThan(90);
    expect(agreed.map((trip) => trip.spark.outcome)).toEqual(
      expect.arrayContaining(["kept", "lost", "make", "read"]),
    );
  },
  600_000,
);
