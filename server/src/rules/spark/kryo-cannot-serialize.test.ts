import { test } from "vitest";
import { kryoCannotSerialize } from "./kryo-cannot-serialize";
import { unregisteredClass } from "./unregistered-class";
import { checkJavaJob, shuffle, STRICT, WIRED } from "../../../../test/support/spark-jobs";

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
