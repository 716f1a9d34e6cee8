import { memo } from "../../base/memo";
import { locate, type Location } from "../../base/text";
import { makeParentsSerializable } from "../../fixes/spark/make-serializable";
import { listInWords } from "../../engines/flink/types/wording";
import type { Place } from "../../semantic/typing/typed-body";
import { codeIn, memberHolding, partsOf, withOwnCalls } from "../../semantic/field-access";
import { typedFileOf } from "../../semantic/typing/typed-file";
import { FieldHistory } from "../../semantic/serialization/reset-fields";
import { classesWrittenWith, contentsOf } from "../../semantic/serialization/serializable";
import {
  lacksConstructor,
  replacesSerialization,
  restoresItself,
  stateOf,
  unwrittenParentsOf,
} from "../../semantic/serialization/unwritten-parents";
import { originOf, type Value } from "../../semantic/values";
import { findMethods } from "../../semantic/symbols/members";
import { type ClassSymbol, type Field, is, shortName } from "../../semantic/symbols/symbols";
import { symbolOf } from "../../semantic/symbols/types";
import { closuresIn, valuesSentWith } from "../../engines/spark/closures";
import { hasSites, javaSitesIn } from "../../engines/spark/kryo/requirements";
import { parsed, subclassesOf } from "../../semantic/classpath/classes";
import type { SourceFile, Workspace } from "../../project/workspace";
import { callsOfMethod } from "../../semantic/apis/calls";
import { declarationOf } from "../../semantic/symbols/locations";
import type { Rule } from "../rule";
import { exampleJob } from "./shared/example-job";
import { type JobReport, oncePerJob } from "./shared/once-per-job";
import { hasBrokenCode, isInBrokenMember } from "../../semantic/damage";

/** One class that one operation sends through Java serialization. */
interface SentClass {
  readonly symbol: ClassSymbol;
  readonly at: Location;
  /** Such as "collect serializes". */
  readonly action: string;
  /** The operation's call. */
  readonly site: Value;
  /** The code that meets the copy. Absent where the copy is stored, so that every field counts. */
  readonly readers: (() => Value[]) | undefined;
  /** The `new` that builds the very instance, where that is known. */
  readonly creation?: Value | undefined;
  /** The instance is the one that the operation is called in. */
  readonly isThis?: boolean;
}

function sentAsElements(file: SourceFile): SentClass[] {
  const serializations = javaSitesIn(file)
    .map(({ serialization }) => serialization)
    .filter(({ avoidable }) => !avoidable);
  return serializations.flatMap(({ type, value, at, operation }) => {
    const typed = typedFileOf(parsed(file));
    const call = typed
      .callsAt(at.start)
      .find(({ expr }) => expr.kind === "call" && expr.nameSpan.start === at.start);
    if (!call) return [];
    const site = { typed, expr: call.expr };
    const symbols = contentsOf(type).flatMap((each) =>
      classesWrittenWith(file.workspace, each, each === type ? value : undefined),
    );
    return symbols.map((symbol) => {
      const implicit = ["toString", "hashCode", "equals"].flatMap((name) =>
        findMethods(symbol, name),
      );
      const readers = (): Value[] => [...codeAfter(site, at.start), ...implicit.flatMap(codeIn)];
      return {
        symbol,
        at,
        site,
        action: `${operation} serializes`,
        readers: operation === "saveAsObjectFile" ? undefined : readers,
      };
    });
  });
}

/** The rest of the member, and the rest of each member of the file that calls it. */
function codeAfter(site: Value, offset: number): Value[] {
  const { typed } = site;
  const restOf = (member: Place["member"], start: number): Value[] =>
    codeIn(member).filter(({ expr }) => expr.end > start);
  const member = typed.calls.get(site.expr)?.place.member;
  if (!member) return [];
  const callers = member.kind === "method" ? callsOfMethod(typed, member) : [];
  return [
    ...restOf(member, offset),
    ...callers.flatMap(({ place, expr }) => restOf(place.member, expr.end)),
  ];
}

function sentWithFunctions(file: SourceFile): SentClass[] {
  return closuresIn(file).flatMap(({ call, argument, origin }) =>
    valuesSentWith(origin).flatMap(({ type, value, capture }) => {
      const made = value && originOf(value.typed, value.expr);
      const creation = made?.expr.kind === "new" ? made : undefined;
      const isFunction = value?.expr === origin.expr;
      const outermost = symbolOf(creation ? creation.typed.typeOf(creation.expr) : type);
      const entries =
        isFunction && outermost
          ? ["call", "apply", "compare"].flatMap((name) => findMethods(outermost, name))
          : [];
      return classesWrittenWith(file.workspace, type, value).map((symbol) => ({
        symbol,
        at: locate(file.path, call.expr.kind === "call" ? call.expr.nameSpan : argument),
        action: `The function for ${call.name} captures`,
        site: { typed: typedFileOf(parsed(file)), expr: call.expr },
        readers: () => (isFunction ? entries.flatMap(codeIn) : partsOf(origin)),
        creation: symbol === outermost ? creation : undefined,
        isThis: capture.kind === "this" && symbol === outermost,
      }));
    }),
  );
}

