import { test } from "vitest";
import { checkFlink } from "../../../../test/support/flink";
import { immutableCollection } from "./immutable-collection";

function check(order: string, [before, value]: [string, string], finding?: string, flink = "1.20") {
  checkFlink(
    `
    //- Order.java
    ${order}
    //- Job.java
    class Job { DataStream<Order> orders; void run(Order order, List<String> list, StreamExecutionEnvironment env) { ${before}
      ${value};
    ${finding ? `//^... warning: ${finding}` : ""}
    } }`,
    { flink, rules: [immutableCollection] },
  );
}

const PLAIN = "public class Order { public List<String> tags; }";
const FAILS =
  "Order.tags goes to Kryo, which on Flink 1.20 cannot read back the immutable collection from List.of";

test.each([
  ["an assignment", PLAIN, "order.tags =", 'List.of("a")'],
  ["a variable", PLAIN, 'var tags = List.of("a"); order.tags =', "tags"],
  [
    "a Lombok setter",
    "@Data public class Order { List<String> tags; }",
    "order.setTags(",
    'List.of("a"))',
  ],
  [
    "a record",
    "public record Order(int id, List<String> tags) {}",
    "new Order(1,",
    'List.of("a"))',
  ],
  [
    "the constructor of a Kryo type",
    "class Order { List<String> tags; Order(List<String> t) { tags = t; } }",
    "new Order(",
    'List.of("a"))',
  ],
])("through %s", (_, order, before, value) => check(order, [before, value], FAILS));

test.each([
  [
    "a constructor that copies",
    "class Order { List<String> tags; Order(List<String> t) { tags = new ArrayList<>(t); } }",
    "new Order(",
    'List.of("a"))',
  ],
  [
    "a compact constructor",
    "public record Order(List<String> tags) { public Order { tags = new ArrayList<>(tags); } }",
    "new Order(",
    'List.of("a"))',
  ],
  [
    "a transient field",
    "class Order { int id; transient List<String> tags; }",
    "order.tags =",
    'List.of("a")',
  ],
  [
    "a project with Kryo serializers",
    PLAIN,
    "env.addDefaultKryoSerializer(List.class, Own.class); order.tags =",
    'List.of("a")',
  ],
])("is silent on %s", (_, order, before, value) => check(order, [before, value]));

test("on Flink 2, only a field that is still Kryo's, and only what Kryo 5 cannot read", () => {
  const any = "public class Order { public Object tags; }";
  check(PLAIN, ["order.tags =", "Collections.unmodifiableList(list)"], undefined, "2.0");
  check(any, ["order.tags =", 'List.of("a")'], undefined, "2.0");
  check(
    any,
    ["order.tags =", "Collections.unmodifiableList(list)"],
    "from Collections.unmodifiableList",
    "2.0",
  );
});

test("a Guava builder counts once it has built", () => {
  const [any, builder] = [
    "public class Order { public Object tags; }",
    'com.google.common.collect.ImmutableList.builder().add("a")',
  ];
  check(any, ["order.tags =", `${builder}.build()`], "from ImmutableList.builder");
  check(any, ["order.tags =", builder]);
});
