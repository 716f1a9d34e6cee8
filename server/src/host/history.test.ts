import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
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
    "answered with an HTML page, not JSON. It may be a login page, or the path prefix may be wrong.",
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
  expect(await failure(listRuns({ server: url, token: TOKEN }))).toBe(`${url} ${message}`);
});

test("a server that is down, silent or stalled gets one line", async () => {
  const down = await replying(200);
  down.close();
  expect(await failure(listRuns({ server: down.url }))).toContain("the connection was refused");
  for (const { url } of [
    await serve(() => {}),
    await serve((_, response) => response.write("[")),
  ]) {
    expect(await failure(listRuns({ server: url, timeout: 100 }))).toBe(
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
  expect(await failure(listRuns({ server }))).toBe(`${url} refused the credentials (401).`);
  expect(requests[0].headers.authorization).toBe(`Basic ${btoa("me:s3cret/")}`);
  expect(await failure(listRuns({ server: url }))).toBe(`${url} needs a token (401).`);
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
  for (const id of ["", "..", "a/..", "a/1/2", "a?b", `http://me:${TOKEN}@${host}`]) {
    expect(await failure(localityOfRun(id, { server: url }))).toContain("A run is named by");
  }
  expect(requests).toEqual([]);
});

test.each(["/knox/spark", "/knox/spark/", "/knox/spark/api/v1", "/knox/spark/?page=1"])(
  "the prefix of %s is kept",
  async (path) => {
    const { url, requests } = await replying(200, "\uFEFF[]");
    await listRuns({ server: ` ${url}${path} `, limit: 3 });
    expect(requests.map((request) => request.url)).toEqual([
      "/knox/spark/api/v1/applications?limit=3",
    ]);
  },
);

function serveTasks(counted: number, page: (offset: number) => number[]) {
  return serve((request, response) => {
    const { pathname, searchParams } = new URL(request.url!, "http://127.0.0.1");
    const replies = {
      app: () => applicationJson("app"),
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

test("a server that ignores the offset is not asked forever", async () => {
  const { url } = await serveTasks(7, () => [0, 1]);
  expect(await failure(localityOfRun("app", { server: url }))).toContain(
    "the same tasks for every page",
  );
});
