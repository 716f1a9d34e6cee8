// Incremental computation. A `Cell` records what it reads, and runs again only when one of those
// has changed. A change marks its readers as suspect, and theirs in turn, so that the next read
// passes over all other cells.

let revision = 0;
/** What the running cell has read so far, and the number of that run. */
let reads: Source[] | undefined;
let currentRun = 0;
let lastRun = 0;

export let listsReaders = true;

/**
 * Makes the cells cheaper to compute and an edit dearer, as suits a run that checks once: no source
 * lists its readers, and a change makes all cells suspect.
 */
export function expectFewEdits(): void {
  listsReaders = false;
}

export let tracksReads = true;

/**
 * Stops all tracking, for a run whose inputs have their final values. It makes the cells cheapest,
 * and from here on it is an error to change an input that has been read.
 */
export function expectNoEdits(): void {
  tracksReads = false;
}

/** Reads without depending. The caller has to depend on something that changes with its result. */
export function withoutDepending<T>(read: () => T): T {
  const outer = { reads, currentRun };
  [reads, currentRun] = [undefined, ++lastRun];
  try {
    return read();
  } finally {
    ({ reads, currentRun } = outer);
  }
}

/** Decides when a computation gives way. See `withPauses`. */
export interface Pacer {
  /** Tells whether to pause rather than run a cell. */
  refuses(cell: object): boolean;
  /** Learns of each cell that a pause leaves unfinished, the innermost first. */
  abandon(cell: object): void;
}

let pacer: Pacer | undefined;
/** A pause is unwinding the stack. No cell keeps a result then, even if it has caught `PAUSE`. */
let isPausing = false;
const PAUSE = new Error("the computation has paused");

/**
 * Runs `work` until it returns or the pacer refuses a cell. The cells that are finished by then
 * keep their values, so the next call soon gets back to the same point.
 */
export function withPauses<T>(own: Pacer, work: () => T): { value: T } | undefined {
  const hasPaused = (): boolean => isPausing;
  pacer = own;
  try {
    const value = work();
    return hasPaused() ? undefined : { value };
  } catch (error) {
    if (hasPaused()) return undefined;
    throw error;
  } finally {
    pacer = undefined;
    isPausing = false;
  }
}

/** The sources whose readers have not been marked yet. */
const changed = new Set<Source>();

/** Until the marking has ended, a cell may not know all of its causes. */
let isMarking = false;

/** With more causes than this, a cell goes through all its sources rather than search them for each. */
const MOST_CAUSES = 8;

/** When an epoch starts, all cells are suspect. */
let epoch = 0;
const SUSPECT = -1;

/** A list of readers is tidied when it is this long, and again each time that it has doubled. */
const FEW_READERS = 8;

/** No list gets this long. With `Infinity` in the field, V8 would box the number in each cell. */
const WAITS_FOR_TIDYING = 2 ** 29;

/**
 * Tidies a list once the garbage collector has finished. To look at an outdated reader while it
 * runs would keep that reader alive, with all that it holds.
 */
const afterCollection = new FinalizationRegistry((held: WeakRef<Source>) => held.deref()?.tidy());

interface Reader extends Source {
  /** Returns false if it was suspect already. */
  suspect(cause: Source): boolean;
  /** It is brought up to date at once, so that the marking can end there. */
  isEager(): boolean;
}

abstract class Source {
  changedAt = revision;
  /** Held weakly: those that an edit has outdated must not live as long as the source does. */
  private readers: WeakRef<Reader> | WeakRef<Reader>[] | undefined;
  private tidyAt = FEW_READERS;
  private readInRun = 0;

  /** Brings the value up to date, and returns the revision at which it last changed. */
  abstract refresh(): number;

  protected noteRead(): void {
    if (this.readInRun !== currentRun) reads?.push(this);
    this.readInRun = currentRun;
  }

  addReader(reader: WeakRef<Reader>): void {
    // Most sources have one reader, and a list would take more memory than they do.
    if (!this.readers) this.readers = reader;
    else if (!Array.isArray(this.readers)) this.readers = [this.readers, reader];
    // A push makes room for 16 more.
    else if (this.readers.length < 4) this.readers = this.readers.concat(reader);
    else if (this.readers.push(reader) >= this.tidyAt) {
      this.tidyAt = WAITS_FOR_TIDYING;
      afterCollection.register({}, new WeakRef(this));
    }
  }

