import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ipynb } from "../support/notebooks";
import { eventually, openEditor } from "./editor";
import { ORDERS } from "./spark-job";

const NOTEBOOK = ipynb(
  ["%pip install pandas", 'spark.conf.set("spark.sql.shufle.partitions", 8)'],
  {
    language_info: { name: "python" },
  },
);

test("a registrator is generated from a Scala file, and a notebook's cell is fixed", async () => {
  const editor = await openEditor({
    "build.sbt": 'libraryDependencies += "org.apache.spark" %% "spark-core" % "3.5.10"\n',
    "src/main/scala/shop/Orders.scala": ORDERS,
    "notebooks/tuning.ipynb": NOTEBOOK,
  });
  await editor.open("Orders.scala");
  await eventually(() => editor.squiggles("error")).toBe(1);

  await editor.quickFix("broadcast", "Generate OrdersRegistrator");
  await eventually(() => editor.text()).toContain("kryo.register(classOf[Order])");

  await editor.open("Orders.scala");
  await eventually(() => editor.text()).toContain(
    '.set("spark.kryo.registrator", "shop.OrdersRegistrator")',
  );
  await eventually(() => editor.squiggles("error")).toBe(0);

  const notebook = await editor.openNotebook("tuning.ipynb");
  await eventually(() => notebook.squiggles()).toBe(1);
  await notebook.quickFix("shufle", "Change to spark.sql.shuffle.partitions");
  await eventually(() => notebook.squiggles()).toBe(0);
  const saved = () =>
    JSON.parse(readFileSync(join(editor.folder, "notebooks/tuning.ipynb"), "utf8"));
  await notebook.save(() =>
    expect(saved().cells.map(({ source }) => source)).toEqual([
      ["%pip install pandas"],
      ['spark.conf.set("spark.sql.shuffle.partitions", 8)'],
    ]),
  );
});
