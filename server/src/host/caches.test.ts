import { closeSync, mkdirSync, openSync, writeFileSync, writeSync } from "node:fs";
import { delimiter, join, relative } from "node:path";
import { expect, test } from "vitest";
import { Random } from "../../../test/oracle/shapes/random";
import { classFile, jarOf, repository } from "../../../test/support/jars";
import { scratch } from "../../../test/support/scratch";
import { LocalCaches } from "./caches";

const ARTIFACT = { group: "org.acme", artifact: "events", version: "1.0" };
const MAVEN = "org/acme/events/1.0";
const GRADLE = "caches/modules-2/files-2.1/org.acme/events/1.0";
const COURSIER = { darwin: "Library/Caches/Coursier/v1", win32: "AppData/Local/Coursier/Cache/v1" }[
  process.platform
];
const SETTINGS = `\uFEFF<settings><!-- <localRepository>/no</localRepository> -->\r
  <localRepository> \${user.home}/\${env.NAME} </localRepository></settings>`;

test.each([
  ["Maven", `.m2/repository/${MAVEN}`, () => ({})],
  [
    "Maven's settings",
    `moved/${MAVEN}`,
    () => ({ NAME: "moved" }),
    { ".m2/settings.xml": SETTINGS },
  ],
  ["Gradle", `.gradle/${GRADLE}/SUM`, () => ({})],
  [
    "GRADLE_USER_HOME",
    `moved/${GRADLE}/SUM`,
    (home) => ({ GRADLE_USER_HOME: join(home, "moved") }),
  ],
  [
    "Coursier",
    `${COURSIER ?? ".cache/coursier/v1"}/https/repo.example/maven2/${MAVEN}`,
    () => ({}),
  ],
  [
    "COURSIER_CACHE",
    `c/https/nexus.example/repository/public/${MAVEN}`,
    (home) => ({ COURSIER_CACHE: join(home, "c") }),
  ],
  [
    "KRYOLENS_REPOSITORIES",
    `b/${MAVEN}`,
    (home) => ({ KRYOLENS_REPOSITORIES: [home, join(home, "b")].join(delimiter) }),
  ],
])("an artifact is found by %s", (_, folder, env, more = {}) => {
  const [jar, pom] = ["jar", "pom"].map(
    (ending, i) => `${folder.replace("SUM", `${i}f3a`)}/events-1.0.${ending}`,
  );
  const home = scratch({ [jar]: "", [pom]: "<project/>", ...more });
  const caches = new LocalCaches(({ reason }) => expect.fail(reason), env(home), home);
  expect([relative(home, caches.jar(ARTIFACT)), caches.pom(ARTIFACT)]).toEqual([
    join(jar),
    "<project/>",
  ]);
  expect([
    caches.jar({ ...ARTIFACT, version: "1.1" }),
    caches.jar({ ...ARTIFACT, classifier: "tests" }),
  ]).toEqual([undefined, undefined]);
});

test("KRYOLENS_REPOSITORIES replaces the caches, and no coordinate leads out of them", () => {
  const home = scratch({
    [`.m2/repository/${MAVEN}/events-1.0.jar`]: "",
    "a-...jar": "",
    "own/g/a/keep": "",
  });
  const caches = (folders) =>
    new LocalCaches(() => undefined, { KRYOLENS_REPOSITORIES: folders }, home);
  expect(caches("").jar(ARTIFACT)).toBeUndefined();
  expect(
    caches(join(home, "own")).jar({ group: ".", artifact: "a", version: ".." }),
  ).toBeUndefined();
  writeFileSync(join(home, "own/g/a-...jar"), "");
  expect(
    caches(join(home, "own")).jar({ group: "g", artifact: "a", version: ".." }),
  ).toBeUndefined();
});

const GOOD = jarOf({ "a.A": {}, "b.B": {} });

function reader(bytes) {
  const { caches, skipped } = repository({ "x:1.jar": bytes });
  const path = caches.jar({ group: "g", artifact: "x", version: "1" });
  return { path, skipped, read: (name) => caches.compiled(path, name)?.name };
}

function patched(bytes, offset, value) {
  const copy = Buffer.from(bytes);
  copy.writeUInt32LE(value, offset < 0 ? copy.length + offset : offset);
  return copy;
}

/** The same archive, with the end records that the JDK writes for more than 65,535 entries. */
function asZip64(jar) {
  const end = jar.length - 22;
  const records = Buffer.alloc(56 + 20);
  records.writeUInt32LE(0x06064b50, 0);
  records.writeBigUInt64LE(44n, 4);
  records.writeUInt32LE(jar.readUInt32LE(end + 12), 40);
  records.writeUInt32LE(jar.readUInt32LE(end + 16), 48);
  records.writeUInt32LE(0x07064b50, 56);
  records.writeUInt32LE(end, 64);
  return Buffer.concat([
    jar.subarray(0, end),
    records,
    Buffer.from(jar.subarray(end)).fill(0xff, 8, 20),
  ]);
}

