// The classes in the jars that a module depends on.
import { entry, memo, memoBy } from "../../base/memo";
import type { Version } from "../../base/version";
import { BinaryClass, KRYO_SERIALIZER_ANNOTATION } from "../symbols/binary-class";
import { type ClassSymbol, is } from "../symbols/symbols";
import { type Audience, jarsOf } from "../../project/dependencies";
import { engineVersion } from "../../project/engines";
import { libraryOf } from "./library";
import { isTestSource, moduleFolderOf } from "../../project/modules";
import { settingsOf } from "../../project/settings";
import type { Engine } from "../../project/supported";
import type { SourceFile, Workspace } from "../../project/workspace";

/**
 * The attributes that scalac leaves on a class. Its Java signatures hide primitives, defaults and
 * implicits, so it stays unknown.
 */
const SCALA_MARKS = ["Scala", "ScalaSig", "TASTY"];

const WATCHED_ANNOTATIONS = [
  "org.apache.flink.api.common.typeinfo.TypeInfo",
  KRYO_SERIALIZER_ANNOTATION,
];

/**
 * What a class in a jar is seen from: a module, and the engine versions whose classes it refers to.
 */
interface Viewpoint extends Readonly<Record<Engine, Version>> {
  readonly folder: string;
}

/**
 * By "viewpoint, audience, name, jar". A class stays the same object while its jar stays on the
 * module's class path, and the caches stay as they are.
 */
const symbolsOf = memo((workspace: Workspace) => {
  workspace.toolkit.caches?.edition();
  return new Map<string, ClassSymbol>();
});

const classAt = memoBy((workspace: Workspace, key): ClassSymbol | undefined => {
  const [folder, flink, spark, audience, name] = key.split("\0") as [
    string,
    string,
    string,
    Audience,
    string,
  ];
  const viewpoint = { folder, flink, spark };
  for (const jar of jarsOf(workspace, folder, audience)) {
    const compiled = workspace.toolkit.caches?.compiled(jar, name);
    if (!compiled) continue;
    const { mentions, ...declared } = compiled;
    if (declared.name !== name || SCALA_MARKS.some(mentions)) return undefined;
    const isWritten = (member: { access: number }): boolean => !is(member, "synthetic");
    return entry(symbolsOf(workspace), `${key}\0${jar}`, () => {
      const written = {
        ...declared,
        fields: declared.fields.filter(isWritten),
        methods: declared.methods.filter(isWritten),
      };
      const annotations = WATCHED_ANNOTATIONS.filter((each) =>
        mentions(`L${each.replaceAll(".", "/")};`),
      );
      const find = (other: string): ClassSymbol | undefined =>
        libraryOf(workspace.toolkit, (engine) => viewpoint[engine]).find(other) ??
        inJars(workspace, viewpoint, audience, other);
      return new BinaryClass(written, find, { annotations });
    });
  }
  return undefined;
});

/** Tests get the very class that the main code gets, where there is one. */
function inJars(
  workspace: Workspace,
  { folder, flink, spark }: Viewpoint,
  audience: Audience,
  name: string,
): ClassSymbol | undefined {
  if (/^(?:java|scala)\./.test(name)) return undefined;
  const find = (each: Audience): ClassSymbol | undefined =>
    classAt(workspace, [folder, flink, spark, each, name].join("\0"));
  return find("main") ?? (audience === "test" ? find("test") : undefined);
}

/** A top-level class from the jars of the module that holds `from`. */
export function jarClass(
  from: SourceFile,
  packageName: string,
  simpleName: string,
): ClassSymbol | undefined {
  // Most names that resolve to nothing else are those of variables, packages and Scala objects.
  // They open no jar.
  const mayBeClass =
    /^\p{Lu}.*(?<!\$)$/u.test(simpleName) && /^\p{Ll}[^\p{Lu}]*$/u.test(packageName);
  if (!mayBeClass || !from.workspace.toolkit.caches || settingsOf(from).dependencies === false)
    return undefined;
  const viewpoint = {
    folder: moduleFolderOf(from),
    flink: engineVersion(from, "flink").version,
    spark: engineVersion(from, "spark").version,
  };
  return inJars(
    from.workspace,
    viewpoint,
    isTestSource(from) ? "test" : "main",
    `${packageName}.${simpleName}`,
  );
}
