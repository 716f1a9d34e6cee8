// The members that Lombok adds, as far as they bear on serialization and on the types of
// expressions.
import { Cell } from "../../base/cells";
import {
  type Annotation,
  type ClassDecl,
  type Declaration,
  type Expr,
  hasModifier,
} from "../../syntax/facts";
import { findAnnotation, namedType } from "./scope";
import {
  Access,
  type ClassSource,
  type ClassSymbol,
  type Field,
  is,
  type Method,
  type Unit,
} from "./symbols";
import { classType, OBJECT, selfType, type Type, VOID } from "./types";
import { WrittenField } from "./written-members";

const EXPERIMENTAL = new Set([
  "Accessors",
  "FieldDefaults",
  "NonFinal",
  "PackagePrivate",
  "SuperBuilder",
  "Tolerate",
  "UtilityClass",
]);
const LEVELS: Record<string, number> = {
  PUBLIC: Access.public,
  PROTECTED: Access.protected,
  PRIVATE: Access.private,
  PACKAGE: 0,
  MODULE: 0,
};
const VISIBILITY = Access.public | Access.protected | Access.private;

/** Tells whether a file imports from Lombok, or a class has one of its annotations by full name. */
export function usesLombok(
  { stub }: Unit,
  declaration: ClassDecl,
  fields = declaration.fields,
): boolean {
  const isLombok = ({ path }: { readonly path: readonly string[] }): boolean =>
    path[0] === "lombok";
  return (
    stub.imports.some(isLombok) ||
    [declaration, ...fields].some(({ annotations }) => annotations.some(isLombok))
  );
}

export function lombok(
  { unit }: ClassSource,
  on: Declaration | undefined,
  name: string,
): Annotation | undefined {
  return (
    on &&
    findAnnotation(
      unit,
      on.annotations,
      `lombok.${EXPERIMENTAL.has(name) ? "experimental." : ""}${name}`,
    )
  );
}

/** Returns the last word of a constant such as `AccessLevel.NONE`, or a literal's value. */
function word(value: Expr | undefined): string | undefined {
  if (value?.kind === "literal") return value.value;
  return value?.kind === "name" || value?.kind === "select" ? value.name : undefined;
}

/** Returns the access flags that an element asks for, or undefined for `AccessLevel.NONE`. */
function level(annotation: Annotation, element: string): number | undefined {
  return LEVELS[word(annotation.args.get(element)) ?? "PUBLIC"];
}

/** Returns the fields with the modifiers that `@Value` and `@FieldDefaults` give them. */
export function lombokFields(source: ClassSource, fields: readonly Field[]): readonly Field[] {
  const { declaration, unit } = source;
  const value = lombok(source, declaration, "Value");
  const defaults = lombok(source, declaration, "FieldDefaults");
  const configured = (key: string): boolean =>
    unit.classPath.lombokSetting(`lombok.fielddefaults.${key}`) === "true";
  const isPrivate = value !== undefined || configured("defaultprivate");
  const visibility = defaults?.args.has("level")
    ? (level(defaults, "level") ?? 0)
    : isPrivate
      ? Access.private
      : 0;
  const makeFinal = defaults?.args.get("makeFinal");
  const isFinal = makeFinal
    ? word(makeFinal) === "true"
    : value !== undefined || configured("defaultfinal");
  const isUtility = lombok(source, declaration, "UtilityClass") !== undefined;
  if (visibility === 0 && !isFinal && !isUtility) return fields;
  return fields.map((field) => {
    let { access } = field;
    if (is(field, "static") || !(field instanceof WrittenField)) return field;
    if ((access & VISIBILITY) === 0 && !lombok(source, field.stub, "PackagePrivate"))
      access |= visibility;
    if (isFinal && !lombok(source, field.stub, "NonFinal")) access |= Access.final;
    return field.withAccess(isUtility ? access | Access.static : access);
  });
}

