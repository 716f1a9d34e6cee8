import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { serve } from "../../../test/support/http";
import { applicationJson, stageJson, taskJson } from "../../../test/support/runs";
import { HistoryError, listRuns, localityOfRun } from "./history";

const TOKEN = "s3cret";
const replying = (status: number, body: string | Buffer = "", headers = {}) =>
  serve((_, response) => response.writeHead(status, headers).end(body));

async function failure(call: Promise<unknown>) {
  const error = await call.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(HistoryError);
  expect(error.message).not.toMatch(/\n|s3cret/);
  // Each says what to do next.
  expect(error.message).toMatch(
    /\. (Check|Give|Try|Ask|Put|Percent|It may|Correct)|must be|named by/,
  );
  return error.message;
}

test.each([
  [401, TOKEN, "refused the credentials (401)."],
  [403, TOKEN, "denies access to the list of applications (403)."],
  [
    404,
    `<html>${TOKEN}`,
    "has no list of applications (404). Check the address with its path prefix, and any id.",
  ],
  [502, TOKEN, "answered with status 502 when asked for the list of applications."],
  [
    200,
    `\n<!DOCTYPE html>${TOKEN}`,
    "answered with an HTML page, not JSON. Check the path prefix, or give a token if that is a login page.",
  ],
  [200, `[{"id": ${TOKEN}`, "answered with text that is not JSON."],
  [200, "", "answered with text that is not JSON."],
  [200, `{"${TOKEN}": 1}`, "did not send the list of applications as Spark does."],
  [
    200,
    `[{"id": "a", "name": 3}]`,
    "did not send the list of applications as Spark does: name is missing or wrong.",
  ],
])("status %i with %j gets one line", async (status, body, message) => {
  const { url } = await replying(status, body);
  expect(await failure(listRuns({ server: url, token: TOKEN }))).toContain(`${url} ${message}`);
});

test("a server that is down, silent or stalled gets one line", async () => {
  const down = await replying(200);
  down.close();
  expect(await failure(listRuns({ server: down.url }))).toContain("the connection was refused");
  for (const { url } of [
    await serve(() => {}),
    await serve((_, response) => response.write("[")),
  ]) {
    expect(await failure(listRuns({ server: url, timeout: 100 }))).toContain(
      `${url} did not answer within 100 ms.`,
    );
  }
});

test("a reply is bounded after it is unpacked", async () => {
  const { url } = await replying(200, gzipSync(Buffer.alloc(65 << 20, " ")), {
    "content-encoding": "gzip",
  });
  expect(await failure(listRuns({ server: url }))).toContain("more than 64.0 MiB");
});

test("an abort ends the call with its reason", async () => {
  const controller = new AbortController();
  const { url } = await serve(() => controller.abort("cancelled"));
  await expect(listRuns({ server: url, signal: controller.signal })).rejects.toBe("cancelled");
});

test.each([301, 302, 303, 307, 308])("a %i to another origin is not followed", async (status) => {
  const other = await replying(200, "[]");
  const { url } = await replying(status, "", { location: `${other.url}/login?token=${TOKEN}` });
  expect(await failure(listRuns({ server: url, token: TOKEN }))).toContain(
    `another origin, ${other.url},`,
  );
  expect(other.requests).toEqual([]);
});

test("a redirect within the origin keeps the token, and a loop ends", async () => {
  const { url, requests } = await serve((request, response) =>
    request.url === "/moved"
      ? response.end("[]")
      : response.writeHead(302, { location: "/moved" }).end(),
  );
  expect(await listRuns({ server: url, token: `${TOKEN}\r\n` })).toEqual([]);
  expect(requests.map(({ headers }) => headers.authorization)).toEqual([
    `Bearer ${TOKEN}`,
    `Bearer ${TOKEN}`,
  ]);
  const loop = await replying(302, "", { location: "/again" });
  expect(await failure(listRuns({ server: loop.url }))).toContain("redirects more than 5 times");
});

test("credentials in the address are sent, and never shown", async () => {
  const { url, requests } = await replying(401);
  const server = `${url.replace("//", "//me:s3cret%2F@")}/?key=${TOKEN}`;
  expect(await failure(listRuns({ server }))).toContain(`${url} refused the credentials (401).`);
  expect(requests[0].headers.authorization).toBe(`Basic ${btoa("me:s3cret/")}`);
  expect(await failure(listRuns({ server: url }))).toContain(`${url} needs a token (401).`);
});

