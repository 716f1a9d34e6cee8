import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { pom, writeFiles } from "../lsp/project";
import { commit, COUNTER, counter, git, STATEFUL, TOTAL, total } from "../support/repository";
import { scratch } from "../support/scratch";

function check(cwd: string, args: string[], env = {}) {
  const options = { cwd, encoding: "utf8", env: { ...process.env, ...env } } as const;
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [resolve("dist/cli.js"), "check", ...args],
    options,
  );
  return { status, stdout, stderr };
}

function repository(files: Record<string, string | Buffer> = STATEFUL) {
  const folder = scratch(files);
  commit(folder);
  return folder;
}

const refusal = (ref: string, reason: string) => ({
  status: 2,
  stdout: "",
  stderr: expect.stringMatching(
    new RegExp(`^kryolens: cannot compare with "${ref}": .*${reason}.*\n$`),
  ),
});

const KRYO = { [TOTAL]: total("java.util.UUID") };

test("a changed field is reported at its line, and nothing is written", () => {
  const folder = repository({ ...STATEFUL, "a.sql": Buffer.from("x", "utf16le") });
  rmSync(join(folder, "a.sql"));
  writeFiles(folder, { [TOTAL]: total("long") });
  const stamps = () =>
    readdirSync(folder, { recursive: true }).map((name) => [
      name,
      statSync(join(folder, name)).mtimeMs,
    ]);
  const before = stamps();
  const { status, stdout, stderr } = check(folder, ["--against", "main"]);
  expect(stdout).toMatch(/Total.java:5:\d+: error: .*will not restore from main/);
  expect(stdout).toContain("Compared state with main on Flink 1.20.");
  expect(stderr).toMatch(/^kryolens: skipped .*a.sql at main: it is binary.*\n$/);
  expect([status, stamps()]).toEqual([1, before]);
});

test("the summary and JSON name the operators that were not compared", () => {
  const job = `import org.apache.flink.streaming.api.datastream.DataStream;
    class Job { void run(DataStream<Long> numbers, String id) {
      numbers.keyBy(n -> n).sum(0).uid("sum").keyBy(n -> n).max(0).uid(id).print();
    } }`;
  const folder = repository({ "pom.xml": pom("1.20.1"), "src/main/java/Job.java": job });
  const reason = "max: its uid is computed at run time";
  expect(check(folder, ["--against", "main"]).stdout).toContain(
    `Compared 1 of 2 stateful operators. Not compared, or only in part:\n  src/main/java/Job.java:3:61: ${reason}`,
  );
  const { skipped } = JSON.parse(check(folder, ["--against", "main", "--format", "json"]).stdout);
  expect(skipped).toMatchObject([{ kind: "state", line: 3, reason }]);
});

test("a project in a subfolder is read with its parent POM and its deleted files, also through a link and in a hook", () => {
  const parent =
    "<parent><groupId>shop</groupId><artifactId>clicks</artifactId><version>1</version></parent>";
  const folder = repository({
    "pom.xml": pom("1.19.1"),
    "jöb [1]/pom.xml": `<project>${parent}<artifactId>job</artifactId></project>`,
    [`jöb [1]/${TOTAL}`]: total("int"),
    [`jöb [1]/${COUNTER}`]: counter(),
  });
  const job = join(folder, "jöb [1]");
  rmSync(join(job, TOTAL));
  writeFiles(job, {
    [COUNTER]: counter("Sum"),
    "src/main/java/shop/Sum.java": total("int", "Sum"),
  });
  const link = join(scratch(), "link");
  symlinkSync(folder, link);
  for (const { stdout } of [
    check(job, ["--against", "HEAD"], { GIT_DIR: join(folder, ".git") }),
    check(".", [join(link, "jöb [1]", "src"), "--against", "HEAD"]),
  ]) {
    expect(stdout).toContain("will not restore from HEAD");
    expect(stdout).toContain("on Flink 1.19.");
  }
});

test("a project that the ref does not have is said to be new", () => {
  const folder = repository({ "README.md": "" });
  writeFiles(join(folder, "job"), STATEFUL);
  const { status, stdout } = check(folder, ["job", "--against", "main"]);
  expect([status, stdout]).toEqual([
    0,
    expect.stringContaining("Compared no state: main has no Flink code here."),
  ]);
});

test("what git cannot give gets one line", () => {
  const folder = repository();
  for (const ref of ["mian", "--all", "main; echo", "main:pom.xml"]) {
    expect(check(folder, [`--against=${ref}`])).toEqual(
      refusal(ref, "no such branch, tag or commit"),
    );
  }
  expect(check(folder, ["--against", ""])).toEqual(refusal("", "empty"));
  expect(check(folder, ["--against", "main"], { PATH: scratch() })).toEqual(
    refusal("main", "git is not installed"),
  );
  expect(check(scratch(STATEFUL), ["--against", "main"])).toEqual(
    refusal("main", "not in a git repository"),
  );
});

test("a shallow or partial clone is named as the cause, and no program of its config runs", () => {
  const origin = repository();
  writeFiles(origin, { [TOTAL]: total("long") });
  commit(origin);
  git(origin, "config", "uploadpack.allowFilter", "true");
  const [shallow, partial, tools] = [
    scratch(),
    scratch(),
    scratch({ mark: '#!/bin/sh\ntouch "$0.ran"\n' }),
  ];
  git(shallow, "clone", "--depth=1", `file://${origin}`, ".");
  expect(check(shallow, ["--against", "HEAD~1"])).toEqual(refusal("HEAD~1", "shallow"));
  expect(check(shallow, ["--against", "HEAD"]).status).toBe(0);

  git(partial, "clone", "--filter=blob:none", `file://${origin}`, ".");
  chmodSync(join(tools, "mark"), 0o755);
  for (const key of ["remote.origin.uploadpack", "core.fsmonitor"])
    git(partial, "config", key, join(tools, "mark"));
  expect(check(partial, ["--against", "HEAD~1"])).toEqual(refusal("HEAD~1", "partial clone"));
  expect(check(partial, ["--against", ":pom.xml"]).status).toBe(2);
  expect(existsSync(join(tools, "mark.ran"))).toBe(false);
  git(partial, "status");
  expect(existsSync(join(tools, "mark.ran"))).toBe(true);
});

test("the move to Flink 2 is seen by the ref, by --from-flink and by --flink", () => {
  const folder = repository({ ...STATEFUL, ...KRYO });
  const report = (...args: string[]) => check(folder, args).stdout;
  expect(report("--flink", "2.0")).toMatch(
    /error: .* from Flink 1.20[^]*with the same sources on Flink 1.20/,
  );
  expect(report("--flink", "2.0", "--against", "main")).toMatch(/error: .* from main/);
  expect(report("--flink", "1.19", "--against", "main")).toContain("with main on Flink 1.19");
  writeFiles(folder, { "pom.xml": pom("2.0.0") });
  expect(report("--flink", "2.1")).not.toContain("Compared");
  expect(report("--against", "main")).toMatch(/error: .* from main/);
  expect(report("--from-flink", "1.19")).toMatch(/error: .* from Flink 1.19/);
  expect(report("--against", "main", "--from-flink", "2.0")).not.toContain(
    "flink/state-incompatible",
  );
});

test("a ref that names no version is taken to run on today's", () => {
  const folder = repository({ [COUNTER]: counter(), ...KRYO });
  writeFiles(folder, { "kryolens.json": '{"flink": "1.20"}' });
  expect(check(folder, ["--against", "main"]).stdout).toContain("with main on Flink 1.20");
});
