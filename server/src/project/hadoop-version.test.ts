import { expect, test } from "vitest";
import { workspaceOf } from "../../../test/support/tester";
import { findings } from "../features/findings";

const [OLD, NEW] = ["fs.s3a.server-side-encryption-algorithm", "fs.s3a.encryption.algorithm"];

function messages(artifacts, key) {
  const workspace = workspaceOf(`
    //- build.gradle
    ${artifacts.map((artifact) => `api "org.apache.hadoop:hadoop-${artifact}"`).join("; ")}
    //- conf/core-site.xml
    <configuration><property><name>${key}</name><value>AES256</value></property></configuration>
  `);
  return findings(workspace).map(({ message }) => message);
}

test.each([
  [[]],
  [["aws:3.2.4"]],
  [["aws:3.3.1"]],
  [["aws:2.10.2"]],
  [["common:3.4.1", "aws:3.2.4"]],
  [["aws:$unknown"]],
])("with %j, a key is not deprecated for one that may be missing", (artifacts) => {
  expect(messages(artifacts, OLD)).toEqual([]);
});

test("a key is deprecated from the release that renamed it, and with no release only if all of Hadoop 3 did", () => {
  expect(messages(["aws:3.4.1"], OLD)).toEqual([
    expect.stringContaining(`deprecated in Hadoop 3.4`),
  ]);
  expect(messages([], "fs.default.name")).toEqual([expect.stringContaining("use fs.defaultFS")]);
});

test("an S3A key of a later minor is reported where the build brings the S3A client", () => {
  expect(messages(["aws:3.2.4"], NEW)).toEqual([
    `${NEW} is read only from 3.3, and Hadoop 3.2 ignores it; use ${OLD}`,
  ]);
  expect([
    messages(["common:3.2.4"], NEW),
    messages(["aws:3.3.4"], NEW),
    messages([], NEW),
  ]).toEqual([[], [], []]);
});
