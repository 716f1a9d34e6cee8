// The words that the rules on encoders share.
import type { EncoderProblem } from "../../../engines/spark/encoders/problems";
import type { EncoderRole, EncoderUse } from "../../../engines/spark/encoders/uses";
import { encoderFixes } from "../../../fixes/spark/encoders";
import { showScala } from "../../../semantic/symbols/scala-show";
import { shortName } from "../../../semantic/symbols/symbols";
import { show, type Type } from "../../../semantic/symbols/types";
import type { Report } from "../../rule";

const ROLES: Record<EncoderRole, string> = {
  element: "the element of a Dataset",
  row: "the row of a DataFrame",
  key: "the key of a group",
  state: "the state of a group",
  input: "the input of an aggregator",
  buffer: "the buffer of an aggregator",
  output: "the result of an aggregator",
  "udf-result": "the result of a UDF",
  "udf-argument": "an argument of a UDF",
  "type-argument": "the type that a generic method encodes",
  encoder: "the type of an encoder",
};

/** What the words on a fault depend on. */
type WordedProblem = Pick<EncoderProblem, "fault" | "encoding" | "column" | "at"> & {
  readonly use: Pick<EncoderUse, "style">;
};

/** Writes a type in the language of the file that a problem is shown in. */
function spell({ at }: WordedProblem, type: Type): string {
  return at.file.endsWith(".java") ? show(type) : showScala(type);
}

function whyNoSetter(problem: WordedProblem): string {
  const { cause } = problem.fault;
  const setter = cause.kind === "no-setter" ? cause.nearMiss : undefined;
  if (!setter) return "it has no setter";
  const returnsValue = setter.result.kind !== "primitive" || setter.result.name !== "void";
  if (returnsValue) return `${setter.name} returns a value, so it is no setter`;
  return `${setter.name} is not public, or takes another type than the getter gives`;
}

/** Says what is wrong, as the first sentence of a message. */
export function whatIsWrong(problem: WordedProblem): string {
  const { fault, encoding, column, use } = problem;
  const { cause } = fault;
  const type = spell(problem, encoding.type);
  const where = column ? ` in the field ${column.name}` : "";
  switch (cause.kind) {
    case "no-encoder":
      return `Spark has no encoder for ${type}${where}`;
    case "cycle":
      return `${type} refers to itself${where}, and Spark cannot encode a cycle`;
    case "interface":
      return `Spark has no encoder for the ${use.style === "bean" ? "interface" : "trait"} ${type}${where}`;
    case "open-generic":
      return `Spark cannot tell what ${type}${where} holds, since it needs a class for each type argument`;
    case "unsupported":
      return `Spark cannot write ${type}${where}`;
    case "element":
      return `Spark cannot write a ${type} inside a collection${where}`;
    case "collection":
      return `Spark cannot build a ${type}${where} from a row`;
    case "opaque":
      return fault.effect === "loses"
        ? `Spark takes ${type}${where} for a bean, and silently drops its content`
        : `Spark takes ${type}${where} for a bean, and cannot build it from a row`;
    case "period-days":
      return `Spark stores the Period${where} as months, and silently drops its days`;
    case "inner-class":
      return `${type} is an inner class, so Spark cannot build it without its outer instance`;
    case "abstract-class":
      return fault.effect === "loses"
        ? `${type}${where} is abstract, so Spark silently drops what its subclasses hold`
        : `${type}${where} is abstract, so Spark cannot build it from a row`;
    case "not-public":
      return `${type} is not public, so Spark cannot ${fault.stage === "write" ? "write it" : "build it from a row"}`;
    case "no-constructor":
      return `${type} has no public constructor without arguments, so Spark cannot build it from a row`;
    case "record":
      return fault.effect === "loses"
        ? `The record ${type} has no getters, so Spark silently writes no column of it`
        : `The record ${type} is no bean, so Spark writes no column for a component and cannot build it from a row`;
    case "no-properties":
      return `${type} has no getters, so Spark silently writes no column of it`;
    case "subclass":
      return `Spark writes the ${shortName(cause.symbol.name)}${where} as a ${type}, and silently drops its other properties`;
    case "keyword-name":
      return `Spark refuses the field name ${cause.field.name}, since it is a keyword of Java`;
    case "private-parameter":
      return `Spark cannot write the parameter ${cause.field.name} of ${type}, since it has no public accessor`;
    case "ambiguous-name":
      return `The field ${cause.field.name} of ${type} differs from another only in case, so its column is ambiguous`;
    case "public-field":
      return `Spark silently drops the field ${cause.field.name} of ${type}: it has no getter, and a public field is no property`;
    case "no-getter": {
      const why = cause.nearMiss?.name.startsWith("is")
        ? `${cause.nearMiss.name} is a getter only if it is public and returns a primitive boolean`
        : "it has no public getter";
      return `Spark silently drops the field ${cause.field.name} of ${type}: ${why}`;
    }
    case "no-setter":
      return `Spark silently loses the field ${cause.field.name} when it reads a ${type}: ${whyNoSetter(problem)}`;
  }
}

function relatedTo(problem: EncoderProblem, use: EncoderUse) {
  return { at: use.at, message: `${spell(problem, use.type)} is ${ROLES[use.role]} here.` };
}

const MAX_RELATED = 5;

export function encoderReport(problem: EncoderProblem): Report {
  const { at, use, path, read, others } = problem;
  const root = spell(problem, use.type);
  const way = path.length > 0 ? `, through ${path.map(({ name }) => name).join(".")}` : "";
  const cast = use.role === "udf-argument" && problem.fault.stage === "make";
  const outcome = cast ? ", so the task fails with a ClassCastException" : "";
  const uses = [use, ...others].filter((each) => each.at !== at).slice(0, MAX_RELATED);
  return {
    at,
    // The Period with days may never reach this field.
    ...(problem.fault.cause.kind === "period-days" && { severity: "warning" }),
    message: `${whatIsWrong(problem)}${outcome}. ${root} reaches Spark as ${ROLES[use.role]}${way}`,
    related: [
      ...uses.map((each) => relatedTo(problem, each)),
      ...(read ? [{ at: read.at, message: `${read.name} turns its rows into objects.` }] : []),
    ],
    fixes: () => encoderFixes(problem),
  };
}
