// Fields and their accessors. Most follow the conventions, and the rest break one rule or lean on
// an odd one.
import { applied, BOXES, fieldType, type Scope, variablesOf } from "./types";

export interface Field {
  name: string;
  type: string;
}

const NEVER_RUNS = "{ throw new UnsupportedOperationException(); }";

function capitalized(name: string) {
  return name[0].toUpperCase() + name.slice(1);
}

/** Names are unique within a shape, so that no accessor overrides another by accident. */
export function newFields(scope: Scope, count: number): Field[] {
  return ["count", "label", "owner", "total"].slice(0, count).map((word) => {
    const type = fieldType(scope);
    const stem = word + scope.self.name.replace(/\d+/, "");
    const name = scope.random.mostly(stem, 0.15, [
      `_${stem}`,
      `${stem}_id`,
      `m${capitalized(stem)}`,
      stem.toUpperCase(),
      `is${stem}`,
    ]);
    return {
      type,
      name: /^boolean$/i.test(type) && scope.random.chance(0.4) ? `is${capitalized(stem)}` : name,
    };
  });
}

export function initializer({ type }: Field) {
  if (type === "boolean") return " = false";
  return type in BOXES ? " = 0" : " = null";
}

/** The type itself, or one that is nearly it. */
function accessorType({ random }: Scope, type: string) {
  const unboxed = Object.keys(BOXES).find((primitive) => BOXES[primitive] === type);
  const twin = BOXES[type] ?? unboxed;
  if (twin) return random.mostly(type, 0.1, [twin]);
  return random.mostly(type, 0.05, [
    "Object",
    type.replace(/<.*>/, ""),
    type.replace(/<.*>/, "").replace(/^List/, "Collection"),
  ]);
}

function accessorStem({ random }: Scope, { name }: Field) {
  const stem = capitalized(name);
  if (/^is/.test(name) && random.chance(0.6)) return name.slice(2);
  return random.mostly(stem, 0.12, [
    name,
    stem.toUpperCase(),
    stem.replaceAll("_", ""),
    `_${name}`,
    `${stem}Value`,
  ]);
}

function accessorModifiers({ random }: Scope, type: string) {
  return random.mostly("public ", 0.025, [
    "",
    "protected ",
    "private ",
    "public final ",
    type in BOXES ? "public static " : "",
  ]);
}

function getter(scope: Scope, field: Field, stem: string) {
  const { random } = scope;
  const usual = /^boolean$/i.test(field.type) && random.chance(0.7) ? `is${stem}` : `get${stem}`;
  const name = random.mostly(usual, 0.1, [field.name, field.name, `is${stem}`, `fetch${stem}`]);
  const parameters = random.mostly("", 0.01, ["int index"]);
  return `${accessorModifiers(scope, field.type)}${accessorType(scope, field.type)} ${name}(${parameters}) ${NEVER_RUNS}`;
}

function setter(scope: Scope, field: Field, stem: string) {
  const { random, self } = scope;
  const name = random.mostly(`set${stem}`, 0.06, [field.name, `with${stem}`, `${field.name}_$eq`]);
  const modifiers = accessorModifiers(scope, field.type);
  const own = modifiers.includes("static") ? self.name : applied(self.name, variablesOf(self));
  const result = random.mostly("void", 0.1, [
    own,
    own,
    own,
    self.name,
    "Object",
    "boolean",
    "Void",
  ]);
  const type = accessorType(scope, field.type);
  const parameters = random.mostly(`${type} value`, 0.03, [
    `${type} value, int index`,
    `${type.replace(/\[]$/, "...")} value`,
  ]);
  return `${modifiers}${result} ${name}(${parameters}) ${NEVER_RUNS}`;
}

export function accessors(scope: Scope, field: Field) {
  const stem = accessorStem(scope, field);
  return [getter(scope, field, stem), setter(scope, field, stem)].filter(
    () => !scope.random.chance(0.02),
  );
}

export function plainField(scope: Scope, field: Field): string[] {
  const { random } = scope;
  const declaration = `${field.type} ${field.name}`;
  return random.weighted([
    [32, () => [`public ${declaration};`]],
    [2, () => [`public final ${declaration}${initializer(field)};`]],
    [1, () => [`public ${field.type} ${field.name}, ${field.name}Too[];`]],
    [
      20,
      () => [
        `${random.mostly("private ", 0.25, ["", "protected ", "private volatile "])}${declaration};`,
        ...accessors(scope, field),
      ],
    ],
    [1, () => [`private final ${declaration}${initializer(field)};`, ...accessors(scope, field)]],
    [1, () => [`${random.pick(["private ", "protected ", ""])}${declaration};`]],
    [2, () => [`${random.pick(["private", "public"])} transient ${declaration};`]],
    [1, () => [`private static Object ${field.name};`]],
    [1, () => [`@TypeInfo(Factories.Names.class) public List<String> ${field.name};`]],
  ]);
}

/** Flink leaves a class with Java serialization hooks to Kryo. */
export function serializationHooks({ random }: Scope) {
  return random.mostly<string[]>([], 0.04, [
    ["private void readObject(java.io.ObjectInputStream in) {}"],
    ["private void writeObject(java.io.ObjectOutputStream out) {}"],
    ["private void readObject(String text) {}"],
    ["private Object readResolve() { return this; }"],
  ]);
}