  tidy(): void {
    const readers = Array.isArray(this.readers) ? [...new Set(this.readers)] : undefined;
    if (readers) this.readers = readers.filter((each) => each.deref());
    this.tidyAt = Math.max(FEW_READERS, 2 * (readers?.length ?? 0));
  }

  protected get hasReaders(): boolean {
    return this.readers !== undefined;
  }

  /**
   * Empties the list. A reader lists itself again when it is next asked for, and an outdated one
   * never is. To look at that one on each edit would keep it from the garbage collector.
   */
  takeReaders(): readonly WeakRef<Reader>[] {
    const { readers = [] } = this;
    this.readers = undefined;
    this.tidyAt = FEW_READERS;
    return Array.isArray(readers) ? readers : [readers];
  }
}

/**
 * Marks in waves. An eager cell may read one that only a later wave marks. Each wave has a revision
 * of its own, so it is then marked and run again.
 */
function markReaders(): void {
  let sources = [...changed];
  changed.clear();
  // A pause would leave readers unmarked.
  const outer = { pacer, isPausing };
  [pacer, isPausing, isMarking] = [undefined, false, true];
  while (sources.length > 0) {
    const stops = spread(sources).map((cell) => ({ cell, before: cell.changedAt }));
    sources = stops.filter(({ cell, before }) => cell.refresh() > before).map(({ cell }) => cell);
    revision++;
  }
  ({ pacer, isPausing } = outer);
  isMarking = false;
}

/** Makes the readers of `sources` suspect, and returns the eager ones, at which it has stopped. */
function spread(sources: Source[]): Reader[] {
  const stops: Reader[] = [];
  for (const source of sources) {
    for (const held of source.takeReaders()) {
      const reader = held.deref();
      if (reader?.suspect(source)) (reader.isEager() ? stops : sources).push(reader);
    }
  }
  return stops;
}

/** A value that is set from outside. */
export class Input<T> extends Source {
  private wasRead = false;

  constructor(protected value: T) {
    super();
  }

  get(): T {
    this.wasRead = true;
    this.noteRead();
    return this.value;
  }

  /** Returns the value without depending on it. No result may depend on this. */
  peek(): T {
    return this.value;
  }

  set(value: T): void {
    if (value !== this.value) this.replace(value);
  }

  /** Like `set`, but it counts as a change even if the value is the same. */
  protected replace(value: T): void {
    if (!tracksReads && this.wasRead)
      throw new Error("an input has changed in a run without edits");
    this.value = value;
    this.changedAt = ++revision;
    if (!listsReaders && this.wasRead) epoch++;
    else if (this.hasReaders) changed.add(this);
  }

  refresh(): number {
    return this.changedAt;
  }
}

export interface CellOptions<T, Key = unknown> {
  /** Tells that a new result is as good as the old one, so that readers need not run again. */
  readonly same?: (old: T, fresh: T) => boolean;
  /**
   * Runs the cell as soon as a source changes, and not only on demand. It suits a cheap cell that
   * mostly stays the same, and on which much depends: all that is then left alone.
   */
  readonly eager?: true;
  /**
   * The answer to a cell that asks for itself, as in cyclic inheritance. Without it, that is an
   * error.
   */
  readonly onCycle?: (key: Key) => T;
}

export function onCycle<T, Key>(options: CellOptions<T, Key> | undefined, key: Key): T {
  if (!options?.onCycle) throw new Error("a computation depends on itself");
  return options.onCycle(key);
}

/** Most files give most questions an empty list, before and after an edit. */
function isEmptyList(value: unknown): boolean {
  return Array.isArray(value) && value.length === 0;
}

const NO_SOURCES: readonly Source[] = [];

/** A value that is computed, on demand, from inputs and other cells. */
export class Cell<T, Key = undefined> extends Source implements Reader {
  private outcome: "none" | "value" | "error" = "none";
  private result: unknown;
  private sources = NO_SOURCES;
  private verifiedAt = -1;
  /** The epoch in which it is known to be up to date. */
  private cleanIn = SUSPECT;
  /** The weak reference by which its sources list it as a reader. */
  private handle: WeakRef<Reader> | undefined;
  /**
   * The sources that have made it suspect, and no longer list it. Where this is absent, any may have
   * changed.
   */
  private causes: Source[] | undefined;
  private busy = false;

