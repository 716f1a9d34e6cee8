// The classes of the project's source files, and the class path that ties them together.
import { memo, memoBy, sameItems } from "../../base/memo";
import { declareScalaUnit } from "../symbols/scala-class";
import { topLevelIn } from "../symbols/scope";
import { declareUnit } from "../symbols/source-class";
import {
  type ClassPath,
  type ClassSymbol,
  packageOf,
  type ParsedText,
  type Unit,
} from "../symbols/symbols";
import { symbolOf } from "../symbols/types";
import { sameClasses } from "../symbols/fingerprints";
import { unitParts } from "../symbols/unit-parts";
import { withinLimits } from "../../syntax/cst";
import { Damage } from "../../syntax/damage";
import type { FileFacts } from "../../syntax/facts";
import { readJava } from "../../syntax/java";
import { type LateBody, takeOverBodies } from "../../syntax/late-body";
import { readPython } from "../../syntax/python";
import { MirroredFile, typedAs } from "../../project/assumption";
import { pythonModuleFile } from "../../project/python-modules";
import { declarePythonUnit } from "../symbols/python-class";
import { readScala } from "../../syntax/scala";
import { NameSet } from "../../syntax/tokens";
import { jarClass } from "./jar-classes";
import { isLibraryPackage, libraryFor } from "./library";
import { lombokConfigOf } from "../../project/lombok-config";
import { isOnClassPath, visibleAmong } from "../../project/modules";
import { isCode, isScala, tokensOf } from "../../project/identifiers";
import {
  declarersIn,
  extendersOf,
  hasPackage,
  packageOfFile,
  packagesOfFile,
} from "../../project/outline";
import type { SourceFile, Workspace } from "../../project/workspace";

const NO_FACTS: FileFacts = {
  language: "java",
  packageName: "",
  packageSpan: undefined,
  imports: [],
  classes: [],
  damage: new Damage({ errors: [], isLocal: false }, []),
  damaged: true,
};

const everParsed = new WeakSet<SourceFile>();

/** Tells whether the analysis has needed a file so far. No finding may depend on that. */
export function wasParsed(file: SourceFile): boolean {
  return everParsed.has(file);
}

const lastBodies = new WeakMap<SourceFile, readonly LateBody[]>();

/** A shortcut: hands the method bodies of one version of a file on to the next. */
function keepBodies(file: SourceFile, { damage: { bodies } }: FileFacts): void {
  // A version whose brackets do not match is parsed as a whole, and has none.
  if (bodies.length === 0) return;
  takeOverBodies(bodies, lastBodies.get(file) ?? []);
  lastBodies.set(file, bodies);
}

const parsedText: (file: SourceFile) => ParsedText = memo((file: SourceFile): ParsedText => {
  // No version changes how a text parses.
  if (file instanceof MirroredFile) return parsedText(file.original);
  const { text, workspace } = file;
  const { parse, withoutShortcuts } = workspace.toolkit;
  const tokens = withoutShortcuts ? undefined : tokensOf(file);
  const readJvm = (): FileFacts => {
    const facts = isScala(file) ? readScala(parse, text, tokens) : readJava(parse, text);
    if (!withoutShortcuts) keepBodies(file, facts);
    return facts;
  };
  everParsed.add(file);
  return withinLimits<ParsedText>(
    () =>
      file.language === "python" ? readPythonText(file, text) : { text, tokens, facts: readJvm() },
    (refusal) => ({ text, facts: NO_FACTS, refusal }),
  );
});

/** Returns a file's unit. It stays the same object through edits to the members of its classes. */
export function parsed(file: SourceFile): Unit {
  return unitOf(typedAs(file));
}

const unitOf = memo(
  (file: SourceFile): Unit => {
    if (file.language === "python") return pythonUnit(file, parsedText(file));
    const reparse = (): ParsedText => parsedText(file);
    const source = { path: file.path, classPath: classPathOf(file), reparse, ...reparse() };
    return isScala(file) ? declareScalaUnit(source) : declareUnit(source);
  },
  {
    same: (old, fresh) => old.stub.language !== "python" && sameClasses(old.stub, fresh.stub),
    eager: true,
  },
);

/** A Python file is typed as a whole, so it needs no tokens and gets a new unit with each edit. */
function readPythonText(file: SourceFile, text: string): ParsedText {
  return { text, facts: readPython(file.workspace.toolkit.parse, text) };
}

function pythonUnit(file: SourceFile, source: ParsedText): Unit {
  return declarePythonUnit({ ...source, path: file.path, classPath: classPathOf(file) });
}

/** Reads a Python file as if it had another text. */
export function parsedPython(file: SourceFile, text: string): Unit {
  return pythonUnit(file, readPythonText(file, text));
}

