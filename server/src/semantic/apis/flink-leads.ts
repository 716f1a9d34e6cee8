// The names through which code gets a stream or an execution environment.
import { words } from "../../base/text";
import { FLINK, flinkUsers } from "./flink";
import { Leads, type LibraryLeads, outermostName } from "./leads";

export const FLINK_STREAMS: LibraryLeads = {
  prefix: "org.apache.flink",
  classes: [
    ...new Set(FLINK.addOperator.owners.map(outermostName)),
    ...words("LocalStreamEnvironment RemoteStreamEnvironment CollectStreamSink"),
  ],
  getters: ["getExecutionEnvironment", "getInputStream"],
  makers: [...FLINK.tableToStream.methods, "createExecutionEnvironment"],
};

export const flinkLeads = new Leads(FLINK_STREAMS, flinkUsers);