export function lombokMethods(
  owner: ClassSymbol,
  source: ClassSource,
  written: readonly Method[],
  builder: ClassSymbol | undefined,
): Method[] {
  const fields = owner
    .fields()
    .filter((field) => field.declaration && !is(field, "static") && !field.name.startsWith("$"));
  const counted = written.filter((method) => !lombok(source, method.declaration, "Tolerate"));
  const made = [
    ...fields.flatMap((field) => accessors(source, field, counted)),
    ...constructors(source, fields, counted),
  ];
  if (builder)
    made.push({
      name: "builder",
      access: Access.public | Access.static,
      params: [],
      result: classType(builder),
    });
  return made.map((method) => ({ kind: "method", owner, typeParams: [], ...method }));
}

type Generated = Pick<Method, "name" | "access" | "params" | "result" | "generatedBy">;

/**
 * Tells how `@Accessors` and `lombok.config` name a field's accessors. Without a name, Lombok
 * writes none.
 */
export function accessorStyle(
  source: ClassSource,
  field: Field,
): { name: string | undefined; fluent: boolean; chain: boolean } {
  const annotations: (Declaration | undefined)[] = [field.declaration];
  for (let owner: ClassSymbol | undefined = field.owner; owner; owner = owner.outer)
    annotations.push(owner.source?.declaration);
  const element = (key: string): Expr | undefined =>
    annotations.map((on) => lombok(source, on, "Accessors")?.args.get(key)).find(Boolean);
  const setting = (key: string): string | undefined =>
    source.unit.classPath.lombokSetting(`lombok.accessors.${key}`);
  const fluent = (word(element("fluent")) ?? setting("fluent")) === "true";
  const chain = (word(element("chain")) ?? setting("chain") ?? String(fluent)) === "true";
  const prefix = element("prefix");
  const prefixes = prefix
    ? (prefix.kind === "array" ? prefix.items : [prefix]).map((each) => word(each) ?? "")
    : setting("prefix")?.split(" ");
  if (!prefixes?.length) return { name: field.name, fluent, chain };
  const fits = (each: string): boolean =>
    field.name.startsWith(each) &&
    !(/\p{L}$/u.test(each) && /^\p{Ll}/u.test(field.name.slice(each.length)));
  const match = prefixes.find(fits);
  return {
    name:
      match === undefined
        ? undefined
        : field.name.slice(match.length).replace(/^./, (c) => c.toLowerCase()),
    fluent,
    chain,
  };
}

function accessors(source: ClassSource, field: Field, written: readonly Method[]): Generated[] {
  const { name, fluent, chain } = accessorStyle(source, field);
  if (!name) return [];
  const usesIs = field.type.kind === "primitive" && field.type.name === "boolean";
  const capital = name.replace(/^./, (c) => c.toUpperCase());
  const stems = usesIs && /^is\P{Ll}/u.test(name) ? [name.slice(2), capital] : [capital];
  const noIs = source.unit.classPath.lombokSetting("lombok.getter.noisprefix") === "true";
  const getters =
    usesIs && !noIs ? stems.flatMap((stem) => [`is${stem}`, `get${stem}`]) : [`get${capital}`];
  const make = (wanted: string[], names: string[], params: Type[], result: Type): Generated[] => {
    const [own = ""] = wanted;
    const generatedBy =
      lombok(source, field.declaration, own) ??
      wanted.map((each) => lombok(source, source.declaration, each)).find(Boolean);
    const access = generatedBy && level(generatedBy, "value");
    const taken = names.map((each) => each.toLowerCase());
    if (
      access === undefined ||
      written.some((m) => taken.includes(m.name.toLowerCase()) && m.params.length === params.length)
    )
      return [];
    return [{ name: names[0] ?? "", access, params, result, generatedBy }];
  };
  const setters = fluent ? [name] : stems.map((stem) => `set${stem}`);
  return [
    ...make(["Getter", "Data", "Value"], fluent ? [name] : getters, [], field.type),
    ...(is(field, "final")
      ? []
      : make(["Setter", "Data"], setters, [field.type], chain ? selfType(field.owner) : VOID)),
  ];
}

