// Command lines in a data file: a container's words, a script, or a cloud job's parameters.
import { locate } from "../../../base/text";
import { Fragment } from "../../../documents/fragment";
import { FLINK_NAMESPACE } from "../../../documents/mentions";
import { mask } from "../../../documents/templates";
import { type DataNode, type DataText, fieldName } from "../../../syntax/data";
import { engineOfKeys } from "../../owner";
import { NOTHING, type Reading } from "../../setting";
import { readCommandWords, readShellText, readSubmitParameters } from "../commands";
import { joined } from "../files/building";
import { type DataFile, type DataPair, keyOfPair, partOfText, readPairs } from "./pairs";

const NAMES_LAUNCHER =
  /\b(?:spark[23]?-(?:submit|shell|sql)|pyspark|flink["']?[\s\\]+run|(?:session|job|manager|client|gateway)\.sh|aws|gcloud|databricks|config\.yaml|flink-conf\.yaml|spark-defaults\.conf)\b/;

/** The commands of Flink's image, which hand their arguments to the script of the same name. */
const IMAGE_COMMAND = /^(?:standalone-job|jobmanager|taskmanager)$/;

/** A bare name of a launcher, such as a container may have, starts nothing that can be judged. */
function ifTelling(reading: Reading): Reading {
  const { groups, problems } = reading;
  const tells = groups.some(({ settings, program }) => settings.length > 0 || program?.mainClass);
  return tells || problems.length > 0 ? reading : NOTHING;
}

/** Where a template adds or drops lines, the command that is written is not the one that runs. */
function isGenerated({ file, masked }: DataFile, nodes: readonly DataNode[]): boolean {
  const written = () => file.text.slice(nodes[0]?.span.start, nodes.at(-1)?.span.end);
  return masked.generated && mask(written()).generated;
}

/** Reads the words of a command. `launcher` names the program where they are only its arguments. */
export function readWordList(
  data: DataFile,
  items: readonly DataNode[],
  launcher?: string,
): Reading {
  const { file } = data;
  const words = items.map((item) =>
    item.kind === "text" ? item.content : Fragment.hole(locate(file.path, item.span)),
  );
  if (!words.some(({ text }) => text.startsWith("-"))) return NOTHING;
  const skipped = words[0]?.text.endsWith("docker-entrypoint.sh") ? 1 : 0;
  const first = words[skipped]?.text ?? "";
  const readLaunch = (): Reading =>
    IMAGE_COMMAND.test(first)
      ? readCommandWords(file, words.slice(skipped + 1), `${first}.sh`)
      : readCommandWords(file, words.slice(skipped), launcher);
  const reading = isGenerated(data, items) ? NOTHING : ifTelling(readLaunch());
  return reading === NOTHING ? readOptionsAmong(data, items) : reading;
}

/** Reads the `--conf` and `-D` options among words whose program is not known. */
function readOptionsAmong(data: DataFile, items: readonly DataNode[]): Reading {
  const texts = items.filter((item) => item.kind === "text");
  const pairs = texts.flatMap((item, i) => {
    const isAfterFlag = /^(?:--conf|-D)$/.test(texts[i - 1]?.content.text ?? "");
    const found = /^(--conf[= ]|-D)?([\w.-]+)=/.exec(item.content.text);
    if (!found || (!isAfterFlag && !found[1]) || /\s--?\w/.test(item.content.text)) return [];
    const { length } = found[0];
    return {
      key: partOfText(item, found[1]?.length ?? 0, length - 1),
      value: partOfText(item, length),
    };
  });
  return readLoosePairs(data, pairs);
}

function readLoosePairs(data: DataFile, pairs: readonly DataPair[]): Reading {
  const sparks = pairs.filter((pair) => keyOfPair(pair).startsWith("spark."));
  const flinks = pairs.filter((pair) => keyOfPair(pair).search(FLINK_NAMESPACE) === 0);
  return joined(
    [sparks, flinks].map((own) => {
      const schema = engineOfKeys(data.file, own.map(keyOfPair));
      const span = { start: own[0]?.key.span.start ?? 0, end: own.at(-1)?.value.span.end ?? 0 };
      return schema ? readPairs(data, { schema, span }, own) : NOTHING;
    }),
  );
}

const OPTION_IN_TEXT = /(?:(?<!\S)(?:--conf[\s=]+["']?|-D)|^)([\w.-]+)=(\S*)/dg;

/** Reads the options in a text. Glue has the first `--conf` as the text's name. */
function readOptionsIn(data: DataFile, node: DataText, name: string): Reading {
  const { text } = node.content;
  const pairs = [...text.matchAll(OPTION_IN_TEXT)].flatMap(({ 0: found, index, indices }) => {
    const [, key, value] = indices ?? [];
    const isComment = /(?:^|\s)#[^\n]*$/.test(text.slice(Math.max(index - 200, 0), index));
    if (!key || !value || isComment || (key[0] === 0 && name !== "--conf")) return [];
    const written = partOfText(node, ...value);
    // Quotes and blanks are for a shell or a parser that is not known.
    const isWhole =
      !/["'\\;`]/.test(found) &&
      /^\s*(?:$|\\\s|--conf|-D)/.test(text.slice(value[1], value[1] + 100));
    const unknown = { kind: "computed", span: written.span } as const;
    return { key: partOfText(node, ...key), value: isWhole ? written : unknown };
  });
  return readLoosePairs(data, pairs);
}

/** Reads a text that may be a script, a command, or some of its options. */
export function readCommandText(data: DataFile, node: DataText, name: string): Reading {
  const { content } = node;
  if (name !== "--conf" && !/(?:^|\s)-{1,2}\w/.test(content.text)) return NOTHING;
  const readLaunch = (): Reading => {
    if (fieldName(name) === "sparksubmitparameters")
      return readSubmitParameters(data.file, content);
    return NAMES_LAUNCHER.test(content.text) ? readShellText(data.file, content) : NOTHING;
  };
  const reading = isGenerated(data, [node]) ? NOTHING : ifTelling(readLaunch());
  return reading === NOTHING ? readOptionsIn(data, node, name) : reading;
}
