// Flink's "cannot be used as a POJO type", "will be processed as GenericType" and "Generic types
// have been disabled".
import {
  classLocation,
  type Fallback,
  fallbacksAmong,
  fallbacksOf,
  fieldLocation,
} from "../../engines/flink/types/fallbacks";
import { isFullyKnown } from "../../engines/flink/types/type-info";
import { judge, type Judged } from "../../engines/flink/types/verdicts";
import type { ClassSymbol, Field } from "../../semantic/symbols/symbols";
import { classType, isClass, OBJECT, partsOf } from "../../semantic/symbols/types";
import { kryoFallback as rule, report } from "../../rules/flink/kryo-fallback";
import { parsed } from "../../semantic/classpath/classes";
import { codeFiles, declaredNames } from "../../project/outline";
import type { Workspace } from "../../project/workspace";
import { classNamed, fieldNamed } from "../code";
import type { Failure, FieldName } from "../failure";
import { onFrame, type Placed, type Placer } from "../placement";
import { whyHarmless } from "./harmless";

/** The log is the evidence that the class reaches Flink. */
function judged(workspace: Workspace, symbol: ClassSymbol | undefined): Judged | undefined {
  const at = symbol && classLocation(symbol);
  const file = at && workspace.file(at.file);
  const role = "a class that the log names";
  return (
    file &&
    judge(file, {
      type: classType(symbol),
      at,
      role,
      evidence: "implied",
      fromInput: new Set(symbol.typeParams),
    })
  );
}

/** Flink logs the simple name of a field's class. */
function loggedFields(workspace: Workspace, { owner, name }: FieldName): Field[] {
  const found = codeFiles(workspace)
    .filter((file) => declaredNames(file).includes(owner))
    .flatMap((file) => parsed(file).classes.filter(({ simpleName }) => simpleName === owner))
    .flatMap((symbol) => fieldNamed(workspace, { owner: symbol.name, name }) ?? []);
  return found.length === 1 ? found : [];
}

/** Returns the fields that a failure is about, and a test for the fallbacks that it is about. */
function subjectOf(workspace: Workspace, failure: Failure, all: readonly Failure[]) {
  const { className } = failure;
  const fields = (className ? all.filter(({ kind }) => kind === "generic-field") : [failure])
    .flatMap((each) => each.fields.flatMap((name) => loggedFields(workspace, name)))
    .filter(({ type }) => !className || partsOf(type).some((part) => isClass(part, className)));
  const isLogged = ({ sightings }: Fallback): boolean =>
    sightings.some(({ info, trail }) =>
      className
        ? // Flink sees a Scala primitive in a type argument as Object.
          isClass(info.type, className) || (info.cause?.kind === "boxed" && className === OBJECT)
        : trail.some(({ field }) => field && fields.includes(field)),
    );
  return { fields, isLogged };
}

function place(
  workspace: Workspace,
  failure: Failure,
  all: readonly Failure[],
  message: string,
): Placed[] {
  const symbol = classNamed(workspace, failure.className);
  const { fields, isLogged } = subjectOf(workspace, failure, all);
  const own = (symbol ? [symbol] : fields.map(({ owner }) => owner)).flatMap(
    (each) => judged(workspace, each) ?? [],
  );
  const foreseen = fallbacksOf(workspace).filter(isLogged);
  const fallbacks = foreseen.length > 0 ? foreseen : fallbacksAmong(own).filter(isLogged);
  if (fallbacks.length > 0) return fallbacks.map(report);
  const isMended = own.every(({ verdict }) => verdict.kind === "pojo" && isFullyKnown(verdict));
  return (symbol ? [classLocation(symbol)] : fields.map(fieldLocation)).flatMap((at) =>
    at ? { at, message, isMended } : [],
  );
}

function wording({ kind, className = "", reason, fields: [field] }: Failure): string {
  if (kind === "generic-disabled")
    return `The job failed because ${className} needs Kryo, and generic types are disabled`;
  if (field) return `${field.owner}.${field.name} falls back to Kryo`;
  return `${className} falls back to Kryo: ${reason || "it has no fields"}`;
}

export const placeGenericType: Placer = (workspace, failure, all) => {
  const isForeseen = fallbacksOf(workspace).some(subjectOf(workspace, failure, all).isLogged);
  const excuse = isForeseen ? undefined : whyHarmless(workspace, failure, all);
  if (excuse)
    return {
      rule,
      message: `This line is harmless: ${excuse}`,
      severity: "info",
      places: () => [],
    };
  const message = wording(failure);
  const inCode = (): Placed[] => place(workspace, failure, all, message);
  const places = inCode().length > 0 ? inCode : onFrame(workspace, failure, message);
  const severity = failure.kind === "generic-disabled" ? "error" : undefined;
  return { rule, message, severity, places };
};
