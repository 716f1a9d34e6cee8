// The classes that a job registers with Flink's serializers. A savepoint lists them, with their
// ids.
import { memo } from "../../../base/memo";
import { locate, type Location } from "../../../base/text";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import { classArgument } from "../../../semantic/values";
import { ancestryOf } from "../../../semantic/symbols/hierarchy";
import type { ClassSymbol } from "../../../semantic/symbols/symbols";
import { symbolOf } from "../../../semantic/symbols/types";
import { parsed } from "../../../semantic/classpath/classes";
import { isTestSource, projectFolderOf } from "../../../project/modules";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { setupFor } from "../setup";
import { jobFiles } from "./matching";

export interface Registration {
  readonly symbol: ClassSymbol;
  readonly how: "kryo" | "pojo" | "either" | "serializer" | "default serializer";
  readonly file: SourceFile;
  readonly at: Location;
}

const CALLS = new Map<string, Registration["how"]>([
  ["registerKryoType", "kryo"],
  ["registerPojoType", "pojo"],
  ["registerType", "either"],
  ["registerTypeWithKryoSerializer", "serializer"],
  ["addDefaultKryoSerializer", "default serializer"],
]);

const ANY_CALL = new RegExp([...CALLS.keys()].join("|"));

const registrationsIn = memo((file: SourceFile): Registration[] => {
  if (!ANY_CALL.test(file.text)) return [];
  const typed = typedFileOf(parsed(file));
  return typed.callsNear(ANY_CALL).flatMap(({ name, expr }) => {
    const [how, argument] = [CALLS.get(name), expr.args[0]];
    const symbol = how && symbolOf(classArgument(typed, argument));
    return how && symbol && argument ? { symbol, how, file, at: locate(file.path, argument) } : [];
  });
});

/** Those that calls make, in the project of a file. */
export const registrationsFor = memo((file: SourceFile) =>
  jobFiles(file.workspace)
    .filter((each) => projectFolderOf(each) === projectFolderOf(file))
    .flatMap(registrationsIn),
);

const configTexts = memo((workspace: Workspace) =>
  workspace
    .files()
    .flatMap((file) =>
      !isTestSource(file) && /serialization.config/i.test(file.text) ? file.text : [],
    ),
);

/** Whether `pipeline.serialization-config` may have an entry for the class. */
export function mayBeConfigured({ workspace }: SourceFile, { simpleName }: ClassSymbol): boolean {
  return configTexts(workspace).some((text) => text.includes(simpleName));
}

/**
 * Whether Kryo is given a serializer for a class. Undefined where the configuration may give it
 * one.
 */
export function hasKryoSerializer(file: SourceFile, symbol: ClassSymbol): boolean | undefined {
  const names = [symbol.name, ...[...ancestryOf(symbol).types.values()].map(({ name }) => name)];
  const serves = ({ how, symbol: { name } }: Registration): boolean =>
    how === "serializer"
      ? name === symbol.name
      : how === "default serializer" && names.includes(name);
  if (registrationsFor(file).some(serves)) return true;
  const namesOne = configTexts(file.workspace).some((text) => text.includes("kryo-type"));
  return namesOne &&
    (mayBeConfigured(file, symbol) ||
      setupFor(file).registered.some((name) => names.includes(name)))
    ? undefined
    : false;
}
