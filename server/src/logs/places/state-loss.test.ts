import { expect, test } from "vitest";
import { workspaceOf } from "../../../../test/support/tester";
import { explain } from "../../features/explain";
import { Scanner } from "../scanner";

const job = (type: string, uid: string) =>
  workspaceOf(
    `
    //- Job.java
    import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
    public class Job {
      public static class Order { public String id; public ${type} n; }
      public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.fromData(new Order()).uid("a").keyBy(o -> o.id).reduce((a, b) -> a).uid("first").print();
        env.fromSequence(0, 9).uid("b").keyBy(n -> n).reduce((a, b) -> a).uid("${uid}").print();
        env.execute();
      }
    }`,
    { flink: "1.20" },
  );

/** Explains a log of a job in which both a field's type and a uid have changed. */
function messagesFor(log: string): string[] {
  const workspace = job("long", "sums");
  workspace.earlier.set({ label: "main", workspace: job("int", "totals") });
  const scanner = new Scanner(() => false);
  scanner.write(log);
  return explain(workspace, scanner.end(), "job.log")
    .findings()
    .map(({ message }) => message);
}

const restoreFailedBy = (cause: string) =>
  `org.apache.flink.util.FlinkException: Could not restore keyed state backend for StreamMap
\tat org.apache.flink.Restorer.restore(Restorer.java:1)
Caused by: ${cause}
\tat org.apache.flink.Reader.read(Reader.java:1)
`;

test.each(["java.io.EOFException", "org.apache.flink.util.StateMigrationException: Incompatible."])(
  "%s leads to the changed type, and not to the changed uid",
  (cause) => {
    expect(messagesFor(restoreFailedBy(cause))).toEqual([
      expect.stringContaining("Order.n changes from int to long"),
    ]);
  },
);

test("a failure of the storage is not blamed on a change", () => {
  expect(messagesFor(restoreFailedBy("java.io.FileNotFoundException: /savepoint"))).toEqual([]);
});
