import { expect, test } from "vitest";
import { eventually, FULL, startClient } from "./client";
import { CLICK, click, JOB, job, LAST_CLICK, lastClick, PROJECT } from "./project";

const pojo = click.replace("public Click(", "public Click() {}\n    public Click(");

test("a code lens gives the verdict, follows edits, and can be turned off", async () => {
  const client = await startClient(PROJECT, {
    ...FULL,
    workspace: { ...FULL.workspace, codeLens: { refreshSupport: true } },
  });
  const lenses = (name = CLICK) => client.ask("textDocument/codeLens", name);
  const refreshes = () => client.received("workspace/codeLens/refresh").length;
  expect(await lenses()).toEqual([
    {
      range: { start: { line: 2, character: 13 }, end: { line: 2, character: 18 } },
      command: { title: "Flink: Kryo · cannot evolve", command: "" },
    },
  ]);
  expect(await lenses(JOB)).toEqual([]);
  expect(await lenses("Missing.java")).toEqual([]);

  await client.open(CLICK, pojo);
  expect((await lenses())[0].command.title).toBe(
    "Flink: PojoSerializer · no Kryo · 12+ bytes · can gain and lose fields",
  );

  const before = refreshes();
  client.settings = { codeLens: false };
  await client.notify("workspace/didChangeConfiguration", { settings: null });
  expect(await lenses()).toEqual([]);
  await eventually(refreshes).toBeGreaterThan(before);
});

test("the types and states are listed with their places, and the client hears when to ask again", async () => {
  const client = await startClient({ ...PROJECT, [LAST_CLICK]: lastClick }, FULL, {
    typeNotifications: true,
  });
  const list = () => client.request("kryolens/types", {});
  const at = (name, line) => ({
    uri: expect.stringMatching(`/${name}$`),
    range: { start: { line } },
  });
  expect(await list()).toMatchObject({
    types: [{ label: "Click", kryo: true, location: at(CLICK, 2), children: [] }],
    states: [
      {
        label: "last",
        kryo: true,
        location: at(LAST_CLICK, 7),
        children: [{ label: "value: Click", kryo: true }],
      },
    ],
  });

  const before = client.received("kryolens/typesChanged").length;
  await client.open(CLICK, pojo);
  await eventually(() => client.received("kryolens/typesChanged").length).toBeGreaterThan(before);
  const fields = [
    { label: "page: String", location: at(CLICK, 3) },
    {
      label: "at: long",
      detail: "LongSerializer · 9 bytes (1 null flag + 8)",
      location: at(CLICK, 4),
    },
  ];
  expect(await list()).toMatchObject({
    types: [{ label: "Click", kryo: false, children: fields }],
    states: [{ kryo: false, children: [{ children: fields }] }],
  });
});

test("a client with commands of its own gets them in the lens and behind a rule's id", async () => {
  const options = { typeNotifications: true, showTypeCommand: true, commandLinks: true };
  const client = await startClient(PROJECT, FULL, options);
  const [{ command }] = await client.ask("textDocument/codeLens", CLICK);
  const [{ location, detail }] = (await client.request("kryolens/types", {})).types;
  expect(command).toMatchObject({
    command: "kryolens.showType",
    arguments: [{ location, detail }],
  });

  const { items } = await client.ask("textDocument/diagnostic", CLICK);
  expect(decodeURIComponent(items[0].codeDescription.href)).toBe(
    'command:kryolens.readRule?["flink/kryo-fallback"]',
  );

  const isEmpty = () => client.received("kryolens/typesChanged").at(-1)?.isEmpty;
  await eventually(isEmpty).toBe(false);
  await client.open(JOB, job("String"));
  await eventually(isEmpty).toBe(true);
});
