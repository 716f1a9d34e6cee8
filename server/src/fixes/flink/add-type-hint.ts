// Adds the `@DataTypeHint` that gives a refused type a SQL type.
import { indentAt, lineEnding, startsLine } from "../../base/layout";
import { BIG_DECIMAL } from "../../engines/flink/table/conversions";
import type { UnmappedType, TypeSite } from "../../engines/flink/table/extractor";
import { DATA_TYPE_HINT, dataTypeHintOn, INPUT_GROUP } from "../../engines/flink/table/hints";
import { type ClassSymbol, is } from "../../semantic/symbols/symbols";
import { isClass, OBJECT } from "../../semantic/symbols/types";
import type { Annotation } from "../../syntax/facts";
import type { Fix } from "../fix";
import { JavaEditor } from "../java-editor";
import { ScalaEditor } from "../scala-editor";

interface HintPlace {
  readonly owner: ClassSymbol;
  readonly offset: number;
  readonly annotations: readonly Annotation[] | undefined;
}

function placeOf(site: TypeSite): HintPlace | undefined {
  if (site.kind === "parameter") {
    const { owner, declaration } = site.method;
    const param = declaration?.params[site.index];
    const offset = param && Math.min(param.nameSpan.start, param.type?.start ?? Infinity);
    return offset === undefined ? undefined : { owner, offset, annotations: param?.annotations };
  }
  if (site.kind === "accumulator") return undefined;
  const member =
    site.kind === "field" ? site.field : site.kind === "result" ? site.method : undefined;
  const owner = site.kind === "output" ? site.owner : member?.owner;
  const declaration = member ? member.declaration : owner?.source?.declaration;
  // The fields of `BigDecimal a, b;` would share the hint, and an anonymous class takes none.
  const sharing = owner?.source?.declaration.fields.filter(
    ({ start }) => start === declaration?.start,
  );
  if (!owner || !declaration?.name || (sharing?.length ?? 0) > 1) return undefined;
  return { owner, offset: declaration.start, annotations: declaration.annotations };
}

interface HintChoice {
  /** The elements of the annotation. `name` spells a class. */
  readonly elements: (name: (className: string) => string) => string;
  readonly title: string;
  readonly manual?: boolean;
}

function choiceFor({ site, type, isWhole, failsInPlanner }: UnmappedType): HintChoice | undefined {
  if (isClass(type, BIG_DECIMAL)) {
    const title = "Add a hint for DECIMAL(38, 18) (unsafe: values are rounded to that scale)";
    if (isWhole) return { title, elements: () => '"DECIMAL(38, 18)"' };
    const elements = (): string => "defaultDecimalPrecision = 38, defaultDecimalScale = 18";
    return site.kind === "output" ? undefined : { title, elements };
  }
  if (isClass(type, "java.time.LocalTime") && isWhole)
    return {
      title: "Add a hint for TIME(0) (unsafe: it has no fractions of a second)",
      elements: () => '"TIME(0)"',
    };
  if (site.kind === "parameter" && isClass(type, OBJECT)) {
    const isRest = is(site.method, "varargs") && site.index === site.method.params.length - 1;
    const declared = site.method.params[site.index];
    const isRestOfObjects =
      isRest && declared?.kind === "array" && isClass(declared.element, OBJECT);
    const title = "Add a hint that takes any type (unsafe: arguments are then not checked)";
    if (isWhole || isRestOfObjects)
      return { title, elements: (name) => `inputGroup = ${name(INPUT_GROUP)}.ANY` };
  }
  if (failsInPlanner || !isWhole || site.kind !== "field" || type.kind !== "class")
    return undefined;
  const title =
    "Add a hint for RAW (unsafe: Kryo then writes the field, and SQL cannot look into it)";
  return { title, elements: () => '"RAW"', manual: true };
}

/** `user` is the function that needs the hint. */
export function addTypeHint(refused: UnmappedType, user: ClassSymbol): Fix[] {
  const [place, choice] = [placeOf(refused.site), choiceFor(refused)];
  const source = place?.owner.source;
  if (!place || !choice || !source || dataTypeHintOn(place.owner, place.annotations)) return [];
  const { unit, scope } = source;
  // Another module may be built without the Table API.
  const moduleOf = (path = ""): string => path.replace(/\/src\/.*|\/[^/]*$/, "");
  if (unit.facts.damaged || moduleOf(unit.path) !== moduleOf(user.source?.unit.path)) return [];
  const edits: Fix["edits"] = () => {
    const editor = unit.facts.language === "scala" ? new ScalaEditor(unit) : new JavaEditor(unit);
    const name = (className: string): string => editor.name(className, scope);
    const { text } = unit;
    const hasOwnLine = refused.site.kind !== "parameter" && startsLine(text, place.offset);
    const gap = hasOwnLine ? lineEnding(text) + indentAt(text, place.offset) : " ";
    editor.insert(place.offset, `@${name(DATA_TYPE_HINT)}(${choice.elements(name)})${gap}`);
    return editor.edits();
  };
  return [{ title: choice.title, safe: false, manual: choice.manual ?? false, edits }];
}