function declaredIn(file: SourceFile, packageName: string, name: string): ClassSymbol | undefined {
  const unit = parsed(file);
  if (!isScala(file)) return topLevelIn(unit, name);
  const part = unitParts(unit).find(({ stub }) => stub.packageName === packageName);
  return part && topLevelIn(part, name);
}

/** The files that declare a top-level class, given as "package name". */
const declarersOf = memoBy(
  (workspace: Workspace, key): readonly SourceFile[] => {
    const [packageName = "", name = ""] = key.split(" ");
    const candidates = declarersIn(workspace, packageName).get(name) ?? [];
    // A file whose class a syntax error hides still counts, so that the name does not fall to
    // another class.
    return candidates.filter(
      (file) => file.path.endsWith(`/${name}.java`) || declaredIn(file, packageName, name),
    );
  },
  { same: sameItems },
);

/**
 * Whether the name can mean a class that the file's module does see, through its package or a
 * wildcard import.
 */
function hasRival(from: SourceFile, packageName: string, name: string): boolean {
  const imports = isCode(from) ? parsed(from).stub.imports : [];
  const imported = imports.flatMap(({ path, wildcard }) => (wildcard ? path.join(".") : []));
  return [...packagesOfFile(from), ...imported, "java.lang", "scala"].some((other) => {
    if (other === packageName) return false;
    const files = declarersOf(from.workspace, `${other} ${name}`);
    return (
      files.some((file) => isOnClassPath(from, file)) ||
      compiledClass(from, other, name, files) !== undefined
    );
  });
}

/**
 * No jar is searched for a package of the project's, unless the class is one that only another
 * module declares.
 */
function compiledClass(
  from: SourceFile,
  packageName: string,
  name: string,
  elsewhere: readonly SourceFile[],
): ClassSymbol | undefined {
  const bundled = isLibraryPackage(from.workspace.toolkit, packageName)
    ? libraryFor(from).find(`${packageName}.${name}`)
    : undefined;
  if (bundled || (elsewhere.length === 0 && hasPackage(from.workspace, packageName)))
    return bundled;
  return jarClass(from, packageName, name);
}

export function classPathOf(viewpoint: SourceFile): ClassPath {
  const from = typedAs(viewpoint);
  const { workspace } = from;
  return {
    topLevel(packageName, name) {
      if (!declarersIn(workspace, packageName).has(name))
        return compiledClass(from, packageName, name, []);
      const files = declarersOf(workspace, `${packageName} ${name}`);
      const seen = files.filter((file) => isOnClassPath(from, file));
      if (seen.length === 0) {
        const compiled = compiledClass(from, packageName, name, files);
        // A build may tie modules together in ways that its text does not show, so a class
        // elsewhere is the last resort.
        if (compiled || files.length !== 1 || hasRival(from, packageName, name)) return compiled;
      }
      const file = visibleAmong(from, seen.length > 0 ? seen : files);
      return file && declaredIn(file, packageName, name);
    },
    hasPackage: (name) => isLibraryPackage(workspace.toolkit, name) || hasPackage(workspace, name),
    lombokSetting: (key) => lombokConfigOf(from)[key],
    pythonModule(name) {
      const file = pythonModuleFile(from, name);
      return file && parsed(file);
    },
  };
}

/** Code outside a class's package has to spell the last part of that package's name. */
function mayName(file: SourceFile, { name, outer }: ClassSymbol, lastPart: NameSet): boolean {
  const home = packageOf(name);
  const needsNoImport = home === "" || home === "java.lang" || home.startsWith("scala");
  if (outer || needsNoImport || `${packageOfFile(file)}.`.startsWith(`${home}.`)) return true;
  return tokensOf(file).mentions(lastPart);
}

const directSubclassesIn = memo((workspace: Workspace) =>
  memo(
    (parent: ClassSymbol): ClassSymbol[] => {
      const lastPart = new NameSet(packageOf(parent.name).split(".").slice(-1));
      const extendsIt = (each: ClassSymbol): boolean =>
        [each.superclass(), ...each.interfaces()].some((type) => symbolOf(type) === parent);
      return extendersOf(workspace, parent.simpleName)
        .filter((file) => mayName(file, parent, lastPart))
        .flatMap((file) => parsed(file).classes.filter(extendsIt));
    },
    { same: sameItems },
  ),
);

/** Returns the project's named classes that extend or implement `symbol`, at any depth. */
export function subclassesOf(workspace: Workspace, symbol: ClassSymbol): ClassSymbol[] {
  const found = new Set([symbol]);
  for (const parent of found) {
    for (const each of directSubclassesIn(workspace)(parent)) found.add(each);
  }
  return [...found].slice(1);
}
