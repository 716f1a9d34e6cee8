import { PassThrough } from "node:stream";
import { expect, onTestFinished, test } from "vitest";
import {
  createConnection,
  LSPErrorCodes,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import { toolkit } from "../../../test/support/tester";
import { Workspace } from "../project/workspace";
import { Session } from "./session";

test("a request that is cancelled while the server is busy is refused, and its work is not done", async () => {
  const [toServer, toClient] = [new PassThrough(), new PassThrough()];
  const connection = createConnection(
    new StreamMessageReader(toServer),
    new StreamMessageWriter(toClient),
  );
  onTestFinished(() => connection.dispose());
  const send = (message) => {
    const json = JSON.stringify({ jsonrpc: "2.0", ...message });
    toServer.write(`Content-Length: ${json.length}\r\n\r\n${json}`);
  };
  const [replies, done, received] = [[], [], []];
  new StreamMessageReader(toClient).listen((reply) => replies.push(reply));
  const session = new Session(connection, { capabilities: {} }, new Workspace(toolkit), ".");
  const handler = session.handler(({ name }) => done.push(name));
  connection.onRequest("work", (params, token) => {
    received.push(params);
    return handler(params, token);
  });
  connection.listen();

  session.update(async () => {
    await expect.poll(() => received, { timeout: 30_000 }).toHaveLength(2);
    send({ method: "$/cancelRequest", params: { id: 1 } });
    // Blocks the thread, as reading a project does.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 150);
  });
  send({ id: 1, method: "work", params: { name: "cancelled" } });
  send({ id: 2, method: "work", params: { name: "wanted" } });

  await expect.poll(() => replies, { timeout: 30_000 }).toHaveLength(2);
  expect(replies).toMatchObject([
    { id: 1, error: { code: LSPErrorCodes.RequestCancelled } },
    { id: 2, result: 1 },
  ]);
  expect(done).toEqual(["wanted"]);
});
