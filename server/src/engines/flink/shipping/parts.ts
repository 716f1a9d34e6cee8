// The objects of a job's own making that Flink ships to the cluster: the functions of its operators,
// and the parts that its sources, sinks and watermark strategies are built from.
import { memo } from "../../../base/memo";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { callsTo } from "../../../semantic/apis/calls";
import { FLINK } from "../../../semantic/apis/flink";
import { parsed } from "../../../semantic/classpath/classes";
import { isInBrokenMember } from "../../../semantic/damage";
import { targetOf } from "../../../semantic/field-access";
import { type CalledValue, possibleValuesOf } from "../../../semantic/possible-values";
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { isClass, symbolOf, type Type } from "../../../semantic/symbols/types";
import { type Call, isField } from "../../../semantic/typing/typed-body";
import { typedFileOf } from "../../../semantic/typing/typed-file";
import { originOf, type Value } from "../../../semantic/values";
import type { Expr } from "../../../syntax/facts";
import { FUNCTION, TYPE_INFORMATION } from "../names";

export interface ShippedPart {
  /** The expression that makes it, or the last one that is known to give it. */
  readonly value: CalledValue;
  /** The call of an operator or of a connector that takes it. */
  readonly call: Call;
  readonly argument: Value;
  readonly kind: "function" | "part";
  /** Whether Flink's `ClosureCleaner` may visit it, and cut it off an outer object that is unused. */
  readonly mayBeCleaned: boolean;
}

const SERIALIZABLE = "java.io.Serializable";

/** What an operator's method ships, besides a function. */
const SHIPPED = [
  "api.connector.source.Source",
  "api.connector.sink2.Sink",
  "api.common.eventtime.WatermarkStrategy",
  "api.common.serialization.SerializationSchema",
  "api.common.io.InputFormat",
  "api.common.io.OutputFormat",
  "streaming.api.windowing.assigners.WindowAssigner",
  "streaming.api.windowing.evictors.Evictor",
  "streaming.api.windowing.triggers.Trigger",
].map((name) => `org.apache.flink.${name}`);

/** These take records, or in Scala a function that runs while the job is built. */
const SHIPS_NO_FUNCTION = /^(?:from(?:Data|Elements|(?:Parallel)?Collection)|iterate)$/;
const TAKES_CONNECTOR = /^(?:addSource|fromSource|addSink|sinkTo)$/;
const FLINK_PACKAGE = /^(?:org\.apache\.flink|com\.ververica\.cdc)\./;
/** The methods that take a part, in the connectors whose declarations may not be at hand. */
const TAKES_PART =
  /^(?:sink|exactlyOnceSink|withQueryStatement|deserializer|set(?:(?:Des|S)erializationSchema|PartitionKeyGenerator|ElementConverter|Emitter))$/;
const JDBC_SINK = "org.apache.flink.connector.jdbc.JdbcSink";
const FILE_SINK = "org.apache.flink.connector.file.sink.FileSink";

/** One argument of an operator leads to no more expressions than this. */
const MAX_PARTS = 100;

export const shippedPartsIn = memo((file: SourceFile): ShippedPart[] => {
  const calls = [...callsTo(file, FLINK.addOperator), ...callsTo(file, FLINK.configureOperator)];
  if (calls.length === 0) return [];
  const typed = typedFileOf(parsed(file));
  return calls
    .filter(
      ({ name, expr }) => !SHIPS_NO_FUNCTION.test(name) && !isInBrokenMember(typed.unit, expr),
    )
    .flatMap((call) =>
      call.expr.args
        .filter((expr) => isShippedBy(call, { typed, expr }))
        .flatMap((expr) => partsOfArgument(file.workspace, call, { typed, expr })),
    );
});

function isShippedBy({ name, expr: { args } }: Call, { typed, expr }: Value): boolean {
  const type = typed.typeOf(expr);
  const origin = originOf(typed, expr);
  return (
    origin.typed.functions.has(origin.expr) ||
    [FUNCTION, ...SHIPPED].some((each) => isSubtype(type, each)) ||
    (TAKES_CONNECTOR.test(name) && expr === args[0] && !symbolOf(type))
  );
}

