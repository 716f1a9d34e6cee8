// Fixes that give a field a `@TypeInfo` factory. A module gets one factory for each type, in a file
// of its own.
import { atLeast } from "../../base/version";
import { compiledVersion, seesFlink } from "../../engines/flink/compiled-against";
import { extract } from "../../engines/flink/types/extractor";
import {
  TYPE_INFO_ANNOTATION,
  TYPE_INFO_FACTORY,
  TYPE_INFORMATION,
  TYPES,
} from "../../engines/flink/names";
import { mayHoldOrdered } from "../../engines/flink/types/ordered";
import { serializedFields } from "../../engines/flink/types/pojo";
import { asSuper, isSubtype } from "../../semantic/symbols/hierarchy";
import { topLevelIn } from "../../semantic/symbols/scope";
import {
  type ClassSymbol,
  type Field,
  is,
  packageOf,
  shortName,
} from "../../semantic/symbols/symbols";
import {
  erasure,
  partsOf,
  sameType,
  selfType,
  symbolOf,
  type Type,
} from "../../semantic/symbols/types";
import { parsed } from "../../semantic/classpath/classes";
import { moduleFolderOf, projectFolderOf, sourceSetOf } from "../../project/modules";
import { filesNaming } from "../../project/identifiers";
import type { SourceFile, Workspace } from "../../project/workspace";
import type { Edit, Fix } from "../fix";
import { JavaEditor } from "../java-editor";
import { JavaFile } from "../java-file";
import { nativeRisks } from "./risks";
import { typeExpression } from "./type-expression";
import { isWritable } from "./writable";

/** Before this version, `@TypeInfo` is for classes only. */
const FIELD_ANNOTATION_SINCE = "1.14";

interface Factory {
  readonly simpleName: string;
  readonly type: Type;
  /** Writes what it returns. */
  readonly expression: (file: JavaFile) => string | undefined;
}

export function giveNativeType(workspace: Workspace, field: Field): Fix | undefined {
  const file = homeOf(workspace, field);
  if (!file || !isWritable(field.type, parsed(file).facts.packageName)) return undefined;
  const flink = compiledVersion(file);
  // A class of the project that is no POJO yet gets a finding of its own. One that leads back here
  // would never end.
  const mayExtract = (type: Type): boolean =>
    type !== field.type &&
    !accessPathsTo(type, field.owner, new Set()) &&
    (symbolOf(type)?.kind === "class" && symbolOf(type)?.source
      ? true
      : !/^(generic|unknown|error)$/.test(extract(type, { flink }).kind));
  const edits = annotate(file, field, {
    simpleName: `${inWords(field.type)}TypeInfoFactory`,
    type: field.type,
    expression: (editor) =>
      typeExpression(field.type, { editor, scope: undefined, flink, mayExtract }),
  });
  if (!edits || declaredWith(field).some((each) => mayHoldOrdered(workspace, each)))
    return undefined;
  return {
    title: `Give ${field.name} a native type with @TypeInfo (${nativeRisks(field.type)})`,
    safe: false,
    edits: () => edits,
  };
}

/** Leaves a field to Kryo. That is the serializer that Flink 1 used, so the fix is safe. */
export function keepOnKryo(workspace: Workspace, field: Field): Fix | undefined {
  const file = homeOf(workspace, field);
  if (
    !file ||
    (!isSubtype(field.type, "java.lang.Iterable") && !isSubtype(field.type, "java.util.Map"))
  )
    return undefined;
  const raw = erasure(field.type);
  const edits = annotate(file, field, {
    simpleName: `Kryo${inWords(raw)}TypeInfoFactory`,
    type: raw,
    expression: (editor) => `${editor.name(TYPES)}.GENERIC(${editor.type(raw)}.class)`,
  });
  return (
    edits && {
      title: `Leave ${field.name} to Kryo with @TypeInfo, as on Flink 1`,
      safe: true,
      edits: () => edits,
    }
  );
}

/** Returns the field's file, if `@TypeInfo` compiles on a field there. */
function homeOf(workspace: Workspace, { owner: { source }, type }: Field): SourceFile | undefined {
  const file = source && workspace.file(source.unit.path);
  if (
    !file ||
    type.kind !== "class" ||
    source.unit.facts.language !== "java" ||
    source.unit.facts.damaged
  )
    return undefined;
  return seesFlink(file) && atLeast(compiledVersion(file), FIELD_ANNOTATION_SINCE)
    ? file
    : undefined;
}