function isLost(
  workspace: Workspace,
  sent: SentClass,
  parents: readonly ClassSymbol[],
  field: Field,
): boolean {
  const { symbol, site, readers, creation, isThis } = sent;
  const history = new FieldHistory(symbol, parents, field);
  if (is(field, "transient") || (readers && !history.isNeededBy(readers()))) return false;
  const member = memberHolding(site);
  const isEarlier = (value: Value): boolean =>
    value.expr.end <= site.expr.end || memberHolding(value) !== member;
  const before =
    isThis && member ? codeIn(member).filter(({ expr }) => expr.end <= site.expr.start) : [];
  return (
    history.isSetWhenBuilt() ||
    history.isSetBy(withOwnCalls(symbol, before)) ||
    history.isSetFromOutside(
      workspace,
      (write, built) => isEarlier(write) && (!creation || creation.expr === built.expr),
    )
  );
}

function reportOf(workspace: Workspace, sent: SentClass): JobReport | undefined {
  const { symbol, at, action, creation } = sent;
  const parents = unwrittenParentsOf(symbol) ?? [];
  const [parent] = parents;
  if (!parent?.source || symbol.kind !== "class") return undefined;
  const kinds = creation ? [symbol] : [symbol, ...subclassesOf(workspace, symbol)];
  if (kinds.some(replacesSerialization) || kinds.some(hasBrokenCode)) return undefined;
  const report = (owner: ClassSymbol, harm: string, ranBefore: boolean): JobReport => ({
    subject: symbol.name,
    at,
    message: `${action} ${symbol.simpleName ? shortName(symbol.name) : "an anonymous class"}, whose parent ${shortName(owner.name)} is not Serializable${harm}`,
    related: [declarationOf(owner) ?? []]
      .flat()
      .map((place) => ({ at: place, message: `${shortName(owner.name)} is declared here.` })),
    fixes: () => makeParentsSerializable(workspace, symbol, { ranBefore }),
  });
  if (lacksConstructor(symbol, parent))
    return report(
      parent,
      " and has no usable constructor without arguments, so reading it fails",
      false,
    );
  const state = kinds.some(restoresItself)
    ? []
    : parents.filter(({ source }) => source).flatMap(stateOf);
  const lost = state.filter((field) => isLost(workspace, sent, parents, field));
  const owner = parents.find((each) => lost.some((field) => each.fields().includes(field)));
  const names = lost.map(({ name }) => name);
  return (
    owner &&
    report(
      owner,
      `, so ${listInWords(names, 3)} ${lost.length > 1 ? "lose their values" : "loses its value"}`,
      true,
    )
  );
}

const reportsIn = memo((file: SourceFile): JobReport[] => {
  const reports = [...sentAsElements(file), ...sentWithFunctions(file)].flatMap(
    (sent) => reportOf(file.workspace, sent) ?? [],
  );
  return reports.filter(({ at }) => !isInBrokenMember(parsed(file), at));
});

function job(parent: string): string {
  return exampleJob(
    `class Tracked${parent} { var barcode: String = null }\nclass Letter(code: String) extends Tracked with Serializable { barcode = code }`,
    [],
    "lines.map(code => new Letter(code)).collect().foreach(letter => println(letter.barcode))",
  );
}

export const parentNotSerializable: Rule = {
  id: "spark/parent-not-serializable",
  severity: "error",
  failures: [/InvalidClassException: ([\w.$]+); no valid constructor/],
  docs: {
    summary:
      "A class that goes through Java serialization has a parent that is not `Serializable`, and is not read back whole.",
    why: 'Java serialization writes no field of such a parent. It runs the parent\'s constructor without arguments instead, so the job goes on with nulls and zeros. Where there is no such constructor, the job fails with "no valid constructor". This holds for elements under the Java serializer, and for what a function captures under any serializer.',
    example: { file: "Job.scala", spark: "3.5", bad: job(""), good: job(" extends Serializable") },
    fixes:
      "A fix makes the parent `Serializable`. It is safe where the job failed, and unsafe where the job ran, since its results change. There is none where the parent holds something that cannot be serialized.",
    limits:
      "A field counts where a constructor, or the code that builds the object, gives it a value that the parent's constructor does not, and the code after the operation reads it. The rule is silent for a class that restores itself with `readObject`, `writeReplace` or `Externalizable`, and for a parent from a library.",
  },
  isLikelyIn: (file) => hasSites(file) || closuresIn(file).length > 0,
  check: (workspace) => oncePerJob(workspace, reportsIn),
};
