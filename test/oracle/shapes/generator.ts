// Generates Java classes that exercise the rules of Flink's TypeExtractor. A shape is one file: a
// top-level class and up to three nested ones, which refer to and extend each other. Every shape
// compiles, and depends only on the seed and its number.
import type { Sources } from "../flink";
import { lombokClass } from "./lombok";
import { accessors, type Field, newFields, plainField, serializationHooks } from "./members";
import { Random } from "./random";
import { applied, type Declared, referenceType, type Scope, tupleType, useOf } from "./types";

/** A class that later ones may extend. */
interface Base {
  declared: Declared;
  /** What a subclass passes to `super`. */
  superArguments: string;
  fields: Field[];
  /** A private field whose accessors are left to one subclass. */
  bare?: Field;
}

interface Declaration {
  header: string;
  body: string[];
}

const PACKAGES = [
  ...[
    "java.math",
    "java.time",
    "java.util",
    "java.util.concurrent.atomic",
    "lombok",
    "lombok.experimental",
  ],
  ...[
    "org.apache.flink.api.common.typeinfo",
    "org.apache.flink.api.java.tuple",
    "org.apache.flink.core.memory",
  ],
  "org.apache.flink.types",
];
const IMPORTS = [
  "java.io.Serializable",
  "org.apache.flink.types.Value",
  ...PACKAGES.map((name) => `${name}.*`),
]
  .map((name) => `import ${name};`)
  .join("\n");

const FACTORIES = `package shapes;

import java.lang.reflect.Type;
import java.util.*;
import org.apache.flink.api.common.typeinfo.*;

public class Factories {
    public static class Names extends TypeInfoFactory<List<String>> {
        @Override
        public TypeInformation<List<String>> createTypeInfo(Type type, Map<String, TypeInformation<?>> arguments) {
            return Types.LIST(Types.STRING);
        }
    }
}
`;

export function generateShapes({
  seed,
  from,
  count,
}: {
  seed: number;
  from: number;
  count: number;
}): Sources {
  const sources: Sources = { "shapes/Factories.java": FACTORIES };
  for (let number = from; number < from + count; number++) {
    sources[`shapes/S${number}.java`] = shape(new Random(`${seed}/${number}`), `S${number}`);
  }
  return sources;
}

export function shapeFileOf(binaryName: string) {
  return `${binaryName.replace(/\$.*/, "").replaceAll(".", "/")}.java`;
}

function shape(random: Random, name: string) {
  const classes = [name, "A", "B", "C"]
    .slice(0, random.pick([1, 2, 3, 3, 4]))
    .map((each) => declare(random, each));
  const bases: Base[] = [];
  const [outer, ...nested] = classes.map((self) => declaration({ random, classes, self }, bases));
  const text = render({
    ...outer,
    body: [...outer.body, ...nested.flatMap((each) => ["", ...render(each)])],
  });
  return `package shapes;\n\n${IMPORTS}\n\n${text.join("\n")}\n`;
}

function render({ header, body }: Declaration) {
  return [`${header} {`, ...body.map((line) => line && `    ${line}`), "}"];
}

function declare(random: Random, name: string): Declared {
  const odd = random.mostly<Declared["kind"]>("lombok", 0.36, [
    "record",
    "record",
    "record",
    "enum",
    "interface",
  ]);
  const kind = random.chance(0.35) ? odd : "class";
  const generic = kind === "enum" ? 0 : 0.25;
  return {
    name,
    kind,
    typeParameters: random.mostly([], generic, [
      ["T"],
      ["T"],
      ["T"],
      ["K", "V"],
      ["N extends Number"],
    ]),
  };
}

function declaration(scope: Scope, bases: Base[]): Declaration {
  const { random, self } = scope;
  const name = applied(self.name, self.typeParameters);
  const fields = newFields(
    scope,
    random.mostly(random.pick([1, 1, 2, 2, 3]), 0.06, self.kind === "lombok" ? [4] : [0, 4]),
  );
  switch (self.kind) {
    case "enum":
      return {
        header: `${modifiers(scope)}enum ${name}`,
        body: [random.pick(["ON, OFF;", "ON { }, OFF;"])],
      };
    case "interface":
      return { header: `${modifiers(scope)}interface ${name}`, body: ["int LIMIT = 1;"] };
    case "record": {
      const components = fields.map((field) => `${field.type} ${field.name}`).join(", ");
      const body = random.mostly([], 0.3, [
        ["static int made;"],
        [`public ${self.name} {}`],
        serializationHooks(scope),
      ]);
      return { header: `${modifiers(scope)}record ${name}(${components})`, body };
    }
    case "lombok":
      return lombokDeclaration(scope, fields, bases);
    case "class":
      return classDeclaration(scope, fields, bases);
  }
}

function isNested({ classes, self }: Scope) {
  return classes[0] !== self;
}

