import { fieldLocation } from "../../engines/flink/types/fallbacks";
import { lostOrdersIn } from "../../engines/flink/types/lost-order";
import type { Rule } from "../rule";

const route = (field: string): string => `import java.util.*;
import org.apache.flink.streaming.api.datastream.DataStream;

public class Route {
    public ${field};

    static void report(DataStream<Route> routes) { routes.print(); }
}`;

export const orderedCollection: Rule = {
  id: "flink/ordered-collection",
  severity: "warning",
  failures: [/ClassCastException: class \S+ cannot be cast to class java\.util\.(List)\b/],
  docs: {
    summary:
      "A sorted or linked collection in a `Map` or `Set` field loses its order, and a set in a `Collection` field fails.",
    why: `From 2.0, Flink has its own serializers for fields that are declared as \`Map\` or \`Set\`. They copy and read back a \`HashMap\` or a
\`HashSet\`, so the next operator sees the entries in another order, and a comparator is gone. Flink 1 left such a field to Kryo, which
keeps the class. \`Types.MAP\` in a \`@TypeInfo\` factory loses the order on every version.

Keep the entries in a \`List\`, or sort them where they are read. A field that is declared as \`TreeMap\` or \`LinkedHashMap\` keeps its
order too, but goes to Kryo.

A field that is declared as \`Collection\` or \`Iterable\` gets the serializer for lists. A set, an \`ArrayDeque\` or a map's \`values()\` in
it fails with a \`ClassCastException\` when the record is written, so that is an error. Copy the value into an \`ArrayList\`.`,
    example: {
      file: "Route.java",
      flink: "2.0",
      bad: route("Set<String> stops = new LinkedHashSet<>()"),
      good: route("List<String> stops = new ArrayList<>()"),
    },
    limits: `It follows a value into a field through an initializer, an assignment, a setter or a constructor. It cannot tell whether any code
depends on the order.`,
  },
  check: (workspace) =>
    lostOrdersIn(workspace).map(({ at, given, readBack, field, flink }) => {
      const place = fieldLocation(field);
      const path = `${field.owner.simpleName}.${field.name}`;
      const related = place ? [{ at: place, message: `Flink serializes ${path} itself` }] : [];
      if (readBack === "List") {
        const message = `${path} cannot be written: Flink ${flink} casts this ${given} to a List`;
        return { at, message, severity: "error", related };
      }
      const message = `${path} loses its order: Flink ${flink} reads this ${given} back as a ${readBack}`;
      return { at, message, related };
    }),
};
