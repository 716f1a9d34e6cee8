// Fixes that add to a job's set-up, right after it gets its `StreamExecutionEnvironment`.
import { contains, type Span } from "../../base/text";
import { atLeast } from "../../base/version";
import { compiledVersion } from "../../engines/flink/compiled-against";
import { jobsAt, jobsOf, mainsRunning } from "../../jobs/flink";
import { type FlinkProgram, mainProgramsSeeing } from "../../jobs/flink-programs";
import { dependsOnFlink } from "../../semantic/apis/flink";
import { ENVIRONMENT } from "../../engines/flink/names";
import { allClassesIn } from "../../semantic/local-classes";
import { type TypedFile, typedFileOf } from "../../semantic/typing/typed-file";
import { typeOfMember } from "../../semantic/typing/scala/typer";
import { type ClassSymbol, shortName, type Unit } from "../../semantic/symbols/symbols";
import { classType, isClass, UNKNOWN } from "../../semantic/symbols/types";
import { hasModifier } from "../../syntax/facts";
import { parsed, subclassesOf } from "../../semantic/classpath/classes";
import { isOnClassPath, isTestSource } from "../../project/modules";
import { isScala } from "../../project/identifiers";
import type { SourceFile } from "../../project/workspace";
import type { Fix } from "../fix";
import { JavaEditor } from "../java-editor";
import { ScalaEditor } from "../scala-editor";
import { isOwnStatement } from "./operator-call";
import { isVisibleFrom } from "./writable";
import { NameSet } from "../../syntax/tokens";

export interface JobSetup {
  readonly file: SourceFile;
  readonly unit: Unit;
  readonly declaration: Span & { readonly name: string };
}

type Declared = Omit<JobSetup, "file">;

/** A Java variable that holds the environment is declared with one of these. */
const DECLARES_ENVIRONMENT = new NameSet([shortName(ENVIRONMENT), "var"]);

function setupsIn(file: SourceFile): JobSetup[] {
  const typed = typedFileOf(parsed(file));
  const setups = isScala(file) ? scalaSetupsIn(file, typed) : javaSetupsIn(typed);
  return setups.length > 0 && typed.unit.facts.damaged
    ? []
    : setups.map((setup) => ({ ...setup, file }));
}

function javaSetupsIn(typed: TypedFile): Declared[] {
  const variables = typed.bodiesNaming(DECLARES_ENVIRONMENT).flatMap((body) => body.variables);
  return variables.flatMap(({ type, declaration }) =>
    isClass(type, ENVIRONMENT) &&
    declaration?.value?.kind === "call" &&
    isOwnStatement(typed, declaration)
      ? { unit: typed.unit, declaration }
      : [],
  );
}

/** In an `object` that extends `App`, the environment is a field. */
function scalaSetupsIn(file: SourceFile, typed: TypedFile): Declared[] {
  const { unit } = typed;
  const variables = typed.bodies().flatMap((body) => body.variables);
  const fields = allClassesIn(file)
    .flatMap((symbol) => symbol.fields())
    .filter(({ declaration }) => declaration?.initializer && !hasModifier(declaration, "lazy"));
  return [
    ...variables.filter(
      ({ declaration }) => declaration?.value && isOwnStatement(typed, declaration),
    ),
    ...fields.map((field) => ({ type: typeOfMember(field), declaration: field.declaration })),
  ].flatMap(({ type, declaration }) =>
    declaration && type.kind === "class" && shortName(type.name) === shortName(ENVIRONMENT)
      ? { unit, declaration }
      : [],
  );
}

/** Returns what differs between the two languages in a set-up statement. */
function dialectOf({ unit }: JobSetup) {
  if (unit.facts.language === "java") {
    const editor = new JavaEditor(unit);
    const classLiteral = ({ name }: ClassSymbol): string => `${editor.name(name)}.class`;
    const list = (): string => `${editor.name("java.util.List")}.of`;
    return { editor, classLiteral, list, config: "getConfig()", no: "false", end: ";" };
  }
  const editor = new ScalaEditor(unit);
  const classLiteral = (symbol: ClassSymbol): string =>
    `classOf[${editor.type(
      classType(
        symbol,
        symbol.typeParams.map(() => UNKNOWN),
      ),
    )}]`;
  return {
    editor,
    classLiteral,
    list: () => "java.util.Arrays.asList",
    config: "getConfig",
    no: "java.lang.Boolean.FALSE",
    end: "",
  };
}

function setupsRunBy(main: FlinkProgram): JobSetup[] {
  return [...main.paths]
    .flatMap((path) => main.file.workspace.file(path) ?? [])
    .filter(dependsOnFlink)
    .flatMap(setupsIn)
    .filter(({ file, declaration }) => mainsRunning(file, declaration.start).includes(main));
}

