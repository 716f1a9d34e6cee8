import { expect, test } from "vitest";
import { proxyFor } from "./proxy";

// These addresses are only compared. Nothing is contacted.
test.each([
  ["http://spark.corp.invalid", "corp.invalid", false],
  ["http://spark.corp.invalid", "other.invalid, .CORP.invalid", false],
  ["http://spark.mycorp.invalid", "corp.invalid", true],
  ["http://spark.invalid:18080", "spark.invalid:18080", false],
  ["http://spark.invalid:18080", "spark.invalid:80", true],
  ["http://127.0.0.1", "127.0.0.0/8", false],
  ["http://127.0.0.1", "127.1.0.0/16", true],
  ["http://[::1]:18080", "::1", false],
  ["http://spark.invalid", "*", false],
])("%s with NO_PROXY=%s uses the proxy: %s", (url, NO_PROXY, isUsed) => {
  expect(proxyFor(new URL(url), { ALL_PROXY: "proxy.invalid:3128", NO_PROXY }) !== undefined).toBe(
    isUsed,
  );
});
