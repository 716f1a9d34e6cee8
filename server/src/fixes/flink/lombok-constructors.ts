import { lombok } from "../../semantic/symbols/lombok";
import { findAnnotation } from "../../semantic/symbols/scope";
import { type ClassSource, type ClassSymbol, type Field, is } from "../../semantic/symbols/symbols";
import { isKnown } from "../../semantic/symbols/types";
import { hasModifier } from "../../syntax/facts";
import type { JavaEditor } from "../java-editor";
import { mayHoldComment } from "./writable";

export function usesLombok({ unit, declaration }: ClassSource): boolean {
  return declaration.annotations.some((each) =>
    findAnnotation(unit, [each], `lombok.${each.path.at(-1) ?? ""}`),
  );
}

/**
 * Lombok derives constructors from `final`, and leaves out its implied one as soon as there is
 * another. This adds the no-argument constructor where it is wanted, and keeps each constructor
 * that callers have. False where it cannot.
 */
export function keepLombokConstructors(
  editor: JavaEditor,
  symbol: ClassSymbol,
  source: ClassSource,
  unfinal: ReadonlySet<Field>,
  gainsConstructor: boolean,
): boolean {
  const { declaration } = source;
  const annotation = (name: string): string => `@${editor.name(`lombok.${name}`)}`;
  const fields = symbol.fields().filter((field) => !is(field, "static"));
  const value = lombok(source, declaration, "Value");
  if (value?.args.size || lombok(source, declaration, "FieldDefaults")?.args.has("makeFinal"))
    return false;
  const replaceable = [
    value,
    ...symbol
      .methods()
      .map(({ name, generatedBy }) => (name === "<init>" ? generatedBy : undefined)),
  ];
  if (replaceable.some((each) => each && mayHoldComment(source.unit, each))) return false;
  if (value) {
    editor.replace(value, annotation("Data"));
    for (const { declaration: each } of fields) {
      if (each && !["public", "protected", "private"].some((word) => hasModifier(each, word)))
        editor.modify(each, ["private"]);
    }
  }
  const staysFinal = (field: Field): boolean =>
    !unfinal.has(field) &&
    field.declaration !== undefined &&
    hasModifier(field.declaration, "final");
  const allArguments = fields.filter(
    (field) => !(staysFinal(field) && field.declaration?.initializer),
  );
  let hasNoArguments = false;
  for (const { params, generatedBy, name } of symbol.methods()) {
    const kind = generatedBy?.path.at(-1) ?? "";
    if (name !== "<init>" || !generatedBy || kind === "SuperBuilder") continue;
    const taken = fields.filter(({ type }) => params.includes(type));
    const isAll = taken.length === allArguments.length;
    const isExplicit = kind.endsWith("ArgsConstructor");
    if (kind === "NoArgsConstructor") {
      if (gainsConstructor) editor.replace(generatedBy, annotation(kind));
      hasNoArguments = true;
    } else if (kind === "AllArgsConstructor") {
      if (!isAll) return false;
    } else if (taken.length === 0 || (kind === "RequiredArgsConstructor" && unfinal.size === 0)) {
      if (taken.length === 0 && gainsConstructor) return false;
    } else if (generatedBy.args.size > 0 && kind !== "Builder") {
      return false;
    } else if (isAll && !lombok(source, declaration, "AllArgsConstructor")) {
      if (isExplicit) editor.replace(generatedBy, annotation("AllArgsConstructor"));
      else editor.annotate(declaration, annotation("AllArgsConstructor"));
    } else {
      if (!taken.every(({ type }) => isKnown(type))) return false;
      if (isExplicit)
        editor.replace(
          generatedBy,
          gainsConstructor && !hasNoArguments ? annotation("NoArgsConstructor") : "",
        );
      hasNoArguments ||= isExplicit;
      const list = taken
        .map((field) => `${editor.type(field.type, source.scope)} ${field.name}`)
        .join(", ");
      editor.addMember(source, [
        `public ${symbol.simpleName}(${list}) {`,
        ...taken.map((field) => `\tthis.${field.name} = ${field.name};`),
        "}",
      ]);
    }
  }
  if (gainsConstructor && !hasNoArguments)
    editor.annotate(declaration, annotation("NoArgsConstructor"));
  return true;
}
