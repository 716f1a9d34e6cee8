import { test } from "vitest";
import { checkFlink } from "../../../../test/support/flink";
import { orderedCollection } from "./ordered-collection";

const check = (fixture: string, flink = "2.0") =>
  void checkFlink(fixture, { flink, rules: [orderedCollection] });

test("an ordered collection is marked where it goes into the field", () =>
  check(`
    //- Route.java
    @Data public class Route {
      Map<String, Long> stops = new LinkedHashMap<>();
      //                        ^^^^^^^^^^^^^^^^^^^^^ warning: Route.stops loses its order: Flink 2.0 reads this LinkedHashMap back as a HashMap
      Set<String> zones = new HashSet<>();
    }
    //- Job.java
    class Job { void run(DataStream<Route> routes, Route route, List<String> all) {
      Set<String> sorted = new TreeSet<>();
      route.setZones(sorted);
      //             ^^^^^^ warning: this TreeSet back as a HashSet
      route.zones = all.stream().collect(java.util.stream.Collectors.toCollection(TreeSet::new));
      //            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning: this TreeSet
      route.setZones(new HashSet<>(sorted));
    } }`));

test.each([
  ["on Flink 1", "Map<String, Long> stops", "1.20"],
  ["in a field of its own class", "TreeMap<String, Long> stops", "2.0"],
  ["in a map that Flink 2 leaves to Kryo", "Map<String, List<Long>> stops", "2.0"],
  ["in a transient field", "long id; transient Map<String, Long> stops", "2.0"],
])("the order is kept %s", (_, field, flink) =>
  check(
    `public class Route { public ${field} = new TreeMap<>(); DataStream<Route> use() {} }`,
    flink,
  ),
);

test("only a list can be written from a Collection or Iterable field", () =>
  check(`
    //- Route.java
    public class Route {
      public Collection<String> stops = new LinkedHashSet<>();
      //                                ^^^^^^^^^^^^^^^^^^^^^ error: Route.stops cannot be written: Flink 2.0 casts this LinkedHashSet to a List
      public Iterable<String> zones = new LinkedList<>();
    }
    //- Job.java
    class Job { void run(DataStream<Route> routes, Route route, Map<String, String> names, Queue<String> next) {
      route.zones = names.values();
      //            ^^^^^^^^^^^^^^ error: view of a map's values
      route.zones = next;
      route.stops = new ArrayList<>(names.keySet());
    } }`));
