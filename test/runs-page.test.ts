// The page of a report, as a file in a real browser.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { editorUrl, reportPage } from "../server/src/runs/page";
import {
  type CompareReport,
  DEFAULT_THRESHOLDS,
  type LocalityReport,
  METRICS,
} from "../server/src/runs/report";
import { findChromium } from "./support/chromium";
import { scratch } from "./support/scratch";

const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ["--disable-background-networking"],
});
afterAll(() => browser.close());

const MARKUP = `"'></title></style></script><img src=x.png onerror="window.ran=1"><script>window.ran=1</script><!-- &amp; $&`;

const metrics = (value: number) =>
  Object.fromEntries(Object.keys(METRICS).map((metric) => [metric, value]));

/** Both reports, with every text made by `text` from the name of its field. */
function reports(text: (field: string) => string) {
  const run = (side) => ({
    ...Object.fromEntries(
      ["id", "name", "user", "sparkVersion", "started"].map((field) => [field, text(field + side)]),
    ),
    duration: 1000,
    finished: true,
  });
  const stage = () => ({ name: text("stage"), source: { path: `/jobs/${MARKUP}.java`, line: 7 } });
  const compare = () => ({
    kind: "compare",
    a: { ...run("A"), serializer: text("serializerA"), totals: metrics(4096) },
    b: { ...run("B"), serializer: text("serializerB"), totals: metrics(1024) },
    verdict: { outcome: "helped", sentences: [text("answer"), text("because")] },
    notComparable: [text("reason")],
    stages: [{ ...stage(), a: { stageId: 0, attempts: 1, metrics: metrics(0) } }],
    settings: [{ key: text("key"), a: text("valueA"), b: text("valueB") }],
    notes: [text("note")],
  });
  const locality = () => ({
    kind: "locality",
    run: run(""),
    thresholds: DEFAULT_THRESHOLDS,
    summary: [text("summary")],
    stages: [
      {
        ...stage(),
        ...{
          stageId: 0,
          attempts: 1,
          reads: "input",
          tasks: 4,
          runTime: 0,
          fetchWait: 0,
          fetchWaitShare: 0,
        },
        ...{
          schedulerDelay: 0,
          medianTaskTime: 0,
          flags: [{ kind: "any-locality", message: text("flag") }],
        },
        levels: { PROCESS_LOCAL: 1, NODE_LOCAL: 0, NO_PREF: 0, RACK_LOCAL: 0, ANY: 3 },
        shares: { PROCESS_LOCAL: 0.25, NODE_LOCAL: 0, NO_PREF: 0, RACK_LOCAL: 0, ANY: 0.75 },
      },
    ],
    recommendation: {
      key: "spark.locality.wait",
      value: text("value"),
      current: "3s",
      change: true,
      message: text("advice"),
    },
    notes: [text("note")],
  });
  return { compare, locality } as { compare(): CompareReport; locality(): LocalityReport };
}

const PLAIN = reports((field) => field);

async function show(report, context = {}) {
  const html = reportPage(report, { sourceUrl: ({ path, line }) => editorUrl(path, line) });
  const url = pathToFileURL(join(scratch({ "report.html": html }), "report.html")).href;
  const page = await browser.newPage(context);
  onTestFinished(() => page.close());
  const events = [];
  page.on("request", (request) => request.url() !== url && events.push(request.url()));
  page.on("console", (message) => events.push(message.text()));
  await page.goto(url);
  return { page, events };
}

const elementsOf = (page) =>
  page
    .locator("*")
    .evaluateAll((all) => all.map((each) => [each.tagName, ...each.getAttributeNames()]));
const widthsOf = (locator) =>
  locator.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().width));

test.each(["compare", "locality"])(
  "every text of a %s report stays text, and nothing is requested",
  async (kind) => {
    const texts = [];
    const report = reports((field) => texts[texts.push(field + MARKUP) - 1])[kind]();
    const { page, events } = await show(report);
    const shown = await page.locator("main").innerText();
    expect(texts.filter((text) => !shown.includes(text))).toEqual([]);
    expect(await page.title()).toContain(MARKUP);
    expect(await elementsOf(page)).toEqual(await elementsOf((await show(PLAIN[kind]())).page));
    expect(await page.locator("script, img").count()).toBe(0);
    expect(decodeURIComponent(await page.getByRole("link").first().getAttribute("href"))).toBe(
      `vscode://file/jobs/${MARKUP}.java:7`,
    );
    expect(events).toEqual([]);
  },
);

test("the bars of a comparison are to scale, beside their figures", async () => {
  const { page } = await show(PLAIN.compare());
  const row = page
    .getByRole("region", { name: "Totals" })
    .getByRole("row", { name: /^Shuffle read/ });
  expect(await row.getByRole("cell").allInnerTexts()).toEqual(["4.0 KiB", "1.0 KiB", "-75%", ""]);
  const [a, b] = await widthsOf(row.locator("rect"));
  expect(a / b).toBeCloseTo(4, 1);
  expect(await page.getByRole("region", { name: "Stages" }).innerText()).toContain("0 B → not run");
});

test.each([400, 700, 1400])("at %i px, no bar or cell of either page is cut off", async (width) => {
  for (const report of [PLAIN.compare(), PLAIN.locality()]) {
    const { page } = await show(report, { viewport: { width, height: 600 } });
    const edges = await page
      .locator("svg, td, tbody th")
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().right));
    expect(Math.max(...edges)).toBeLessThanOrEqual(width);
  }
});

test("the levels are stacked by their shares, and a flag is more than a colour", async () => {
  const levels = (await show(PLAIN.locality())).page.getByRole("region", {
    name: "Locality levels",
  });
  const [local, any] = await widthsOf(levels.locator("rect"));
  expect(any / local).toBeCloseTo(3, 1);
  expect(await levels.getByRole("cell", { name: "flagged 75%" }).count()).toBe(1);
});

test.each([
  ["light", "rgb(255, 255, 255)"],
  ["dark", "rgb(22, 24, 29)"],
])(
  "the page is %s where the system is, and fits a narrow window",
  async (colorScheme, background) => {
    const { page } = await show(PLAIN.locality(), {
      colorScheme,
      viewport: { width: 360, height: 600 },
    });
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
      background,
    );
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      360,
    );
  },
);
