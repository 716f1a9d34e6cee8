import { memo } from "../../../base/memo";
import { settingFor } from "../../../jobs/setting-for";
import { sparkJobOf } from "../../../jobs/spark-jobs";
import { engineVersion } from "../../../project/engines";
import { filesNaming } from "../../../project/identifiers";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { callsNamedLike } from "../../../semantic/apis/calls";
import { ENCODERS } from "../../../semantic/apis/spark-encoders";
import { parsed } from "../../../semantic/classpath/classes";
import { sourceName } from "../../../semantic/symbols/symbols";
import type { Type } from "../../../semantic/symbols/types";
import { type TypedFile, typedFileOf } from "../../../semantic/typing/typed-file";
import { classArgument, originOf } from "../../../semantic/values";
import { type Expr, writtenName } from "../../../syntax/facts";
import { beanEncoding } from "./bean";
import { MAX_NODES } from "./derivation";
import { productEncoding } from "./product";
import { encoded, type EncoderStyle, type Encoding } from "./verdict";

const TIME_TYPE_KEY = "spark.sql.timeType.enabled";
const UDT_REGISTRATION = "UDTRegistration";

/** Returns the class that a name such as `classOf[Money].getName` stands for. */
function classNamedBy(typed: TypedFile, argument: Expr | undefined): string | undefined {
  const origin = argument && originOf(typed, argument);
  if (origin?.expr.kind === "literal") return origin.expr.value;
  if (origin?.expr.kind !== "call") return undefined;
  const type = classArgument(origin.typed, origin.expr.target);
  return type?.kind === "class" ? type.name : undefined;
}

/** Returns the classes that a file registers a UDT for, with undefined for each unknown one. */
const udtsIn = memo((file: SourceFile): (string | undefined)[] => {
  const isRegistry = (target: Expr | undefined): boolean =>
    !target || writtenName(target) === UDT_REGISTRATION;
  return callsNamedLike(file, ENCODERS.registerUdt).flatMap(({ expr }) =>
    expr.kind === "call" && expr.args.length === 2 && isRegistry(expr.target)
      ? [classNamedBy(typedFileOf(parsed(file)), expr.args[0])]
      : [],
  );
});

const registeredUdts = memo(
  (workspace: Workspace) =>
    new Set(
      filesNaming(workspace, UDT_REGISTRATION)
        .flatMap(udtsIn)
        .map((name) => name && sourceName(name)),
    ),
);

/** `binary` is `Encoders.kryo` or `Encoders.javaSerialization`, which take any class. */
export interface EncodedType {
  readonly type: Type;
  readonly style: EncoderStyle | "binary";
  /** The type is a variable of a method, whose callers supply the encoder. */
  readonly isFromCaller?: true;
}

/** Returns Spark's verdict on a type, in the version of Spark that a file runs on. */
export function encoderOf({ type, style }: EncodedType, file: SourceFile): Encoding {
  if (style === "binary") return encoded(type, { kind: "atomic", name: "binary" });
  const udts = registeredUdts(file.workspace);
  return (style === "bean" ? beanEncoding : productEncoding)(type, {
    workspace: file.workspace,
    spark: engineVersion(file, "spark").version,
    mayHaveUdt: (name) => udts.has(sourceName(name)) || udts.has(undefined),
    mayEnableTime: () => settingFor(sparkJobOf(file), TIME_TYPE_KEY).settings.length > 0,
    nodesLeft: MAX_NODES,
  });
}
