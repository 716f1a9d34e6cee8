// The words in which the engines log their failures. No pattern is anchored, since a line may have
// any prefix.
import type { Failure, FailureKind, FieldName } from "./failure";

type Told = Partial<Pick<Failure, "className" | "fields" | "reason" | "excess">>;

const NAME = String.raw`[\p{L}\p{N}_$.]{1,500}`;
const pattern = (source: string): RegExp =>
  new RegExp(
    source.replaceAll("NAME", () => NAME),
    "u",
  );

/** Every failure message holds one of these, so that most lines cost one test. */
export const CUE =
  /Class is not registered|Buffer overflow|Task not serializable|as GenericType|Generic types have been|InvalidTypesException|StateMigrationException/;

export const CAUSE = "Caused by: ";

/** The first sentence, without the hashes that differ from one attempt to the next. */
function reasonIn(text: string): Told {
  const [sentence = ""] = text.split(/\.(?:\s|$)/, 1);
  return { reason: sentence.replace(/ \([\w.$]+@\p{AHex}+\)|@\p{AHex}+/gu, "").trim() };
}

const FAILURE_MESSAGES: readonly [FailureKind, RegExp, (...groups: string[]) => Told][] = [
  [
    "unregistered",
    pattern(String.raw`Class is not registered: (NAME(?:\[\]){0,9})`),
    (className) => ({ className }),
  ],
  [
    "overflow",
    /(?:Kryo serialization failed|Kryo(?:BufferOverflow)?Exception): Buffer overflow(?:\. (?:Available|Max capacity): \d+, required: (\d+))?/,
    (required) => ({ excess: Number(required) }),
  ],
  ["not-serializable", /SparkException(?::|$).{0,300}?Task not serializable/, () => ({})],
  [
    "not-pojo",
    pattern(
      String.raw`(?:Class|detected for|constructor of) (?:class |interface )?(NAME) (.{0,80}?),? ?(?:so it )?cannot be used as a POJO type( because [^,]{1,80})?`,
    ),
    (className, before, after) => ({
      className,
      reason: before ? `it ${before}` : after.replace(" because ", ""),
    }),
  ],
  [
    "not-pojo",
    pattern(
      String.raw`class (NAME) (is missing a default constructor) so it cannot be used as a POJO type`,
    ),
    (className, reason) => ({ className, reason: `it ${reason}` }),
  ],
  [
    "generic-field",
    pattern("Field (NAME)#(NAME) will be processed as GenericType"),
    (owner, name) => ({ fields: [{ owner, name }] }),
  ],
  [
    "generic-disabled",
    pattern("Generic types have been disabled in the ExecutionConfig and type (NAME) is treated"),
    (className) => ({ className }),
  ],
  ["invalid-types", /\bInvalidTypesException: (.{1,600})/, reasonIn],
  ["state-migration", /\bStateMigrationException: (.{1,600})/, reasonIn],
];

/** The failure that a line starts, and the line from where it does. */
export function announcementIn(
  line: string,
): (Told & { kind: FailureKind; text: string }) | undefined {
  for (const [kind, announcement, read] of FAILURE_MESSAGES) {
    const match = announcement.exec(line);
    if (!match) continue;
    const groups = match.slice(1).map((group: string | undefined) => group ?? "");
    return { kind, text: line.slice(match.index, match.index + 200).trimEnd(), ...read(...groups) };
  }
  return undefined;
}

const HOLDER = pattern(String.raw`- field \(class: (NAME), name: (NAME),`);
const KRYO_HOLDER = pattern(String.raw`(?:^|\s)(NAME) \((NAME)\)\s*$`);
const CULPRIT = pattern("NotSerializableException: (NAME)");
export const TRACE_LINE =
  /(?:^|\s)(?:at \S+\(|Caused by: |Suppressed: |\.\.\. \d+ (?:more|common)|- (?:object|field|element|array|write\w+|external\w+) |Note: To register|Serialization (?:stack|trace):|Driver stacktrace:|To avoid this)|^\s*$/;

/** Reads a field from Spark's serialization stack, or from Kryo's serialization trace. */
export function holderIn(line: string, isInKryoTrace: boolean): FieldName | undefined {
  const [, field = "", holder] = (isInKryoTrace && KRYO_HOLDER.exec(line)) || [];
  const [, owner = holder, name = field] = HOLDER.exec(line) ?? [];
  return owner ? { owner, name } : undefined;
}

/** Adds what a line below a failure message tells. Returns false if it is no part of a stack trace. */
export function readOn(failure: Failure, line: string): boolean {
  if (failure.kind === "not-serializable") {
    failure.className ??= CULPRIT.exec(line)?.[1];
    const holder = holderIn(line, false);
    if (holder) keep(failure.fields, holder);
  }
  if (
    failure.kind === "unregistered" &&
    failure.frames.length === 0 &&
    readRestOfName(failure, line)
  )
    return true;
  const [, name = "", owner] = (failure.kind === "unregistered" && KRYO_HOLDER.exec(line)) || [];
  if (owner) keep(failure.fields, { owner, name });
  return owner !== undefined || TRACE_LINE.test(line);
}

const REST_OF_NAME = pattern(String.raw`^(?:NAME)?[[\]]*$`);
const NOTE = pattern(
  String.raw`Note: To register this class use: kryo\.register\((NAME(?:\[\]){0,9})\.class\)`,
);
const CUT_NOTE = pattern(String.raw`Note: To register this class use: kryo\.register\((NAME)`);

/** The failures whose `Note:` line has been read. What follows it is no part of the name. */
const noted = new WeakSet<Failure>();

/**
 * A terminal or a log shipper may break a long line inside a class's name. Kryo's next line repeats
 * the name.
 */
function readRestOfName(failure: Failure, line: string): boolean {
  const { className = "" } = failure;
  if (noted.has(failure)) return false;
  if (line !== "" && REST_OF_NAME.test(line)) {
    Object.assign(failure, { className: className + line, isNameCut: true });
    return true;
  }
  const start = CUT_NOTE.exec(line)?.[1];
  if (start === undefined) return false;
  noted.add(failure);
  const whole = NOTE.exec(line)?.[1];
  if (whole?.startsWith(className)) Object.assign(failure, { className: whole, isNameCut: false });
  else if (start.startsWith(className) && !`${className}.class`.startsWith(start))
    failure.isNameCut = true;
  return true;
}

const MOST_KEPT = 8;

export function keep<T>(items: T[], item: T): void {
  if (items.length < MOST_KEPT) items.push(item);
}
