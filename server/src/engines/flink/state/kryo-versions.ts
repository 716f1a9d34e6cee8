// Flink 1 writes with Kryo 2.24 and Flink 2 with Kryo 5. Flink takes the two for compatible, but
// their formats differ in parts.
import { atLeast } from "../../../base/version";
import { artifactsOf } from "../../../project/dependencies";
import { moduleFolderOf } from "../../../project/modules";
import { typeOfMember } from "../../../semantic/typing/scala/typer";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { show, type Type } from "../../../semantic/symbols/types";
import { fieldLocation } from "../types/fallbacks";
import type { Break, Comparison, Side } from "./evolution";
import { classesWritten, counterpartIn, writtenFields } from "./kryo-layout";
import { hasKryoSerializer } from "../registrations";

/**
 * Numbers of a fixed width have the other byte order, and Kryo 5 has serializers of its own for
 * these JDK classes.
 */
const CHANGED =
  /^(?:short|char|float|double|java\.lang\.(?:Short|Character|Float|Double)|java\.util\.(?:Optional|UUID)|java\.time\.\w+)$/;

/** The second depends on the first. */
const AVRO_FORMATS = ["flink-avro", "flink-avro-confluent-registry"];

/**
 * Where flink-avro is at hand, Flink registers a serializer for Avro's arrays with every Kryo, and
 * saves that with the state, whatever its type.
 */
function savesAvroSerializers({ file, flink }: Side): boolean {
  if (atLeast(flink, "2.0")) return false;
  const artifacts = artifactsOf(file.workspace, moduleFolderOf(file));
  return AVRO_FORMATS.some((name) => artifacts.includes(`org.apache.flink:${name}`));
}

function hasNewFormat(type: Type, comparison: Comparison): boolean {
  if (type.kind === "array") return hasNewFormat(type.element, comparison);
  if (type.kind === "primitive") return CHANGED.test(type.name);
  if (type.kind !== "class" || type.symbol?.kind === "enum") return false;
  if (type.symbol && hasKryoSerializer(comparison.before.file, type.symbol) !== false) return false;
  return (
    CHANGED.test(type.name) ||
    isSubtype(type, "java.util.Collection") ||
    isSubtype(type, "java.util.Map")
  );
}

/**
 * Returns what keeps one version of Kryo from reading a value that the other wrote. `path` names
 * the value.
 */
export function versionBreaks(type: Type, path: string, comparison: Comparison): Break[] {
  const misread = (what: string, part: Type, at?: Break["at"]): Break => ({
    effect: "fails",
    cause: "kryo-version",
    at,
    change: `Kryo writes ${what}, and its format for ${show(part)} differs between Flink 1 and Flink 2`,
  });
  if (hasNewFormat(type, comparison)) return [misread(path, type)];
  const breaks = classesWritten(type, comparison).flatMap((symbol) => {
    const field =
      symbol.kind === "enum"
        ? undefined
        : writtenFields(symbol).find((each) => hasNewFormat(typeOfMember(each), comparison));
    if (!field) return [];
    const successor = counterpartIn(comparison.after.file.workspace, symbol);
    const now = successor && writtenFields(successor).find(({ name }) => name === field.name);
    return misread(
      `${field.owner.simpleName}.${field.name}`,
      typeOfMember(field),
      now && fieldLocation(now),
    );
  });
  if (breaks.length > 0) return breaks;
  if (savesAvroSerializers(comparison.before)) {
    const change = `Kryo writes ${path}, and with flink-avro on its class path Flink 1 saves Kryo serializers that Flink 2 cannot load`;
    return [{ effect: "fails", cause: "kryo-avro", at: undefined, change }];
  }
  const change = `Kryo writes ${path}, and Flink 1 and Flink 2 have different versions of Kryo`;
  return [{ effect: "fails", cause: "kryo-version", at: undefined, change, only: "perhaps" }];
}
