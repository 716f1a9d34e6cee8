import { readFileSync } from "node:fs";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { expect, test } from "vitest";
import { kryolens } from "../support/cli";
import { scratch } from "../support/scratch";

const SCHEMA = "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
// One of the schema's patterns is not valid in Unicode mode.
const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false, allErrors: true }));
const validate = ajv.compile(JSON.parse(readFileSync(SCHEMA, "utf8")));

function validRun(cwd, ...args) {
  const log = JSON.parse(kryolens(cwd, ...args, "--format", "sarif").stdout);
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}

test("the examples, an empty project and a log give SARIF that passes its schema", () => {
  expect(
    validRun("examples", "check").results.flatMap(({ relatedLocations }) => relatedLocations),
  ).not.toEqual([]);
  expect(validRun(scratch(), "check").results).toEqual([]);
  const folder = scratch({
    "a.log":
      "org.apache.spark.SparkException: Kryo serialization failed: Buffer overflow. Available: 0, required: 9\n",
  });
  expect(validRun(folder, "explain", "a.log").results).toHaveLength(1);
  expect(validate({ version: "2.1.0", runs: [{}] })).toBe(false);
});

test("odd names make valid URIs, and users' text makes no placeholder or link", () => {
  const folder = scratch({ "ü #1: [x]/spark-defaults.conf": "spark.executor.cores {0}[a](b)\n" });
  const [{ message }] = validRun(folder, "check").results;
  expect(message.text).toContain(String.raw`{{0}}\[a\](b)`);
});

test("what was skipped is a notification, and no result", () => {
  const folder = scratch({
    "Job.java": "import org.apache.spark.SparkConf;\nclass Job {\n  void log() { int = ; }\n}\n",
  });
  const { results, invocations } = validRun(folder, "check");
  expect(results).toEqual([]);
  expect(invocations[0].toolExecutionNotifications).toMatchObject([
    {
      descriptor: { id: "syntax-error" },
      message: { text: "Not checked: the method log has a syntax error." },
      locations: [
        { physicalLocation: { artifactLocation: { uri: "Job.java" }, region: { startLine: 3 } } },
      ],
    },
  ]);
});

test("GitHub finds its descriptions, fingerprints and links to related places", () => {
  const { tool, results } = validRun("examples", "check");
  for (const { id, fullDescription, help } of tool.driver.rules) {
    expect(fullDescription.text, id).toMatch(/^[^]{10,1024}$/);
    expect(help.markdown + fullDescription.text, id).not.toMatch(/\]\((?!https:)[^)]*\.md/);
  }
  for (const { message, partialFingerprints, relatedLocations } of results) {
    expect(partialFingerprints.primaryLocationLineHash).toMatch(/^[\da-f]+:\d+$/);
    const linked = Array.from(message.text.matchAll(/^\[.*:\d+\]\((\d+)\)/gm), ([, id]) => +id);
    expect(linked).toEqual(relatedLocations.map(({ id }) => id));
  }
});

test("a fingerprint outlasts lines that are added above, and tells nothing of a secret", () => {
  const [first, moved, other] = [
    "spark.executor.cores two\nspark.ssl.keyPassword hunter2a\n",
    "# Tuned.\nspark.executor.cores two\nspark.ssl.keyPassword hunter2b\n",
    "spark.executor.cores six\nspark.ssl.keyPassword hunter2a\n",
  ].map(
    (text) =>
      validRun(scratch({ "spark-defaults.conf": text }), "check").results[0].partialFingerprints,
  );
  expect(moved).toEqual(first);
  expect(other).not.toEqual(first);
});
