import { expect, test } from "vitest";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { filesNamingUnread } from "./unread-keys";

const KEY = "spark.serializer";

test.each([
  ["deploy.sh", `run ${KEY}`, true],
  ["deploy.sh", `run # ${KEY}`, false],
  ["dag.py", `run("${KEY}")`, true],
  ["dag.py", `run()# "${KEY}"`, false],
  ["build.gradle", `args "s3://a", "${KEY}"`, true],
  ["build.gradle", `run()// ${KEY}`, false],
  ["build.sbt", `run()/* ${KEY} */`, false],
  ["buildSrc/src/main/kotlin/Jobs.kt", `// ${KEY}`, false],
  ["app.properties", `options = -D${KEY}=a`, true],
  ["app.properties", `! ${KEY}`, false],
  ["app.conf", `! ${KEY}`, false],
  ["chart.yaml", `args: --set ${KEY}=a`, true],
  ["chart.yaml", `args: --conf ${KEY}=a`, false],
  ["report.json", `{"message": "Set ${KEY}=a"}`, false],
  ["chart.yaml", `{{- /* ${KEY} */ -}}`, false],
  ["a.sql", `CALL run('--conf ${KEY}=a');`, true],
  ["a.sql", `SELECT 1;-- ${KEY}`, false],
])("%s with %j may set the key: %s", (path, text, maySet) => {
  const file = fileOf(workspaceOf(`//- ${path}\n${text}\n`), path);
  expect(filesNamingUnread(file, KEY)).toEqual(maySet ? [file] : []);
});