function constructors(
  source: ClassSource,
  fields: readonly Field[],
  written: readonly Method[],
): Generated[] {
  const on = (name: string): Annotation | undefined => lombok(source, source.declaration, name);
  const isBlank = ({ declaration }: Field): boolean =>
    !declaration?.initializer ||
    declaration.annotations.some(({ path }) => path.at(-1) === "Default");
  const isNonNull = ({ declaration }: Field): boolean =>
    declaration?.annotations.some(({ path }) => /^nonnull$/i.test(path.at(-1) ?? "")) ?? false;
  const required = fields.filter(
    (field) => isBlank(field) && (is(field, "final") || isNonNull(field)),
  );
  const all = fields.filter((field) => isBlank(field) || !is(field, "final"));
  const make = (
    generatedBy: Annotation | undefined,
    params: readonly { type: Type }[],
    implied?: number,
  ): Generated[] => {
    if (!generatedBy) return [];
    const factory = word(
      generatedBy.args.get("staticName") ?? generatedBy.args.get("staticConstructor"),
    );
    const access = factory ? Access.private : (implied ?? level(generatedBy, "access"));
    return access === undefined
      ? []
      : [
          {
            name: "<init>",
            access,
            params: params.map(({ type }) => type),
            result: VOID,
            generatedBy,
          },
        ];
  };
  const asked = [
    ...make(on("NoArgsConstructor"), []),
    ...make(on("RequiredArgsConstructor"), required),
    ...make(on("AllArgsConstructor"), all),
  ];
  if (on("SuperBuilder"))
    return [
      ...asked,
      ...make(on("SuperBuilder"), [{ type: { kind: "unknown" } }], Access.protected),
    ];
  if (asked.length > 0 || written.some(({ name }) => name === "<init>")) return asked;
  if (on("Builder")) return make(on("Builder"), all, 0);
  if (on("UtilityClass")) return make(on("UtilityClass"), [], Access.private);
  return on("Value") ? make(on("Value"), all) : make(on("Data"), required);
}

/** Returns the class that `@Builder` nests in `owner`, unless the source declares it. */
export function builderOf(owner: ClassSymbol, source: ClassSource): ClassSymbol | undefined {
  const annotation = lombok(source, source.declaration, "Builder");
  const simpleName = word(annotation?.args.get("builderClassName")) ?? `${owner.simpleName}Builder`;
  if (
    !annotation ||
    hasModifier(source.declaration, "abstract") ||
    source.declaration.classes.some(({ name }) => name === simpleName)
  )
    return undefined;
  const members = new Cell((): { fields: Field[]; methods: Method[] } => {
    const fields = owner
      .fields()
      .filter((field) => !is(field, "static"))
      .map(({ name, type }): Field => ({
        kind: "field",
        owner: builder,
        name,
        type,
        access: Access.private,
      }));
    const method = (name: string, access: number, params: Type[], result: Type): Method => ({
      kind: "method",
      owner: builder,
      name,
      access,
      typeParams: [],
      params,
      result,
    });
    const setters = fields.map(({ name, type }) =>
      method(name, Access.public, [type], classType(builder)),
    );
    return {
      fields,
      methods: [
        method("<init>", 0, [], VOID),
        method("build", Access.public, [], classType(owner)),
        ...setters,
      ],
    };
  });
  const builder: ClassSymbol = {
    name: `${owner.name}$${simpleName}`,
    simpleName,
    kind: "class",
    access: Access.public | Access.static,
    typeParams: [],
    outer: owner,
    source: undefined,
    superclass: () => namedType(source.unit.classPath, OBJECT),
    interfaces: () => [],
    fields: () => members.get().fields,
    methods: () => members.get().methods,
    memberClass: () => undefined,
  };
  return builder;
}
