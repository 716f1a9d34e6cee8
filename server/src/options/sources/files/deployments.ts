// Kubernetes manifests and Compose files.
import { lineStart } from "../../../base/layout";
import { memo } from "../../../base/memo";
import { MirroredFile } from "../../../project/assumption";
import type { SourceFile } from "../../../project/workspace";
import type { Change, Reading, CompletionContext } from "../../setting";
import { joined, makeGroup, tooDeep, whole } from "./building";
import { textIn } from "../../../base/text";
import { type Embedded, embeddedIn } from "./embedded";
import { isMostlyFlinks } from "./flink-files";
import { readFlinkLines } from "./flink-lines";
import { readFlinkProperties } from "./flink-properties";
import { readFlinkYaml } from "./flink-yaml";
import { FIELDS, MANIFEST_KIND, manifestGroups } from "./manifests";
import { parentsAt, completionContextInLine } from "./outline";
import { mask, type Masked } from "../../../documents/templates";
import { parseYaml, type Yaml } from "../../../syntax/yaml";

export function isDeployment({ text }: SourceFile): boolean {
  if (text.includes("FLINK_PROPERTIES") || MANIFEST_KIND.test(text)) return true;
  return (
    text.includes("ConfigMap") &&
    (text.includes("flink-conf.yaml:") ||
      (text.includes("config.yaml:") && /flink|taskmanager/i.test(text)))
  );
}

const treeOf = memo((file: SourceFile): { masked: Masked; yaml: Yaml } => {
  // No version changes how a text parses.
  if (file instanceof MirroredFile) return treeOf(file.original);
  const masked = mask(file.text);
  return { masked, yaml: parseYaml(masked, whole(file)) };
});

/** Returns a deployment's tree, which is kept anyway, so that no other reader parses it again. */
export function deploymentTreeOf(file: SourceFile): Yaml | undefined {
  return isDeployment(file) ? treeOf(file).yaml : undefined;
}

const parsed = memo((file: SourceFile) => {
  const { masked, yaml } = treeOf(file);
  const isFlinks = ({ format, region }: Embedded): boolean =>
    format !== "config.yaml" || isMostlyFlinks(file, region);
  return { masked, yaml, embedded: embeddedIn(masked.text, yaml).filter(isFlinks) };
});

export function readDeployment(file: SourceFile): Reading {
  const { masked, yaml, embedded } = parsed(file);
  if (yaml.tooDeep) return { groups: [], problems: [tooDeep(whole(file))] };
  if (yaml.broken) {
    const { fault } = yaml;
    return {
      groups: [],
      problems: fault
        ? [{ kind: "syntax", span: fault.span, cause: "invalid", reason: fault.reason }]
        : [],
    };
  }
  const groups = yaml.documents.flatMap(({ contents }) =>
    manifestGroups(file, yaml, contents, masked.generated),
  );
  return joined([
    { groups, problems: [] },
    ...embedded.map((each) => readEmbedded(file, masked, each)),
  ]);
}

function readEmbedded(
  file: SourceFile,
  masked: Masked,
  { format, region, inline }: Embedded,
): Reading {
  if (format === "config.yaml") return readFlinkYaml(file, masked, region);
  if (format === "flink-conf.yaml") return readFlinkLines(file, masked, region, format);
  const { groups, problems } = readFlinkProperties(file, masked, region);
  if (!inline) return { groups, problems };
  const none = (): undefined => undefined;
  const withinLine = (change: Change): Change => (change?.length === 1 ? change : undefined);
  return {
    groups: groups.map((group) =>
      makeGroup(
        { ...group, add: none },
        group.settings.map(({ unguardedEdits, ...setting }) => ({
          ...setting,
          rename: unguardedEdits.rename,
          remove: none,
          setValue: (value) => withinLine(unguardedEdits.setValue(value)),
        })),
      ),
    ),
    problems: problems.map((problem) => ({ ...problem, repair: undefined })),
  };
}

/** A block does not own the blank lines after it, though one may be indented to go on with it. */
function isInBlock(text: string, { region, inline }: Embedded, offset: number): boolean {
  if (inline || offset < region.start || text.slice(region.end, offset).trim() !== "") return false;
  const indent =
    /[\r\n]( +)\S/.exec(textIn(text, { ...region, start: region.start - 1 }))?.[1]?.length ?? 1;
  return offset - lineStart(text, offset) >= indent;
}

export function deploymentCompletionContextAt(
  file: SourceFile,
  offset: number,
): CompletionContext | undefined {
  const { masked, embedded } = parsed(file);
  const { text } = masked;
  const block = embedded.find((each) => isInBlock(text, each, offset));
  if (block) {
    if (lineStart(text, offset) < block.region.start - 1) return undefined;
    const parents = block.format === "config.yaml" ? parentsAt(text, block.region, offset) : [];
    return completionContextInLine(
      text,
      offset,
      { schema: "flink", medium: block.format },
      parents,
    );
  }
  const parents = MANIFEST_KIND.test(text) ? parentsAt(text, whole(file), offset) : [];
  const index = parents.findIndex(({ name }) => FIELDS.has(name));
  const schema = FIELDS.get(parents[index]?.name ?? "");
  return (
    schema &&
    completionContextInLine(
      text,
      offset,
      { schema, medium: "manifest", stringsOnly: true },
      parents.slice(index + 1),
    )
  );
}
