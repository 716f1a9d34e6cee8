import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { startClient } from "../lsp/client";
import { CLICK, JOB, job } from "../lsp/project";
import { kryolens } from "../support/cli";
import { dependency, jarOf, pom, repository } from "../support/jars";

afterEach(() => vi.unstubAllEnvs());

test("both fronts read a dependency's jar, and name the one that is damaged", async () => {
  const { folder } = repository({
    "broken:1.jar": "PK",
    "lib:1.jar": jarOf({ "lib.Money": { hasConstructor: false } }),
  });
  vi.stubEnv("KRYOLENS_REPOSITORIES", folder);
  const client = await startClient({
    "pom.xml": pom("job", [dependency("broken:1"), dependency("lib:1")]),
    [CLICK]: "package shop; import lib.Money; public class Click { public Money price; }",
    [JOB]: job(),
  });
  const finding = expect.stringContaining("Click.price falls back to Kryo");
  const complaint = expect.stringContaining(
    `${join("g/broken/1/broken-1.jar")}: it is damaged, or not a jar`,
  );

  expect(await client.diagnostics(CLICK)).toMatchObject([{ message: finding }]);
  expect(client.received("window/logMessage").map(({ message }) => message)).toContainEqual(
    complaint,
  );
  expect(kryolens(client.folder, "check")).toEqual({
    status: 1,
    stdout: finding,
    stderr: complaint,
  });
});
