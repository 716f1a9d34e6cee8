import { describe, expect, test } from "vitest";
import { checkFlink as check } from "../../../../../test/support/flink";

const TO_IDS = `
    //- ToIds.java
    public class ToIds implements MapFunction<String, UUID> { public UUID map(String s) { return null; } }`;

describe("a class that is passed on", () => {
  test("through helpers, to returns", () => {
    check(`
    //- Streams.java
    public class Streams {
      static <T> DataStream<T> parse(DataStream<String> in, Class<T> type) { return typed(type, in); }
      static <T> DataStream<T> typed(Class<T> type, DataStream<String> in) {
        return in.map(s -> type.cast(s)).returns(type);
      }
    }
    //- Job.java
    class Job { void run(DataStream<String> in) {
      Streams.parse(in, String.class);
      Streams.parse(in, UUID.class);
      //                ^^^^^^^^^^ warning: UUID falls back to Kryo
    } }`);
  });

  test("through the field of a schema that declares its produced type", () => {
    check(`
    //- Json.java
    public class Json<T> implements DeserializationSchema<T> {
      private final Class<T> type;
      public Json(Class<T> type) { this.type = type; }
      public TypeInformation<T> getProducedType() { return TypeInformation.of(type); }
    }
    //- Ids.java
    public class Ids extends Json<UUID> { public Ids() { super(UUID.class); } }
    //                                                         ^^^^^^^^^^ warning: UUID falls back
    //- Job.java
    class Job { Object schema = new Json<>(Duration.class); }
    //                                     ^^^^^^^^^^^^^^ warning: Duration falls back`);
  });

  test("through the parameter of a Scala class", () => {
    check(
      `
    //- Job.scala
    import org.apache.flink.api.common.state.ValueStateDescriptor
    class Latest[T](kind: Class[T]) { def state = new ValueStateDescriptor[T]("latest", kind) }
    object Job { val latest = new Latest(classOf[java.util.UUID]) }
    //                                   ^^^^^^^^^^^^^^^^^^^^^^^ warning: UUID falls back`,
      { imports: "" },
    );
  });

  test("not where the parameter is replaced, and not round a circle for ever", () => {
    check(`
    class Job {
      Object replaced(Class<?> type) { type = String.class; return TypeInformation.of(type); }
      Object again(Class<?> type) { again(type); return TypeInformation.of(type); }
      void run() { replaced(UUID.class); again(String.class); }
    }`);
  });
});

describe("a function that is passed on", () => {
  const helper = (more = "") => `
    //- Streams.java
    public class Streams {
      static <T> DataStream<T> parse(DataStream<String> in, MapFunction<String, T> f) {
        return in.map(f)${more};
      }
    }${TO_IDS}`;

  test("gives its type where it is passed, with no fix to the shared operator", () => {
    const { findings } = check(`
    //- Job.java
    class Job { void run(DataStream<String> in) {
      Streams.parse(in, String::trim);
      Streams.parse(in, new ToIds());
      //                    ^^^^^ warning: UUID falls back to Kryo
      Streams.parse(in, text -> LocalDate.parse(text));
      //                ^^^^ warning: LocalDate falls back to Kryo
    } }${helper()}`);
    expect(findings.flatMap((finding) => finding.fixes?.() ?? [])).toEqual([]);
  });

  test("gives none where the helper says what the type is", () => {
    check(`
    //- Job.java
    class Job { void run(DataStream<String> in) { Streams.parse(in, new ToIds()); } }
    ${helper(".returns(Registry.lookUp())")}`);
  });
});

test("an abstract function that adds itself to a stream, unless a subclass gives its type", () => {
  const step = (mark: string, more: string) => `
    //- Step.java
    public interface Step extends MapFunction<String, UUID> {
      default DataStream<UUID> after(DataStream<String> in) {
        return in.map(this);
        ${mark}
      }
    }
    //- Parse.java
    public abstract class Parse implements Step${more} {}`;
  check(step("//        ^^^ warning: UUID falls back", ""));
  check(step("", ", ResultTypeQueryable<UUID>"));
});

test("a class in a field that Lombok or a record's constructor sets", () => {
  check(`
    class Job {
      @RequiredArgsConstructor static class Held<T> {
        private final Class<?> other;
        private final Class<T> type;
        Object info() { return TypeInformation.of(type); }
      }
      record Kept<T>(Class<T> type) { Object info() { return TypeInformation.of(type); } }
      Object held = new Held<>(Locale.class, UUID.class);
      //                                     ^^^^^^^^^^ warning: UUID falls back
      Object kept = new Kept<>(Duration.class);
      //                       ^^^^^^^^^^^^^^ warning: Duration falls back
    }`);
});

test("a function and a class that a subclass supplies to its base class", () => {
  check(`
    //- Base.java
    public abstract class Base<T, S> {
      abstract MapFunction<String, T> parser();
      abstract Class<S> stateType();
      void run(DataStream<String> in) {
        in.map(parser()).print();
        new ValueStateDescriptor<>("last", stateType());
      }
    }
    //- Job.java
    public class Job extends Base<UUID, Duration> {
      MapFunction<String, UUID> parser() { return text -> UUID.fromString(text); }
      //                                          ^^^^ warning: UUID falls back
      Class<Duration> stateType() { return Duration.class; }
      //                                   ^^^^^^^^^^^^^^ warning: Duration falls back
    }`);
});
