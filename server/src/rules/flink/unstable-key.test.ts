import { test } from "vitest";
import { checkFlink } from "../../../../test/support/flink";
import { unstableKey } from "./unstable-key";

function check(declarations: string, finding?: string, argument = "key -> key") {
  checkFlink(
    `
    public class Main { public enum Color { RED } ${declarations}
      void run(DataStream<Key> keys) {
        keys.keyBy(${argument});
        ${finding ? `//   ^^^^^ ${finding}` : ""}
      }
    }`,
    { rules: [unstableKey] },
  );
}

test.each([
  ["public enum Key { A }", "error: as a key: it is an enum"],
  ["public static class Key { public int id; }", "error: it has no hashCode"],
  ["public static class Key extends Tuple2<String, byte[]> {}", "error: byte[] is an array"],
  ["static class Key { int id; }", "warning: hashes differently for equal values"],
  [
    "public record Key(Color color) {}",
    "warning: in each process, so its records and state are scattered",
  ],
  [
    "public record Key(In in) {} public record In(int[] ids) {}",
    "warning: int[] in In.ids is an array",
  ],
  ["@Data public static class Key { Color color; }", "warning: Color in Key.color is an enum"],
])("%s", (declarations, finding) => check(declarations, finding));

test.each([
  ["1.10.3", "warning: hashes differently in each process"],
  ["1.11.0", "error: it is an enum"],
])("an enum on Flink %s", (version, finding) =>
  checkFlink(
    `
    //- pom.xml
    <project><dependencies><dependency><groupId>org.apache.flink</groupId>
    <artifactId>flink-streaming-java_2.11</artifactId><version>${version}</version>
    </dependency></dependencies></project>
    //- src/main/java/Main.java
    public class Main { public enum Key { A }
      void run(DataStream<Key> keys) {
        keys.keyBy(key -> key);
        //   ^^^^^ ${finding}
      }
    }`,
    { rules: [unstableKey], flink: undefined },
  ),
);

test("a key type that is given", () =>
  check(
    "class Key { byte[] id; }",
    "error: is an array",
    "key -> key.id, TypeInformation.of(byte[].class)",
  ));

test.each([
  ["an unknown superclass", "public static class Key extends com.acme.Base { public int id; }"],
  ["an interface", "interface Key {}"],
  [
    "a subclass that may have hashCode",
    "static class Key {} static class Sub extends Key { public int hashCode() { return 1; } }",
  ],
  [
    "a record with its own hashCode",
    "public record Key(Color c) { public int hashCode() { return c.ordinal(); } }",
  ],
  [
    "fields that Lombok is told of",
    '@Data @EqualsAndHashCode(of = "id") public static class Key { int id; Color c; }',
  ],
  ["a recursive record", "public record Key(Key parent) {}"],
])("is silent on %s", (_, declarations) => check(declarations));
