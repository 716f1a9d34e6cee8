// Writes data/library: the declarations of the JDK, Flink, Spark and common libraries, read from
// their class files. Arguments name the parts to write: jdk, flink, spark and others.
//
// One class a line, sorted: name, minors, access flags, signature, fields and methods, separated by
// tabs. Members are separated by `|`, and each is `name access signature`. Signatures are in the
// JVM's syntax. A class whose access or supertypes differ between an engine's minors has a line for
// each form, which lists its minors. A member that only some minors of its line have lists those
// after its signature.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { entry } from "../server/src/base/memo";
import { bundleOf } from "../server/src/semantic/classpath/bundles";
import {
  type CompiledClass,
  type CompiledMember,
  readClassFile,
} from "../server/src/syntax/classfile";
import { flinkJars, OTHER_JARS, sparkJars } from "./support/library-jars";
import * as scope from "./support/library-scope";
import { jars } from "./support/maven";
import { FLINK_RELEASES, SPARK_RELEASES } from "./support/releases";

const OUTPUT = join(__dirname, "..", "data", "library");
const JDK_MODULES = ["java.base", "java.sql", "java.logging"];
const JMOD_HEADER_SIZE = 4;

/**
 * An archive's classes, and which of them to ship. The others may still be needed as supertypes.
 */
interface Archive {
  readonly classes: readonly CompiledClass[];
  readonly wants: (name: string) => boolean;
}

function classesIn(zip: Uint8Array): CompiledClass[] {
  const entries = unzipSync(zip, {
    filter: ({ name }) => name.endsWith(".class") && !/^META-INF\/|-info\.class$/.test(name),
  });
  return Object.values(entries).map(readClassFile);
}

function java(...args: string[]): string {
  const { error, stdout, stderr } = spawnSync("java", args, { encoding: "utf8" });
  if (error)
    throw new Error("The library is read from JDK 17: install it so that `java` is on the PATH.", {
      cause: error,
    });
  return stdout + stderr;
}

function jdkArchives(): Archive[] {
  const settings = java("-XshowSettings:properties", "-version");
  const home = /java\.home = (.*)/.exec(settings)?.[1];
  if (!home || !settings.includes("java.specification.version = 17"))
    throw new Error("`java` must be that of JDK 17.");
  return JDK_MODULES.map((module) => {
    const exported = new Set(java("--describe-module", module).match(/(?<=^exports )java\.\S+/gm));
    return {
      classes: classesIn(
        readFileSync(join(home, "jmods", `${module}.jmod`)).subarray(JMOD_HEADER_SIZE),
      ),
      wants: (name) => exported.has(name.slice(0, name.lastIndexOf("."))),
    };
  });
}

async function mavenArchives(coordinates: readonly string[], wanted: RegExp): Promise<Archive[]> {
  return (await jars(coordinates)).map((path, index) => {
    const runtime = coordinates[index]?.includes(":flink-runtime:");
    return {
      classes: classesIn(readFileSync(path)),
      wants: (name) => (runtime ? scope.FLINK_RUNTIME_CLASSES : wanted).test(name),
    };
  });
}

/** A signature without its type arguments and type parameters. */
function erased(signature: string): string {
  const shorter = signature.replace(/<[^<>]*>/g, "");
  return shorter === signature ? signature : erased(shorter);
}

function supertypes(type: CompiledClass): string[] {
  const names = erased(type.signature).match(/(?<=(?:^|;)L)[^;]+/g) ?? [];
  return names.map((name) => name.replaceAll(".", "$").replaceAll("/", "."));
}

function typeParameters(type: CompiledClass): string[] {
  return type.signature.match(/(?<=[<;])\w+(?=:)/g) ?? [];
}

function overload({ name, signature }: CompiledMember): string {
  return name + erased(signature).replace(/\).*/, "");
}

