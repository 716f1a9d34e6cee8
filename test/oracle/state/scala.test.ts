// Jobs on Flink's Scala API. Compiling them is slow, so only `npm run oracle:state` does it.
import { expect, test } from "vitest";
import { restoreAll } from "./harness";
import type { Pair } from "./jobs";
import { disagreements } from "./verdict";

const TEXT = "Probe.value(classOf[String])";

const job = (name: string, classes: string, stream: string): Pair => ({
  name,
  isScala: true,
  only: "1.20",
  body: `${classes}
  def build(env: environment.StreamExecutionEnvironment, in: datastream.DataStream[java.lang.Long]): Unit =
    new DataStream(in)${stream}.print()`,
});

/** Keeps the first record of a key, and reads its text back. */
const reduced = (name: string, classes: string, record: string, text = "id", key = '_ => "k"') =>
  job(
    name,
    classes,
    `.map(_ => ${record})
      .keyBy(${key})${key.includes("«") ? " //!" : ""}
      .reduce((a, _) => a).uid("first")${classes === "" ? " //!" : ""}
      .filter(each => Probe.read(each.${text}))`,
  );
const order = (name: string, fields: string, values: string) =>
  reduced(name, `case class Order(${fields}) //!`, `Order(id = ${TEXT}${values})`);

const PAIRS = [
  order("nothing changes", "id: String, n: Option[Int]", ", n = Some(1)"),
  order("a field is added", "id: String«¦, n: Int = 0»", ""),
  order("a field is removed", "id: String«, n: Int = 0¦»", ""),
  order("a field is renamed", "id: String, «n¦count»: Int = 0", ""),
  order("a field changes its type", "id: String, n: «Int¦Long»", ", n = 1"),
  order("a field becomes optional", "id: String, n: «Int = 0¦Option[Int] = None»", ""),
  order("an Option holds another type", "id: String, n: Option[«Int¦Long»]", ", n = Some(1)"),
  order(
    "two fields change places",
    "«id: String, note: String¦note: String, id: String»",
    ', note = ""',
  ),
  ...["List Vector", "Vector List", "Seq Vector", "Set Seq", "List Set"]
    .concat("List Seq", "Seq List", "Vector Seq")
    .map((names) => names.split(" "))
    .map(([from, to]) =>
      order(
        `a ${from} becomes a ${to}`,
        `id: String, n: «${from}¦${to}»[Int]`,
        `, n = «${from}¦${to}»(1)`,
      ),
    ),
  order(
    "a map becomes mutable",
    "id: String, n: «¦scala.collection.mutable.»Map[Int, Int]",
    ", n = «¦scala.collection.mutable.»Map(1 -> 1)",
  ),
  order("a primitive is boxed", "id: String, n: «Long¦java.lang.Long»", ", n = 1L"),
  reduced(
    "a case class is renamed",
    "case class «Order¦Sale»(id: String) //!",
    `«Order¦Sale»(${TEXT})`,
  ),
  reduced("a tuple grows", "", `(${TEXT}, 1«¦, 2»)`, "_1"),
  reduced("a tuple's part changes its type", "", `(${TEXT}, 1«¦L»)`, "_1"),
  reduced("the key changes its type", "", `(${TEXT}, 1)`, "_1", "_ => 1«¦L»"),
  reduced("the key becomes a tuple", "", `(${TEXT}, 1)`, "_1", '_ => «"k"¦("k", 1)»'),
  job(
    "the state of mapWithState gains a field",
    "case class Seen(id: String«¦, n: Int = 0») //!",
    `.map(_ => "k").keyBy(word => word)
      .mapWithState[Boolean, Seen]((_, seen) => (Probe.read(seen.map(_.id).orNull), Some(Seen(${TEXT})))).uid("seen")`,
  ),
];

test.runIf(process.env.ALL_ROUTES === "1")(
  "kryolens foretells what Flink makes of each savepoint of a Scala job",
  async () => {
    const restores = await restoreAll(PAIRS, () => false);
    expect(restores.map(({ pair }) => pair)).toEqual(PAIRS);
    console.log(restores.map(({ pair, outcome }) => `${outcome}: ${pair.name}`).join("\n"));
    const wrong = [];
    for (const restore of restores) wrong.push(...(await disagreements(restore.pair, [restore])));
    expect(wrong).toEqual([]);
  },
);
