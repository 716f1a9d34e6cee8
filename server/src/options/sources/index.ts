import { type KindId, kindOf } from "../../documents/kinds";
import type { SourceFile } from "../../project/workspace";
import type { Source } from "../setting";
import { joined } from "./files/building";
import { codeSource } from "./code";
import { shellSource } from "./shell";
import { sqlSource } from "./sql";
import { readSqlInCode } from "./sql-in-code";
import { propertiesSource } from "./properties";
import { xmlSource } from "./xml";
import { yamlSource } from "./yaml";

function withSql(source: Source): Source {
  return { ...source, read: (file) => joined([source.read(file), readSqlInCode(file)]) };
}

/** The reader of the settings in each kind of file that can hold some. */
const sources = (): Partial<Record<KindId, Source>> => ({
  java: withSql(codeSource),
  scala: withSql(codeSource),
  python: withSql(codeSource),
  shell: shellSource,
  sql: sqlSource,
  properties: propertiesSource,
  "spark-defaults": propertiesSource,
  "hadoop-site": xmlSource,
  yaml: yamlSource,
  "flink-conf": yamlSource,
});

export function sourceFor({ path }: SourceFile): Source | undefined {
  const kind = kindOf(path);
  return kind && sources()[kind.id];
}