test("a bad address, token or id is refused before any request", async () => {
  const { url, requests } = await replying(200, "[]");
  const host = url.replace("http://", "");
  for (const server of [
    "",
    `me:${TOKEN}@${host}`,
    `ftp://me:${TOKEN}@${host}`,
    `${url}/${TOKEN}@${host}`,
  ]) {
    expect(await failure(listRuns({ server }))).toContain("address");
  }
  expect(await failure(listRuns({ server: url, token: `${TOKEN}\nx` }))).toContain("The token has");
  for (const id of ["", "..", "a/..", "a/1/2", `http://me:${TOKEN}@${host}`]) {
    expect(await failure(localityOfRun(id, { server: url }))).toContain("A run is named by");
  }
  expect(requests).toEqual([]);
});

test.each([
  "/knox/spark",
  "/knox/spark/",
  "/knox/spark/api/v1",
  "/knox/spark/?page=1",
  "/knox/spark/history/app-1/2/jobs/",
  "/knox/spark/history/local-1700000000",
  "/knox/spark/SQL/execution/?id=3#plan",
])("the prefix of %s is kept", async (path) => {
  const { url, requests } = await replying(200, "\uFEFF[]");
  await listRuns({ server: ` ${url}${path} `, limit: 3 });
  expect(requests.map((request) => request.url)).toEqual([
    "/knox/spark/api/v1/applications?limit=3",
  ]);
});

function serveTasks(counted: number, page: (offset: number) => number[]) {
  return serve((request, response) => {
    const { pathname, searchParams } = new URL(request.url!, "http://127.0.0.1");
    const replies = {
      app: () => applicationJson("app"),
      "my%20app%3A1%3F": () => applicationJson("my app:1?"),
      environment: () => ({ sparkProperties: [] }),
      stages: () => [stageJson(0, { numCompleteTasks: counted })],
      taskList: () => page(Number(searchParams.get("offset"))).map((id) => taskJson(id)),
    };
    response.end(JSON.stringify(replies[pathname.split("/").at(-1)!]()));
  });
}

test("short pages are read to the end, and tasks that the server has dropped are named", async () => {
  const { url } = await serveTasks(7, (offset) => [0, 1, 2, 3, 4].slice(offset, offset + 2));
  const progress: string[] = [];
  const { stages, notes } = await localityOfRun("app", {
    server: url,
    onProgress: (message) => progress.push(message),
  });
  expect(stages[0].tasks).toBe(5);
  expect(notes[0]).toContain("lack 2 tasks");
  expect(progress.at(-1)).toBe("Reading stage 1 of 1, 5 tasks so far");
});

test("any id that the server lists can be read", async () => {
  const { url } = await serveTasks(0, () => []);
  expect((await localityOfRun("my app:1?", { server: url })).run.id).toBe("my app:1?");
});

function withVariables(variables: Record<string, string>) {
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of ["http_proxy", "https_proxy", "all_proxy", "no_proxy"])
    for (const each of [name, name.toUpperCase()]) vi.stubEnv(each, variables[each] ?? "");
}

test("a proxy gets the request and its own credentials, unless the host is exempt", async () => {
  const [proxy, server] = [await replying(200, "[]"), await replying(200, "[]")];
  const HTTP_PROXY = proxy.url.replace("//", `//me:${TOKEN}@`);
  withVariables({ HTTP_PROXY });
  await listRuns({ server: server.url });
  expect(proxy.requests).toMatchObject([
    {
      url: `${server.url}/api/v1/applications?limit=100`,
      headers: { "proxy-authorization": `Basic ${btoa(`me:${TOKEN}`)}` },
    },
  ]);
  expect(server.requests).toEqual([]);
  withVariables({ HTTP_PROXY, no_proxy: "127.0.0.1" });
  await listRuns({ server: server.url });
  expect(server.requests.map(({ headers }) => headers["proxy-authorization"])).toEqual([undefined]);
  proxy.close();
  withVariables({ HTTP_PROXY });
  expect(await failure(listRuns({ server: server.url }))).toContain(
    `the proxy ${proxy.url}: check HTTP_PROXY`,
  );
});

test("https asks the proxy for a tunnel, and keeps the token from it", async () => {
  const target = new URL((await replying(200)).url).host;
  const seen: unknown[] = [];
  const proxy = createServer().on("connect", ({ url, headers }, socket) => {
    seen.push([url, headers.authorization]);
    socket.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  withVariables({ https_proxy: `127.0.0.1:${(proxy.address() as { port: number }).port}` });
  expect(await failure(listRuns({ server: `https://${target}`, token: TOKEN }))).toContain(
    "the proxy refused (407)",
  );
  expect(seen).toEqual([[target, undefined]]);
});

test("a server that ignores the offset is not asked forever", async () => {
  const { url } = await serveTasks(7, () => [0, 1]);
  expect(await failure(localityOfRun("app", { server: url }))).toContain(
    "the same tasks for every page",
  );
});
