import { fixBy } from "../../../fixes/fix";
import { addSetting, changeValue } from "../../../fixes/settings";
import { atKey, atValue, textOf } from "../../../options/setting";
import type { Report, Rule } from "../../rule";
import { type HadoopSite, sitesOf, siteXml, spelled } from "./site";

const MAPPING = "net.topology.node.switch.mapping.impl";
const TABLE = "net.topology.table.file.name";
const SCRIPT = "net.topology.script.file.name";
const BY_TABLE = "org.apache.hadoop.net.TableMapping";
const BY_SCRIPT = "org.apache.hadoop.net.ScriptBasedMapping";
const EFFECT = "so every host is in /default-rack";

function check(site: HadoopSite): Report | undefined {
  const [mapping, table] = [site.get(MAPPING), site.get(TABLE)];
  const name = site.lacks(MAPPING) ? BY_SCRIPT : textOf(mapping)?.trim();
  const unless = site.partial ? ", unless the cluster sets it" : "";
  if (mapping && name === BY_TABLE && site.lacks(TABLE)) {
    const key = spelled(mapping, TABLE);
    return {
      at: atValue(mapping),
      message: `TableMapping has no ${key}, ${EFFECT}${unless}`,
      fixes: () =>
        site.lacks(SCRIPT)
          ? []
          : fixBy(
              "Map hosts with the script (it changes where replicas go)",
              false,
              changeValue(mapping, BY_SCRIPT),
            ),
    };
  }
  if (!table || site.lacks(TABLE) || name !== BY_SCRIPT || !site.lacks(SCRIPT)) return undefined;
  const key = spelled(table, MAPPING);
  return {
    at: atKey(table),
    message: `The table is not read, as ${key} is not ${BY_TABLE}, ${EFFECT}${unless}`,
    fixes: () =>
      fixBy(
        "Map hosts with the table (it changes where replicas go)",
        false,
        (mapping && changeValue(mapping, BY_TABLE)) ?? addSetting(table.group, key, BY_TABLE),
      ),
  };
}

export const incompleteTopology: Rule = {
  id: "hadoop/incomplete-topology",
  severity: "warning",
  docs: {
    summary: "A mapping from hosts to racks is half set up.",
    why: "`TableMapping` needs a file, and no other mapping reads that file. With one half missing, all hosts share one rack, so neither replicas nor tasks are placed by rack.",
    example: {
      file: "core-site.xml",
      bad: siteXml({ [MAPPING]: BY_TABLE }),
      good: siteXml({ [MAPPING]: BY_TABLE, [TABLE]: "/etc/hadoop/racks.txt" }),
    },
    fixes:
      "Switches to the mapping that reads the file at hand. That is unsafe: it changes where replicas go.",
    limits:
      "Silent for other mapping classes. The `*-site.xml` files of one folder count together.",
  },
  isWide: true,
  check: (workspace) => sitesOf(workspace).flatMap((site) => check(site) ?? []),
};