function partsOfArgument(workspace: Workspace, operator: Call, start: Value): ShippedPart[] {
  const parts: ShippedPart[] = [];
  const seen = new Set<Expr>();
  const isNew = ({ expr }: Value): boolean =>
    seen.size < MAX_PARTS && !seen.has(expr) && Boolean(seen.add(expr));

  const visit = (call: Call, argument: CalledValue, mayBeCleaned: boolean): void => {
    for (const value of possibleValuesOf(workspace, argument, { asksCallers: true })) {
      if (!isNew(value) || isInBrokenMember(value.typed.unit, value.expr)) continue;
      const steps = buildingSteps(workspace, value);
      const isFunction = call === operator && !isConnector(value.typed.typeOf(value.expr));
      const kind = isFunction ? "function" : "part";
      if (steps.length === 0) parts.push({ value, call, argument, kind, mayBeCleaned });
      for (const { call: step, site } of steps) {
        // Other connectors, such as Kafka's, clean their parts themselves.
        const isFileSink = step.method?.owner.name.startsWith(FILE_SINK) ?? false;
        // A statement builder ends up in a lambda, which the cleaner does not look into.
        const isCleaned = !isClass(step.receiver, JDBC_SINK) && (mayBeCleaned || !isFileSink);
        for (const expr of step.expr.args.filter((arg, i) => takesPart(step, site, arg, i)))
          visit(step, { ...site, expr }, isCleaned);
      }
    }
  };
  visit(operator, start, operator.name !== "sinkTo");
  return parts;
}

function isConnector(type: Type): boolean {
  return SHIPPED.some((each) => isSubtype(type, each));
}

function takesPart({ method, name }: Call, { typed }: Value, arg: Expr, index: number): boolean {
  if (method)
    return isSubtype(method.params[index], SERIALIZABLE) && !isPlainData(method.params[index]);
  // Where overloads cannot be told apart, the argument's own type tells.
  const type = typed.typeOf(arg);
  return (TAKES_PART.test(name) || isSubtype(type, SERIALIZABLE)) && !isPlainData(type);
}

function isPlainData(type: Type | undefined): boolean {
  const isOfJdk = type?.kind === "class" && type.name.startsWith("java.");
  return isOfJdk || isSubtype(type, TYPE_INFORMATION);
}

interface BuildingStep {
  readonly call: Call;
  readonly site: CalledValue;
}

/**
 * Returns the calls to Flink's own constructors, factories and builders that make a value. It is
 * empty for a value that is made in any other way.
 */
function buildingSteps(workspace: Workspace, start: CalledValue): BuildingStep[] {
  const steps: BuildingStep[] = [];
  const pending = [start];
  let startsInFlink = false;
  for (const site of pending) {
    const { typed, expr } = site;
    const call = typed.calls.get(expr);
    if (!call || call.method?.owner.source || steps.length > MAX_PARTS) continue;
    if (expr.kind === "new" && (expr.body || symbolOf(call.receiver)?.source)) continue;
    steps.push({ call, site });
    startsInFlink ||= call.receiver.kind === "class" && FLINK_PACKAGE.test(call.receiver.name);
    const target = targetOf(expr);
    if (!target || typed.classNames.has(target)) continue;
    if (!mayBeOfFlink(typed.typeOf(target))) continue;
    const builder = typed.references.get(target);
    const setters = builder && !isField(builder) ? typed.callsOn(builder) : [];
    for (const setter of setters) {
      if (!changesBuilder(setter, call)) continue;
      steps.push({ call: setter, site });
      const next = typed.chainedOn(setter.expr);
      if (next) setters.push(next);
    }
    pending.push(...possibleValuesOf(workspace, { ...site, expr: target }));
  }
  return startsInFlink ? steps : [];
}

function mayBeOfFlink(type: Type): boolean {
  return type.kind !== "class" || FLINK_PACKAGE.test(type.name);
}

/** A builder in a variable is changed by the statements before its `build`. */
function changesBuilder(setter: Call, last: Call): boolean {
  return last.name === "build" && setter.name !== "build" && setter.expr.end <= last.expr.start;
}
