import { expect, test } from "vitest";
import { workspaceOf } from "../../../../../test/support/tester";
import { isFlinkConfig } from "./flink-files";

const OWN_KEYS = Array.from({ length: 12 }, (_, i) => `shop.key${i}: 1\n`).join("");
const KERBEROS = "security.kerberos.login.keytab: /etc/shop.keytab\n";

test.each([
  [KERBEROS, true],
  [OWN_KEYS + KERBEROS, false],
  [`${OWN_KEYS}parallelism.default: 2\n`, true],
])("a few shared keys do not make another program's conf/config.yaml Flink's (%#)", (text, is) => {
  const [file] = workspaceOf(`//- conf/config.yaml\n${text}`).files();
  expect(isFlinkConfig(file)).toBe(is);
});
