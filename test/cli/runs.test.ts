import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { serve } from "../support/http";
import { applicationJson } from "../support/runs";

function runs(...args: string[]) {
  const env = { ...process.env, KRYOLENS_HISTORY_TOKEN: "s3cret" };
  return promisify(execFile)(process.execPath, [resolve("dist/cli.js"), "runs", ...args], { env });
}

test("the token comes from the environment, and a refusal is one line without it", async () => {
  const { url, requests } = await serve((request, response) =>
    response.writeHead(401).end(request.headers.authorization),
  );
  const stderr = `kryolens: ${url} refused the credentials (401). Give a token that is valid and has not expired. The token is read from KRYOLENS_HISTORY_TOKEN.\n`;
  await expect(runs("list", "--server", url)).rejects.toMatchObject({
    code: 2,
    stdout: "",
    stderr,
  });
  expect(requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer s3cret"]);
});

test("a name cannot steer the terminal", async () => {
  const { url } = await serve((_, response) =>
    response.end(JSON.stringify([applicationJson("app-1", "a\x1b[2J\nb")])),
  );
  expect((await runs("list", "--server", url)).stdout).toMatch(/^app-1 .* a\uFFFD\[2J\uFFFDb$/m);
});

test.each([
  ["--min-local", "0.7", "Give a percentage"],
  ["--max-any", "101", "Give a percentage"],
  ["--max-scheduler-delay", "soon", "Give a time"],
])("%s %s is refused before any request", async (flag, value, message) => {
  const { url, requests } = await serve((_, response) => response.end());
  const refusal = { code: 2, stderr: expect.stringContaining(message) };
  await expect(runs("locality", "--server", url, "app-1", flag, value)).rejects.toMatchObject(
    refusal,
  );
  expect(requests).toEqual([]);
});
