// The class file reader and the generated library, against what javac wrote into Flink's jars.
import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { afterEach, expect, test, vi } from "vitest";
import { jar, jars } from "../../scripts/support/maven";
import { flinkArtifacts } from "../../scripts/support/releases";
import { Access, ClassFileError, readClassFile } from "../../server/src/syntax/classfile";
import { libraryOf } from "../../server/src/semantic/classpath/library";
import { toolkit } from "../support/tester";

const core = unzipSync(readFileSync(await jar(flinkArtifacts("2.3", ["core"])[0])), {
  filter: ({ name }) => name.endsWith(".class"),
});
const bytesOf = (name: string) => core[`org/apache/flink/${name}.class`];

afterEach(() => vi.unstubAllEnvs());

test("every class of flink-core is read under its own name", () => {
  const paths = Object.keys(core);
  expect(paths.length).toBeGreaterThan(500);
  expect(
    paths.map((path) => `${readClassFile(core[path]).name.replaceAll(".", "/")}.class`),
  ).toEqual(paths);
});

test("a nested generic class has its own flags and its signatures", () => {
  const left = readClassFile(bytesOf("types/Either$Left"));
  expect(left).toMatchObject({
    name: "org.apache.flink.types.Either$Left",
    access: Access.public | Access.static,
    signature: "<L:Ljava/lang/Object;R:Ljava/lang/Object;>Lorg/apache/flink/types/Either<TL;TR;>;",
  });
  expect(left.fields).toContainEqual({ name: "value", access: Access.private, signature: "TL;" });
  expect(left.methods).toContainEqual({
    name: "hashCode",
    access: Access.public,
    signature: "()I",
  });
});

test("a class without generics gets a signature from its supertypes", () => {
  expect(readClassFile(bytesOf("types/Row")).signature).toBe(
    "Ljava/lang/Object;Ljava/io/Serializable;",
  );
});

test("a file that is cut short or is no class file is refused", () => {
  const bytes = bytesOf("types/Either$Left");
  for (let length = 0; length < bytes.length; length++)
    expect(() => readClassFile(bytes.subarray(0, length))).toThrow(ClassFileError);
  expect(() => readClassFile(Buffer.from("class A {}"))).toThrow("not a class file");
});

test("a damaged byte never gives any error but a ClassFileError", () => {
  const bytes = bytesOf("types/Either$Left");
  const thrown = new Set();
  for (const index of bytes.keys()) {
    try {
      readClassFile(bytes.with(index, 0xff));
    } catch (error) {
      thrown.add((error as Error).constructor);
    }
  }
  expect([...thrown]).toEqual([ClassFileError]);
});

test.each(["1.18", "2.3"])(
  "the library has the access and the fields of each class of Flink %s",
  async (minor) => {
    const library = libraryOf(toolkit, () => minor);
    const archives = await jars(flinkArtifacts(minor, ["core", "streaming-java"]));
    const classes = archives.flatMap((path) =>
      Object.values(
        unzipSync(readFileSync(path), { filter: ({ name }) => name.endsWith(".class") }),
      ).map(readClassFile),
    );
    const shipped = classes.filter(({ name }) => library.find(name));
    const shape = (name, access, fields) => [
      name,
      access,
      fields
        .flatMap((field) => (field.access & Access.static ? [] : `${field.name} ${field.access}`))
        .sort(),
    ];
    expect(shipped.length).toBeGreaterThan(500);
    expect(
      shipped.map(({ name }) =>
        shape(name, library.find(name).access, library.find(name).fields()),
      ),
    ).toEqual(shipped.map(({ name, access, fields }) => shape(name, access, fields)));
  },
);

test("a method that a release has lost keeps its type there", () => {
  const config = libraryOf(toolkit, () => "2.3").find(
    "org.apache.flink.api.common.ExecutionConfig",
  );
  expect(config.methods().map(({ name }) => name)).toContain("registerKryoType");
});

test("fetching names a bad coordinate and a missing Maven", async () => {
  await expect(jar("flink-core")).rejects.toThrow("not a Maven coordinate");
  vi.stubEnv("PATH", "");
  await expect(jar("org.example:never-cached:1")).rejects.toThrow("needs Maven");
});