/** The methods of another release of a class, in terms of this one's type parameters. */
function methodsAsIn(own: CompiledClass, other: CompiledClass): CompiledMember[] {
  const [from, to] = [typeParameters(other), typeParameters(own)];
  if (from.length !== to.length) return [];
  return other.methods.map((method) => ({
    ...method,
    signature: method.signature.replace(
      /(?<=(?:^|[<(;)[+*:^-])[ZBCSIJFD]*T)\w+(?=;)/g,
      (name) => to[from.indexOf(name)] ?? name,
    ),
  }));
}

/**
 * A class with the overloads that only its other releases have, so that code which is half moved to
 * another release keeps its types. Its supertypes, fields and all that bears on its serialization
 * stay its own. Of two equal overloads, the one from the release that comes first in `releases` is
 * taken.
 */
function withCallsOf(own: CompiledClass, releases: readonly CompiledClass[]): CompiledClass {
  const methods: CompiledMember[] = [];
  for (const release of releases) {
    const known = new Set(methods.map(overload));
    const offered =
      release === own
        ? own.methods
        : methodsAsIn(own, release).filter((each) => !scope.bearsOnSerialization(each, own));
    methods.push(...offered.filter((method) => !known.has(overload(method))));
  }
  return { ...own, methods };
}

/**
 * A library as one minor has it. One that does not go by version has a single release, whose minor
 * is empty.
 */
interface Release {
  readonly minor: string;
  readonly archives: readonly Archive[];
}

/** The first archive that has a class gives it. */
function classesOf({ archives }: Release): Map<string, CompiledClass> {
  const forms = new Map<string, CompiledClass[]>();
  for (const type of archives.flatMap((archive) => archive.classes))
    entry(forms, type.name, () => []).push(type);
  return new Map(
    Array.from(forms, ([name, all]) => [
      name,
      all.reduce((first, next) => withCallsOf(first, [first, next])),
    ]),
  );
}

/** The names of the classes, and of all that they extend or implement in any release. */
function withSupertypes(
  roots: readonly string[],
  formsOf: (name: string) => CompiledClass[],
): Set<string> {
  const found = new Set(roots);
  for (const name of found)
    for (const supertype of formsOf(name).flatMap(supertypes)) found.add(supertype);
  return found;
}

/** One column of members for several minors. */
function memberColumn(byMinor: ReadonlyMap<string, readonly CompiledMember[]>): string {
  const minorsOf = new Map<string, string[]>();
  for (const [minor, members] of byMinor) {
    for (const { name, access, signature } of members)
      entry(minorsOf, `${name} ${access} ${signature}`, () => []).push(minor);
  }
  return Array.from(minorsOf, ([member, minors]) =>
    minors.length < byMinor.size ? `${member} ${minors.join()}` : member,
  ).join("|");
}

function linesOf(byMinor: ReadonlyMap<string, CompiledClass>, isApi: boolean): string[] {
  const byHeader = new Map<string, [string, CompiledClass][]>();
  for (const [minor, type] of byMinor)
    entry(byHeader, `${type.access}\t${type.signature}`, () => []).push([minor, type]);
  return Array.from(byHeader, ([header, forms]) => {
    const column = (kept: (type: CompiledClass) => CompiledMember[]): string =>
      memberColumn(new Map(forms.map(([minor, type]) => [minor, kept(type)])));
    const minors = byHeader.size > 1 ? forms.map(([minor]) => minor).join() : "";
    return [
      forms[0]?.[1].name,
      minors,
      header,
      column(scope.keptFields),
      column((type) => scope.keptMethods(type, isApi)),
    ].join("\t");
  });
}

/**
 * Releases come oldest first. `typedAs` names the minor whose methods are preferred to those of a
 * later one.
 */
function signatureLines(releases: readonly Release[], typedAs?: string): string[] {
  const tables = releases.map(classesOf);
  const formsOf = (name: string): CompiledClass[] =>
    tables.flatMap((table) => table.get(name) ?? []);
  const preferred = releases.findIndex(({ minor }) => minor === typedAs);
  const byMinor = (name: string): Map<string, CompiledClass> =>
    new Map(
      releases.flatMap(({ minor }, index) => {
        // A minor that lacks the class takes the last one before it, or else the first one after
        // it.
        const nearest = [
          ...tables.slice(0, index + 1).reverse(),
          ...tables.slice(index + 1),
        ].flatMap((table) => table.get(name) ?? []);
        const first = index > preferred ? tables[preferred]?.get(name) : undefined;
        return nearest[0]
          ? [[minor, withCallsOf(nearest[0], first ? [first, ...nearest] : nearest)]]
          : [];
      }),
    );
  const archives = releases.flatMap((release) => release.archives);
  const wanted = new Set(
    archives.flatMap((archive) => archive.classes.map(({ name }) => name).filter(archive.wants)),
  );
  const roots = [...wanted].filter((name) => formsOf(name).some(scope.isNameable));
  // An API class offers the methods that it inherits, too.
  const api = withSupertypes(
    roots.filter((name) => formsOf(name).some(scope.isApi)),
    formsOf,
  );
  return [...withSupertypes(roots, formsOf)]
    .flatMap((name) => linesOf(byMinor(name), api.has(name)))
    .sort();
}

function write(file: string, lines: readonly string[]): void {
  const text = `${lines.join("\n")}\n`;
  writeFileSync(join(OUTPUT, file), text);
  console.log(`${file}: ${lines.length} lines, ${Math.round(text.length / 1024)} KiB`);
}

async function releasesOf<Minor extends string>(
  minors: Record<Minor, unknown>,
  coordinates: (minor: Minor) => string[],
  wanted: RegExp,
): Promise<Release[]> {
  const releases: Release[] = [];
  for (const minor of Object.keys(minors) as Minor[])
    releases.push({ minor, archives: await mavenArchives(coordinates(minor), wanted) });
  return releases;
}

async function writeBundles(): Promise<void> {
  const archives = await mavenArchives(OTHER_JARS, scope.OTHER_CLASSES);
  const byBundle = new Map<string, string[]>();
  for (const line of signatureLines([{ minor: "", archives }])) {
    const name = line.slice(0, line.indexOf("\t"));
    const bundle = bundleOf(name);
    if (!bundle) throw new Error(`No bundle in bundles.ts holds the package of ${name}.`);
    entry(byBundle, bundle.name, () => []).push(line);
  }
  for (const [name, lines] of byBundle) write(`${name}.txt`, lines);
}

async function main(): Promise<void> {
  const parts = process.argv.slice(2);
  const isAsked = (part: string): boolean => parts.length === 0 || parts.includes(part);
  mkdirSync(OUTPUT, { recursive: true });
  if (isAsked("jdk")) write("jdk.txt", signatureLines([{ minor: "", archives: jdkArchives() }]));
  if (isAsked("flink")) {
    const releases = await releasesOf(FLINK_RELEASES, flinkJars, scope.FLINK_CLASSES);
    write("flink.txt", signatureLines(releases));
  }
  if (isAsked("spark")) {
    const releases = await releasesOf(SPARK_RELEASES, sparkJars, scope.SPARK_CLASSES);
    // In Spark 4, the builder and the session return their own types through abstract classes,
    // which class files do not show.
    write("spark.txt", signatureLines(releases, "3.5"));
  }
  if (isAsked("others")) await writeBundles();
}

void main();
