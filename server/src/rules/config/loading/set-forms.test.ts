import { testLeftAlone, testReported } from "../../../../../test/support/loading-rules";
import { misread } from "./misread";
import { syntax } from "./syntax";

const FIXED = "SET 'pipeline.name' = 'a b';";

testReported(syntax, [
  ["a.sql", "SET pipeline.name = a b;", "a b", "has a space", FIXED],
  ["a.sql", `SET 'pipeline.name' = "a b";`, `"a b"`, "needs single quotes", FIXED],
  ["a.sql", "SET 'pipeline.name' 'a';", "'pipeline.name' 'a'", "takes the form"],
  ["a.sql", "SET 'pipeline.name' = 'a', 'a.b' = 'c';", ",", "one key"],
  ["a.sql", "SET 'pipeline.name' = 'a b'\nSELECT 1;", "'a b'", "semicolon", `${FIXED}\nSELECT 1;`],
]);

testReported(misread, [
  [
    "a.sql",
    `SET "pipeline.name" = "a";`,
    `"pipeline.name"`,
    "ignores",
    "SET 'pipeline.name' = 'a';",
  ],
  ["a.sql", "SET `pipeline.name` = 'a b';", "`pipeline.name`", "ignores", FIXED],
  ["a.sql", `SET pipeline.name = "a";`, `"a"`, "stay in the value", "SET 'pipeline.name' = 'a';"],
]);

testLeftAlone([
  [
    "a.sql",
    "SET pipeline.name = 'a b';\nSET pipeline.name=a;\nSET;\nSET 'pipeline.name' = ${NAME};",
  ],
  ["a.sql", "SET search_path = a, b;\nSET hive.exec.mode = a b;\nUPDATE t SET t.a = 1 + 2;"],
]);
