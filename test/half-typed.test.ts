import { expect, test } from "vitest";
import { findings } from "../server/src/features/findings";
import { FLINK_IMPORTS } from "./support/flink";
import { fileOf, toolkit, workspaceOf } from "./support/tester";

const CLEAN = `
  //- Order.java
  public class Order extends Base {
    private String id;
    private Line line;

    public Order() {}

    public Order(String id) {
      int length = id.length();
      this.id = id;
    }

    public String getId() { return id; }
    public void setId(String id) { this.id = id; }
    public Line getLine() { return line; }
    public void setLine(Line line) { this.line = line; }

    public static class Line { public int count; }
  }
  //- Base.java
  public abstract class Base { public long at; }
  //- Job.java
  public class Job {
    void run(DataStream<Order> orders) {
      orders.map(order -> Tuple2.of(order.getId(), 1))
          .returns(Types.TUPLE(Types.STRING, Types.INT))
          .keyBy(pair -> pair.f0)
          .print();
    }
  }`;

const SNIPPETS = [
  "private List<String> ",
  "public void helper(int a) { if (a > 0) { foo.",
  'String s = "abc',
  "@Deprecated(",
  "}",
  "import java.",
];

test.each(["Order.java", "Job.java"])(
  "typing anything half-way into %s draws no finding while it does not parse",
  (path) => {
    const workspace = workspaceOf(CLEAN, { flink: "1.20", imports: FLINK_IMPORTS });
    expect(findings(workspace)).toEqual([]);
    const file = fileOf(workspace, path);
    const { text } = file;
    const typed = [...text.matchAll(/^/gm)].flatMap(({ index }) =>
      SNIPPETS.flatMap((snippet) => [snippet, snippet.slice(0, snippet.length / 2)]).map(
        (part) => `${text.slice(0, index)}${part}\n${text.slice(index)}`,
      ),
    );
    const cut = [...text.matchAll(/[{}();]/g)]
      .slice(-60)
      .map(({ index }) => text.slice(0, index) + text.slice(index + 1));
    const broken = [...typed, ...cut].filter((each) => toolkit.parse("java", each).hasError);
    expect(broken.length).toBeGreaterThan(80);
    const noisy = broken.flatMap((each) => {
      workspace.setFile(file.path, each);
      return findings(workspace).map(
        ({ message }) => `${message} in ${each.replace(FLINK_IMPORTS, "")}`,
      );
    });
    expect(noisy).toEqual([]);
  },
);
