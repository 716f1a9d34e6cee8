import { describe, expect, test } from "vitest";
import { checkFlink as check } from "../../../../test/support/flink";

const streams = (type: string) => `
    //- Job.java
    class Job { DataStream<${type}> stream; }`;

describe("where the finding sits", () => {
  test("on the field at fault, with the path and the use", () => {
    const { findings } = check(`
    //- Order.java
    public class Order { public Location location; }
    //- Location.java
    public class Location {
      public Map<String, Object> metadata;
      //                         ^^^^^^^^ warning: Order.location.metadata falls back to Kryo: Flink 1.20 extracts no serializer
    }${streams("Order")}`);
    expect(findings[0].related.map(({ at, message }) => [at.file, message])).toEqual([
      ["/project/Job.java", "Order reaches Flink as the type of the stream stream"],
    ]);
  });

  test("once on the class, where it has several faults", () => {
    check(`
    //- Click.java
    public class Click { private final long at; private int n; Click(long at) { this.at = at; } }
    //           ^^^^^ warning: it has no public no-argument constructor, has no getter for at and n and has no setter for at and n
    ${streams("Click")}`);
  });

  test("where a type argument is written, not on the generic class", () => {
    check(`
    //- Box.java
    public class Box<T> { public T value; }
    //- Ids.java
    public class Ids extends Box<UUID> {
    //           ^^^ warning: Ids.value falls back
      public Box<Duration> wait;
      //                   ^^^^ warning: Ids.wait falls back to Kryo: Box<Duration> is recursive
    }
    //- Pair.java
    public class Pair { public Box<UUID> id; public Box raw; }
    //                                   ^^ warning: Pair.id.value falls back
    //                                                  ^^^ warning: the type variable T is erased
    ${streams("Tuple2<Ids, Pair>")}`);
  });

  test("at the use, for a type that is not the project's", () => {
    check(`
    class Job { Object state = new ValueStateDescriptor<>("id", UUID.class); DataStream<UUID> declared; }
    //                                                          ^^^^^^^^^^ warning: UUID falls back to Kryo`);
  });

  test("on a subclass that is emitted as its POJO superclass", () => {
    check(`
    //- Shape.java
    public class Shape { public int id; }
    //- Blob.java
    public class Blob extends Shape { public Object data; }
    //                                              ^^^^ warning: Blob.data
    //- Unused.java
    public class Unused extends Shape { public Object data; }
    //- Job.java
    class Job implements MapFunction<String, Shape> { public Shape map(String s) { return new Blob(); } }`);
  });
});

describe("what stays quiet", () => {
  const bad = `
    //- Bad.java
    public class Bad { public Object any; }`;

  test.each([
    ["a class that Flink never sees", "Bad bad;"],
    [
      "a type given at the use",
      "void f(DataStream<String> s, TypeInformation<Bad> t) { DataStream<Bad> b = s.map(x -> new Bad(), t); }",
    ],
    [
      "returns on a variable",
      'void f(DataStream<String> s, TypeInformation<Bad> t) { var b = s.map(x -> new Bad()); b.name("b").returns(t); }',
    ],
    [
      "Kryo that is asked for",
      'Object d = new ValueStateDescriptor<>("s", Types.GENERIC(Bad.class)); DataStream<Bad> b;',
    ],
    ["a class of the same name from a dependency", "DataStream<com.acme.Bad> b;"],
  ])("%s", (_, member) => {
    check(`${bad}
    //- Job.java
    class Job { ${member} }`);
  });

  test("a use in a test", () => {
    check(`
    //- src/main/java/Bad.java
    public class Bad { public Object any; }
    //- src/test/java/JobTest.java
    class JobTest { DataStream<Bad> stream; }`);
  });

  test("a class whose superclass is not known", () => {
    check(`
    //- Bad.java
    public class Bad extends com.acme.Base { private int hidden; }${streams("Bad")}`);
  });

  test("cyclic inheritance and endless generics", () => {
    check(`
    //- A.java
    public class A extends B { public int a; }
    //- B.java
    public class B extends A.C { public int b; }
    //- G.java
    public class G<T extends G<G<T>>> extends G<G<T>> { public T t; }
    //           ^ info: its own superclass${streams("Tuple3<A, B, G<String>>")}`);
  });
});

describe("opting in", () => {
  const flagged = `public class Bad { public Object any; }
    //                               ^^^ warning: Bad.any`;

  test("by flag", () =>
    void check(
      `
    //- Bad.java
    ${flagged}`,
      { allTypes: true },
    ));

  test("by marker", () =>
    void check(`
    //- Bad.java
    class Other { Object any; }
    // kryolens-flink-type
    ${flagged}`));

  test("by glob", () =>
    void check(`
    //- kryolens.json
    { "flinkTypes": ["shop.model.*"] }
    //- Bad.java
    package shop.model;
    ${flagged}
    //- Other.java
    package shop.util;
    public class Other { public Object any; }`));
});

