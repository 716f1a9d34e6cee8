import { describe, expect, test } from "vitest";
import { check, fileOf, workspaceOf } from "../../../test/support/tester";
import { PROJECT_RULES } from "../rules/project";
import { settingsOf } from "../project/settings";
import { findings, isLikelyToReport } from "./findings";

const bad = {
  id: "test/bad",
  severity: "warning",
  *check(workspace) {
    for (const { path, text } of workspace.files()) {
      for (const { index } of text.matchAll(/BAD/g))
        yield { at: { file: path, start: index, end: index + 3 }, message: "it is bad" };
    }
  },
};
const options = { rules: [bad, ...PROJECT_RULES] };

test("the tester refuses a finding that is not marked, and a mark without its finding", () => {
  expect(() => check("int BAD;", options)).toThrow();
  expect(() => check("int good;\n//  ^^^^ warning", options)).toThrow();
  expect(() => check("int BAD;\n//  ^^ warning", options)).toThrow();
  check("int BAD;\n//  ^^^ warning: is bad", { ...options, imports: "import a.B;" });
});

test("a rule that fails to tell whether it is likely to report is run", () => {
  const file = fileOf(workspaceOf("class Main {}"), "Main.java");
  const fails = () => {
    throw new Error("broken");
  };
  expect(isLikelyToReport({ isLikelyIn: () => false }, file)).toBe(false);
  expect(isLikelyToReport({ isLikelyIn: fails }, file)).toBe(true);
});

test("findings are sorted and not repeated, and a rule that throws costs the others nothing", () => {
  const twice = {
    ...bad,
    check: (workspace) => [...bad.check(workspace), ...bad.check(workspace)].reverse(),
  };
  const broken = {
    id: "test/broken",
    severity: "hint",
    check: () => expect.unreachable("out of cheese"),
  };
  const found = findings(workspaceOf("int BAD, BAD;"), [broken, twice]);
  expect(found.map(({ rule, at, severity }) => [rule, at.start, severity])).toEqual([
    ["test/broken", 0, "warning"],
    ["test/bad", 4, "warning"],
    ["test/bad", 9, "warning"],
  ]);
  expect(found[0].message).toContain("out of cheese");
});

test("a rule that throws keeps what it has found so far, and is named", () => {
  const halfway = {
    ...bad,
    *check(workspace) {
      yield* bad.check(workspace);
      throw new RangeError("too far");
    },
  };
  expect(findings(workspaceOf("int BAD;"), [halfway])).toMatchObject([
    { failure: true, message: expect.stringMatching(/^The rule test\/bad stopped .*: too far$/) },
    { rule: "test/bad", at: { start: 4 } },
  ]);
});

describe.each(["\n", "\r\n", "\r"])("comments, with lines that end in %j", (eol) => {
  test("silence their own line, or the one below past annotations", () => {
    check(
      `
      int BAD; // kryolens-ignore test/bad
      int BAD;
      //  ^^^ warning
      /* kryolens-ignore project/unknown-rule, test/bad because of reasons */
      @Column(name = ")",
          nested = @Other(1))
      @Deprecated
      int BAD;
      int BAD;
      //  ^^^ warning
      // kryolens-ignore test/bad
      @Deprecated int first;
      int BAD; String s = "// kryolens-ignore test/bad";
      //  ^^^ warning
      //- a.yaml
      # kryolens-ignore test/bad
      key: BAD
      //- a.sql
      SET BAD; -- kryolens-ignore test/bad
      //- a-site.xml
      <!-- kryolens-ignore-file test/bad-->

      <a>BAD</a>
    `,
      { ...options, eol },
    );
  });

  test.each([
    [
      "A.java",
      "class A {\n\tint BAD;\n}",
      "on this line",
      "class A {\n\t// kryolens-ignore test/bad\n\tint BAD;\n}",
    ],
    [
      "A.java",
      "\uFEFFclass BAD {}\n",
      "in this file",
      "\uFEFF// kryolens-ignore-file test/bad\nclass BAD {}\n",
    ],
    [
      "a.sh",
      "#!/bin/sh\nrun \\\n  x.y=BAD",
      "on this line",
      "#!/bin/sh\n# kryolens-ignore[x.y] test/bad\nrun \\\n  x.y=BAD",
    ],
    [
      "core-site.xml",
      '<?xml version="1.0"?>\n<?xml-stylesheet href="a.xsl"?><!--\n-->\n<a>BAD</a>',
      "in this file",
      '<?xml version="1.0"?>\n<!-- kryolens-ignore-file test/bad -->\n<?xml-stylesheet href="a.xsl"?><!--\n-->\n<a>BAD</a>',
    ],
    ["a.sh", "#!/bin/sh\nBAD", "in this file", "#!/bin/sh\n# kryolens-ignore-file test/bad\nBAD"],
    [
      "a-site.xml",
      "<?xml?>\n<BAD/>",
      "in this file",
      "<?xml?>\n<!-- kryolens-ignore-file test/bad -->\n<BAD/>",
    ],
    [
      "a.sql",
      "-- kryolens-ignore project/unknown-rule\nBAD",
      "on this line",
      "-- kryolens-ignore project/unknown-rule, test/bad\nBAD",
    ],
  ])("are written into %s %j %s", (path, before, where, after) => {
    expect(silenced({ [path]: before.replaceAll("\n", eol) }, where)[path]).toBe(
      after.replaceAll("\n", eol),
    );
  });
});