function modifiers(scope: Scope) {
  const [outer] = scope.classes;
  if (!isNested(scope)) return scope.random.mostly("public ", 0.04, [""]);
  // Members of an interface are public and static without saying so.
  if (outer.kind === "interface") return scope.random.pick(["", "public ", "static "]);
  return `${scope.random.mostly("public ", 0.06, ["", "protected ", "private "])}static `;
}

function pickBase({ random }: Scope, bases: Base[]) {
  return bases.length > 0 && random.chance(0.4) ? random.pick(bases) : undefined;
}

function extendsClause(scope: Scope, base: Base | undefined) {
  return base ? ` extends ${useOf(base.declared, scope, 0, referenceType)}` : "";
}

function lombokDeclaration(scope: Scope, fields: Field[], bases: Base[]): Declaration {
  const { self } = scope;
  const base = pickBase(
    scope,
    bases.filter(({ superArguments }) => superArguments === ""),
  );
  const { annotations, extensible, body } = lombokClass(scope, fields);
  // A builder() of the subclass would clash with the inherited one.
  if (extensible && !annotations.includes("@Builder"))
    bases.push({ declared: self, superArguments: "", fields });
  const header = `${modifiers(scope)}class ${applied(self.name, self.typeParameters)}${extendsClause(scope, base)}`;
  return { header: `${annotations.replace("@Value", "@lombok.Value")} ${header}`, body };
}

/** A supertype from outside the shape, and the methods that it demands. */
function libraryParent(scope: Scope): { clause: string; body?: string[] } {
  const { random } = scope;
  const argument = () =>
    isNested(scope)
      ? referenceType(scope, 1)
      : referenceType({ ...scope, classes: [scope.self] }, 1);
  const valueMethods = [
    "public void write(DataOutputView out) {}",
    "public void read(DataInputView in) {}",
  ];
  return random.weighted([
    [30, () => ({ clause: "" })],
    [5, () => ({ clause: " implements Serializable" })],
    [
      6,
      () => ({
        clause: ` extends ${random.mostly(tupleType(random, argument), 0.12, ["Tuple2", "Tuple0"])}`,
      }),
    ],
    [
      1,
      () => ({
        clause: ` extends ${random.pick([`ArrayList<${argument()}>`, `HashMap<String, ${argument()}>`, "Date"])}`,
      }),
    ],
    [1, () => ({ clause: " implements Value", body: valueMethods })],
  ]);
}

function constructors({ random, self }: Scope, superArguments: string) {
  const empty = (access: string) => `${access}${self.name}() { super(${superArguments}); }`;
  const other = (parameter: string) =>
    `public ${self.name}(${parameter}) { super(${superArguments}); }`;
  const body = random.weighted([
    [superArguments === "" ? 24 : 0, () => []],
    [8, () => [empty("public ")]],
    [4, () => [empty("public "), other("int id")]],
    [1, () => [empty(random.pick(["", "protected ", "private "]))]],
    [2, () => [other(random.pick(["int id", "int id", "int... ids"]))]],
  ]);
  return { body, superArguments: body.length === 1 && body[0].includes("(int") ? "0" : "" };
}

/** What a subclass does about its parent's fields: hides one, or supplies missing accessors. */
function inheritedMembers(scope: Scope, base: Base | undefined) {
  if (base?.bare && scope.random.chance(0.7)) {
    const { bare } = base;
    base.bare = undefined;
    return accessors(scope, bare);
  }
  if (!base?.fields.length || !scope.random.chance(0.08)) return [];
  return [
    `public ${scope.random.pick(["", "", "transient ", "static "])}String ${scope.random.pick(base.fields).name};`,
  ];
}

function classDeclaration(scope: Scope, fields: Field[], bases: Base[]): Declaration {
  const { random, self, classes } = scope;
  const base = pickBase(scope, bases);
  const parent = base ? { clause: extendsClause(scope, base) } : libraryParent(scope);
  const made = constructors(scope, base?.superArguments ?? "");
  const bare = random.chance(0.04) ? { name: `bare${self.name}`, type: "long" } : undefined;
  const mayBeInner = isNested(scope) && classes[0].typeParameters.length === 0;
  const form = random.mostly("", 0.2, [
    "abstract ",
    "abstract ",
    "final ",
    mayBeInner ? "inner" : "",
  ]);
  if (form === "" || form === "abstract ")
    bases.push({ declared: self, superArguments: made.superArguments, fields, bare });
  const prefix = form === "inner" ? "public " : modifiers(scope) + form;
  return {
    header: `${prefix}class ${applied(self.name, self.typeParameters)}${parent.clause}`,
    body: [
      ...(bare ? [`private ${bare.type} ${bare.name};`] : []),
      ...fields.flatMap((field) => plainField(scope, field)),
      ...made.body,
      ...inheritedMembers(scope, base),
      ...(parent.body ?? []),
      ...serializationHooks(scope),
    ],
  };
}
