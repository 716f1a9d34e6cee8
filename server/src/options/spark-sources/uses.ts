// Which options take effect in which use. One class parses a format's options for reading and for
// writing, so the jars do not tell. The tests try these lists on the real readers and writers.
import { FILE_FORMATS, type Use } from "./variant";

export const READING: readonly Use[] = ["read", "readStream"];
const WRITING: readonly Use[] = ["write", "writeStream"];
const ALL = [...READING, ...WRITING];

const PARSING = `mode columnNameOfCorruptRecord multiLine samplingRatio inferSchema preferDate
  prefersDecimal singleVariantColumn enableDateTimeParsingFallback`;

/** The options of a set that are for fewer uses than the set is. */
const LIMITS: Readonly<Record<string, readonly (readonly [readonly Use[], string])[]>> = {
  csv: [
    [
      READING,
      `${PARSING} enforceSchema maxColumns maxCharsPerColumn nanValue positiveInf negativeInf
      unescapedQuoteHandling inputBufferSize columnPruning`,
    ],
    [WRITING, "quoteAll escapeQuotes extension"],
  ],
  json: [
    [
      READING,
      `${PARSING} primitivesAsString allowComments allowUnquotedFieldNames allowSingleQuotes
      allowNumericLeadingZeros allowBackslashEscapingAnyCharacter allowUnquotedControlChars
      allowNonNumericNumbers dropFieldIfAllNull inferTimestamp`,
    ],
    [WRITING, "ignoreNullFields pretty writeNonAsciiCharacterAsCodePoint sortKeys"],
  ],
  xml: [
    [
      READING,
      `${PARSING} excludeAttribute ignoreSurroundingSpaces ignoreNamespace rowValidationXSDPath
      wildcardColName`,
    ],
    [WRITING, "declaration arrayElementName validateName indent"],
  ],
  text: [[READING, "wholetext"]],
  avro: [
    [READING, "mode ignoreExtension"],
    [WRITING, "compression recordName recordNamespace"],
  ],
  jdbc: [
    [["read"], "fetchsize sessionInitStatement"],
    [
      ["write"],
      `batchsize truncate cascadeTruncate isolationLevel createTableOptions createTableColumnTypes
      tableComment`,
    ],
  ],
  kafka: [
    [WRITING, "topic"],
    [["read"], "endingOffsets endingOffsetsByTimestamp endingTimestamp"],
    [["readStream"], "maxOffsetsPerTrigger minOffsetsPerTrigger maxTriggerDelay"],
  ],
};

const USES_OF_SETS: Readonly<Record<string, readonly Use[]>> = {
  fileRead: READING,
  fileStream: ["readStream"],
  fileWrite: WRITING,
  fileSink: ["writeStream"],
  kafka: READING,
  query: ["writeStream"],
};

export function usesOf(set: string, key: string): readonly Use[] {
  const limit = LIMITS[set]?.find(([, keys]) => keys.split(/\s+/).includes(key));
  return limit?.[0] ?? USES_OF_SETS[set] ?? ALL;
}

/** Returns the sets of options that a format has, its own first. */
export function setsOf(format: string): string[] {
  if (format === "default") return setsOf("parquet");
  const ofFiles = FILE_FORMATS.includes(format)
    ? ["file", "fileRead", "fileStream", "fileWrite", "fileSink"]
    : [];
  return [format, ...ofFiles, "any", "query"];
}
