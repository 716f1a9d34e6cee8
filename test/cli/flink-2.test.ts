import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { JOB, pom, writeFiles } from "../lsp/project";
import { commit, STATEFUL, TOTAL, total } from "../support/repository";
import { scratch } from "../support/scratch";

function check(cwd: string, ...args: string[]) {
  return spawnSync(process.execPath, [resolve("dist/cli.js"), "check", ...args], {
    cwd,
    encoding: "utf8",
  });
}

const [OLD, NEW] = ["conf/flink-conf.yaml", "conf/config.yaml"];
const FIX_ALL = ["--fix", "--unsafe-fixes"];
const read = (folder: string, name: string) => readFileSync(join(folder, name), "utf8");
const onFlink2 = (files) => scratch({ "pom.xml": pom("2.0.0"), ...files });

const job = `package shop;

import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

public class Job {
    static void setUp(StreamExecutionEnvironment env) {
        env.getConfig().registerKryoType(java.util.BitSet.class);
    }
}
`;

test("the move lists the state, the calls and the keys, and --fix rewrites the calls", () => {
  const folder = scratch({
    ...STATEFUL,
    [TOTAL]: total("java.util.UUID"),
    [JOB]: job,
    [OLD]: "akka.ask.timeout: 10 s\n",
  });
  commit(folder);
  writeFiles(folder, { "pom.xml": pom("2.0.0") });
  for (const way of ["--against=main", "--from-flink=1.20"]) {
    const { stdout } = check(folder, way);
    expect(stdout).toMatch(/error: .*\[flink\/state-incompatible\]/);
    expect(stdout).toContain("has no registerKryoType");
    expect(stdout).toContain("does not read flink-conf.yaml");
    expect(stdout).toMatch(/akka.ask.timeout .*use pekko.ask.timeout/);
  }
  const { stdout } = check(folder, "--fix");
  expect(stdout).not.toMatch(/removed-call|pekko/);
  expect(read(folder, JOB)).toContain('java.util.BitSet.class.getName() + ": {type: kryo}"');
  expect(readdirSync(join(folder, "conf"))).toEqual(["flink-conf.yaml"]);
});

test.each([[[]], [["--from-flink=1.20"]]])(
  "the converted file keeps its comments, line ends and mode, with %j",
  (flags) => {
    const lines = (...texts: string[]) => texts.map((text) => `${text}\r\n`).join("");
    const folder = onFlink2({
      [OLD]: lines(
        "# Größe",
        "state.backend: rocksdb # big",
        "pipeline.registered-kryo-types: java.util.BitSet;java.util.UUID",
        "pipeline.registered-pojo-types: java.awt.Point",
        "own.version: 1.10",
      ),
    });
    chmodSync(join(folder, OLD), 0o600);
    expect(check(folder, ...FIX_ALL, ...flags)).toMatchObject({ status: 0, stderr: "" });
    expect(readdirSync(join(folder, "conf"))).toEqual(["config.yaml"]);
    expect(statSync(join(folder, NEW)).mode & 0o777).toBe(0o600);
    expect(read(folder, NEW).replaceAll('"', "'")).toBe(
      lines(
        "# Größe",
        "state.backend.type: rocksdb # big",
        "pipeline.serialization-config: '[{java.util.BitSet: {type: kryo}}, {java.util.UUID: {type: kryo}}, {java.awt.Point: {type: pojo}}]'",
        "own.version: '1.10'",
      ),
    );
  },
);

test("a value that the new key would read otherwise is left to the user", () => {
  const text = `taskmanager.network.numberOfBuffers: 2048
pipeline.registered-kryo-types: java.util.UUID
pipeline.registered-pojo-types: java.util.UUID
`;
  const folder = onFlink2({ [NEW]: text });
  expect(check(folder, ...FIX_ALL).stdout).toContain("3 warnings");
  expect(read(folder, NEW)).toBe(text);
});

test("a config.yaml is never overwritten, even an ignored one, and a link is not moved", () => {
  const setting = "parallelism.default: 2\n";
  const taken = onFlink2({ [OLD]: setting, [NEW]: "own: 1\n", ".gitignore": "config.yaml\n" });
  expect(check(taken, ...FIX_ALL).stderr).toMatch(
    /^kryolens: did not apply .*config.yaml exists\n$/,
  );
  expect([read(taken, OLD), read(taken, NEW)]).toEqual([setting, "own: 1\n"]);

  const linked = onFlink2({ "conf/shared.txt": setting });
  symlinkSync("shared.txt", join(linked, OLD));
  expect(check(linked, OLD, ...FIX_ALL).stderr).toContain("it is a link");
  expect(readdirSync(join(linked, "conf"))).toEqual(["flink-conf.yaml", "shared.txt"]);
});

test("a file that is named is still checked once it has moved", () => {
  const folder = onFlink2({ [OLD]: "parallelism.default: many\n" });
  expect(check(folder, OLD, ...FIX_ALL)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`${NEW}:1:`),
  });
});
