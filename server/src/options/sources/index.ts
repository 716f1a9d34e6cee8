import type { SourceFile } from "../../project/workspace";
import type { Source } from "../setting";
import { jvmSource } from "./jvm";
import { pythonSource } from "./python";
import { shellSource } from "./shell";
import { sqlSource } from "./sql";
import { propertiesSource } from "./properties";
import { xmlSource } from "./xml";
import { yamlSource } from "./yaml";

const sources = (): readonly (readonly [RegExp, Source])[] => [
  [/\.(?:java|scala)$/, jvmSource],
  [/\.py$/, pythonSource],
  [/\.sh$/, shellSource],
  [/\.sql$/, sqlSource],
  [/\.(?:conf|properties)$/, propertiesSource],
  [/-site\.xml$/, xmlSource],
  [/\.ya?ml$/, yamlSource],
];

export function sourceFor({ path }: SourceFile): Source | undefined {
  return sources().find(([name]) => name.test(path))?.[1];
}
