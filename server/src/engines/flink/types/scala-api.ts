// Which Scala API a project uses, and which types that API derives a `TypeInformation` for.
import { memo, memoBy, sameItems, sameJson } from "../../../base/memo";
import { locate } from "../../../base/text";
import { allClassesIn } from "../../../semantic/local-classes";
import type { Call } from "../../../semantic/typing/typed-body";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import { typeOfMember } from "../../../semantic/typing/scala/typer";
import { asSuper } from "../../../semantic/symbols/hierarchy";
import { ScalaClass } from "../../../semantic/symbols/scala-class";
import type { ClassSymbol } from "../../../semantic/symbols/symbols";
import { isClass, selfType, type Type, UNKNOWN } from "../../../semantic/symbols/types";
import { parsed } from "../../../semantic/classpath/classes";
import { isTestSource, projectFolderOf } from "../../../project/modules";
import { isScala, tokensOf } from "../../../project/identifiers";
import { codeFiles } from "../../../project/outline";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { SCALA_STREAMS, TYPE_INFORMATION } from "../names";
import { nameSpanOf } from "../operators";
import type { TypeUse } from "./use";
import { dottedNameAt } from "../../../syntax/outline";
import { NameSet, type Tokens } from "../../../syntax/tokens";

/**
 * `macro` is Flink 1's own. A `library`, such as flink-scala-api, fails to compile where it would
 * need Kryo.
 */
export type ScalaApi = "macro" | "library";

const PACKAGE_ROOTS = new NameSet(["org", "io", "derived"]);
const LIBRARY = /^(?:org\.apache\.flinkx\.api\b|io\.findify\.flink|derived\.auto\b)/;
const MACRO = /^org\.apache\.flink\.(?:streaming\.)?api\.scala\b/;

const apiNamedIn = memo((file: SourceFile): ScalaApi | undefined => {
  if (!isScala(file) || isTestSource(file)) return undefined;
  const tokens = tokensOf(file);
  const names = Array.from(tokens.find(PACKAGE_ROOTS), (at) => dottedNameAt(tokens, at).join("."));
  if (names.some((name) => LIBRARY.test(name))) return "library";
  return names.some((name) => MACRO.test(name)) ? "macro" : undefined;
});

const scalaFiles = memoBy(
  (workspace: Workspace, project) =>
    codeFiles(workspace).filter(
      (file) => isScala(file) && !isTestSource(file) && projectFolderOf(file) === project,
    ),
  { same: sameItems },
);

const apiOfProject = memoBy((workspace: Workspace, project) => {
  const named = scalaFiles(workspace, project).map(apiNamedIn);
  return (["library", "macro"] as const).find((api) => named.includes(api));
});

/** Returns the API that the file names, or else that its project does. */
export function scalaApiFor(file: SourceFile): ScalaApi | undefined {
  return apiNamedIn(file) ?? apiOfProject(file.workspace, projectFolderOf(file));
}

/** Tells whether a class belongs to Flink's Scala API or to flink-scala-api. */
function isScalaApi(symbol: ClassSymbol): boolean {
  return (
    symbol instanceof ScalaClass && !symbol.source && symbol.name.startsWith("org.apache.flink")
  );
}

const IMPLICIT = new NameSet(["implicit", "given"]);
const MODIFIERS = new Set(["lazy", "final", "private", "protected", "override"]);
const DEFINES = new Set(["val", "var", "def", "object"]);
const ANY_TYPE = "*";

function suggestsTypeInformation(name: string): boolean {
  return name === "Types" || name.includes("TypeInfo");
}

