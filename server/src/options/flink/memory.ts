// How Flink divides the memory of a process, to the byte, as its ProcessMemoryUtils does.
import { showSize } from "./units";

export type Process = "taskmanager" | "jobmanager";

/** The settings under `PROCESS.memory.`, by the rest of their key. */
export interface MemorySettings {
  isSet(name: string): boolean;
  /** Both give the default where the key is not set. */
  size(name: string): bigint;
  fraction(name: string): number;
}

/** In bytes, by name for people. */
export type Parts = Readonly<Record<string, bigint>>;

export interface Breakdown {
  /** What makes up the total Flink memory. */
  readonly flink: Parts;
  readonly metaspace: bigint;
  readonly overhead: bigint;
}

/** Flink refuses to start. */
export class MemoryMisfit extends Error {
  constructor(
    message: string,
    /** The settings at fault, likeliest first. */
    readonly names: readonly string[],
  ) {
    super(message);
  }
}

export function sum(parts: Parts): bigint {
  return Object.values(parts).reduce((total, part) => total + part, 0n);
}

/** Flink multiplies by the decimal spelling of the factor, and cuts off the rest. */
function times(bytes: bigint, factor: number): bigint {
  const [mantissa = "", exponent = ""] = factor.toExponential().split("e");
  const digits = mantissa.replace(".", "");
  const shift = Number(exponent) - digits.length + 1;
  const product = bytes * BigInt(digits);
  return shift < 0 ? product / 10n ** BigInt(-shift) : product * 10n ** BigInt(shift);
}

/** A part that is a fraction of a total, within limits. */
class Share {
  private readonly min: bigint;
  private readonly max: bigint;
  private readonly fraction: number;

  constructor(
    settings: MemorySettings,
    private readonly name: string,
    private readonly title: string,
  ) {
    this.min = settings.size(`${name}.min`);
    this.max = settings.size(`${name}.max`);
    this.fraction = settings.fraction(`${name}.fraction`);
    if (this.min > this.max) {
      const message = `the minimum of ${title}, ${showSize(this.min)}, is above its maximum, ${showSize(this.max)}`;
      throw new MemoryMisfit(message, [`${name}.min`, `${name}.max`]);
    }
  }

  of(total: bigint): bigint {
    return this.limited(times(total, this.fraction));
  }

  /** The share of a total whose other parts are known. */
  beside(others: bigint): bigint {
    return this.limited(times(others, this.fraction / (1 - this.fraction)));
  }

  /** What the other parts leave of a total, which must be within the limits. */
  rest(total: Total, others: Parts): bigint {
    const rest = restOf(total, others);
    if (rest === this.limited(rest)) return rest;
    const limit =
      rest < this.min
        ? `below its minimum of ${showSize(this.min)}`
        : `above its maximum of ${showSize(this.max)}`;
    const message = `${listed(others)} leave ${showSize(rest)} of ${total.title} for ${this.title}, which is ${limit}`;
    throw new MemoryMisfit(message, [total.name, `${this.name}.min`, `${this.name}.max`]);
  }

  private limited(size: bigint): bigint {
    return size > this.max ? this.max : size < this.min ? this.min : size;
  }
}

interface Total {
  readonly size: bigint;
  /** The setting that it comes from. */
  readonly name: string;
  readonly title: string;
}

function totalOf(settings: MemorySettings, level: "flink" | "process"): Total {
  const size = settings.size(`${level}.size`);
  return {
    size,
    name: `${level}.size`,
    title: `the ${level === "flink" ? "Flink" : level} size of ${showSize(size)}`,
  };
}

function listed(parts: Parts): string {
  const items = Object.entries(parts).flatMap(([name, size]) =>
    size > 0n ? [`${name} (${showSize(size)})`] : [],
  );
  return items.join(", ").replace(/, (?=[^,]*$)/, " and ");
}

function restOf(total: Total, others: Parts): bigint {
  const needed = sum(others);
  if (needed <= total.size) return total.size - needed;
  throw new MemoryMisfit(
    `${showSize(needed)} is needed for ${listed(others)}, more than ${total.title}`,
    [total.name],
  );
}

function taskManagerParts(settings: MemorySettings, total: Total | undefined): Parts {
  const known = {
    "framework heap": settings.size("framework.heap.size"),
    "framework off-heap": settings.size("framework.off-heap.size"),
    "task off-heap": settings.size("task.off-heap.size"),
    managed:
      total && !settings.isSet("managed.size")
        ? times(total.size, settings.fraction("managed.fraction"))
        : settings.size("managed.size"),
  };
  const network = new Share(settings, "network", "network memory");
  if (total && !settings.isSet("task.heap.size")) {
    const others = { ...known, network: network.of(total.size) };
    return { "task heap": restOf(total, others), ...others };
  }
  const others = { "task heap": settings.size("task.heap.size"), ...known };
  return { ...others, network: total ? network.rest(total, others) : network.beside(sum(others)) };
}

function jobManagerParts(settings: MemorySettings, total: Total | undefined): Parts {
  const offHeap = settings.size("off-heap.size");
  if (total && !settings.isSet("heap.size")) {
    const heap = restOf(total, { "off-heap": offHeap });
    if (heap === 0n)
      throw new MemoryMisfit(`off-heap takes all of ${total.title}, and leaves no heap`, [
        total.name,
      ]);
    return { heap, "off-heap": offHeap };
  }
  const heap = settings.size("heap.size");
  if (total && !settings.isSet("off-heap.size"))
    return { heap, "off-heap": restOf(total, { heap }) };
  const parts = { heap, "off-heap": offHeap };
  if (total && sum(parts) !== total.size) {
    throw new MemoryMisfit(`${listed(parts)} make ${showSize(sum(parts))}, not ${total.title}`, [
      total.name,
    ]);
  }
  return parts;
}

const MODELS = {
  taskmanager: { partsOf: taskManagerParts, sufficient: ["task.heap.size", "managed.size"] },
  jobmanager: { partsOf: jobManagerParts, sufficient: ["heap.size"] },
};

/**
 * Undefined where too little is set to fix the size of the process. Throws a `MemoryMisfit` where
 * Flink would throw.
 */
export function divideMemory(process: Process, settings: MemorySettings): Breakdown | undefined {
  const { partsOf, sufficient } = MODELS[process];
  const bottomUp = settings.isSet("flink.size") || sufficient.every((name) => settings.isSet(name));
  const whole = settings.isSet("process.size") ? totalOf(settings, "process") : undefined;
  if (!bottomUp && !whole) return undefined;
  const metaspace = settings.size("jvm-metaspace.size");
  const share = new Share(settings, "jvm-overhead", "JVM overhead");
  if (whole && !bottomUp) {
    const overhead = share.of(whole.size);
    const size = restOf(whole, { metaspace, "JVM overhead": overhead });
    const title = `the ${showSize(size)} that metaspace and JVM overhead leave of ${whole.title}`;
    return { flink: partsOf(settings, { size, name: whole.name, title }), metaspace, overhead };
  }
  const flink = partsOf(
    settings,
    settings.isSet("flink.size") ? totalOf(settings, "flink") : undefined,
  );
  const others = {
    ...(settings.isSet("flink.size") ? { "the Flink size": sum(flink) } : flink),
    metaspace,
  };
  return {
    flink,
    metaspace,
    overhead: whole ? share.rest(whole, others) : share.beside(sum(others)),
  };
}
