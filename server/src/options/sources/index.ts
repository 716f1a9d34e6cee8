import { type KindId, kindOf } from "../../documents/kinds";
import type { SourceFile } from "../../project/workspace";
import type { Source } from "../setting";
import { joined } from "./files/building";
import { codeSource } from "./code";
import { optionContextInCode } from "./data-sources/completion";
import { readSourceOptions } from "./data-sources/in-code";
import { optionContextInScript, readScriptOptions } from "./data-sources/in-sql";
import { shellSource } from "./shell";
import { sqlSource } from "./sql";
import { readSqlInCode, setContextInCode } from "./sql-in-code";
import { propertiesSource } from "./properties";
import { structuredSource } from "./structured/source";
import { tableContextInCode, tableContextInScript } from "./tables/completion";
import { readTablesInCode } from "./tables/in-code";
import { readTablesInScript } from "./tables/in-sql";
import { xmlSource } from "./xml";
import { yamlSource } from "./yaml";

const inCode: Source = {
  read: (file) =>
    joined([
      codeSource.read(file),
      readSqlInCode(file),
      readSourceOptions(file),
      readTablesInCode(file),
    ]),
  completionContextAt: (file, offset) =>
    codeSource.completionContextAt(file, offset) ??
    optionContextInCode(file, offset) ??
    setContextInCode(file, offset) ??
    tableContextInCode(file, offset),
};

const inScript: Source = {
  read: (file) => joined([sqlSource.read(file), readScriptOptions(file), readTablesInScript(file)]),
  completionContextAt: (file, offset) =>
    sqlSource.completionContextAt(file, offset) ??
    optionContextInScript(file, offset) ??
    tableContextInScript(file, offset),
};

/** The reader of the settings in each kind of file that can hold some. */
const sources = (): Partial<Record<KindId, Source>> => ({
  java: inCode,
  scala: inCode,
  python: inCode,
  shell: shellSource,
  sql: inScript,
  properties: propertiesSource,
  "spark-defaults": propertiesSource,
  "hadoop-site": xmlSource,
  yaml: structuredSource(yamlSource),
  json: structuredSource(),
  terraform: structuredSource(),
  "flink-conf": yamlSource,
});

export function sourceFor({ path }: SourceFile): Source | undefined {
  const kind = kindOf(path);
  return kind && sources()[kind.id];
}
