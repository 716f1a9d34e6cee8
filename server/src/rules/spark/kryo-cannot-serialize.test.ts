import { expect, test } from "vitest";
import { kryoCannotSerialize } from "./kryo-cannot-serialize";
import { unregisteredClass } from "./unregistered-class";
import { checkJavaJob, KRYO, shuffle, STRICT, WIRED } from "../../../../test/support/spark-jobs";

const rules = [kryoCannotSerialize, unregisteredClass];
const ids = "lines.map(id -> new Id(id))";

test("a record fails, unless it has a serializer", () => {
  checkJavaJob(
    rules,
    STRICT,
    shuffle("error: cannot handle a Java record", ids),
    "record Id(String id) {}",
  );
  const registrator =
    "class R implements KryoRegistrator { public void registerClasses(Kryo k) { k.register(Id.class, new Own()); } }";
  checkJavaJob(rules, WIRED, shuffle("", ids), `record Id(String id) {}\n${registrator}`);
});

const GUAVA = "com.google.common.collect";
const holding = (type: string, value: string) =>
  `class Id { final ${type} part; Id(String id) { part = ${value}; } }`;

test.each([
  ["java.util.List<String>", `${GUAVA}.ImmutableList.of(id)`, "immutable collection"],
  [`${GUAVA}.ImmutableMap<String, String>`, "lib.Maps.of(id)", "immutable collection"],
  ["org.apache.hadoop.conf.Configuration", "lib.Hadoop.load(id)", "internals of the JDK"],
  ["org.apache.log4j.Logger", "org.apache.log4j.Logger.getLogger(id)", "internals of the JDK"],
])("a field of type %s fails, unless it is transient", (type, value, fault) => {
  checkJavaJob([kryoCannotSerialize], KRYO, shuffle(`error: ${fault}`, ids), holding(type, value));
  checkJavaJob([kryoCannotSerialize], KRYO, shuffle("", ids), holding(`transient ${type}`, value));
});

test("is silent where a library may give Guava's collections a serializer", () => {
  const registrator =
    "class R implements KryoRegistrator { public void registerClasses(Kryo k) { lib.ImmutableListSerializer.registerSerializers(k); } }";
  const id = holding("java.util.List<String>", `${GUAVA}.ImmutableList.of(id)`);
  checkJavaJob(rules, WIRED, shuffle("", ids), `${id}\n${registrator}`);
});

test("a type is reported once for each job, with its other uses as related places", () => {
  const work = `${shuffle("error: Configuration", ids)}\n${shuffle("", ids)}`;
  const id = holding("org.apache.hadoop.conf.Configuration", "lib.Hadoop.load(id)");
  const [finding] = checkJavaJob([kryoCannotSerialize], KRYO, work, id).findings;
  expect(finding.related?.filter(({ message }) => message.includes("here too"))).toHaveLength(1);
});
