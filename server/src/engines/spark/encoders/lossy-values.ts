// Losses that only some values suffer. They count where the project's code makes such a value.
import { memo } from "../../../base/memo";
import { filesNaming } from "../../../project/identifiers";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { Api } from "../../../semantic/apis/api";
import { callsOfMethod, callsTo } from "../../../semantic/apis/calls";
import { parsed, subclassesOf } from "../../../semantic/classpath/classes";
import type { ClassSymbol } from "../../../semantic/symbols/symbols";
import { symbolOf } from "../../../semantic/symbols/types";
import type { Call } from "../../../semantic/typing/typed-body";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import { makerOf } from "../../../semantic/values";
import { beanProperties, type BeanProperty } from "./bean-properties";

const NEW_PERIOD = new Api(["java.time.Period"], ["of", "ofDays", "ofWeeks", "between"], "static");

function mayHaveDays({ name, expr }: Call): boolean {
  const days = name === "between" ? undefined : expr.args.at(-1);
  return days?.kind !== "literal" || days.value !== "0";
}

/** Tells whether a file makes a `Period` that has days. */
export const makesPeriodWithDays = memo((file: SourceFile) =>
  callsTo(file, NEW_PERIOD).some(mayHaveDays),
);

/** Returns a subclass with more stored properties that some call gives a property's setter. */
export function subclassPutInto(
  workspace: Workspace,
  { setter }: BeanProperty,
  declared: ClassSymbol,
): ClassSymbol | undefined {
  const known = new Set(beanProperties(declared).map(({ name }) => name));
  const richer = subclassesOf(workspace, declared).filter((each) =>
    beanProperties(each).some(({ name, field }) => field && !known.has(name)),
  );
  if (!setter || richer.length === 0) return undefined;
  const given = filesNaming(workspace, setter.name).flatMap((file) => {
    const typed = typedFileOf(parsed(file));
    return callsOfMethod(typed, setter)
      .flatMap(({ expr }) => expr.args)
      .map((arg) => makerOf(typed, arg))
      .map((maker) => symbolOf(maker.typed.typeOf(maker.expr)));
  });
  return richer.find((each) => given.includes(each));
}
