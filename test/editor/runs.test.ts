import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, get } from "node:http";
import { join } from "node:path";
import { afterAll, expect, inject, onTestFinished, test } from "vitest";
import { HOSTILE_NAME, JOBS_FOLDER, startHistoryServer } from "../oracle/history/server";
import { startCodeServer } from "./code-server";
import { Editor, eventually, openEditor, prepare } from "./editor";

const history = await startHistoryServer();
afterAll(() => history.stop());

const job = (name: string) => readFileSync(join(JOBS_FOLDER, name), "utf8");

/**
 * Another origin for the History Server, which notes the `Authorization` of each request. It can
 * hold its answers back.
 */
async function front() {
  const state = { url: "", seen: [], holds: false, refuses: false, dropped: 0 };
  const server = createServer((request, response) => {
    state.seen.push(request.headers.authorization);
    if (state.refuses) response.writeHead(401).end();
    else if (state.holds) response.on("close", () => state.dropped++);
    else
      get(history.url + request.url, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  state.url = `http://127.0.0.1:${server.address().port}`;
  return state;
}

/** Types into the picker or input box that has this title. */
async function answer({ page }: Editor, title: string, text: string) {
  const box = page.locator(".quick-input-widget:visible", { hasText: title });
  await box.locator(".quick-input-box input").fill(text);
  await page.keyboard.press("Enter");
}

async function pickRun({ page }: Editor, title: string, id: string) {
  const box = page.locator(".quick-input-widget:visible", { hasText: title });
  await box.locator(".quick-input-box input").fill(id);
  await box.locator(".monaco-list-row", { hasText: id }).first().click();
}

const reportOf = ({ page }: Editor) =>
  page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
const placeOffered = ({ page }: Editor, text: string) =>
  page
    .locator(".quick-input-widget:visible", { hasText: "Set spark.locality.wait to 0s" })
    .locator(".monaco-list-row", { hasText: text });
const notice = ({ page }: Editor, text: string) =>
  page.locator(".notification-list-item", { hasText: text });

test("a run's locality leads to the stage's line and to the setting", async () => {
  const server = await front();
  const defaults = (wait) =>
    `# The cluster's\r\nspark.locality.wait   ${wait}\r\nspark.executor.cores  4\r\n`;
  const editor = await openEditor({
    ".vscode/settings.json": JSON.stringify({
      "kryolens.historyServer": server.url,
      "kryolens.locality.maxAnyPercent": 5,
    }),
    ".gitignore": "spark-defaults.conf\n",
    "spark-defaults.conf": defaults("1s"),
    "src/Placed.java": job("Placed.java"),
    "old/Placed.java": `package old;\nclass Placed {}${"\n".repeat(40)}`,
  });
  await editor.command("Set History Server Token");
  await answer(editor, `Token for ${server.url}`, "stored-token");
  await notice(editor, "is stored").waitFor();
  expect(server.seen).toEqual([]);

  await editor.command("Show Locality of a Spark Run");
  await pickRun(editor, "The run to show", history.apps.placed);
  const report = reportOf(editor);
  expect(await report.locator("h1").innerText()).toBe(`Locality of ${HOSTILE_NAME}`);
  expect(await report.locator("main").innerText()).toContain("over 5% at ANY");
  expect(
    await report.locator("body").evaluate((body) => getComputedStyle(body).backgroundColor),
  ).toBe("rgb(31, 31, 31)");
  expect(new Set(server.seen)).toEqual(new Set(["Bearer stored-token"]));

  await report.getByRole("button", { name: "count at Placed.java:17" }).first().click();
  await editor.page.locator('.monaco-editor[data-uri$="/src/Placed.java"]').waitFor();
  await eventually(() =>
    editor.page.locator('[id="status.editor.selection"]').innerText(),
  ).toContain("Ln 17,");

  await report.getByRole("button", { name: "Apply to the config file" }).dblclick();
  const offer = placeOffered(editor, "spark-defaults.conf:2");
  await offer.waitFor();
  expect(readFileSync(join(editor.folder, "spark-defaults.conf"), "utf8")).toBe(defaults("1s"));
  await offer.click();
  await eventually(() => readFileSync(join(editor.folder, "spark-defaults.conf"), "utf8")).toBe(
    defaults("0s"),
  );
  expect(await editor.page.locator("iframe.webview.ready").isVisible()).toBe(true);

  await editor.command("Clear History Server Token");
  await notice(editor, "No token is stored").waitFor();
  Object.assign(server, { seen: [], holds: true });
  await editor.command("Compare Two Spark Runs");
  await eventually(() => server.seen).toEqual([undefined]);
  await notice(editor, `Reading ${server.url}`).getByRole("button", { name: "Cancel" }).click();
  await eventually(() => server.dropped).toBe(1);

  server.refuses = true;
  await editor.command("Compare Two Spark Runs");
  await notice(editor, "needs a token").getByRole("button", { name: "Open Setting" }).click();
  await editor.page.locator(".settings-editor", { hasText: "History Server" }).waitFor();
});

test("a workspace that is not trusted cannot name the server, and the commands work where kryolens was idle", async () => {
  const [theirs, own] = [await front(), await front()];
  const { scratch } = inject("editor");
  const profile = join(scratch, "distrusting");
  const environment = { KRYOLENS_HISTORY_TOKEN: "own-token" };
  const server = await startCodeServer(profile, join(scratch, "kryolens.vsix"), {
    distrust: true,
    environment,
  });
  onTestFinished(() => server.stop());
  const { page, folder, address } = await prepare({
    ".vscode/settings.json": JSON.stringify({ "kryolens.historyServer": theirs.url }),
  });
  await page.goto(new URL(address.search, server.url).href);
  await page.locator('[id^="status.workspaceTrust"]', { hasText: "Restricted Mode" }).waitFor();
  const editor = new Editor(page, folder);

  await editor.command("Compare Two Spark Runs");
  await answer(editor, "Spark History Server", own.url);
  await pickRun(editor, "Run A", history.apps.java);
  await pickRun(editor, "Run B", history.apps.kryo);
  const report = reportOf(editor);
  expect(await report.getByRole("region", { name: "Settings that differ" }).innerText()).toContain(
    "KryoSerializer",
  );
  expect(theirs.seen).toEqual([]);
  expect(new Set(own.seen)).toEqual(new Set(["Bearer own-token"]));
  expect(readFileSync(join(profile, "data/User/settings.json"), "utf8")).toContain(own.url);

  const saved = async (format: string) => {
    const path = join(folder, `spark-compare.${format.toLowerCase()}`);
    await report.getByRole("button", { name: `Save as ${format}` }).click();
    await eventually(() => page.locator(".quick-input-box input").inputValue()).toBe(path);
    await page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
    await eventually(() => existsSync(path) && readFileSync(path, "utf8")).toBeTruthy();
    return readFileSync(path, "utf8");
  };
  expect(JSON.parse(await saved("JSON"))).toMatchObject({
    a: { name: "orders-java" },
    b: { name: "orders-kryo" },
  });
  expect(await saved("HTML")).toContain("script-src 'none'");

  await editor.command("Close All Editors");
  await page.locator("iframe.webview").waitFor({ state: "detached" });
  await editor.command("Show Locality of a Spark Run");
  await pickRun(editor, "The run to show", history.apps.placed);
  await report.getByRole("button", { name: "Apply to the config file" }).click();
  await placeOffered(editor, "conf/spark-defaults.conf").click();
  const defaults = join(folder, "conf/spark-defaults.conf");
  await eventually(() => existsSync(defaults) && readFileSync(defaults, "utf8")).toBe(
    "spark.locality.wait 0s\n",
  );
});
