// Neither a comment nor what the analysis leaves out for speed may show in its findings. The rule
// tester checks the same for the fixtures of the unit tests.
import { expect, test, vi } from "vitest";
import { loadFolder } from "../server/src/host/files";
import { findings } from "../server/src/features/findings";
import { firstLookAt } from "../server/src/features/first-look";
import { Workspace } from "../server/src/project/workspace";
import { RULES } from "../server/src/rules";
import { jobsFor } from "./oracle/jobs";
import { projectsIn } from "./oracle/spark/jobs";
import { sourceOf } from "./oracle/state/jobs";
import { PAIRS } from "./oracle/state/pairs";
import {
  expectCommentsToChangeNothing,
  expectShortcutsToChangeNothing,
} from "./support/properties";
import { inShortSlices } from "./support/slices";
import { toolkit } from "./support/tester";

function ofFiles(files: Record<string, string>, overrides = {}) {
  return () => {
    const workspace = new Workspace(toolkit);
    workspace.overrides.set(overrides);
    for (const [path, text] of Object.entries(files)) workspace.setFile(`/project/${path}`, text);
    return workspace;
  };
}

function ofFolder(folder: string, overrides = {}) {
  return () => {
    const workspace = new Workspace(toolkit);
    workspace.overrides.set(overrides);
    loadFolder(workspace, folder);
    return workspace;
  };
}

const PROJECTS = Object.entries({
  "the examples": ["examples", "test/fuzz/fixtures"].map((folder) => ofFolder(folder)),
  "the rules' examples": RULES.flatMap(({ docs }) => docs.example ?? []).flatMap(
    ({ file, flink, spark, bad, good }) =>
      [bad, good].map((text) => ofFiles({ [file]: text }, { flink, spark })),
  ),
  "the classes": ["types", "scala-types", "wire"].map((name) =>
    ofFolder(`test/oracle/fixtures/${name}`, { flink: "1.20", allTypes: true }),
  ),
  "the Flink jobs": [...jobsFor("1.20").values()].map((files) => ofFiles(files, { flink: "1.20" })),
  "the jobs with state": PAIRS.map((pair) =>
    ofFiles({ "Job.java": sourceOf(pair, "after", "p") }, { flink: "2.3" }),
  ),
  "the Spark jobs": ["captured", "failing", "running", "scala-2.13", "slow", "unregistered"]
    .flatMap((set) => projectsIn(set, "4.1"))
    .map(({ files }) => ofFiles(files)),
});

const shown = (found) =>
  found.map(
    ({ at, rule, severity, message }) => `${at.file}:${at.start} ${rule} ${severity} ${message}`,
  );

test.each(PROJECTS)(
  "%s draw the same findings without shortcuts, and with comments",
  (_, projects) => {
    let count = 0;
    for (const load of projects) {
      const workspace = load();
      expectShortcutsToChangeNothing(workspace);
      expectCommentsToChangeNothing(workspace);
      count += findings(workspace).length;
    }
    expect(count).toBeGreaterThan(10);
  },
);

test.each(PROJECTS)(
  "a first look at the files of %s shows only findings that stay",
  (_, projects) => {
    let count = 0;
    for (const load of projects) {
      const workspace = load();
      const looks = workspace.files().flatMap((file) => shown(firstLookAt(file)));
      const whole = shown(findings(load()));
      expect(looks.filter((each) => !whole.includes(each))).toEqual([]);
      expect(shown(findings(workspace))).toEqual(whole);
      count += looks.length;
    }
    expect(count).toBeGreaterThan(5);
  },
);

test.each(PROJECTS)("%s draw the same findings from a check that pauses often", (_, projects) => {
  let pauses = 0;
  for (const load of projects.filter((_, i) => i % 4 === 0)) {
    const workspace = load();
    const found = inShortSlices(
      () => findings(workspace),
      () => void pauses++,
    );
    expect(shown(found)).toEqual(shown(findings(load())));
  }
  expect(pauses).toBeGreaterThan(100);
});

test("a class that no stream leads to is not parsed", () => {
  const parse = vi.fn(toolkit.parse);
  const workspace = new Workspace({ ...toolkit, parse });
  workspace.setFile("/p/Click.java", "class Click {}");
  workspace.setFile("/p/Report.java", "class Report { void draw() {} }");
  workspace.setFile(
    "/p/Job.java",
    `import org.apache.flink.streaming.api.datastream.DataStream;
    class Job {
      void run(DataStream<Click> clicks) {}
      void other() { new Report().draw(); }
    }`,
  );
  expect(findings(workspace).map(({ at }) => at.file)).toEqual(["/p/Click.java"]);
  expect(parse.mock.calls.filter(([, text]) => text.includes("class Report"))).toEqual([]);
});
