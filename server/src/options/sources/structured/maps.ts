// Which maps and lists of a data file are settings, and whose.
import {
  type DataList,
  type DataMap,
  type DataNode,
  type DataText,
  fieldName,
  fieldOf,
  textOfData,
} from "../../../syntax/data";
import { engineOfKeys, recognized } from "../../owner";
import { catalogFor } from "../../schemas";
import { NOTHING, type ParentKey, type Reading, type SchemaId } from "../../setting";
import { joined } from "../files/building";
import { asParent, type DataFile, type DataPair, keyOfPair, partOfText, readPairs } from "./pairs";

/**
 * The names under which a map is known to hold settings: the fields of the operators and of
 * Databricks, and the classifications of EMR, as `fieldName` spells them.
 */
const NAMED = new Map<string, SchemaId>([
  ["flinkconfiguration", "flink"],
  ["flinkconf", "flink"],
  ["flinkconf.yaml", "flink"],
  ["sparkconf", "spark"],
  ["sparkdefaults", "spark"],
  ["hadoopconf", "hadoop"],
  ["coresite", "hadoop"],
  ["hdfssite", "hadoop"],
]);

export function schemaNamed(name: string): SchemaId | undefined {
  return NAMED.get(fieldName(name));
}

/** Dataproc puts the name of a component's file before each key of a cluster. */
const DATAPROC_FILES = new Map<string, SchemaId>([
  ["spark:", "spark"],
  ["flink:", "flink"],
  ["core:", "hadoop"],
  ["hdfs:", "hadoop"],
]);

const MAX_LEAVES = 5000;

/** Flink's own file and its operator take nested keys. Returns undefined past the limit. */
function leavesOf(map: DataMap): DataPair[] | undefined {
  const leaves: DataPair[] = [];
  let steps = 0;
  const walk = ({ entries }: DataMap, parent?: ParentKey): boolean =>
    entries.every((entry) => {
      if (++steps > MAX_LEAVES) return false;
      const pair = parent ? { ...entry, parent, removal: undefined } : entry;
      if (entry.value.kind === "map") return walk(entry.value, asParent(pair, entries));
      leaves.push(pair);
      return true;
    });
  return walk(map) ? leaves : undefined;
}

function readNested(data: DataFile, map: DataMap): Reading {
  const leaves = leavesOf(map) ?? [];
  const keys = leaves.map(keyOfPair);
  const catalog = catalogFor(data.file, "flink");
  // A chart's own values may be named like Flink's sections, so most keys have to be real ones.
  const known = recognized(data.file, "flink", keys).filter((key) => key.includes("."));
  const isFlinks = known.length * 2 > keys.length && known.some((key) => !catalog.isAddOn(key));
  return isFlinks ? readPairs(data, { schema: "flink", span: map.span }, leaves) : NOTHING;
}

function readDataproc(data: DataFile, { span, entries }: DataMap): Reading {
  return joined(
    [...DATAPROC_FILES].map(([prefix, schema]) => {
      const pairs = entries
        .filter(({ key }) => key.content.text.startsWith(prefix) && key.content.text.includes("."))
        .map((entry) => ({ ...entry, key: partOfText(entry.key, prefix.length) }));
      return readPairs(data, { schema, span }, pairs);
    }),
  );
}

/** Only these hand every key to `spark-submit`. Databricks, for one, takes Hadoop's keys bare. */
const SUBMITTED = /^(?:sparkConf|spark-defaults)$/;

function readFlat(data: DataFile, node: DataNode, name: string, all: readonly DataPair[]): Reading {
  const dotted = all.filter((pair) => keyOfPair(pair).includes("."));
  if (dotted.length === 0) return NOTHING;
  const named = dotted.length * 2 >= all.length ? schemaNamed(name) : undefined;
  const schema = named ?? engineOfKeys(data.file, all.map(keyOfPair));
  if (!schema) return NOTHING;
  const isOwn = (pair: DataPair): boolean => {
    const key = keyOfPair(pair);
    if (schema === "spark") return key.startsWith("spark") || SUBMITTED.test(name);
    return pair.value.kind !== "map";
  };
  const pairs = (schema === "flink" ? all : dotted).filter(isOwn);
  return readPairs(data, { schema, span: node.span }, pairs);
}

