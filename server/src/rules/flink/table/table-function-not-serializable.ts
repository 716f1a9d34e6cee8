import { fieldLocation } from "../../../engines/flink/types/fallbacks";
import { buildOnCluster } from "../../../fixes/flink/build-on-cluster";
import { obstacleIn } from "../../../semantic/serialization/serializable";
import { erasure, selfType, show } from "../../../semantic/symbols/types";
import { NOT_SHIPPED } from "../../failure-messages";
import type { Rule } from "../../rule";
import { exampleFunction, reportsOnFunctions } from "./each-function";

const example = (modifiers: string): string =>
  exampleFunction(`${modifiers} java.time.format.DateTimeFormatter day =
        java.time.format.DateTimeFormatter.ofPattern("EEEE");

    public String eval(java.time.LocalDate date) { return day.format(date); }`);

export const tableFunctionNotSerializable: Rule = {
  id: "flink/table-function-not-serializable",
  severity: "error",
  failures: [...NOT_SHIPPED, /Function class '(?:class )?([^']+)' is not serializable/],
  docs: {
    summary: "A function of the Table API has a field that is neither serializable nor transient.",
    why: `Flink ships a function with Java serialization, also one that is registered as a class: it makes the instance while it builds the job. A field that is still null then, such as one that \`open\` sets, does no harm.`,
    example: {
      file: "Price.java",
      flink: "1.20",
      bad: example("private final"),
      good: example("private static final"),
    },
    fixes: `In Java, makes the field \`transient\` and moves its initializer to \`open\`. In Scala, makes it a \`@transient lazy val\`. Both are unsafe, because the initializer then runs on the cluster.`,
    limits: `Silent where the field's class is not known to be unserializable. It is a warning where the project is not seen to register the function.`,
  },
  check: (workspace) =>
    reportsOnFunctions(workspace, ({ symbol, registrations }) =>
      registrations.flatMap((registration) => {
        const isInstance = registration.kind === "instance" || registration.kind === "legacy";
        const value = isInstance ? registration.value : undefined;
        const obstacle = obstacleIn(workspace, selfType(symbol), value, { followsOuter: false });
        const field = obstacle?.path[0];
        const at = field && fieldLocation(field);
        if (!obstacle || !at) return [];
        const route = [
          field.owner.simpleName || "this",
          ...obstacle.path.map(({ name }) => name),
        ].join(".");
        return {
          at,
          message: `Flink cannot ship this function: ${route} holds ${show(erasure(obstacle.type))}, which is not serializable`,
          fixes: () => [buildOnCluster(workspace, field)].filter((fix) => fix !== undefined),
        };
      }),
    ),
};