  /** With `key`, the many cells of one memo need no function each. */
  constructor(
    private readonly compute: (key: Key) => T,
    private readonly options?: CellOptions<T, Key>,
    private readonly key?: Key,
  ) {
    super();
  }

  /** No result may depend on this. It only tells whether a value is likely to be at hand. */
  get hasRun(): boolean {
    return this.outcome !== "none";
  }

  /** What has read nothing, such as a library's signature, never changes. */
  get isConstant(): boolean {
    return !this.busy && this.sources.length === 0;
  }

  get(): T {
    if (!tracksReads && this.cleanIn === epoch && this.outcome === "value") return this.result as T;
    if (changed.size > 0) markReaders();
    this.refresh();
    if (!this.isConstant) this.noteRead();
    if (this.busy) return onCycle(this.options, this.key as Key);
    if (this.outcome === "error") throw this.result;
    return this.result as T;
  }

  refresh(): number {
    if (this.cleanIn === epoch) return this.changedAt;
    if (this.busy) return Infinity;
    this.busy = true;
    try {
      if (this.outcome === "none" || this.hasChangedSource()) this.run();
      this.rejoinCauses();
      this.verifiedAt = revision;
      this.cleanIn = epoch;
    } finally {
      this.busy = false;
    }
    return this.changedAt;
  }

  /** Goes by the order of reading, since a change to one source can make a later one pointless. */
  private hasChangedSource(): boolean {
    const { sources } = this;
    for (let i = this.nextSuspect(0); i < sources.length; i = this.nextSuspect(i + 1))
      if ((sources[i]?.refresh() ?? 0) > this.verifiedAt) return true;
    return false;
  }

  /** Returns the index of the next source that may have changed. A cell can have thousands. */
  private nextSuspect(from: number): number {
    const { causes, sources } = this;
    if (isMarking || !causes || causes.length > MOST_CAUSES) return from;
    const indexes = causes.map((cause) => sources.indexOf(cause, from));
    return Math.min(sources.length, ...indexes.filter((index) => index >= 0));
  }

  private rejoinCauses(): void {
    const { causes, handle } = this;
    if (!causes || !handle) return;
    this.causes = undefined;
    const left = new Set(causes);
    const stillRead =
      left.size > MOST_CAUSES
        ? this.sources.filter((source) => left.delete(source))
        : [...left].filter((cause) => this.sources.includes(cause));
    for (const source of stillRead) source.addReader(handle);
  }

  suspect(cause: Source): boolean {
    const wasClean = this.cleanIn === epoch;
    this.cleanIn = SUSPECT;
    if (this.causes) this.causes.push(cause);
    else this.causes = [cause];
    return wasClean;
  }

  /** A cell that reads only inputs, like the look-up of a path, is eager too. */
  isEager(): boolean {
    return this.options?.eager ?? this.sources.every((source) => source instanceof Input);
  }

  private run(): void {
    isPausing ||= pacer?.refuses(this) ?? false;
    if (!isPausing) this.computeAnew();
    if (!isPausing) return;
    pacer?.abandon(this);
    // A finished cell of the same cycle has read this one, and no edit would reach it from here.
    if (this.hasReaders) changed.add(this);
    throw PAUSE;
  }

  private computeAnew(): void {
    const outer = reads;
    const outerRun = currentRun;
    const own = (reads = tracksReads ? [] : undefined);
    currentRun = ++lastRun;
    try {
      const value = this.compute(this.key as Key);
      const isSame =
        this.outcome === "value" &&
        (this.result === value ||
          (isEmptyList(value) && isEmptyList(this.result)) ||
          this.options?.same?.(this.result as T, value));
      if (!isSame) this.settle("value", value);
    } catch (error) {
      this.settle("error", error);
    } finally {
      reads = outer;
      currentRun = outerRun;
      if (own && !isPausing) this.replaceSources(own);
    }
  }

  private replaceSources(read: Source[]): void {
    const old = this.sources;
    if (old.length === read.length && old.every((source, i) => source === read[i])) return;
    this.sources = read.length > 0 ? read.slice() : NO_SOURCES;
    if (!listsReaders) return;
    const listed = new Set(old);
    for (const source of read) {
      if (!listed.has(source)) source.addReader((this.handle ??= new WeakRef(this)));
      listed.add(source);
    }
  }

  private settle(outcome: "value" | "error", result: unknown): void {
    if (isPausing) return;
    this.outcome = outcome;
    this.result = result;
    this.changedAt = revision;
  }
}
