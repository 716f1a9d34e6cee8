import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { silencersFor } from "./silencers";

test.each([
  ["a.py", 'f(\n  ‸"a")\n', true],
  ["a.py", 'f("""\n  ‸a""")\n', false],
  ["A.scala", 'object A { val a = """\n  ‸a""" }\n', false],
  ["A.java", 'class A { String a = """\n  ‸a"""; }\n', false],
  ["a.sh", 'spark-submit --conf "a=\n  ‸b"\n', false],
  ["a.sh", "cat <<E\n‸a\nE\n", false],
  ["a.sql", "-- it's\n‸SET 'a' = 'b';\n", true],
  ["a.sql", "SET 'a' = '\n‸b';\n", false],
  ["core-site.xml", '<configuration>\n‸<property name="a"/></configuration>\n', true],
  ["core-site.xml", '<configuration><property\n‸name="a"/></configuration>\n', false],
  ["core-site.xml", '<?xml version="1.0"?>‸<configuration/>\n', false],
  ["config.yaml", "a:\n  ‸b: c\n", true],
  ["config.yaml", "a: >\n  b\n  ‸c\n", false],
])("in %s, %j can be silenced on its line: %s", (name, marked, isOffered) => {
  const file = fileOf(workspaceOf(`//- ${name}\n${marked.replace("‸", "")}`), name);
  const titles = silencersFor(file, "config/misread", marked.indexOf("‸")).map(
    ({ title }) => title,
  );
  expect(titles.includes("Silence config/misread on this line")).toBe(isOffered);
});
