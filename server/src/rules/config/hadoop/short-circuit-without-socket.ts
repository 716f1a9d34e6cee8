import { fixBy } from "../../../fixes/fix";
import { addSetting, changeValue } from "../../../fixes/settings";
import { atKey, type Setting, textOf } from "../../../options/setting";
import type { Rule } from "../../rule";
import { sitesOf, siteXml, spelled } from "./site";

const SWITCH = "dfs.client.read.shortcircuit";
const SOCKET = "dfs.domain.socket.path";
const LEGACY = "dfs.client.use.legacy.blockreader.local";
const USUAL_PATH = "/var/lib/hadoop-hdfs/dn_socket";

function is(setting: Setting | undefined, value: string): setting is Setting {
  return textOf(setting)?.trim().toLowerCase() === value;
}

export const shortCircuitWithoutSocket: Rule = {
  id: "hadoop/short-circuit-without-socket",
  severity: "error",
  failures: [/is enabled but dfs\.domain\.socket\.path is not set/],
  docs: {
    summary: "HDFS short-circuit reads are on, with no socket path.",
    why: `The client gets a block's file from the DataNode over a UNIX socket. Without \`${SOCKET}\`, it throws as it starts.`,
    example: {
      file: "hdfs-site.xml",
      bad: siteXml({ [SWITCH]: "true" }),
      good: siteXml({ [SWITCH]: "true", [SOCKET]: USUAL_PATH }),
    },
    fixes: "Adds a usual path. That is unsafe: it must be the one that the DataNodes use.",
    limits:
      "Among `spark.hadoop.*` keys it is a warning, since the cluster's own files may name the path.",
  },
  isWide: true,
  *check(workspace) {
    for (const site of sitesOf(workspace)) {
      const setting = site.get(SWITCH);
      if (
        !is(setting, "true") ||
        !site.lacks(SOCKET) ||
        !(site.lacks(LEGACY) || is(site.get(LEGACY), "false"))
      )
        continue;
      const key = spelled(setting, SOCKET);
      const socket = site.get(SOCKET);
      yield {
        at: atKey(setting),
        severity: site.partial ? "warning" : "error",
        message: `Short-circuit reads need ${key}: the HDFS client throws ${site.partial ? "unless the cluster sets it" : "without it"}`,
        fixes: () =>
          fixBy(
            `Set ${key} (it must match the DataNodes')`,
            false,
            (socket && changeValue(socket, USUAL_PATH)) ??
              addSetting(setting.group, key, USUAL_PATH),
          ),
      };
    }
  },
};
