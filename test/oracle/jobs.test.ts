import { versionsToRun } from "../support/sample";
import { expect, test } from "vitest";
import { ORACLE_VERSIONS, withProgram } from "./flink";
import { jobsFor } from "./jobs";
import { predict } from "./predict";

test.each(versionsToRun(ORACLE_VERSIONS, "1.18", "2.3"))(
  "a job draws an alarm exactly when Flink %s refuses it, and for the same reason",
  async (version) => {
    const jobs = jobsFor(version);
    const sources = Object.assign({}, ...jobs.values());
    const results = await withProgram(sources, version, (program) =>
      program.runJobs(version, [...jobs.keys()]),
    );
    expect(results.filter(({ outcome }) => outcome === "broken")).toEqual([]);
    expect(new Set(results.map(({ outcome }) => outcome))).toEqual(
      new Set(["ok", "kryo-refused", "extraction-failed"]),
    );

    const disagreements = [];
    for (const flink of results) {
      const ours = await predict(jobs.get(flink.main)!, version, flink.trace);
      disagreements.push(...ours.strays.map((stray) => `${flink.main}: ${stray}`));
      if (ours.outcome === flink.outcome) continue;
      disagreements.push(
        `${flink.main}: Flink says ${flink.outcome} (${flink.detail}), kryolens says ${ours.outcome} (${ours.detail})`,
      );
    }
    expect(disagreements).toEqual([]);
  },
);
