// What the analysis leaves out for speed must not show in its findings.
import { expect, test, vi } from "vitest";
import { TypedFile } from "../server/src/semantic/typing/typed-file";
import { loadFolder } from "../server/src/host/files";
import { findings } from "../server/src/features/findings";
import { firstLookAt } from "../server/src/features/first-look";
import { Workspace } from "../server/src/project/workspace";
import { jobsFor } from "./oracle/jobs";
import { projectsIn } from "./oracle/spark/jobs";
import { sourceOf } from "./oracle/state/jobs";
import { PAIRS } from "./oracle/state/pairs";
import { toolkit } from "./support/tester";

function ofFiles(files: Record<string, string>, overrides = {}) {
  return () => {
    const workspace = new Workspace(toolkit);
    workspace.overrides.set(overrides);
    for (const [path, text] of Object.entries(files)) workspace.setFile(`/project/${path}`, text);
    return workspace;
  };
}

function ofFolder(folder: string) {
  return () => {
    const workspace = new Workspace(toolkit);
    loadFolder(workspace, folder);
    return workspace;
  };
}

const PROJECTS = Object.entries({
  "the examples": ["examples", "test/fuzz/fixtures"].map(ofFolder),
  "the Flink jobs": [...jobsFor("1.20").values()].map((files) => ofFiles(files, { flink: "1.20" })),
  "the jobs with state": PAIRS.map((pair) =>
    ofFiles({ "Job.java": sourceOf(pair, "after", "p") }, { flink: "2.3" }),
  ),
  "the Spark jobs": ["captured", "failing", "running", "slow", "unregistered"]
    .flatMap((set) => projectsIn(set, "4.1"))
    .map(({ files }) => ofFiles(files)),
});

const shown = (found) =>
  found.map(
    ({ at, rule, severity, message }) => `${at.file}:${at.start} ${rule} ${severity} ${message}`,
  );

test.each(PROJECTS)("%s draw the same findings when every method is typed", (_, projects) => {
  const check = () => projects.flatMap((load) => shown(findings(load())));
  const lazily = check();
  const { bodies } = TypedFile.prototype;
  using everyBody = vi.spyOn(TypedFile.prototype, "bodies").mockImplementation(function () {
    return bodies.call(this);
  });
  expect(lazily).toEqual(check());
  expect(everyBody).toHaveBeenCalled();
  expect(lazily.length).toBeGreaterThan(10);
});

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
