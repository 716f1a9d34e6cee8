// Class files, jars and repositories for tests that start no JVM.
import { zipSync } from "fflate";
import { LocalCaches } from "../../server/src/host/caches";
import { Access } from "../../server/src/syntax/classfile";
import { scratch } from "./scratch";

interface Shape {
  access?: number;
  /** The Signature attribute, which stands in for the supertypes. */
  signature?: string;
  /** Signatures by name. A name that starts with `-` is that of a private field. */
  fields?: Record<string, string>;
  hasConstructor?: boolean;
  /** More texts for the constant pool. */
  constants?: string[];
}

const u2 = (value: number) => [(value >> 8) & 0xff, value & 0xff];

/** By default a POJO with one field. */
export function classFile(name: string, shape: Shape = {}) {
  const {
    access = Access.public,
    signature,
    fields = { id: "J" },
    hasConstructor = true,
    constants = [],
  } = shape;
  const pool: number[][] = [];
  const text = (value: string) => u2(pool.push([1, ...u2(value.length), ...Buffer.from(value)]));
  const type = (value: string) => u2(pool.push([7, ...text(value.replaceAll(".", "/"))]));
  const list = (items: number[][]) => [...u2(items.length), ...items.flat()];
  const member = (own: string, descriptor: string) => {
    return [
      ...u2(own.startsWith("-") ? Access.private : Access.public),
      ...text(own.replace("-", "")),
      ...text(descriptor),
      0,
      0,
    ];
  };
  constants.forEach(text);
  const body = [
    ...[u2(access), type(name), type("java.lang.Object"), list([])],
    list(Object.entries(fields).map(([own, descriptor]) => member(own, descriptor))),
    list(hasConstructor ? [member("<init>", "()V")] : []),
    list(signature ? [[...text("Signature"), 0, 0, 0, 2, ...text(signature)]] : []),
  ];
  return Buffer.from(
    [[0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 52], u2(pool.length + 1), ...pool, ...body].flat(),
  );
}

/** A jar of classes by binary name, each given as a shape or as its bytes. */
export function jarOf(classes: Record<string, Shape | Buffer>, level: 0 | 6 = 6) {
  const entries = Object.entries(classes).map(([name, shape]) => [
    `${name.replaceAll(".", "/")}.class`,
    Buffer.isBuffer(shape) ? shape : classFile(name, shape),
  ]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level }));
}

/** All artifacts are of the group `g`, and are written `name:version`. */
export function dependency(artifact: string, more = "") {
  const [name, version] = artifact.split(":");
  const versioned = version ? `<version>${version}</version>` : "";
  return `<dependency><groupId>g</groupId><artifactId>${name}</artifactId>${versioned}${more}</dependency>`;
}

export function pom(name: string, dependencies: string[] = [], more = "") {
  const identity = `<groupId>g</groupId><artifactId>${name}</artifactId>`;
  return `<project>${identity}${more}<dependencies>${dependencies.join("")}</dependencies></project>`;
}

/** The place of a file such as `name:version.jar` in a Maven repository. */
export function pathInRepository(file: string) {
  const [, name, version, ending] = /^(.*):(.*?)((?:-tests)?\.\w+)$/.exec(file)!;
  return `g/${name}/${version}/${name}-${version}${ending}`;
}

/** A Maven repository with these files, and what its reader has skipped so far. */
export function repository(files: Record<string, string | Buffer>) {
  const folder = scratch(
    Object.fromEntries(
      Object.entries(files).map(([file, bytes]) => [pathInRepository(file), bytes]),
    ),
  );
  const skipped: string[] = [];
  const onSkipped = ({ path, reason }) =>
    skipped.push(`${path.slice(folder.length + 1)}: ${reason}`);
  return { folder, skipped, caches: new LocalCaches(onSkipped, { KRYOLENS_REPOSITORIES: folder }) };
}
