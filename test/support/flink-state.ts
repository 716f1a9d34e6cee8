// Checks a change to a job against the state that its earlier version saved.
import { comparedOperators } from "../../server/src/engines/flink/state/restore";
import { stateDropped } from "../../server/src/rules/flink/state-dropped";
import { stateIncompatible } from "../../server/src/rules/flink/state-incompatible";
import { FLINK_IMPORTS } from "./flink";
import { check, type Options, workspaceOf } from "./tester";

const IMPORTS = `${FLINK_IMPORTS} import org.apache.flink.streaming.api.functions.co.*; import org.apache.flink.streaming.api.windowing.assigners.*;`;

const sideOf = (fixture: string, which: string) => fixture.replace(/«([^¦]*)¦([^»]*)»/g, which);

/** Returns for each stateful operator of the old version why it was not compared, if it was not. */
export function doubtsAbout(fixture: string) {
  const [earlier, workspace] = ["$1", "$2"].map((which) =>
    workspaceOf(sideOf(fixture, which), { flink: "1.20", imports: IMPORTS }),
  );
  workspace.earlier.set({ label: "main", workspace: earlier });
  return comparedOperators(workspace).map(({ doubt }) => doubt);
}

/** `«old¦new»` marks a change. Carets count the columns of the new version. */
export function changed(
  fixture: string,
  { from = "1.20", ...more }: Options & { from?: string } = {},
) {
  const side = (which: string) => sideOf(fixture, which);
  const options = {
    flink: "1.20",
    imports: IMPORTS,
    rules: [stateIncompatible, stateDropped],
    ...more,
  };
  const earlier = {
    label: "main",
    workspace: workspaceOf(side("$1"), { ...options, flink: from }),
  };
  return check(side("$2"), { ...options, earlier });
}

export function tracker(descriptor = 'new ValueStateDescriptor<>("last", Order.class)') {
  return `
    //- Tracker.java
    public class Tracker extends RichMapFunction<Order, Order> {
      public void open(Configuration c) { getRuntimeContext().getState(${descriptor}); }
    }`;
}

export function job(statement = 'orders.keyBy(o -> o.id).map(new Tracker()).uid("tracker");') {
  return `
    //- Job.java
    class Job { void run(StreamExecutionEnvironment env, DataStream<Order> orders) {
      ${statement}
    } }`;
}

export const ORDER = `
    //- Order.java
    public class Order { public String id; public int n; }`;
export const REST = tracker() + job();