function silenced(files, where) {
  const workspace = workspaceOf("//- pom.xml");
  for (const [path, text] of Object.entries(files)) workspace.setFile(`/project/${path}`, text);
  const silencer = findings(workspace, options.rules)[0]
    .silencers()
    .find(({ title }) => title.endsWith(where));
  for (const { file, start, end, text } of silencer.edits()) {
    const old = workspace.file(file)?.text ?? "";
    workspace.setFile(file, old.slice(0, start) + text + old.slice(end));
  }
  expect(findings(workspace, options.rules)).toEqual([]);
  return Object.fromEntries(
    workspace.files().map(({ path, text }) => [path.slice("/project/".length), text]),
  );
}

test.each([
  [undefined, '{\n  "rules": {\n    "test/bad": "off"\n  }\n}\n'],
  ["{}\n", '{\n  "rules": {\n    "test/bad": "off"\n  }\n}\n'],
  ['{ "flink": "1.20" }', '{ "flink": "1.20", "rules": { "test/bad": "off" } }'],
  [
    '\uFEFF{\r\n\t"exclude": ["a",  "b"]\r\n}',
    '\uFEFF{\r\n\t"exclude": ["a",  "b"],\r\n\t"rules": {\r\n\t\t"test/bad": "off"\r\n\t}\r\n}',
  ],
  ['{\n    "rules": {}\n}', '{\n    "rules": {\n        "test/bad": "off"\n    }\n}'],
  ['{"rules": {"test/bad": "error"}}', '{"rules": {"test/bad": "off"}}'],
])("silencing in the project keeps the layout of %j", (before, after) => {
  const files = { "src/A.java": "class BAD {}", ...(before && { "kryolens.json": before }) };
  expect(silenced(files, "in the project")["kryolens.json"]).toBe(after);
});

test("the nearest kryolens.json sets severities and excludes, and generated sources are quiet", () => {
  check(
    `
    //- kryolens.json
    { "rules": { "test/bad": "error" }, "exclude": ["./legacy/", "**/*Test.java"] }
    //- A.java
    int BAD;
    //  ^^^ error
    //- legacy/deep/A.java
    int BAD;
    //- ATest.java
    int BAD;
    //- target/generated-sources/avro/A.java
    int BAD;
    //- src/main/java/build/generated/A.java
    int BAD;
    //  ^^^ error
    //- other/kryolens.json
    { "rules": { "test/bad": "off" } }
    //- other/A.java
    int BAD;
  `,
    options,
  );
});

test("what is wrong in kryolens.json is marked, and the rest still counts", () => {
  const { workspace } = check(
    `
    //- kryolens.json
    { "flink": 1.20, "spark": "3.5.1", "exclud": [], "flinkTypes": [1, "a.*", ""] }
    //         ^^^^ error: "flink": expected a supported Flink version, in quotes
    //                                 ^^^^^^^^ error: unknown key "exclud"
    //                                                              ^ error: expected a string
    //                                                                        ^^ error: not empty
    //- a/kryolens.json
    { "flink": "1.20" "spark": "3.5" }
    //                ^^^^^^^ error: not valid JSON: comma expected
    //- b/kryolens.json
    { "rules": { "test/bda": "off" } }
    //           ^^^^^^^^^^ error: did you mean "test/bad"?
    //- c/kryolens.json
       null
    // ^^^^ error: expected an object
  `,
    options,
  );
  expect(settingsOf(fileOf(workspace, "kryolens.json"))).toEqual({
    spark: "3.5",
    flinkTypes: ["a.*"],
  });
  workspace.setFile("/project/kryolens.json", "[".repeat(100_000));
  expect(settingsOf(fileOf(workspace, "kryolens.json"))).toEqual({});
});

test("a comment that names no rule is marked, and a typo is mended", () => {
  const texts = check(
    `
    // kryolens-ignore tst/bad
    //                 ^^^^^^^ warning: there is no rule "tst/bad"
    // kryolens-ignore
    // ^^^^^^^^^^^^^^^ warning: names no rule
  `,
    options,
  ).fix("Change to test/bad");
  expect(texts["Main.java"]).toContain("kryolens-ignore test/bad");
});
