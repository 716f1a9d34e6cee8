import { expect, test } from "vitest";
import { check, workspaceOf } from "../../../../test/support/tester";
import { findings } from "../../features/findings";

test("a comment that names no rule, or a rule that does not exist, is reported", () => {
  check(`
    //- Job.java
    class Job {
      // kryolens-ignore config/sintax
      //                 ^^^^^^^^^^^^^ warning: did you mean "config/syntax"?
      int a;
      // kryolens-ignore config/syntax
      int b;
      String c = "// kryolens-ignore no/such-rule";
    }
  `);
  const bare = findings(workspaceOf("//- spark-defaults.conf\n# kryolens-ignore\n"));
  expect(bare.map(({ message }) => message)).toEqual([expect.stringContaining("names no rule")]);
});

test("the fix corrects a near name, and there is none for a name that is far from all", () => {
  const fixesFor = (name: string) =>
    findings(workspaceOf(`//- spark-defaults.conf\n# kryolens-ignore ${name}\n`))[0]
      .fixes()
      .map((fix) => [fix.safe, fix.edits()[0].text]);
  expect(fixesFor("invalid-value")).toEqual([[true, "config/invalid-value"]]);
  expect(fixesFor("something/else-entirely")).toEqual([]);
});
