// Drives a window of the shared code-server as a user would.
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "playwright-core";
import { expect, inject, onTestFinished, vi } from "vitest";
import { writeFiles } from "../lsp/project";

/** Only a failing test waits this long. */
export const PATIENCE = 90_000;
const ATTEMPT = 4_000;

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE, interval: 200 });

/** Writes a project, and gives a blank page that closes with the test. */
export async function prepare(files: Record<string, string>) {
  const { url, browser: endpoint, scratch } = inject("editor");
  const folder = join(mkdtempSync(join(scratch, "project-")), "clicks");
  writeFiles(folder, files);
  const browser = await chromium.connect(endpoint);
  const page = await browser.newPage({ viewport: { width: 1200, height: 620 } });
  page.setDefaultTimeout(PATIENCE);
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") {
      const path = join(tmpdir(), `kryolens-failed-${task.id}.png`);
      await page.screenshot({ path });
      console.error(`The window at the failure: ${path}`);
    }
    await browser.close();
  });
  const address = new URL(url);
  address.searchParams.set("folder", folder);
  return { page, folder, address, scratch };
}

export async function openEditor(files: Record<string, string>) {
  const { page, folder, address } = await prepare(files);
  await page.goto(address.href);
  await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
  return new Editor(page, folder);
}

export class Editor {
  constructor(
    readonly page: Page,
    readonly folder: string,
    private readonly paneSelector = ".editor-group-container.active .editor-instance",
  ) {}

  private get pane() {
    return this.page.locator(this.paneSelector);
  }

  /**
   * A busy workbench drops keys and closes pop-ups, so a gesture is repeated until it has its
   * effect.
   */
  private async persist<T>(gesture: () => Promise<T>): Promise<T> {
    for (const deadline = Date.now() + PATIENCE; ;) {
      try {
        return await gesture();
      } catch (error) {
        if (Date.now() > deadline) throw error;
        await this.page.keyboard.press("Escape");
      }
    }
  }

  private pick(query: string, label: string) {
    return this.persist(async () => {
      await this.page.keyboard.press("F1");
      await this.page.locator(".quick-input-box input").fill(query, { timeout: ATTEMPT });
      await this.page
        .locator(".quick-input-list .monaco-list-row", { hasText: label })
        .first()
        .click({ timeout: ATTEMPT });
    });
  }

  command(title: string) {
    return this.pick(`>${title}`, title);
  }

  async open(name: string) {
    await this.pick(name, name);
    await this.pane.locator(`.monaco-editor[data-uri$="/${name}"] .view-line`).first().waitFor();
  }

  /** Returns a driver for the notebook's cells, which lie over the editor's pane and not in it. */
  async openNotebook(name: string) {
    await this.pick(name, name);
    const notebook = new Editor(this.page, this.folder, ".notebookOverlay");
    await notebook.pane.locator(".view-line").first().waitFor();
    return notebook;
  }

  /**
   * Writes to the disk, once the window's file watcher runs: it starts late, and misses what came
   * before.
   */
  async write(files: Record<string, string>) {
    await this.persist(async () => {
      const probe = `probe-${Date.now()}`;
      writeFiles(this.folder, { [probe]: "" });
      await this.page
        .locator(".explorer-folders-view .monaco-list-row", { hasText: probe })
        .waitFor({ timeout: ATTEMPT });
    });
    writeFiles(this.folder, files);
  }

  /** The lines in view. */
  text() {
    return this.pane.locator(".view-line").evaluateAll((lines) =>
      lines
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map((line) => line.textContent.replaceAll("\u00a0", " "))
        .join("\n"),
    );
  }

  /**
   * Where on the page the first `needle` in view is. It fails if the editor has just drawn that
   * line anew, as it does when colours or squiggles arrive.
   */
  private async pointAt(needle: string) {
    const lines = this.pane.locator(".view-line", { hasText: needle });
    await lines.first().waitFor({ timeout: ATTEMPT });
    return lines.evaluateAll((found, wanted) => {
      const [line] = found.sort((a, b) => a.offsetTop - b.offsetTop);
      let offset = line.textContent.replaceAll("\u00a0", " ").indexOf(wanted);
      const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
      while (walker.nextNode() && offset >= walker.currentNode.length)
        offset -= walker.currentNode.length;
      const range = document.createRange();
      range.setStart(walker.currentNode, offset);
      range.setEnd(walker.currentNode, offset + 1);
      const { left, top, height } = range.getBoundingClientRect();
      if (height === 0) throw new Error(`the line with ${wanted} has left the page`);
      return { x: left + 2, y: top + height / 2 };
    }, needle);
  }