describe("severity", () => {
  test.each([
    ["error", "env.getConfig().disableGenericTypes();"],
    ["error", "new Configuration().set(PipelineOptions.GENERIC_TYPES, false);"],
    [
      "error",
      'new Configuration().setString("pipeline.generic-types", "false"); env.registerType(Card.class);',
    ],
    ["warning", "new Configuration().set(PipelineOptions.GENERIC_TYPES, true);"],
    ["info", "env.getConfig().registerKryoType(Card.class);"],
    [
      "info",
      'new Configuration().set(PipelineOptions.SERIALIZATION_CONFIG, List.of(Card.class.getName() + ": {type: kryo}"));',
    ],
  ])("%s after %s", (severity, statement) => {
    check(`
    //- Payment.java
    public class Payment { public Method method; }
    //                                   ^^^^^^ ${severity}: Method is an interface
    interface Method {}
    class Card implements Method {}
    //- Job.java
    class Job { DataStream<Payment> stream; void f(StreamExecutionEnvironment env) { ${statement} } }`);
  });

  test("a config file can disable Kryo", () => {
    check(`
    //- conf/config.yaml
    pipeline:
      generic-types: false
    //- Bad.java
    public class Bad { public Object any; }
    //                               ^^^ error: which the job disables${streams("Bad")}`);
  });
});

describe("fixes", () => {
  test("making a POJO keeps tabs and CRLF", () => {
    const { fix } = check(
      `
    //- Click.java
    class Click {
    //    ^^^^^ warning: is not public
    \tprivate final long at;

    \tClick(long at) { this.at = at; }
    }${streams("Click")}`,
      { eol: "\r\n" },
    );
    expect(fix("Make Click a POJO")["Click.java"].replace(/^import.*; /, "")).toBe(
      `public class Click {
\tprivate long at;

\tClick(long at) { this.at = at; }

\tpublic long getAt() {
\t\treturn at;
\t}

\tpublic void setAt(long at) {
\t\tthis.at = at;
\t}

\tpublic Click() {}
}
`.replaceAll("\n", "\r\n"),
    );
  });

  test.each([
    ["", "public Click(int i) {} private String<Long> at;"],
    ["@RequiredArgsConstructor ", "public final String<Long> at; public int i;"],
  ])("no fix writes a type that is not known (%s)", (annotation, members) => {
    const { titles } = check(`
    //- Click.java
    ${annotation}public class
        Click { ${members} }
    //  ^^^^^ warning: no-argument constructor${streams("Click")}`);
    expect(titles().join()).not.toContain("a POJO");
  });

  test("a Lombok class gets Lombok's annotations", () => {
    const { fix } = check(`
    //- Coupon.java
    @Value public class Coupon { String code; }
    //                  ^^^^^^ warning: no setter for code${streams("Coupon")}`);
    expect(fix("Make Coupon a POJO")["Coupon.java"]).toContain(
      "@Data @AllArgsConstructor @NoArgsConstructor public class Coupon { private String code; }",
    );
  });

  test("an inner class that needs its outer instance is not made static", () => {
    const { titles } = check(`
    //- Outer.java
    public class Outer { int n; public class In { public int m = n; } }
    //                                       ^^ warning: is an inner class${streams("Outer.In")}`);
    expect(titles()).toEqual([]);
  });

  test.each([
    ["1.20", "env.getConfig().registerKryoType(Card.class);"],
    ["2.0", '"Card: {type: kryo}")));'],
  ])("registering on %s covers the subclasses", (flink, line) => {
    const { fix, findings } = check(
      `
    //- Method.java
    public interface Method {}
    //               ^^^^^^ warning: it is an interface
    //- Card.java
    public class Card implements Method {}
    //- Job.java
    class Job {
      DataStream<Method> stream;
      void run() {
        var env = StreamExecutionEnvironment.getExecutionEnvironment();
      }
    }`,
      { flink },
    );
    expect(fix("Register Method and its subclasses")["Job.java"]).toContain(line);
    expect(findings[0].fixes().map(({ safe, manual }) => [safe, manual])).toEqual([
      [false, true],
      [false, true],
    ]);
  });
});

describe("a type that is held in state", () => {
  const counter = (type: string) => `
    //- Counter.java
    class Counter { void open(RuntimeContext c) { c.getState(new ValueStateDescriptor<>("last", ${type}.class)); } }`;

  test("is said in the one finding and in its fix", () => {
    const { titles } = check(`
    //- Click.java
    public class Click { public long at; public Click(long at) {} }
    //           ^^^^^ warning: It is held in the state "last", where it cannot evolve${counter("Click")}${streams("Click")}`);
    expect(titles()[0]).toContain(
      '(unsafe: it is held in the state "last", which will not restore)',
    );
  });

  test("a rolling aggregate holds its records", () => {
    check(`
    //- Click.java
    public class Click { public Object any; }
    //                                 ^^^ warning: It is held in the state of reduce
    //- Job.java
    class Job { void run(DataStream<Click> s) { s.keyBy(c -> 1).reduce((a, b) -> a).uid("last"); } }`);
  });

  test("another field of the same type is not", () => {
    const { findings } = check(`
    //- Kept.java
    public class Kept { public UUID id; }
    //                              ^^ warning: It is held in
    //- Passing.java
    public class Passing { public UUID id; }
    //                                 ^^ warning: Passing.id${counter("Kept")}${streams("Passing")}`);
    expect(findings.filter(({ message }) => message.includes("held in"))).toHaveLength(1);
  });
});

describe("comments and imports do not decide", () => {
  test("a job that gets its stream from another file is checked", () => {
    check(
      `
      //- Sources.java
      class Sources { static org.apache.flink.streaming.api.datastream.DataStream<String> lines() {} }
      //- Job.java
      class Job { void run() { Sources.lines().map(line -> new java.util.BitSet()).print(); } }
      //                                       ^^^ warning: BitSet falls back to Kryo`,
      { imports: undefined },
    );
  });

  test("the marker opts a class in only from a comment", () =>
    void check(`class Click { String note = "kryolens-flink-type"; }`));
});