/** Tells whether a job that has no part in a use may run a set-up too. */
function servesOtherJob({ file, declaration }: JobSetup, mains: readonly FlinkProgram[]): boolean {
  const isStranger = (main: FlinkProgram): boolean => !mains.includes(main);
  // A job whose walk has gaps may run more than it is seen to.
  const mayRunIt = (main: FlinkProgram): boolean =>
    main.walk.gaps.length > 0 && jobsOf(file).includes(main.file) && main.file !== file;
  return (
    mainsRunning(file, declaration.start).some(isStranger) ||
    mainProgramsSeeing(file).filter(isStranger).some(mayRunIt)
  );
}

/**
 * Returns the set-up that a use belongs to: the last before it in its method, or else the only one
 * that its only job runs. There is none where another job would change with it.
 */
export function jobSetupFor(file: SourceFile, offset: number): JobSetup | undefined {
  const mains = jobsAt(file, offset).flatMap(({ main }) => main ?? []);
  const setup = nearestSetup(file, offset, mains);
  return setup && !servesOtherJob(setup, mains) ? setup : undefined;
}

function nearestSetup(
  file: SourceFile,
  offset: number,
  [job, ...otherJobs]: readonly FlinkProgram[],
): JobSetup | undefined {
  const own = setupsIn(file);
  const methods = parsed(file).classes.flatMap(({ source }) => source?.declaration.methods ?? []);
  const method = methods.findLast((each) => contains(each, offset));
  const before = own.findLast(
    ({ declaration: { start } }) => method && contains(method, start) && start < offset,
  );
  if (before) return before;
  if (otherJobs.length > 0) return undefined;
  // With no entry point in sight, an environment that the file itself makes is the only clue.
  const [only, ...others] = job ? setupsRunBy(job) : own;
  return others.length === 0 ? only : undefined;
}

function configure(
  editor: JavaEditor | ScalaEditor,
  { declaration }: JobSetup,
  option: string,
  value: string,
): string {
  const [configuration, options] = ["Configuration", "PipelineOptions"].map((name) =>
    editor.name(`org.apache.flink.configuration.${name}`),
  );
  return `${declaration.name}.configure(new ${configuration ?? ""}().set(${options ?? ""}.${option}, ${value}`;
}

/**
 * Tells whether a class literal can name a class. Scala 2 has none for an object, and the JVM's
 * flags do not tell that a Scala class is private.
 */
function isNameable({ source }: ClassSymbol): boolean {
  if (source?.unit.facts.language !== "scala") return true;
  return (
    !source.declaration.isObject &&
    !source.declaration.modifiers.some(({ word }) => /^(?:private|protected)/.test(word))
  );
}

/** Registers a class with Kryo. That leaves the type with Kryo, so `--fix` never applies it. */
export function registerWithKryo(setup: JobSetup, symbol: ClassSymbol): Fix | undefined {
  const { file, unit, declaration } = setup;
  const byName = atLeast(compiledVersion(file), "2.0");
  const classes = [symbol, ...(symbol.source ? subclassesOf(file.workspace, symbol) : [])].filter(
    (each) => {
      const home = each.source && file.workspace.file(each.source.unit.path);
      const isAtHand = !home || (!isTestSource(home) && isOnClassPath(file, home));
      return (
        isAtHand &&
        (byName || (isVisibleFrom(each, unit.facts.packageName, unit) && isNameable(each)))
      );
    },
  );
  if (classes[0] !== symbol || /\$\d/.test(symbol.name)) return undefined;
  const { editor, classLiteral, list, config, end } = dialectOf(setup);
  const entries = classes.map(
    ({ name }, i) => `\t\t"${name}: {type: kryo}"${i < classes.length - 1 ? "," : `)))${end}`}`,
  );
  editor.addStatements(
    declaration,
    byName
      ? [configure(editor, setup, "SERIALIZATION_CONFIG", `${list()}(`), ...entries]
      : classes.map(
          (each) => `${declaration.name}.${config}.registerKryoType(${classLiteral(each)})${end}`,
        ),
  );
  const what = shortName(symbol.name) + (classes.length > 1 ? " and its subclasses" : "");
  return {
    title: `Register ${what} with Kryo (unsafe: it changes the ids that Kryo writes to state)`,
    safe: false,
    manual: true,
    edits: () => editor.edits(),
  };
}

export function disableGenericTypes(setup: JobSetup): Fix {
  const { editor, config, no, end } = dialectOf(setup);
  const line = atLeast(compiledVersion(setup.file), "1.19")
    ? `${configure(editor, setup, "GENERIC_TYPES", no)}))${end}`
    : `${setup.declaration.name}.${config}.disableGenericTypes()${end}`;
  editor.addStatements(setup.declaration, [line]);
  const title =
    "Disable generic types for the job (unsafe: it fails until every Kryo fallback is gone)";
  return { title, safe: false, manual: true, edits: () => editor.edits() };
}
