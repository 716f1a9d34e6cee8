// Gives a bean the accessors or the constructor that Spark needs.
import { listInWords } from "../../../engines/flink/types/wording";
import { beanProperties, lostFields } from "../../../engines/spark/encoders/bean-properties";
import { encoderOf } from "../../../engines/spark/encoders/encoder-of";
import type { EncoderProblem } from "../../../engines/spark/encoders/problems";
import {
  type Encoding,
  faultsIn,
  fieldAtFault,
  partsOfEncoding,
} from "../../../engines/spark/encoders/verdict";
import { usesEngine } from "../../../project/engines";
import type { SourceFile } from "../../../project/workspace";
import { subclassesOf } from "../../../semantic/classpath/classes";
import { ancestryOf } from "../../../semantic/symbols/hierarchy";
import { findMethods, instanceFields } from "../../../semantic/symbols/members";
import {
  type ClassSource,
  type ClassSymbol,
  type Field,
  is,
  isInner,
  type Method,
  shortName,
} from "../../../semantic/symbols/symbols";
import {
  BOXES,
  isClass,
  isKnown,
  sameType,
  symbolOf,
  type Type,
} from "../../../semantic/symbols/types";
import type { Fix } from "../../fix";
import { ClassPlan } from "../../flink/make-pojo";
import { declaresThrows } from "../../flink/writable";
import { makeVoid, replaceLombokSetter } from "./fluent-setter";

export function mendBean({ fault: { cause }, encoding, use }: EncoderProblem): Fix[] {
  const symbol = symbolOf(encoding.type);
  const source = symbol && editableSource(symbol);
  if (!symbol || !source || symbol.kind !== "class") return [];
  const mender = new BeanMender(use.file, symbol, source);
  switch (cause.kind) {
    case "no-setter":
      return mender.fixIf(mender.addSetter(cause.field, cause.nearMiss));
    case "no-getter":
      return mender.fixIf(mender.addProperty(cause.field, cause.nearMiss));
    case "public-field":
      return mender.fixIf(mender.addProperty(cause.field, undefined));
    case "inner-class":
    case "not-public":
    case "no-constructor":
      return mender.fixIf(mender.makeBuildable());
    default:
      return [];
  }
}

function editableSource(symbol: ClassSymbol): ClassSource | undefined {
  const { source } = symbol;
  const isWhole = source?.unit.facts.language === "java" && !source.unit.facts.damaged;
  return isWhole && source.unit.classes.includes(symbol) ? source : undefined;
}

function capitalized(name: string): string {
  return name.replace(/^./u, (first) => first.toUpperCase());
}

function classesIn(encoding: Encoding): (ClassSymbol | undefined)[] {
  return [symbolOf(encoding.type), ...partsOfEncoding(encoding).flatMap(classesIn)];
}

function isVoid({ result }: Method): boolean {
  return result.kind === "primitive" && result.name === "void";
}

class BeanMender {
  private readonly plan: ClassPlan;
  /** What the job does differently afterwards. */
  private readonly changes = new Set<string>();

  constructor(
    private readonly file: SourceFile,
    private readonly symbol: ClassSymbol,
    private readonly source: ClassSource,
  ) {
    this.plan = new ClassPlan(file.workspace);
  }

  fixIf(isMended: boolean): Fix[] {
    const { plan, symbol, source, changes } = this;
    const edits = isMended && plan.finish() ? plan.editsFor(symbol, source) : undefined;
    if (!edits) return [];
    const steps = listInWords([...plan.steps], 4);
    const risk = changes.size > 0 ? ` (${listInWords([...changes])})` : "";
    const title = `Mend ${shortName(symbol.name)}: ${steps}${risk}`;
    return [{ title, steps, safe: risk === "", edits }];
  }

  /** A constructor alone would turn the failure into a silent loss, so the setters come with it. */
  makeBuildable(): boolean {
    const { plan, symbol, source } = this;
    if (is(symbol, "abstract")) return false;
    const constructors = symbol.methods().filter(({ name }) => name === "<init>");
    const hidden = constructors.find(({ params }) => params.length === 0);
    const lacksConstructor = constructors.length > 0 && !(hidden && is(hidden, "public"));
    const faults = [
      ...(is(symbol, "public") ? [] : [{ kind: "not-public" } as const]),
      ...(isInner(symbol) ? [{ kind: "inner" } as const] : []),
      ...(lacksConstructor ? [{ kind: "constructor", hidden } as const] : []),
    ];
    if (!faults.every((fault) => plan.repair(symbol, source, fault))) return false;
    const settable = beanProperties(symbol).flatMap(({ field, setter }) => (setter ? [field] : []));
    const lost = lostFields(symbol).filter((cause) => cause.kind === "no-setter");
    const staysUnset = (field: Field): boolean =>
      ![...settable, ...lost.map(fieldAtFault)].includes(field) && !field.declaration?.initializer;
    if (lacksConstructor && !hidden && instanceFields(symbol).some(staysUnset))
      this.changes.add("fields without a setter stay unset");
    if (plan.steps.has("drop final")) this.changes.add("its objects can then change");
    if (usesEngine(this.file, "flink")) this.changes.add("Flink may serialize it differently");
    return lost.every(
      (cause) => cause.kind === "no-setter" && this.addSetter(cause.field, cause.nearMiss),
    );
  }

