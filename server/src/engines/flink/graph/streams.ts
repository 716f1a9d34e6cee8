// Replays a walk's calls of Flink's stream API, and so learns which stream each value is.
import { isSubtype } from "../../../semantic/symbols/hierarchy";
import { type Type, UNKNOWN } from "../../../semantic/symbols/types";
import {
  type AbstractValue,
  type LibraryCall,
  optionsOf,
} from "../../../semantic/walk/abstract-values";
import { areExclusive } from "../../../semantic/walk/guards";
import { STREAMS } from "../names";
import type { GraphOperator, InputKey, OperatorInput } from "./graph";
import * as methods from "./methods";

/** An operator while its calls are still being replayed. */
export interface OperatorDraft {
  readonly kind: GraphOperator["kind"];
  readonly call: LibraryCall;
  readonly inputs: readonly InputDraft[];
  readonly environment: AbstractValue | undefined;
  /** `isAmbiguous` where the receiver may be another operator though this one has been built. */
  readonly settings: { readonly call: LibraryCall; readonly isAmbiguous: boolean }[];
  submission?: LibraryCall;
}

export interface InputDraft extends Omit<OperatorInput, "from"> {
  readonly from: readonly OperatorDraft[];
}

export interface Stream {
  /** Two after `connect` or a join. */
  readonly sides: readonly InputDraft[];
  /** The operators that `uid` on this value may mean. */
  readonly heads: readonly OperatorDraft[];
  readonly environment: AbstractValue | undefined;
}

function unique<T>(items: readonly T[]): T[] {
  return [...new Set(items)];
}

function shared<T>(items: readonly T[]): T | undefined {
  return unique(items).length === 1 ? items[0] : undefined;
}

function merged(sides: readonly InputDraft[]): InputDraft {
  const keys = unique(sides.map(({ key }) => key));
  return {
    from: unique(sides.flatMap(({ from }) => from)),
    type: sides.find(({ type }) => type.kind !== "unknown")?.type ?? UNKNOWN,
    key: keys.length > 1 ? "unknown" : keys[0],
    steps: unique(sides.flatMap(({ steps }) => steps)),
  };
}

/** Returns a stream that comes from out of sight. */
function foreign(type: Type): Stream {
  const isUnkeyed = isSubtype(type, `${STREAMS}.SingleOutputStreamOperator`);
  const side: InputDraft = {
    from: [],
    type: methods.recordTypeOf(type),
    key: isUnkeyed ? undefined : "unknown",
    steps: [],
  };
  const isPair = type.kind === "class" && /Connected|Join|CoGroup/.test(type.name);
  const second = { ...side, type: (isPair ? type.args[1] : undefined) ?? UNKNOWN };
  return { sides: isPair ? [side, second] : [side], heads: [], environment: undefined };
}

function keyGivenBy(call: LibraryCall, selector: AbstractValue | undefined): InputKey {
  const variable = call.call.method?.typeParams.at(-1);
  const bound = variable && call.call.bindings.get(variable);
  return { call, selector, type: bound ? call.frame.resolve(bound) : UNKNOWN };
}

export class Streams {
  readonly operators: OperatorDraft[] = [];
  /** The calls that are not of the stream API, or whose effect is not known. */
  readonly otherCalls: LibraryCall[] = [];
  private readonly results = new Map<LibraryCall, Stream>();
  private readonly environments = new Map<LibraryCall, AbstractValue | undefined>();

  constructor(calls: readonly LibraryCall[]) {
    for (const call of calls) {
      if (!this.replayOnEnvironment(call) && !this.replayOnStream(call)) this.otherCalls.push(call);
      if (methods.SUBMITS.has(call.name)) this.submit(call);
    }
  }

  /** Returns the stream that a value is, if the walk has seen it being made. */
  madeAs(value: AbstractValue): Stream | undefined {
    return value.kind === "result" ? this.results.get(value.call) : undefined;
  }

  /** Tells whether a value is an environment, or one of the objects that configure it. */
  isEnvironment(value: AbstractValue): boolean {
    return optionsOf(value).some(
      (each) =>
        methods.isEnvironmentType(each.type) ||
        (each.kind === "result" && this.environments.has(each.call)),
    );
  }

  /** Returns the value that stands for an environment, however it was reached. */
  environmentOf(value: AbstractValue): AbstractValue | undefined {
    const isDerived = value.kind === "result" && this.environments.has(value.call);
    return isDerived ? this.environments.get(value.call) : value;
  }

  private streamOf(value: AbstractValue | undefined, declared: Type = UNKNOWN): Stream | undefined {
    if (!value) return undefined;
    const options = optionsOf(value).filter(({ kind }) => kind !== "null");
    const type = [value.type, declared].find(methods.isStreamType);
    if (!options.some((each) => this.madeAs(each))) return type && foreign(type);
    const streams = options.map((each) => this.madeAs(each) ?? foreign(each.type));
    const [first] = streams;
    if (!first || streams.length === 1) return first;
    return {
      sides: first.sides.map((_, i) => merged(streams.flatMap(({ sides }) => sides[i] ?? []))),
      heads: unique(streams.flatMap(({ heads }) => heads)),
      environment: shared(streams.map(({ environment }) => environment)),
    };
  }

