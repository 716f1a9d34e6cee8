// Goes through a data file, and through the data inside its strings, to all that holds settings.
import { SETTINGS_MENTION } from "../../../documents/mentions";
import {
  type DataMap,
  type DataNode,
  type DataText,
  fieldName,
  fieldOf,
  textOfData,
} from "../../../syntax/data";
import { readJson } from "../../../syntax/json";
import { readYaml } from "../../../syntax/yaml-data";
import type { Reading } from "../../setting";
import { readFlinkLines } from "../files/flink-lines";
import { readSparkProperties } from "../properties";
import type { SqlText } from "../tables/in-sql";
import { readCommandText, readWordList } from "./launches";
import { readMap, readPairLines, readPairList } from "./maps";
import type { DataFile } from "./pairs";
import { readSql, sqlOf } from "./scripts";

/** These fields hold prose, samples, records of past runs, or data for other tools. */
const NOT_SETTINGS =
  /^(?:descriptions?|summary|docs?|documentation|help|notes?|comments?|message|examples?|annotations|labels|matchLabels|tags|custom_tags|Spark Properties|status|asserts)$/;

/** A text in a text in a text is as far as real files go. */
const MAX_NESTED_TEXTS = 3;

/** The pairs of fields in which a command's first words are followed by the rest. */
const COMMAND_FIELDS = [
  ["command", "args"],
  ["entrypoint", "command"],
  ["entrypoint", "args"],
  ["command", "source"],
] as const;

export class DataWalk {
  readonly readings: Reading[] = [];
  readonly scripts: SqlText[] = [];
  /** An alias leads to a node a second time. */
  private readonly seen = new Set<DataNode>();

  constructor(private readonly data: DataFile) {}

  /** `name` is what the node is called, and `level` counts the strings that it lies in. */
  visit(node: DataNode, name: string, level: number): void {
    if (this.seen.has(node)) return;
    this.seen.add(node);
    if (node.kind === "map") this.map(node, name, level);
    else if (node.kind === "text") this.text(node, name, level);
    else if (node.kind === "list") {
      const isRead =
        this.take(readPairList(this.data, node, name)) ||
        this.take(readWordList(this.data, node.items));
      if (!isRead) for (const item of node.items) this.visit(item, name, level);
    } else for (const part of node.parts ?? []) this.visit(part, name, level);
  }

  /** Keeps a reading, and tells whether it holds anything. */
  private take(reading: Reading): boolean {
    const { groups, problems, tables = [] } = reading;
    return groups.length + problems.length + tables.length > 0 && this.readings.push(reading) > 0;
  }

  private map(map: DataMap, name: string, level: number): void {
    const isRead = this.take(readMap(this.data, map, name));
    if (!isRead) this.commands(map, name);
    for (const { key, value } of map.entries) {
      const field = key.content.text;
      const isSettingsValue = isRead && (value.kind === "text" || field.includes("."));
      if (!isSettingsValue && !NOT_SETTINGS.test(field))
        this.visit(value, nameOf(map, field), level);
    }
  }

  private commands(map: DataMap, name: string): void {
    const read = (nodes: readonly DataNode[], launcher?: string): void => {
      if (nodes.some((node) => this.seen.has(node))) return;
      const words = nodes.flatMap((node) => (node.kind === "list" ? node.items : node));
      if (this.take(readWordList(this.data, words, launcher)))
        for (const node of nodes) this.seen.add(node);
    };
    const parameters = fieldOf(map, "parameters");
    if (fieldName(name) === "sparksubmittask" && parameters) read([parameters], "spark-submit");
    for (const fields of COMMAND_FIELDS) {
      const [head, tail] = fields.map((field) => fieldOf(map, field));
      const isOneWord = /^\S+$/.test(textOfData(head) ?? "");
      if (head && tail?.kind === "list" && (head.kind === "list" || isOneWord)) read([head, tail]);
    }
  }

  private text(node: DataText, name: string, level: number): void {
    const { data } = this;
    const { file, masked } = data;
    const { text } = node.content;
    const sql = sqlOf(data, node);
    if (sql) {
      this.scripts.push(sql);
      this.take(readSql(data, node, sql));
      return;
    }
    const isFile = node.isVerbatim === true && level === 0;
    if (isFile && /^spark-?defaults(?:\.conf)?$|^spark\.properties$/i.test(name))
      this.take(readSparkProperties(file, node.span, masked));
    else if (isFile && name === "flink-conf.yaml")
      this.take(readFlinkLines(file, masked, node.span, name));
    else if (mayHoldMore(text, name)) {
      const before = this.readings.length;
      if (level < MAX_NESTED_TEXTS)
        for (const root of dataIn(node)) this.visit(root, name, level + 1);
      const isRead = this.readings.length > before || this.take(readPairLines(data, node, name));
      if (!isRead) this.take(readCommandText(data, node, name));
    }
  }
}

function mayHoldMore(text: string, name: string): boolean {
  // The variable of Flink's image has a reader of its own.
  if (name === "FLINK_PROPERTIES" || text.startsWith("FLINK_PROPERTIES=")) return false;
  const mayBeCommand = /--conf|\.sh\s/.test(text) || fieldName(name) === "sparksubmitparameters";
  return mayBeCommand || SETTINGS_MENTION.test(text);
}

/** Returns the data that a string holds, such as a patch, a manifest or a file of a ConfigMap. */
function dataIn({ content }: DataText): DataNode[] {
  const { text } = content;
  const json = /^\s*[[{]/.test(text) ? readJson(content) : undefined;
  if (json) return [json];
  const startsAsYaml = /^(?:\s|#.*\n|---)*(?:- +)?["']?[\w.-]+["']?:\s/.test(text);
  return startsAsYaml && text.includes("\n") ? (readYaml(content) ?? []) : [];
}

/** Some values are named by a field beside them, as EMR's properties by their classification. */
function nameOf(map: DataMap, field: string): string {
  const beside = (other: string): string | undefined => textOfData(fieldOf(map, other));
  if (/^(?:configuration)?properties$/i.test(field)) return beside("classification") ?? field;
  if (field !== "value") return field;
  return beside("path")?.split("/").at(-1) ?? beside("name") ?? field;
}
