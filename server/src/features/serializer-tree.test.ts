import { describe, expect, test } from "vitest";
import { FLINK_IMPORTS } from "../../../test/support/flink";
import { fileOf, workspaceOf } from "../../../test/support/tester";
import { hoverAt } from "./hover";
import { classSummaries, stateEntries, typeEntries } from "./inventory";
import { treeLines } from "./serializer-tree";
import { typeVerdicts } from "./types";

const PROJECT = `
  //- Order.java
  public class Order { public long id; public Place place; public Size size; public int[] marks; transient int cache; }
  //- Place.java
  public class Place { public String city; public List<String> tags; }
  //- Size.java
  public enum Size { S, M }
  //- Account.java
  public class Account { public int id; public double balance; }
  //- Unused.java
  public class Unused { public Object anything; }
  //- Job.java
  public class Job {
    void run(DataStream<Order> orders, DataStream<Account> accounts) {
      orders.keyBy(order -> order.id).map(new Count()).uid("count");
    }
    public static class Count extends RichMapFunction<Order, Order> {
      public void open(Configuration c) {
        getRuntimeContext().getState(new ValueStateDescriptor<>("balance", Account.class));
        getRuntimeContext().getMapState(new MapStateDescriptor<>("places", String.class, Place.class));
      }
      public Order map(Order order) { return order; }
    }
  }
`;

const open = (fixture = PROJECT, options = {}) =>
  workspaceOf(fixture, { flink: "1.20", imports: FLINK_IMPORTS, ...options });
const linesOf = (fixture: string, limit: number) =>
  treeLines(typeVerdicts(fileOf(open(fixture), "Main.java"), limit)[0]!.tree!);
const summaries = (workspace: ReturnType<typeof open>, path: string) =>
  classSummaries(fileOf(workspace, path)).map(({ summary }) => summary);

describe("the tree", () => {
  const hover = (word: string, fixture = PROJECT) => {
    const file = fileOf(open(fixture), "Order.java");
    return hoverAt(file, file.text.indexOf(word))!.markdown;
  };

  test.each(["\n", "\r\n"])("of a class has each serializer, with the line ending %j", (eol) => {
    const [order] = typeEntries(open(PROJECT, { eol }));
    expect(treeLines(order!.tree)).toEqual([
      "Order  PojoSerializer · 25+ bytes (1 header + fields) · can gain and lose fields",
      "├ id: long  LongSerializer · 9 bytes (1 null flag + 8)",
      "├ place: Place  PojoSerializer · 5+ bytes (1 null flag + 1 header + fields) · can gain and lose fields",
      "│ ├ city: String  StringSerializer · 2+ bytes (1 null flag + varint length + 1–3 per char)",
      "│ └ [KRYO] tags: List<String>  KryoSerializer · 1+ bytes (1 null flag + what it writes) · cannot evolve",
      "├ size: Size  EnumSerializer · 5 bytes (1 null flag + 4) · can gain constants",
      "└ marks: int[]  IntPrimitiveArraySerializer · 5+ bytes (1 null flag + 4 length + 4 per element)",
    ]);
  });

  test("of a field counts its holder's null flag, and a transient field has none", () => {
    expect(hover("id;")).toContain("LongSerializer · 9 bytes (1 null flag + 8)");
    expect(hover("cache")).not.toContain("bytes");
  });

  test("fits in a hover, however long its names are", () => {
    const fixture = `//- Order.java
      public class Order { public int[] marksOfEveryReviewerInTheOrderOfTheirArrival; public Object o; }`;
    const lines = /```text\n([^]*)\n```/.exec(hover("Order {", fixture))![1]!.split("\n");
    expect(lines).toEqual([
      "├ marksOfEveryReviewerInTheOrder…  IntPrimitiveArraySerializer  5+ bytes",
      "└ o: Object                        KryoSerializer",
    ]);
    expect(lines[0]).toHaveLength(72);
  });

  test("keeps the way to Kryo when it is cut, and still counts every byte", () => {
    expect(linesOf("public class Main { public int a, b, c; public Object last; }", 3)).toEqual([
      expect.stringContaining("17+ bytes"),
      expect.stringMatching(/^├ a: int/),
      expect.stringMatching(/^├ \[KRYO\] last: Object/),
      "└ … 2 more parts",
    ]);
  });

  test("claims no size for what it cannot see", () => {
    expect(linesOf("public class Main { public com.acme.Money price; }", 9)).toEqual([
      expect.stringContaining("2+ bytes"),
      expect.stringMatching(/^└ price: .*serializer not known/),
    ]);
  });
});

describe("the verdict in one line", () => {
  test("is given for classes that reach Flink, directly or inside another", () => {
    const workspace = open();
    expect(
      ["Order", "Size", "Account", "Unused", "Job"].map((name) =>
        summaries(workspace, `${name}.java`),
      ),
    ).toEqual([
      ["Flink: PojoSerializer · Kryo in place.tags · 25+ bytes · can evolve outside Kryo"],
      ["Flink: EnumSerializer · no Kryo · 4 bytes · can gain constants"],
      ["Flink: PojoSerializer · no Kryo · 15 bytes · can gain and lose fields"],
      [],
      [],
    ]);
  });

  test("follows the version", () => {
    expect(summaries(open(PROJECT, { flink: "2.0" }), "Place.java")).toEqual([
      expect.stringContaining("no Kryo"),
    ]);
  });

  test("of a class that holds itself is that of the outer one", () => {
    const workspace = open(
      "public class Main { public Main next; void run(DataStream<Main> all) {} }",
    );
    expect(summaries(workspace, "Main.java")).toEqual([
      expect.stringMatching(/^Flink: PojoSerializer · Kryo in next/),
    ]);
  });
});

describe("the inventory", () => {
  test("lists types with Kryo first", () => {
    expect(typeEntries(open()).map(({ name, hasKryo }) => [name, hasKryo])).toEqual([
      ["Order", true],
      ["Place", true],
      ["Account", false],
      ["Size", false],
    ]);
  });

  test("lists each state once, with Kryo first, and no key can evolve", () => {
    const states = stateEntries(open());
    expect(states.map(({ name, summary }) => [name, summary])).toEqual([
      ["places", "map state of Count · Kryo"],
      ["balance", "value state of Count"],
    ]);
    expect(
      states[0]!.trees.map(({ name, serializer, evolution }) => [name, serializer, evolution]),
    ).toEqual([
      ["key", "LongSerializer", "cannot evolve: it is a key"],
      ["map key", "StringSerializer", "cannot evolve: it is a key"],
      ["value", "PojoSerializer", "can gain and lose fields"],
    ]);
  });
});
