import { fieldLocation } from "../../engines/flink/types/fallbacks";
import { unreadablesIn } from "../../engines/flink/types/immutables";
import { KRYO_TRACE } from "../failure-messages";
import type { Rule } from "../rule";

const order = (type: string, value: string): string => `import java.util.*;
import org.apache.flink.streaming.api.datastream.DataStream;

public class Order {
    public ${type} tags = ${value};

    static void report(DataStream<Order> orders) { orders.print(); }
}`;

export const immutableCollection: Rule = {
  id: "flink/immutable-collection",
  severity: "warning",
  failures: [
    new RegExp(`KryoException: java.lang.UnsupportedOperationException(?:\\s+${KRYO_TRACE})?`),
    // Kryo wraps the exception only where it reads the object that holds the collection.
    {
      pattern: /java\.lang\.UnsupportedOperationException/,
      thrownIn: /\.(?:add|put)\(.*\n.*kryo\.serializers\.(?:Collection|Map)Serializer\.read\(/,
    },
    // An empty list of Guava's comes back without its array, and fails when it is used.
    {
      pattern: /java\.lang\.NullPointerException/,
      thrownIn: /^(?:.*collect\.Iterators\..*\n)?.*common\.collect\.RegularImmutableList\./,
      subject: "ImmutableList",
    },
    // So does an empty collection of the JDK's, on Flink 1.
    {
      pattern: /NullPointerException: .{0,80}\.(?:elements|table)" is null/,
      thrownIn: /^.*java\.util\.ImmutableCollections\$/,
    },
  ],
  docs: {
    summary: "A field that Kryo serializes is given a collection that Kryo cannot read back.",
    why: `Kryo rebuilds a collection by adding to an empty one. With an immutable collection the write succeeds and the read fails,
which for state may be as late as a restore.

| Made by | Flink 1 | Flink 2 |
|---|---|---|
| \`of\` and \`copyOf\` of \`List\`, \`Set\` and \`Map\`, \`Stream.toList\`, \`Collectors.toUnmodifiable...\` | fails | works |
| \`Collections.unmodifiable...\` | fails | fails |
| Guava's immutable lists, sets and maps | fails | fails |
| \`Collections.empty...\` and \`singleton...\` | works | works |

The table holds with the \`--add-opens\` of Flink's default configuration. Without them, Flink 2 does the same, and Flink 1 on Java 17
fails on all of these. Copy the value into an \`ArrayList\`, a \`HashSet\` or a \`HashMap\`, or give the field a native type.`,
    example: {
      file: "Order.java",
      flink: "1.20",
      bad: order("List<String>", 'List.of("new")'),
      good: order("String[]", '{"new"}'),
    },
    limits: `It follows a value into a field through an initializer, an assignment, a setter or a constructor. It is silent in a project that
gives Kryo any serializer of its own.`,
  },
  check: (workspace) =>
    unreadablesIn(workspace).map(({ at, maker, field, flink }) => {
      const place = fieldLocation(field);
      const path = `${field.owner.simpleName}.${field.name}`;
      return {
        at,
        message: `${path} goes to Kryo, which on Flink ${flink} cannot read back the immutable collection from ${maker}`,
        related: place ? [{ at: place, message: `Kryo serializes ${path}` }] : [],
      };
    }),
};
