import { expect, test } from "vitest";
import { FLINK_IMPORTS } from "../../../test/support/flink";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { hoverAt } from "./hover";
import { classesLeftOut } from "./types";

const workspace = workspaceOf(
  `
  //- Order.java
  public class Order { public long id; public List<String> tags; transient int cache; Line first() { return tags; } }
  //- Line.java
  public class Line { public Line(int a_b) {} public int n; DataStream<Order> orders() {} } // class Fake
`,
  { flink: "1.20", imports: FLINK_IMPORTS },
);
const file = fileOf(workspace, "Order.java");

test.each([
  [
    "Order {",
    "`Order` is a POJO, with parts that fall back to Kryo:\n\n- `Order.tags`: Flink 1.20 extracts no serializer for a collection such as List\\<String\\>",
  ],
  ["id;", "`Order.id` has a serializer of Flink's own."],
  ["tags; }", "`Order.tags` falls back to Kryo"],
  ["cache", "`Order.cache` is transient"],
  ["Line first", "`Line` falls back to Kryo: it has no public no-argument constructor."],
])("hover on %s", (word, text) => {
  expect(hoverAt(file, file.text.indexOf(word) + 1)?.markdown).toContain(`**Flink 1.20:** ${text}`);
});

test("a keyword has no hover", () => {
  expect(hoverAt(file, file.text.indexOf("transient") + 1)).toBeUndefined();
});

test("classes that do not reach Flink are counted", () => {
  expect(classesLeftOut(workspace)).toBe(1);
});
