import { expect, test } from "vitest";
import { originOf, secretName, tokenFor } from "./token";

const HOME = "https://history.example";
const secrets = (stored = {}) => ({ get: async (name) => stored[name] });
const environment = { KRYOLENS_HISTORY_TOKEN: "from-environment" };

test("a stored token wins, at its own origin only", async () => {
  const stored = secrets({ [secretName(HOME)]: "stored" });
  expect(await tokenFor(HOME, HOME, stored, environment)).toBe("stored");
  for (const other of [
    "http://history.example",
    "https://history.example:8443",
    "https://history.example.org",
  ]) {
    expect(await tokenFor(other, HOME, stored, environment)).toBeUndefined();
  }
});

test("the environment's token goes only to the server that the user chose", async () => {
  expect(await tokenFor(HOME, " HTTPS://History.example:443/spark/ ", secrets(), environment)).toBe(
    "from-environment",
  );
  expect(await tokenFor(HOME, undefined, secrets(), environment)).toBeUndefined();
  expect(await tokenFor(HOME, "https://other.example", secrets(), environment)).toBeUndefined();
});

test.each(["", "localhost:18080", "file:///logs", 18080, null])("%j names no server", (url) => {
  expect(originOf(url)).toBeUndefined();
});