/** Returns the identifiers from one on, up to a line break that can end a statement. */
function namesInStatement(tokens: Tokens, first: number): string[] {
  const endsStatement = (gap: string): boolean => gap.includes("\n") && !/[=:,.[(]\s*$/.test(gap);
  const names = [tokens.nameAt(first)];
  for (let at = first; at + 1 < tokens.count && !endsStatement(tokens.gapAfter(at)); at++)
    names.push(tokens.nameAt(at + 1));
  return names;
}

/** Returns the classes that a file's own implicits may describe. */
const implicitsIn = memo(
  (file: SourceFile): string[] => {
    const tokens = tokensOf(file);
    const keywords = [...tokens.find(IMPLICIT)];
    if (keywords.length === 0) return [];
    if (!tokens.distinctNames().some(suggestsTypeInformation)) return [];
    const declared = declaredTypes(file);
    return keywords.flatMap((keyword) => {
      let at = keyword + 1;
      while (MODIFIERS.has(tokens.nameAt(at))) at++;
      const isMethod = tokens.nameAt(at) === "def";
      if (DEFINES.has(tokens.nameAt(at))) at++;
      const type = declared.get(tokens.startOf(at)) ?? UNKNOWN;
      if (type.kind === "unknown")
        return namesInStatement(tokens, at).some(suggestsTypeInformation) ? ANY_TYPE : [];
      const described = asSuper(type, TYPE_INFORMATION)?.args[0];
      if (!described || (described.kind === "variable" && !isMethod)) return [];
      const isOpen = described.kind === "variable" || described.kind === "unknown";
      return isOpen ? ANY_TYPE : keyOf(described);
    });
  },
  { same: sameJson },
);

/** Returns the types of a file's declarations, by the offset of their names. */
function declaredTypes(file: SourceFile): Map<number | undefined, Type> {
  const classes = allClassesIn(file);
  const variables = typedFileOf(parsed(file))
    .bodies()
    .flatMap((body) => body.variables);
  const members = classes.flatMap((each) => [
    ...(each instanceof ScalaClass ? each.values() : []),
    ...each.methods(),
  ]);
  return new Map([
    ...members.map((member) => [member.declaration?.nameSpan.start, typeOfMember(member)] as const),
    ...classes.map((each) => [each.source?.declaration.nameSpan.start, selfType(each)] as const),
    ...variables.map(({ nameSpan, type }) => [nameSpan.start, type] as const),
  ]);
}

function keyOf(type: Type): string {
  const isNamed = type.kind === "class" || type.kind === "primitive" || type.kind === "variable";
  return isNamed ? type.name : type.kind;
}

const implicitsOfProject = memoBy(
  (workspace: Workspace, project) => scalaFiles(workspace, project).flatMap(implicitsIn),
  {
    same: sameJson,
  },
);

/**
 * Tells whether the macro answers where the type's `TypeInformation` is wanted implicitly. It never
 * looks for one for a field.
 */
export function isLeftToMacro(file: SourceFile, type: Type): boolean {
  if (scalaApiFor(file) !== "macro") return false;
  const described = implicitsOfProject(file.workspace, projectFolderOf(file));
  return !described.includes(ANY_TYPE) && !described.includes(keyOf(type));
}

/**
 * What each type parameter in `data/library/flink.scala` stands for. Flink never serializes a `V`.
 */
const ROLES: Readonly<Record<string, string>> = {
  R: "result",
  KEY: "key",
  ACC: "accumulator",
  S: "state",
};

/** Tells whether a call spells out the arguments that are otherwise implicit. */
export function passesImplicits({ expr, method }: Call): boolean {
  return (expr.lists?.length ?? 0) > (method?.declaration?.lists?.length ?? 0);
}

/** Returns the types that a call has the macro derive. */
export function derivations(file: SourceFile, call: Call): TypeUse[] {
  const { method, name, result } = call;
  const use = (type: Type, role: string): TypeUse => ({
    type,
    at: locate(file.path, nameSpanOf(call)),
    role,
    evidence: "extracted",
    derived: true,
  });
  if (!method || !isScalaApi(method.owner) || method.owner.name.startsWith("org.apache.flinkx."))
    return [];
  if (passesImplicits(call)) return [];
  const wanted =
    isClass(result, `${SCALA_STREAMS}.OutputTag`) && result.kind === "class"
      ? result.args
      : undefined;
  const uses =
    wanted?.map((type) => use(type, "the type of this OutputTag")) ??
    method.typeParams.flatMap((variable) => {
      const role = ROLES[variable.name];
      return role ? use(call.bindings.get(variable) ?? UNKNOWN, `the ${role} of ${name}`) : [];
    });
  return uses.filter(({ type }) => name === "createTypeInformation" || isLeftToMacro(file, type));
}
