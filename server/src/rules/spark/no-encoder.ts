import { encoderProblems } from "../../engines/spark/encoders/problems";
import type { Rule } from "../rule";
import { encoderReport } from "./shared/encoder-reports";
import { exampleProduct } from "./shared/example-dataset";

export const noEncoder: Rule = {
  id: "spark/no-encoder",
  severity: "error",
  failures: [
    /Not found an encoder of the type ([\w.$]+)/,
    /ENCODER_NOT_FOUND/,
    /got the circular reference of class (?:class )?'?([\w.$]+)/,
    /Unable to generate an encoder for inner class `([^`]+)`/,
    /Unable to find constructor for ([\w.$]+)/,
    /`([^`]+)` is not a valid identifier of Java and cannot be used as field name/,
    /Error while encoding: |EXPRESSION_ENCODING_FAILED|UNSUPPORTED_TIME_TYPE/,
    /found an unhandled type: /,
    {
      pattern: /MatchError: |NoSuchElementException: key not found|AMBIGUOUS_REFERENCE/,
      needsFrame: true,
    },
    { pattern: /ClassCastException: .{0,200}GenericRowWithSchema/, subject: "ClassCastException" },
  ],
  docs: {
    summary: "A type reaches an encoder that Spark cannot make or use.",
    why: "Spark derives an encoder when the job runs, so the compiler accepts any case class or bean. The job then fails, mostly with `ENCODER_NOT_FOUND`, on a field such as a `UUID`, a `Char`, an `Iterable`, a sealed trait or a Java collection in a case class, or an interface or a raw `List` in a bean. It also fails on a class that holds itself, or that is declared inside a class or a trait. An implicit encoder for the field's type does not help. One for the whole class does.",
    example: {
      file: "Job.scala",
      spark: "3.5",
      bad: exampleProduct("id: java.util.UUID", "show"),
      good: exampleProduct("id: String", "show"),
    },
    fixes:
      "A safe fix moves a case class out of the class around it, or makes a bean static, if it needs nothing from there. An unsafe one makes a private parameter public. Where the job uses only the objects of the Dataset and none of its columns, an unsafe fix encodes the whole class with `Encoders.kryo`.",
    limits:
      "It is silent on classes from other libraries, which may register a `UserDefinedType`, and where an implicit encoder may come from elsewhere than a session's `implicits`. Inner classes are not reported in a project that calls `addOuterScope`.",
  },
  check: (workspace) =>
    encoderProblems(workspace)
      .filter(({ fault }) => fault.effect === "throws" && fault.stage !== "read")
      .map(encoderReport),
};