const PATCHED_KEY = /\/(\w+)\/(?=[^/~]+$)/;

/** Reads one operation of a JSON patch, such as Kustomize applies. */
function readPatch(data: DataFile, operation: DataMap): Reading {
  const [path, value] = [fieldOf(operation, "path"), fieldOf(operation, "value")];
  const isSet = /^(?:add|replace)$/.test(textOfData(fieldOf(operation, "op")) ?? "");
  const found = PATCHED_KEY.exec(textOfData(path) ?? "");
  if (!isSet || !found || !value || path?.kind !== "text") return NOTHING;
  const key = partOfText(path, found.index + found[0].length);
  // The path of `replace` has to be the one that the resource has, so it is not edited alone.
  const isAdded = textOfData(fieldOf(operation, "op")) === "add";
  const pair = { key: isAdded ? key : { ...key, content: key.content.readOnly() }, value };
  return value.kind === "map" ? NOTHING : readFlat(data, operation, found[1] ?? "", [pair]);
}

/** `name` is what the map is called in its file. */
export function readMap(data: DataFile, map: DataMap, name: string): Reading {
  const { entries } = map;
  if (fieldOf(map, "op")) return readPatch(data, map);
  if (entries.some(({ key }) => /^(?:spark|flink|core|hdfs):\w+\./.test(key.content.text)))
    return readDataproc(data, map);
  const mayNest = /^flinkConfiguration$|^config\.yaml$/.test(name);
  const nests = mayNest && entries.some(({ value }) => value.kind === "map");
  const nested = nests ? readNested(data, map) : NOTHING;
  return nested.groups.length > 0 ? nested : readFlat(data, map, name, entries);
}

function pairOfItem(item: DataNode): DataPair[] {
  if (item.kind === "text") {
    const equals = /^[\w.-]+(?==(?!.*\s--?\w+[ =]\w+\.))/.exec(item.content.text)?.[0].length;
    return equals
      ? [{ key: partOfText(item, 0, equals), value: partOfText(item, equals + 1) }]
      : [];
  }
  const [key, value] = [fieldOf(item, "name") ?? fieldOf(item, "key"), fieldOf(item, "value")];
  return key?.kind === "text" && value ? [{ key, value }] : [];
}

/** Reads a list of `key=value` texts, or of maps with a name and a value. */
export function readPairList(data: DataFile, list: DataList, name: string): Reading {
  const pairs = list.items.flatMap(pairOfItem);
  return pairs.length === list.items.length ? readFlat(data, list, name, pairs) : NOTHING;
}

const PROPERTY = /^[ \t]*([^\s=:#]+)[ \t=:]*((?:.*\S)?)/dgm;

/** Reads a text whose lines are each a key with its value, as in `spark-defaults.conf`. */
export function readPairLines(data: DataFile, node: DataText, name: string): Reading {
  const { text } = node.content;
  if (!text.includes("\n") && !schemaNamed(name)) return NOTHING;
  const pairs = [...text.matchAll(PROPERTY)].flatMap(({ 2: written = "", indices }): DataPair[] => {
    const [, key, value] = indices ?? [];
    if (!key || !value) return [];
    // What becomes of blanks, quotes and comments depends on a loader that is not known.
    const part = partOfText(node, ...value);
    const unknown = { kind: "computed", span: part.span } as const;
    return [{ key: partOfText(node, ...key), value: /[\s"'#\\]/.test(written) ? unknown : part }];
  });
  return readFlat(data, node, "", pairs);
}