/** Variables that are declared together share their annotations. */
function declaredWith({ owner, declaration }: Field): Field[] {
  return owner.fields().filter((each) => each.declaration?.start === declaration?.start);
}

/** Returns a type as a part of a class name, such as `StringList` or `StringToLongMap`. */
function inWords(type: Type): string {
  if (type.kind === "array") return `${inWords(type.element)}Array`;
  if (type.kind === "primitive") return type.name.replace(/^./, (c) => c.toUpperCase());
  if (type.kind !== "class") return "";
  return (
    type.args.map(inWords).join(type.name === "java.util.Map" ? "To" : "") +
    shortName(type.name).replaceAll(".", "")
  );
}

function annotate(file: SourceFile, field: Field, factory: Factory): Edit[] | undefined {
  const { declaration, owner } = field;
  const unit = parsed(file);
  if (!declaration || declaration.annotations.some(({ path }) => path.at(-1) === "TypeInfo"))
    return undefined;
  const created = new JavaFile(unit, factory.simpleName);
  const expression = factory.expression(created);
  if (!expression || !declaredWith(field).every(({ type }) => sameType(type, field.type)))
    return undefined;
  const { packageName } = unit.facts;
  const existing = existingFactory(file, factory);
  const isNameTaken =
    unit.classPath.topLevel(packageName, factory.simpleName) ?? file.workspace.file(created.path);
  if (!existing && isNameTaken) return undefined;
  const editor = new JavaEditor(unit);
  const scope = owner.source?.scope;
  const isHidden = scope?.find(factory.simpleName) !== undefined && packageName !== "";
  const name = existing
    ? editor.name(existing.name, scope)
    : (isHidden ? `${packageName}.` : "") + factory.simpleName;
  editor.annotate(declaration, `@${editor.name(TYPE_INFO_ANNOTATION, scope)}(${name}.class)`);
  return existing
    ? editor.edits()
    : [...editor.edits(), created.create(factoryClass(created, factory, expression))];
}

/**
 * Returns the factory that an earlier fix wrote for the type, among the sources that are compiled
 * with a file.
 */
function existingFactory(file: SourceFile, { simpleName, type }: Factory): ClassSymbol | undefined {
  const compilation = (each: SourceFile): string =>
    [moduleFolderOf(each), projectFolderOf(each), sourceSetOf(each.path)?.name].join("\n");
  const { packageName } = parsed(file).facts;
  return filesNaming(file.workspace, simpleName)
    .filter(
      (each) =>
        each.path.endsWith(`/${simpleName}.java`) && compilation(each) === compilation(file),
    )
    .flatMap((each) => topLevelIn(parsed(each), simpleName) ?? [])
    .filter(
      (symbol) => is(symbol, "public") && (packageOf(symbol.name) !== "" || packageName === ""),
    )
    .find((symbol) => sameType(asSuper(selfType(symbol), TYPE_INFO_FACTORY)?.args[0], type));
}

function factoryClass(file: JavaFile, { simpleName, type }: Factory, expression: string): string[] {
  const [written, info] = [file.type(type), file.name(TYPE_INFORMATION)];
  const parameters = `${file.name("java.util.Map")}<${file.name("java.lang.String")}, ${info}<?>>`;
  return [
    `public class ${simpleName} extends ${file.name(TYPE_INFO_FACTORY)}<${written}> {`,
    "\t@Override",
    `\tpublic ${info}<${written}> createTypeInfo(`,
    `\t\t\t${file.name("java.lang.reflect.Type")} type, ${parameters} parameters) {`,
    `\t\treturn ${expression};`,
    "\t}",
    "}",
  ];
}

function accessPathsTo(type: Type, target: ClassSymbol, seen: Set<ClassSymbol>): boolean {
  return partsOf(type).some((part) => {
    const symbol = symbolOf(part);
    if (!symbol?.source || seen.has(symbol)) return false;
    seen.add(symbol);
    return (
      isSubtype(part, target.name) ||
      serializedFields(symbol).some((field) => accessPathsTo(field.type, target, seen))
    );
  });
}
