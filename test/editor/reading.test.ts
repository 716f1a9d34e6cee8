import { expect, test } from "vitest";
import { CLICK, click, JOB, job, pom } from "../lsp/project";
import { type Editor, eventually, openEditor } from "./editor";

const ORDER = `package shop;

import java.util.List;

public class Order {
    public long id;
    public String customer;
    public List<String> tags;
    public double total;

    public boolean isFree() {
        return total == 0;
    }
}
`;

const BASKET = `package shop;

public class Basket {
    public Order order;
    public Click lastClick;
    public long[] millisecondsSpentOnEachPageBeforeTheCheckout;
}
`;

const VISITS = `import org.apache.spark.sql.Encoders

case class Visit(page: String, session: java.util.UUID, seconds: Seq[Int])

object Visits {
  val encoder = Encoders.product[Visit]
}
`;

const typesView = ({ page }: Editor) => page.locator(".pane", { hasText: "Flink and Spark types" });

/** The text of the rendered pages, each of which is in a frame of its own. */
async function renderedText({ page }: Editor, selector: string) {
  const frames = page.frames().filter((frame) => frame !== page.mainFrame());
  const texts = frames.map((frame) =>
    frame
      .locator(selector)
      .allInnerTexts()
      .catch(() => []),
  );
  return (await Promise.all(texts)).flat();
}

/** How many lines the block of code in the hover takes up on the screen. */
function linesInHover({ page }: Editor) {
  return page.locator(".monaco-hover:visible .monaco-tokenized-source").evaluate((block) => {
    const range = document.createRange();
    range.selectNodeContents(block);
    const boxes = [...range.getClientRects()].filter(({ width }) => width > 0);
    return new Set(boxes.map(({ top }) => Math.round(top))).size;
  });
}

test("the lens opens the class in the view, which is there only while it has rows", async () => {
  const editor = await openEditor({
    "pom.xml": pom(),
    "src/main/java/shop/Order.java": ORDER,
    [JOB]: job("Order"),
  });
  const { page } = editor;
  await editor.open("Order.java");
  await page.locator(".codelens-decoration a", { hasText: "Kryo in tags" }).click();
  const rows = typesView(editor).locator(".monaco-list-row");
  await rows.filter({ hasText: /tags: List<String>.*KryoSerializer/ }).waitFor();
  expect(await rows.and(page.locator(".selected")).innerText()).toMatch(/^Order/);

  if (process.env.KRYOLENS_SCREENSHOT) await takePicture(editor, process.env.KRYOLENS_SCREENSHOT);

  await editor.write({ [JOB]: job("String") });
  await typesView(editor).waitFor({ state: "detached" });
});

/** Shows the finding between the lines, where it covers no code, beside the tree. */
async function takePicture(editor: Editor, path: string) {
  const { page } = editor;
  await page.setViewportSize({ width: 1368, height: 540 });
  const files = page.locator(".part.sidebar .pane-header .title", { hasText: "clicks" });
  await files.click();
  const sidebar = await page.locator(".part.sidebar").boundingBox();
  await page.mouse.move(sidebar.x + sidebar.width, 300);
  await page.mouse.down();
  await page.mouse.move(470, 300, { steps: 5 });
  await page.mouse.up();
  await eventually(() => editor.squiggles()).toBe(1);
  await editor.click("package");
  await page.keyboard.press("F8");
  await page.locator(".marker-widget .code-link").waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path, animations: "disabled" });
  await files.click();
}

test("hovers fit and say nothing twice, and the rule's page and the details page are rendered", async () => {
  const editor = await openEditor({
    "pom.xml": pom(),
    [CLICK]: click,
    [JOB]: job("Basket"),
    "src/main/java/shop/Order.java": ORDER,
    "src/main/java/shop/Basket.java": BASKET,
    "visits/build.sbt": 'libraryDependencies += "org.apache.spark" %% "spark-sql" % "3.5.10"\n',
    "visits/src/main/scala/Visits.scala": VISITS,
  });
  const { page } = editor;

  await editor.open("Basket.java");
  expect(await editor.hover("Basket {", "PojoSerializer")).toMatch(
    /^Flink 1.20: Basket is a POJO, but 2 parts fall back to Kryo:\s+order.tags: .*collection.*\s+lastClick: .*constructor/,
  );
  expect(await linesInHover(editor)).toBe(7);

  await editor.open("Visits.scala");
  expect(await editor.hover("Visit(", "root")).toMatch(
    /^Spark 3.5: Visit cannot be encoded:\s+session: Spark has no encoder for UUID/,
  );
  expect(await linesInHover(editor)).toBe(5);

  await editor.open("Click.java");
  await eventually(() => editor.squiggles()).toBe(1);
  const hover = await editor.hover("Click {", "KryoSerializer");
  expect(hover.match(/falls back to Kryo|no-argument/g)).toEqual([
    "falls back to Kryo",
    "no-argument",
  ]);

  await page.locator(".monaco-hover:visible .code-link").click();
  await eventually(() => renderedText(editor, "h1")).toEqual(["flink/kryo-fallback"]);

  await editor.command("View: Close All Editors");
  await editor.command("Problems: Focus on Problems View");
  await page.locator(".markers-panel .monaco-link", { hasText: "spark/no-encoder" }).click();
  await eventually(() => renderedText(editor, "h1")).toEqual(["spark/no-encoder"]);

  await editor.command("View: Close All Editors");
  await editor.command("kryolens: Open Manual");
  await eventually(() => renderedText(editor, "h1")).toEqual(["In the editor"]);

  await editor.command("View: Close All Editors");
  await page.locator('.activitybar [aria-label^="Extensions"]').first().click();
  await page.locator(".extension-list-item", { hasText: "kryolens" }).first().click();
  await eventually(() => renderedText(editor, "h2")).toContain("Get started");
});
