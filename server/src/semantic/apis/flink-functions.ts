// The methods that hand a function or a stream to Flink's Table API. The Scala environments and
// `Expressions` have no declarations here, so a call counts by its name and by what it is given.
import { words } from "../../base/text";
import { Api, type ApiTable } from "./api";

const ENVIRONMENTS = words("TableEnvironment bridge.java.StreamTableEnvironment").map(
  (name) => `org.apache.flink.table.api.${name}`,
);

export const FLINK_FUNCTIONS = {
  register: new Api(
    ENVIRONMENTS,
    words("createTemporarySystemFunction createTemporaryFunction createFunction registerFunction"),
  ),
  callInline: new Api(["org.apache.flink.table.api.Expressions"], ["call"]),
  streamToTable: new Api(
    ENVIRONMENTS,
    words("fromDataStream fromChangelogStream createTemporaryView"),
  ),
} satisfies ApiTable;
