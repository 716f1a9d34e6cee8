import { expect, test } from "vitest";
import { workspaceOf } from "../../../../../test/support/tester";
import { comparedOperators } from "./restore";

/** Returns what is said of a job on Scala's API when `Order` gets other fields. */
function outcome(fields: string, more = "", implicits = "") {
  const [earlier, workspace] = ["id: String, n: Int", fields].map((each) =>
    workspaceOf(
      `//- Job.scala
      import org.apache.flink.streaming.api.scala._
      import org.apache.flink.api.common.typeinfo.TypeInformation
      case class Order(${each})
      object Job { ${more}
        def run(lines: DataStream[String]): Unit =
          lines.map(line => Orders.parse(line): Order)${implicits}.keyBy(_.id).reduce((a, _) => a).uid("first")
      }`,
      { flink: "1.20" },
    ),
  );
  workspace.earlier.set({ label: "main", workspace: earlier });
  return comparedOperators(workspace).flatMap(
    ({ losses, doubt }) => doubt ?? losses.map(({ effect }) => effect),
  );
}

test.each([
  ["id: String, count: Int", []],
  ["id: String, n: Int, note: String", ["fails"]],
  ["id: String, n: Option[Int]", ["fails"]],
])("a case class is compared by position: %s", (fields, expected) =>
  expect(outcome(fields)).toEqual(expected),
);

test("a record with type information of the job's own is not compared", () => {
  const unknown = ["the serializer of Order is not known"];
  const own = "val info: TypeInformation[Order] = Orders.info";
  expect(outcome("id: String", `implicit ${own}`)).toEqual(unknown);
  expect(outcome("id: String", own, "(info)")).toEqual(unknown);
});
