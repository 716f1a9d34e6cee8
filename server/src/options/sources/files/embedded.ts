// Flink's files inside a YAML block: FLINK_PROPERTIES in a container's environment, and the data of
// a ConfigMap.
import { type Document, isMap, isScalar, visit } from "yaml";
import { lineEnd } from "../../../base/layout";
import { type Span, textIn } from "../../../base/text";
import { nodeAt, sourceOf, spanOf, type Yaml } from "../../../syntax/yaml";

export interface Embedded {
  readonly format: "compose" | "flink-conf.yaml" | "config.yaml";
  readonly region: Span;
  /** It is one line of a scalar, so no line can be added or removed. */
  readonly inline?: boolean;
}

const VARIABLE = "FLINK_PROPERTIES";

/**
 * Returns a scalar's region only if the file has the text as the engine gets it, apart from
 * indentation: nothing is folded or escaped.
 */
function regionOf(text: string, node: unknown): Omit<Embedded, "format"> | undefined {
  if (!isScalar(node)) return undefined;
  const { start, end } = spanOf(node);
  if (node.type === "BLOCK_LITERAL")
    return { region: { start: Math.min(lineEnd(text, start) + 1, end), end } };
  const region = node.type === "PLAIN" ? { start, end } : { start: start + 1, end: end - 1 };
  return node.source && textIn(text, region) === node.source ? { region, inline: true } : undefined;
}

function variablesIn(text: string, yaml: Yaml, document: Document.Parsed): Embedded[] {
  const found: Embedded[] = [];
  const take = (node: unknown, lead = ""): void => {
    const place = regionOf(text, node);
    if (!place) return;
    const start = text.indexOf(lead, place.region.start) + lead.length;
    found.push({ ...place, format: "compose", region: { ...place.region, start } });
  };
  visit(document, {
    Map(_, map) {
      const isEntry = sourceOf(nodeAt(yaml, map, "name")) === VARIABLE;
      take(nodeAt(yaml, map, isEntry ? "value" : VARIABLE));
    },
    Scalar(index, scalar) {
      if (typeof index === "number" && scalar.source?.startsWith(`${VARIABLE}=`))
        take(scalar, `${VARIABLE}=`);
    },
  });
  return found;
}

function filesIn(text: string, yaml: Yaml, { contents }: Document.Parsed): Embedded[] {
  const data = nodeAt(yaml, contents, "data");
  if (sourceOf(nodeAt(yaml, contents, "kind")) !== "ConfigMap" || !isMap(data)) return [];
  return (["flink-conf.yaml", "config.yaml"] as const).flatMap((format) => {
    const place = regionOf(text, nodeAt(yaml, data, format));
    return place && !place.inline ? [{ ...place, format }] : [];
  });
}

/** A block that several aliases share comes once. */
export function embeddedIn(text: string, yaml: Yaml): Embedded[] {
  const all = yaml.documents.flatMap((document) => [
    ...variablesIn(text, yaml, document),
    ...filesIn(text, yaml, document),
  ]);
  return [...new Map(all.map((embedded) => [embedded.region.start, embedded])).values()];
}
