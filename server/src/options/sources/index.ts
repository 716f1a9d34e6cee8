import { once } from "../../base/memo";
import { isTemplate, type KindId, kindOf } from "../../documents/kinds";
import type { SourceFile } from "../../project/workspace";
import type { Reading, Source } from "../setting";
import { joined } from "./files/building";
import { codeSource } from "./code";
import { readDataInCode } from "./data-in-code/source";
import { optionContextInCode } from "./data-sources/completion";
import { readSourceOptions } from "./data-sources/in-code";
import { optionContextInScript, readScriptOptions } from "./data-sources/in-sql";
import { dockerfileSource } from "./dockerfile";
import { shellSource } from "./shell";
import { confContextAt } from "./shell/completion";
import { sqlSource } from "./sql";
import { readSqlInCode, setContextInCode } from "./sql-in-code";
import { propertiesSource } from "./properties";
import { contextInReading } from "./structured/completion";
import { structuredSource } from "./structured/source";
import { tableContextInCode, tableContextInScript } from "./tables/completion";
import { readTablesInCode } from "./tables/in-code";
import { readTablesInScript } from "./tables/in-sql";
import { templateSource } from "./template-files";
import { xmlSource } from "./xml";
import { yamlSource } from "./yaml";

function readSettingsInCode(file: SourceFile): Reading {
  const found = codeSource.read(file);
  return joined([found, readDataInCode(file, found)]);
}

const inCode: Source = {
  read: (file) =>
    joined([
      readSettingsInCode(file),
      readSqlInCode(file),
      readSourceOptions(file),
      readTablesInCode(file),
    ]),
  completionContextAt: (file, offset) =>
    codeSource.completionContextAt(file, offset) ??
    optionContextInCode(file, offset) ??
    setContextInCode(file, offset) ??
    tableContextInCode(file, offset) ??
    confContextAt(file, offset) ??
    contextInReading(file, readDataInCode(file, codeSource.read(file)), offset),
};

const inScript: Source = {
  read: (file) => joined([sqlSource.read(file), readScriptOptions(file), readTablesInScript(file)]),
  completionContextAt: (file, offset) =>
    sqlSource.completionContextAt(file, offset) ??
    optionContextInScript(file, offset) ??
    tableContextInScript(file, offset),
};

/** The reader of the settings in each kind of file that can hold some. */
const sources = once((): Partial<Record<KindId, Source>> => ({
  java: inCode,
  scala: inCode,
  python: inCode,
  shell: shellSource,
  dockerfile: dockerfileSource,
  sql: inScript,
  properties: propertiesSource,
  "spark-defaults": propertiesSource,
  "hadoop-site": xmlSource,
  yaml: structuredSource(yamlSource),
  json: structuredSource(),
  terraform: structuredSource(),
  "flink-conf": yamlSource,
}));

export function sourceFor({ path }: SourceFile): Source | undefined {
  const kind = kindOf(path);
  const source = kind && sources()[kind.id];
  return source && isTemplate(path) ? templateSource(source) : source;
}