  /** Puts the cursor before `needle`. A lens that arrives meanwhile can make a click miss. */
  click(needle: string) {
    return this.persist(async () => {
      await this.page.keyboard.press("Escape");
      const { x, y } = await this.pointAt(needle);
      await this.page.mouse.click(x, y);
      await expect.poll(() => this.pixelsFromCursor(needle), { timeout: ATTEMPT }).toBeLessThan(5);
    });
  }

  private async pixelsFromCursor(needle: string) {
    const { x, y } = await this.pointAt(needle);
    const cursor = await this.pane
      .locator(".monaco-editor.focused .cursor")
      .evaluate((found) => found.getBoundingClientRect().toJSON(), null, { timeout: ATTEMPT });
    return Math.hypot(cursor.left - x, cursor.top + cursor.height / 2 - y);
  }

  async insertBefore(needle: string, text: string) {
    await this.click(needle);
    await this.page.keyboard.type(text);
    await eventually(() => this.text()).toContain(text + needle);
  }

  /**
   * Saves, until `isSaved` passes. When any provider of code actions registers, as several do late
   * in the workbench's start-up, VS Code cancels a save that is under way, or its fixes.
   */
  save(isSaved: () => unknown) {
    return this.persist(async () => {
      await this.page.keyboard.press("Control+s");
      await vi.waitFor(isSaved, { timeout: ATTEMPT });
    });
  }

  /** Undoes once, as soon as the file `name` has the focus. */
  async undoIn(name: string) {
    await this.pane.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
    await this.page.keyboard.press("Control+z");
  }

  /** Picks a suggestion at the cursor. */
  complete(label: string) {
    return this.persist(async () => {
      await this.page.keyboard.press("Control+Space");
      await this.page
        .locator(".suggest-widget .monaco-list-row", { hasText: label })
        .first()
        .click({ timeout: ATTEMPT });
    });
  }

  squiggles(severity = "warning") {
    return this.pane.locator(`.squiggly-${severity}`).count();
  }

  /** The count in the status bar, which includes files that are not open. */
  async warnings() {
    const counts = await this.page.locator('[id="status.problems"]').innerText();
    return Number(counts.match(/\d+/g)?.[1]);
  }

  /** The errors, warnings and infos that the status bar counts. */
  async problems() {
    const counts = await this.page.locator('[id="status.problems"]').innerText();
    return (counts.match(/\d+/g) ?? []).reduce((sum, count) => sum + Number(count), 0);
  }

  /** The text of the hover over `needle`, once it holds `expected`. */
  hover(needle: string, expected: string | RegExp) {
    return this.persist(async () => {
      const { x, y } = await this.pointAt(needle);
      await this.page.mouse.move(0, 0);
      await this.page.mouse.move(x, y, { steps: 3 });
      const hover = this.pane.locator(".monaco-hover:visible", { hasText: expected });
      await hover
        .locator(".hover-row", { hasText: "Loading..." })
        .waitFor({ state: "detached", timeout: ATTEMPT });
      return hover.innerText({ timeout: ATTEMPT });
    });
  }

  /** Picks a quick fix, and returns the titles that were on offer. */
  quickFix(needle: string, title: string | RegExp) {
    return this.persist(async () => {
      await this.click(needle);
      await this.page.keyboard.press("Control+.");
      const rows = this.page.locator(".action-widget .monaco-list-row.action");
      const row = rows.filter({ hasText: title }).first();
      await row.waitFor({ timeout: ATTEMPT });
      const titles = await rows.allInnerTexts();
      // The menu ignores the mouse until it has moved.
      await row.hover({ force: true, timeout: ATTEMPT });
      await row.click({ timeout: ATTEMPT });
      return titles;
    });
  }

  /** The text of the language status pop-up, once it holds `expected`. */
  languageStatus(expected: string | RegExp) {
    return this.persist(async () => {
      await this.page.locator('[id="status.languageStatus"]').click({ timeout: ATTEMPT });
      const text = await this.page
        .locator(".hover-language-status", { hasText: expected })
        .innerText({ timeout: ATTEMPT });
      await this.page.keyboard.press("Escape");
      return text;
    });
  }
}