test.each([
  ["deflated", GOOD],
  ["stored", jarOf({ "a.A": {}, "b.B": {} }, 0)],
  ["in no order", jarOf({ "a.Z": {}, "b.B": {}, "a.b.B": {}, "a.A": {} })],
  ["behind a launch script", Buffer.concat([Buffer.from("#!/bin/sh\n"), GOOD])],
  ["with a comment", Buffer.concat([GOOD.subarray(0, -2), Buffer.of(2, 0), Buffer.from("hi")])],
  ["in the 64-bit format", asZip64(GOOD)],
])("classes are read from a jar that is %s", (_, bytes) => {
  const { read, skipped } = reader(bytes);
  expect([...["a.A", "b.B", "a.B", "c.A"].map(read), skipped]).toEqual([
    "a.A",
    "b.B",
    undefined,
    undefined,
    [],
  ]);
});

test.each([
  ["an empty file", Buffer.of(), "it is damaged, or not a jar"],
  [
    "a proxy's error page",
    Buffer.from("<html>Not found</html>".repeat(9)),
    "it is damaged, or not a jar",
  ],
  ["half a download", GOOD.subarray(0, GOOD.length >> 1), "it is damaged, or not a jar"],
  [
    "a list of entries that starts elsewhere",
    patched(GOOD, -10, 50),
    "it is damaged, or not a jar",
  ],
  [
    "a huge list of entries",
    patched(GOOD, -10, 2 ** 31),
    "its list of entries is larger than 64 MB",
  ],
])("%s is named once", (_, bytes, reason) => {
  const { read, skipped } = reader(bytes);
  expect([read("a.A"), read("b.B"), skipped]).toEqual([
    undefined,
    undefined,
    [`g/x/1/x-1.jar: ${reason}`],
  ]);
});

test.each([
  [
    "a zip bomb",
    () => jarOf({ "a.A": Buffer.alloc(9 * 2 ** 20), "b.B": {} }),
    "it is larger than 8 MB",
  ],
  [
    "a huge entry",
    () => jarOf({ "a.A": Buffer.alloc(9 * 2 ** 20), "b.B": {} }, 0),
    "it is larger than 8 MB",
  ],
  ["a bad header", () => patched(GOOD, 0, 0), "it is damaged"],
  ["bad deflated data", () => patched(GOOD, 30 + "a/A.class".length, 0xffffffff), "it is damaged"],
  [
    "half a class",
    () => jarOf({ "a.A": classFile("a.A").subarray(0, 40), "b.B": {} }),
    "it is damaged, or not a class file",
  ],
])("%s is named once, and the rest of its jar is read", (_, bytes, reason) => {
  const { read, skipped } = reader(bytes());
  expect([read("a.A"), read("a.A"), read("b.B")]).toEqual([undefined, undefined, "b.B"]);
  expect(skipped).toEqual([`g/x/1/x-1.jar!/a/A.class: ${reason}`]);
});

test("a jar that is replaced is listed again", () => {
  const { path, read, skipped } = reader(GOOD);
  expect(read("a.A")).toBe("a.A");
  writeFileSync(path, jarOf({ "c.C": {}, "a.B": {}, "a.A": {} }));
  expect([...["a.A", "a.B", "b.B", "c.C"].map(read), skipped]).toEqual([
    "a.A",
    "a.B",
    undefined,
    "c.C",
    [],
  ]);
});

test("a jar too large for any buffer is read in part", () => {
  const { path, read } = reader("");
  const descriptor = openSync(path, "w");
  writeSync(descriptor, GOOD, 0, GOOD.length, 5 * 2 ** 30);
  closeSync(descriptor);
  expect(read("b.B")).toBe("b.B");
});

test("a million entries outside any folder are listed in one pass", () => {
  const directory = Buffer.alloc(
    1_000_000 * 47,
    Buffer.from(`PK\x01\x02${"\0".repeat(24)}\x01${"\0".repeat(17)}A`, "latin1"),
  );
  const end = patched(patched(GOOD.subarray(-22), 12, directory.length), 16, 0);
  const { read, skipped } = reader(Buffer.concat([directory, end]));
  expect([read("a.A"), skipped]).toEqual([undefined, []]);
});

test("a folder in place of a jar, and a binary POM, are named", () => {
  const { caches, folder, skipped } = repository({ "x:1.pom": "\0" });
  mkdirSync(join(folder, "g/x/1/x-1.jar"));
  const artifact = { group: "g", artifact: "x", version: "1" };
  expect([caches.compiled(caches.jar(artifact), "a.A"), caches.pom(artifact)]).toEqual([
    undefined,
    undefined,
  ]);
  expect(skipped).toEqual([
    "g/x/1/x-1.jar: it is not a regular file",
    "g/x/1/x-1.pom: it is binary or UTF-16, not UTF-8 text",
  ]);
});

test("random damage gets no reason but the documented ones", () => {
  const random = new Random("jars");
  const { path } = reader("");
  const reasons = new Set();
  for (let round = 0; round < 600; round++) {
    const bytes = round % 2 ? jarOf({ "a.A": {} }, 0) : asZip64(GOOD);
    for (let i = 0; i < 3; i++) bytes[random.below(bytes.length)] = random.below(256);
    writeFileSync(path, bytes);
    new LocalCaches(({ reason }) => reasons.add(reason), {}).compiled(path, "a.A");
  }
  expect(reasons.size).toBeGreaterThan(3);
  expect(
    [...reasons].filter((reason) => !/^it is damaged|larger than \d+ MB$/.test(reason)),
  ).toEqual([]);
});