  private replayOnEnvironment(call: LibraryCall): boolean {
    const { receiver, name } = call;
    const declared = call.call.receiver;
    if (!receiver) return false;
    if (!this.isEnvironment(receiver) && !methods.isEnvironmentType(declared)) return false;
    const environment = this.environmentOf(receiver);
    if (methods.ADDS_SOURCE.has(name)) this.add("source", call, [], environment);
    else if (methods.RETURNS_ENVIRONMENT.has(name) || methods.isEnvironmentType(call.type))
      this.environments.set(call, environment);
    return name !== "addOperator";
  }

  private replayOnStream(call: LibraryCall): boolean {
    const { name, receiver, args } = call;
    const declared = call.call.receiver;
    const isStatic = methods.TAKES_STREAM.has(name);
    if (isStatic && declared.kind === "class" && !methods.isStreamType(declared)) return false;
    const stream = isStatic ? this.streamOf(args[0]) : this.streamOf(receiver, declared);
    if (!stream || name === "<init>") return false;
    const { sides, heads, environment } = stream;
    if (methods.ADDS_TRANSFORMATION.has(name)) this.add("transformation", call, sides, environment);
    else if (methods.ADDS_SINK.has(name)) this.add("sink", call, sides, environment);
    else if (methods.RETURNS_ENVIRONMENT.has(name)) this.environments.set(call, environment);
    else if (methods.CONFIGURES.has(name)) {
      for (const head of heads) {
        const isAmbiguous = heads.some(
          (other) => other !== head && !areExclusive(other.call.guard, head.call.guard),
        );
        head.settings.push({ call, isAmbiguous });
      }
      this.results.set(call, stream);
    } else if (!methods.INSPECTS.has(name)) {
      // Scala's extension methods, and a library's subclass, may do anything.
      const isFlinks = call.call.method
        ? methods.isStreamType(call.type)
        : methods.ROUTES.has(name);
      if (!isFlinks) return false;
      const routed = this.route(call, sides).map((side) => ({
        ...side,
        steps: [...side.steps, call],
      }));
      this.results.set(call, { sides: routed, heads: [], environment });
    }
    return true;
  }

  /** Returns the inputs that a call such as `keyBy` or `union` leaves for the next operator. */
  private route(call: LibraryCall, sides: readonly InputDraft[]): readonly InputDraft[] {
    const { name, args } = call;
    const sidesOf = (value: AbstractValue): readonly InputDraft[] =>
      value.kind === "list"
        ? value.items.flatMap(sidesOf)
        : (this.streamOf(value) ?? foreign(value.type)).sides;
    const keyed = (selectorFor: (side: number) => AbstractValue | undefined): InputDraft[] =>
      sides.map((side, i) => {
        const selector = selectorFor(i);
        return selector ? { ...side, key: keyGivenBy(call, selector) } : side;
      });
    if (name === "keyBy") return keyed((side) => args[side]);
    if (name === "reinterpretAsKeyedStream") return keyed(() => args[1]);
    if (name === "where") return keyed((side) => (side === 0 ? args[0] : undefined));
    if (name === "equalTo") return keyed((side) => (side === 1 ? args[0] : undefined));
    if (methods.PAIRS.has(name)) return [...sides, ...args.slice(0, 1).flatMap(sidesOf)];
    if (!methods.REPARTITIONS.has(name)) return sides;
    const all = merged(name === "union" ? [...sides, ...args.flatMap(sidesOf)] : sides);
    const type = name === "getSideOutput" ? methods.recordTypeOf(call.type) : all.type;
    return [{ ...all, type, key: undefined }];
  }

  private add(
    kind: OperatorDraft["kind"],
    call: LibraryCall,
    sides: readonly InputDraft[],
    environment: AbstractValue | undefined,
  ): void {
    // The receiver's type is the better one where the compiler took a result's type from its use.
    const received = methods.recordTypeOf(call.frame.resolve(call.call.receiver));
    const inputs = sides.map((side, i) =>
      i === 0 && side.type.kind === "unknown" ? { ...side, type: received } : side,
    );
    const operator: OperatorDraft = { kind, call, inputs, environment, settings: [] };
    this.operators.push(operator);
    const type = methods.recordTypeOf(call.type);
    const output: InputDraft = { from: [operator], type, key: undefined, steps: [] };
    this.results.set(call, { sides: [output], heads: [operator], environment });
  }

  private submit(call: LibraryCall): void {
    const { receiver } = call;
    const isOnStream = call.name === "executeAndCollect";
    if (!receiver || !(isOnStream || this.isEnvironment(receiver))) return;
    const submitted = isOnStream ? undefined : this.environmentOf(receiver);
    for (const operator of this.operators) {
      const { environment } = operator;
      const isOther = submitted && environment && submitted !== environment;
      if (!isOther && !areExclusive(call.guard, operator.call.guard)) operator.submission ??= call;
    }
  }
}
