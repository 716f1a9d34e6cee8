// The names through which code gets a stream of Flink's, or the environment that starts one.
import { words } from "../../base/text";
import { FLINK, flinkUsers } from "./flink";
import { Leads, type LibraryLeads } from "./leads";

const OWNERS = [...FLINK.addOperator.owners, ...FLINK.configureOperator.owners];

export const FLINK_STREAMS: LibraryLeads = {
  prefix: "org.apache.flink",
  classes: [
    ...OWNERS.map((name) => name.replace(/^.*\.|\$.*/g, "")),
    ...words("GroupPattern LocalStreamEnvironment RemoteStreamEnvironment CollectStreamSink"),
  ],
  getters: words("getExecutionEnvironment createExecutionEnvironment getInputStream getRawPattern"),
  makers: [...FLINK.tableToStream.methods],
};

export const flinkLeads = new Leads(FLINK_STREAMS, flinkUsers);
