import { versionsToRun } from "../../support/sample";
import { beforeAll, describe, expect, test } from "vitest";
import { explained } from "../../support/explain";
import { scratch } from "../../support/scratch";
import { FLINK_JOBS, flinkLogs } from "./flink-jobs";

const VERSIONS = versionsToRun(["1.20", "2.3"], "1.20");
const NO_POJO = { rule: "flink/kryo-fallback", on: "Click", fix: expect.stringContaining("POJO") };
const EXPECTED = {
  seen: NO_POJO,
  unseen: NO_POJO,
  field: { rule: "flink/kryo-fallback", on: "locale" },
  erased: { rule: "flink/lambda-needs-returns", fix: expect.stringContaining(".returns(") },
  raw: { rule: "flink/type-extraction-fails", on: expect.stringContaining("createTypeInfo") },
  restored: {
    rule: "flink/state-incompatible",
    on: '"total"',
    message: expect.stringContaining("must not be incompatible"),
  },
};

let logs: Awaited<ReturnType<typeof flinkLogs>>;
beforeAll(async () => {
  logs = await flinkLogs([...VERSIONS]);
});

describe.each(VERSIONS)("the logs of Flink %s", (version) => {
  test.each(Object.keys(FLINK_JOBS))("%s gives one finding, in its place", (name) => {
    const found = explained(scratch(FLINK_JOBS[name]), logs[version][name], "--flink", version);
    expect(found).toMatchObject([{ ...EXPECTED[name], severity: "error" }]);
  });

  test("the note on a POJO is a warning by itself, and its fix is unsafe", () => {
    const folder = scratch(FLINK_JOBS.unseen);
    const note = /.*POJO type.*/.exec(logs[version].unseen)[0];
    expect(explained(folder, note, "--flink", version, "--fix")).toMatchObject([
      { ...NO_POJO, severity: "warning" },
    ]);
    expect(explained(folder, note, "--flink", version, "--fix", "--unsafe-fixes")).toEqual([]);
    expect(explained(folder, note, "--flink", version)).toMatchObject([
      { on: "Click", severity: "info", fix: undefined },
    ]);
  });

  test("without the sources, each failure stands once on its line of the log", () => {
    const found = explained(
      scratch(),
      ["seen", "erased", "restored"].map((name) => logs[version][name]).join(""),
    );
    const rules = [
      "flink/kryo-fallback",
      "flink/type-extraction-fails",
      "flink/state-incompatible",
    ];
    expect(found).toMatchObject(
      rules.map((rule) => ({ rule, severity: "error", on: expect.stringMatching(/^log line/) })),
    );
  });
});