  addSetter(field: Field, nearMiss: Method | undefined): boolean {
    const property = beanProperties(this.symbol).find((each) => each.field === field);
    if (!property) return false;
    const { getter } = property;
    const name = `set${getter.name.replace(/^(?:get|is)/, "")}`;
    this.changes.add("the values are then read back");
    const param = nearMiss?.name === name ? nearMiss.params[0] : undefined;
    if (!nearMiss || !param)
      return sameType(getter.result, field.type) && this.addPlainSetter(field, name);
    if (!this.isOnlyOne(nearMiss) || !editableSource(nearMiss.owner)) return false;
    if (sameType(param, getter.result))
      return isVoid(nearMiss) ? this.makePublic(nearMiss) : this.dropResult(nearMiss, field);
    const { result } = getter;
    const isBoxed = result.kind === "primitive" && isClass(param, BOXES.get(result.name) ?? "");
    if (!isBoxed || declaresThrows(nearMiss) || nearMiss.owner !== field.owner) return false;
    return this.addMethod(field, name, (type) => [
      `public void ${name}(${type(result)} ${field.name}) {`,
      `\t${name}((${type(param)}) ${field.name});`,
      "}",
    ]);
  }

  /** Adds a getter, and a setter if there is none. The new column must not fail in its turn. */
  addProperty(field: Field, nearMiss: Method | undefined): boolean {
    const encoding = encoderOf({ type: field.type, style: "bean" }, this.file);
    const holdsOwnClass = classesIn(encoding).includes(this.symbol);
    if (faultsIn(encoding).length > 0 || holdsOwnClass) return false;
    this.changes.add("the schema gains a column");
    const stem = nearMiss?.name.replace(/^(?:get|is)/, "") ?? capitalized(field.name);
    const setters = findMethods(this.symbol, `set${stem}`).filter((it) => it.params.length === 1);
    const fits = (setter: Method): boolean =>
      isVoid(setter) && is(setter, "public") && sameType(field.type, setter.params[0]);
    if (setters.length > 0 && !setters.some(fits)) return false;
    const hasGetter = this.addGetter(field, stem, nearMiss);
    return hasGetter && (setters.length > 0 || this.addPlainSetter(field, `set${stem}`));
  }

  private addGetter(field: Field, stem: string, nearMiss: Method | undefined): boolean {
    const isFlag = field.type.kind === "primitive" && field.type.name === "boolean";
    const name = `${isFlag ? "is" : "get"}${stem}`;
    if (nearMiss && (!sameType(nearMiss.result, field.type) || declaresThrows(nearMiss)))
      return false;
    if (nearMiss?.name === name) return this.isOnlyOne(nearMiss) && this.makePublic(nearMiss);
    if (findMethods(this.symbol, name).some(({ params }) => params.length === 0)) return false;
    const value = nearMiss?.owner === field.owner ? `${nearMiss.name}()` : field.name;
    return this.addMethod(field, name, (type) => [
      `public ${type(field.type)} ${name}() {`,
      `\treturn ${value};`,
      "}",
    ]);
  }

  private addPlainSetter(field: Field, name: string): boolean {
    // The compiler copies a constant to the places that use it.
    const isConstant = is(field, "final") && field.declaration?.initializer?.kind === "literal";
    if (isConstant || findMethods(this.symbol, name).some(({ params }) => params.length === 1))
      return false;
    const isAdded = this.addMethod(field, name, (type) => [
      `public void ${name}(${type(field.type)} ${field.name}) {`,
      `\tthis.${field.name} = ${field.name};`,
      "}",
    ]);
    if (isAdded) this.plan.dropFinal(field);
    return isAdded;
  }

  private addMethod(
    { owner, type }: Field,
    name: string,
    lines: (spell: (type: Type) => string) => string[],
  ): boolean {
    const source = editableSource(owner);
    if (!source || !isKnown(type) || this.isDeclaredBelow(owner, name)) return false;
    const editor = this.plan.editors.of(source.unit);
    editor.addMember(
      source,
      lines((each) => editor.type(each, source.scope)),
    );
    return this.plan.did(`add ${name}`);
  }

  private makePublic({ owner, declaration, name }: Method): boolean {
    const source = editableSource(owner);
    if (!source || !declaration) return false;
    this.plan.editors.of(source.unit).modify(declaration, ["public"]);
    return this.plan.did(`make ${name} public`);
  }

  private dropResult(setter: Method, field: Field): boolean {
    const [{ workspace }, { editors }] = [this.file, this.plan];
    const step = setter.generatedBy
      ? replaceLombokSetter(workspace, editors, setter, field)
      : makeVoid(workspace, editors, setter);
    return step !== undefined && this.plan.did(step);
  }

  private isDeclaredBelow(owner: ClassSymbol, name: string): boolean {
    return subclassesOf(this.file.workspace, owner).some((each) =>
      each.methods().some((method) => method.name === name),
    );
  }

  /** Tells whether a method neither overrides another nor is overridden, so that it may change. */
  private isOnlyOne({ owner, name, declaration }: Method): boolean {
    const { allKnown, lineage } = ancestryOf(owner);
    const isInherited = lineage.some(
      (each) => each !== owner && each.methods().some((method) => method.name === name),
    );
    const isMarked = declaration?.annotations.some(({ path }) => path.at(-1) === "Override");
    return allKnown && !isInherited && !isMarked && !this.isDeclaredBelow(owner, name);
  }
}
