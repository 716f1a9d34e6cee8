// What a project tells Flink about serialization: which classes it registers, and whether Kryo is
// allowed at all.
import { memo, memoBy, sameItems, sameJson } from "../../base/memo";
import { flinkFiles } from "../../semantic/apis/flink";
import type { Call } from "../../semantic/typing/typed-body";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { constantText } from "../../semantic/constants";
import { classArgument, originOf } from "../../semantic/values";
import type { Expr } from "../../syntax/facts";
import { parsed } from "../../semantic/classpath/classes";
import { isTestSource, moduleFolderOf, projectFolderOf } from "../../project/modules";
import { isCode } from "../../project/identifiers";
import type { SourceFile, Workspace } from "../../project/workspace";
import { mayShareJob } from "../../jobs/flink";

export interface Setup {
  readonly disablesKryo: boolean;
  /** It lets operators pass records on without a copy. */
  readonly reusesObjects: boolean;
  /** It gives Kryo a serializer for some class. */
  readonly hasKryoSerializers: boolean;
  /** The classes that are registered for Kryo. */
  readonly registered: readonly string[];
  /** Those that `pipeline.serialization-config` gives a factory. */
  readonly withFactory: readonly string[];
}

const REGISTERS =
  /^(registerKryoType|registerTypeWithKryoSerializer|addDefaultKryoSerializer|registerType)$/;
const GIVES_SERIALIZER =
  /registerTypeWithKryoSerializer|addDefaultKryoSerializer|kryo-type|default-kryo-serializers/;
const ENTRY =
  /(?<![\w.$])([\w.$]+)["']?\s*:\s*\{?[^{}]*?(?<![\w-])type\s*:\s*["']?(kryo|typeinfo)\b/g;

function fromEntries(text: string): Pick<Setup, "registered" | "withFactory"> {
  const entries = [
    ...text
      .replaceAll("serialization-config", " ")
      .replace(/pipeline\.?\s*:/g, " ")
      .matchAll(ENTRY),
  ];
  const of = (kind: string): string[] =>
    entries.filter((each) => each[2] === kind).map((each) => each[1] ?? "");
  return { registered: of("kryo"), withFactory: of("typeinfo") };
}

function inCode(typed: TypedFile): Setup {
  const calls = typed.callsNear(
    /[gG]enericTypes|GENERIC_TYPES|SERIALIZATION_CONFIG|ObjectReuse|\b(?:register|addDefault|set|put)/,
  );
  const valuesOf = (key: string, constant: string): Expr[] =>
    calls.flatMap(
      ({
        name,
        expr: {
          args: [first, second],
        },
      }) => {
        const isKey =
          ((first?.kind === "select" || first?.kind === "name" || first?.kind === "call") &&
            first.name === constant) ||
          (/^(set|put)/.test(name) && constantText(typed, first) === key);
        return isKey && second ? [second] : [];
      },
    );
  const isFalse = (expr: Expr | undefined): boolean => {
    if (expr?.kind === "call" && (expr.name === "box" || expr.name === "valueOf"))
      return isFalse(expr.args[0]);
    const isConstant = (expr?.kind === "select" || expr?.kind === "call") && expr.name === "FALSE";
    return isConstant || constantText(typed, expr)?.toLowerCase() === "false";
  };
  const disables = ({ name, expr }: Call): boolean =>
    name === "disableGenericTypes" || (name === "setGenericTypes" && isFalse(expr.args[0]));
  const texts = valuesOf("pipeline.serialization-config", "SERIALIZATION_CONFIG").flatMap(
    (value) => {
      const { typed: home, expr } = originOf(typed, value);
      return (expr.kind === "call" ? expr.args : [expr]).map(
        (item) => constantText(home, item) ?? "",
      );
    },
  );
  const entries = fromEntries(texts.join("\n"));
  const registered = calls
    .filter(({ name }) => REGISTERS.test(name))
    .map(({ expr }) => classArgument(typed, expr.args[0]));
  return {
    disablesKryo:
      calls.some(disables) || valuesOf("pipeline.generic-types", "GENERIC_TYPES").some(isFalse),
    reusesObjects:
      calls.some(({ name }) => name === "enableObjectReuse") ||
      !valuesOf("pipeline.object-reuse", "OBJECT_REUSE").every(isFalse),
    hasKryoSerializers: GIVES_SERIALIZER.test(typed.unit.text),
    registered: [
      ...entries.registered,
      ...registered.flatMap((type) => (type?.kind === "class" ? type.name : [])),
    ],
    withFactory: entries.withFactory,
  };
}

function inConfig(text: string): Setup {
  const live = text.replace(/#.*/g, "");
  return {
    disablesKryo: /generic-types["']?\s*[:=]\s*["']?false/i.test(live),
    reusesObjects: /object-reuse["']?\s*[:=]\s*["']?true/i.test(live),
    hasKryoSerializers: GIVES_SERIALIZER.test(live),
    ...fromEntries(live.includes("serialization-config") ? live : ""),
  };
}

const setupIn = memo(
  (file: SourceFile) => (isCode(file) ? inCode(typedFileOf(parsed(file))) : inConfig(file.text)),
  {
    same: sameJson,
  },
);

const mentionsSetup = memo((file: SourceFile) =>
  /generic.?types|object.?reuse|serialization.config|register(Kryo)?Type|Kryo.?Serializer/i.test(
    file.text,
  ),
);

const setupFiles = memo(
  (workspace: Workspace) =>
    [
      ...flinkFiles(workspace),
      ...workspace.files().filter(({ path }) => /\.(ya?ml|sh)$/.test(path)),
    ].filter((file) => !isTestSource(file) && mentionsSetup(file)),
  { same: sameItems },
);

const setupOfModule = memoBy(
  (workspace: Workspace, key): Setup => {
    const [module, project] = key.split("\n");
    const files = setupFiles(workspace).filter(
      (file) => projectFolderOf(file) === project || moduleFolderOf(file) === "",
    );
    return {
      disablesKryo: files.some(
        (file) => moduleFolderOf(file) === module && setupIn(file).disablesKryo,
      ),
      reusesObjects: files.some((file) => setupIn(file).reusesObjects),
      hasKryoSerializers: files.some((file) => setupIn(file).hasKryoSerializers),
      registered: files.flatMap((file) => setupIn(file).registered),
      withFactory: files.flatMap((file) => setupIn(file).withFactory),
    };
  },
  { same: sameJson },
);

/**
 * Kryo counts as disabled only by the file's own module, and not by another job's code. A
 * registration counts anywhere in its project.
 */
export const setupFor = memo(
  (file: SourceFile): Setup => {
    const module = moduleFolderOf(file);
    const setup = setupOfModule(file.workspace, `${module}\n${projectFolderOf(file)}`);
    if (!setup.disablesKryo) return setup;
    const disablers = setupFiles(file.workspace).filter(
      (each) => moduleFolderOf(each) === module && setupIn(each).disablesKryo,
    );
    return { ...setup, disablesKryo: disablers.some((each) => mayShareJob(each, file)) };
  },
  { same: sameJson },
);
