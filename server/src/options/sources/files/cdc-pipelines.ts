// Flink CDC's pipeline files.
import { isMap, isScalar, isSeq, type YAMLMap } from "yaml";
import { hasHole, mask } from "../../../documents/templates";
import type { SourceFile } from "../../../project/workspace";
import { nodeAt, parseYaml, sourceOf, spanOf, type Yaml } from "../../../syntax/yaml";
import { CDC_SECTIONS } from "../../flink-cdc/schema";
import { type CompletionContext, type Group, NOTHING, type Reading } from "../../setting";
import { makeGroup, whole } from "./building";
import { completionContextInLine, keyOf, outlineOf, parentsAt } from "./outline";
import { draftOf, type YamlDialect } from "./yaml-settings";

const DIALECT: YamlDialect = { stringsOnly: false, spell: ({ source }) => source };

/** Other tools have a source and a sink too. They have more sections, or name no `type`. */
export function isCdcPipeline(file: SourceFile): boolean {
  if (!/^\uFEFF?sink:/m.test(file.text)) return false;
  const lines = outlineOf(file.text, whole(file));
  const keys = new Set(lines.map(keyOf));
  const sections = ["source", "sink", ...CDC_SECTIONS];
  const isOnlySections = lines.every(
    ({ parent, name }) => parent !== undefined || sections.includes(name),
  );
  return (
    keys.has("source.type") && keys.has("sink.type") && !keys.has("source.config") && isOnlySections
  );
}

function groupOf(file: SourceFile, yaml: Yaml, section: string, map: YAMLMap): Group {
  const drafts = map.items.flatMap((pair) => {
    const [key, value] = [sourceOf(pair.key), yaml.resolve(pair.value)];
    if (key === undefined || hasHole(key) || (isScalar(value) && value.value === null)) return [];
    return draftOf(file, yaml, DIALECT, { map, pair, key, parent: undefined, borrowed: false });
  });
  const schema = `flink-cdc:${section}` as const;
  return makeGroup(
    { file, schema, medium: "manifest", span: spanOf(map), open: true, add: () => undefined },
    drafts,
  );
}

export function readCdcPipeline(file: SourceFile): Reading {
  const masked = mask(file.text);
  const yaml = parseYaml(masked, whole(file));
  if (yaml.fault)
    return { groups: [], problems: [{ kind: "syntax", cause: "invalid", ...yaml.fault }] };
  if (yaml.broken || masked.generated) return NOTHING;
  const groups = CDC_SECTIONS.flatMap((section) => {
    const node = nodeAt(yaml, yaml.documents[0]?.contents, section);
    const maps = (isSeq(node) ? node.items : [node]).filter((each) => isMap(each));
    return maps.map((map) => groupOf(file, yaml, section, map));
  });
  return { groups, problems: [] };
}

export function cdcCompletionContextAt(
  file: SourceFile,
  offset: number,
): CompletionContext | undefined {
  const [section, ...inner] = parentsAt(file.text, whole(file), offset).filter(
    ({ name }) => name !== "-",
  );
  if (!section || inner.length > 0 || !CDC_SECTIONS.includes(section.name)) return undefined;
  return completionContextInLine(file.text, offset, {
    schema: `flink-cdc:${section.name}`,
    medium: "manifest",
  });
}
