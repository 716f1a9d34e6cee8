// Memoized functions. Each keeps a `Cell` for every argument, so its results follow the inputs.
import { Cell, type CellOptions, listsReaders, onCycle, tracksReads } from "./cells";

interface Table<K, V> {
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

/** Weak tables slow the garbage collector down, and only pay where many edits outdate keys. */
function newTable<K extends object, V>(): Table<K, V> {
  return listsReaders ? new WeakMap<K, V>() : new Map<K, V>();
}

/** Stands for a value that is being computed without a cell. */
const BUSY = Symbol("busy");

/** Stands for the value `undefined`, which a table also gives for a missing key. */
const UNDEFINED = Symbol("undefined");

/** A cell, or the value itself if that cannot change. */
type Slot<V> = Pick<Cell<V>, "get"> | V | typeof BUSY | typeof UNDEFINED;

/** Returns the value for a key, and computes it if the table has none. */
function valueIn<K, V>(
  table: Table<K, Slot<V>>,
  key: K,
  compute: (key: K) => V,
  options: CellOptions<V, K> | undefined,
): V {
  const slot = table.get(key);
  if (slot === undefined) return (tracksReads ? fillTracked : fill)(table, key, compute, options);
  if (slot instanceof Cell) return slot.get() as V;
  return slot === BUSY ? onCycle(options, key) : ((slot === UNDEFINED ? undefined : slot) as V);
}

function fillTracked<K, V>(
  table: Table<K, Slot<V>>,
  key: K,
  compute: (key: K) => V,
  options: CellOptions<V, K> | undefined,
): V {
  const cell = new Cell(compute, options, key);
  table.set(key, cell);
  const value = cell.get();
  if (cell.isConstant) table.set(key, value === undefined ? UNDEFINED : value);
  return value;
}

function fill<K, V>(table: Table<K, Slot<V>>, key: K, compute: (key: K) => V): V {
  table.set(key, BUSY);
  try {
    const value = compute(key);
    table.set(key, value === undefined ? UNDEFINED : value);
    return value;
  } catch (error) {
    table.set(key, failing(error));
    throw error;
  }
}

function failing<V>(error: unknown): Cell<V> {
  return new Cell<V>(() => {
    throw error;
  });
}

/** Wraps a function of one object, with a `Cell` for each argument. */
export function memo<K extends object, V>(
  compute: (key: K) => V,
  options?: CellOptions<V>,
): (key: K) => V {
  let slots: Table<K, Slot<V>> | undefined;
  return (key) => valueIn((slots ??= newTable()), key, compute, options);
}

/** Wraps a function of an object and a string, with a `Cell` for each pair. */
export function memoBy<K extends object, V, S extends string = string>(
  compute: (key: K, name: S) => V,
  options?: CellOptions<V>,
): (key: K, name: S) => V {
  let tables: Table<K, SlotsOf<S, V>> | undefined;
  return (key, name) => {
    let slots = (tables ??= newTable()).get(key);
    if (!slots) tables.set(key, (slots = new SlotsOf(compute.bind(undefined, key))));
    return valueIn(slots, name, slots.compute, options);
  };
}

/** The results of a function of two arguments, for one value of the first. */
class SlotsOf<S, V> extends Map<S, Slot<V>> {
  constructor(readonly compute: (name: S) => V) {
    super();
  }
}

/** Wraps a function of a string. */
export function memoByName<V>(
  compute: (name: string) => V,
  options: CellOptions<V, string>,
): (name: string) => V {
  const slots = new Map<string, Slot<V>>();
  return (name) => valueIn(slots, name, compute, options);
}

/**
 * Tells whether two lists have the same items in the same order. It is meant for a memo's `same`.
 */
export function sameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

/** The options of a cheap list that most edits leave as it is. */
export const STEADY_LIST = { same: sameItems, eager: true } as const;

/** The options of a cheap value that most edits leave as it is. */
export const STEADY = { eager: true } as const;

/** Tells whether two plain values have the same JSON. It is meant for a memo's `same`. */
export function sameJson(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Returns the value of `key` in `map`, and first makes and stores one if there is none. */
export function entry<K, V>(map: Table<K, V>, key: K, make: () => V): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}

/** Adds an item to the list of `key`. Most have one item, and a push would make room for 16 more. */
export function addTo<K, V>(map: Table<K, V[]>, key: K, item: V): void {
  const list = map.get(key);
  if (list) list.push(item);
  else map.set(key, [item]);
}

/** Wraps the making of a constant that is costly, and that many runs do not need. */
export function once<T extends object>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}
