import { expect, test } from "vitest";
import { isSecretName, masked, secretSpans, starred } from "./secrets";

test.each([
  "fs.s3a.secret.key",
  "s3.access-key",
  "AWS_ACCESS_KEY_ID",
  "PGPASSWORD",
  "spark.ssl.keyStorePassword",
  "fs.oss.accessKeySecret",
  "fs.s3a.session.token",
  "fs.azure.account.key.lake.dfs.core.windows.net",
  "spark.executorEnv.API_KEY",
  "metrics.reporter.dghttp.apikey",
  "properties.sasl.jaas.config",
  "basic.auth.user.info",
  "DB_PASS",
])("%s names a secret", (name) => expect(isSecretName(name)).toBe(true));

test.each([
  "fs.s3a.aws.credentials.provider",
  "spark.authenticate.secret.file",
  "spark.authenticate.secretBitLength",
  "spark.kubernetes.driver.secrets.db",
  "security.delegation.tokens.enabled",
  "spark.security.credentials.renewalRatio",
  "spark.shuffle.sort.bypassMergeThreshold",
  "security.ssl.keystore",
  "tokenizer",
  "keyBy",
])("%s names none", (name) => expect(isSecretName(name)).toBe(false));

// Each secret stands between « and ».
test.each([
  ["settings", "s3.secret-key: «pa#ss word»\r\nparallelism.default: 2"],
  ["settings", "security.ssl.key-password:«glued»"],
  ["settings", 'spark.ssl.keyPassword\t«two words»\nspark.authenticate.secret "«quoted»"'],
  ["settings", "db.password=«first \\\n  second»\nnext=1"],
  ["settings", "private-key: |«\n  line one\n\n  line two»\nnext: 1"],
  [
    "settings",
    "env:\n  - name: DB_PASSWORD\n    value: «abc def»\n  - name: MODE\n    value: fast",
  ],
  ["settings", 'args: ["--password", "«abc»", "--conf", "spark.a.token=«def»"]'],
  ["settings", "ENV API_TOKEN «abc»"],
  [
    "line",
    "spark-submit --conf spark.hadoop.fs.s3a.secret.key=«a/b+c==» --conf a=b --db-password «x» a.jar",
  ],
  ["line", "PGPASSWORD='«a b»' flink run -Ds3.access-key=«AK» a.jar"],
  [
    "line",
    "CREATE TABLE t WITH ('password' = '«abc»', 'url' = 'jdbc:mysql://db/x?password=«def»&ssl=true')",
  ],
  [
    "line",
    "<property><value>«abc»</value><name>fs.s3a.secret.key</name></property><property><value>1</value></property>",
  ],
  ["line", '<property name="a.password" value="«abc»"/>'],
  [
    "line",
    "cannot reach postgres://me:«p@ss»@db/orders with Bearer «abcdefgh.ijk» or «AKIAABCDEFGHIJKLMNOP»",
  ],
  ["code", 'conf.set("fs.s3a.secret.key", "«a\\"b»").set("a", "b").setPassword("«c»");'],
  ["code", 'val password: String = "«abc»"; Map("token" -> "«def»")'],
  ["code", 'connect(password=\'«abc»\'); options["sfPassword"] = f"«def»"'],
  ["code", 'run("--conf a.secret=«abc» --conf b=c")'],
])("in %s: %j", (notation, marked) => {
  const text = marked.replace(/[«»]/g, "");
  expect(masked(text, notation)).toBe(marked.replace(/«[^»]*»/g, "***"));
  expect(starred(text, secretSpans(text, notation))).toBe(
    marked.replace(/«([^»]*)»/g, (_, secret) => secret.replace(/[^\r\n]/g, "*")),
  );
});

test.each([
  [
    "code",
    'String token = parser.next(); connect(password=secret); url("password=" + password + "&a=b");',
  ],
  ["code", 'if (token == "a") return get("db.password");'],
  [
    "line",
    "spark-submit --conf spark.a.password=$PASSWORD --conf spark.a.token=${TOKEN} --ask-password --verbose",
  ],
  ["line", "fs.s3a.secret.key is set twice"],
  [
    "settings",
    "s3.secret-key: {{ .Values.key }}\nspark.authenticate.secret\nautomountServiceAccountToken: false",
  ],
])("in %s, nothing is hidden of %j", (notation, text) => expect(masked(text, notation)).toBe(text));
