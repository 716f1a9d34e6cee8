// The classes that Spark needs registered with Kryo, for the files that a user asks about.
import { entry } from "../base/memo";
import { byClass, lacksSerializer, mainsOf, spareRegistrators } from "../fixes/spark/job";
import { restsOnAssumedScala } from "../engines/spark/kryo/builtins";
import type {
  RegistrationGap,
  RequiredRegistration,
} from "../engines/spark/kryo/required-registration";
import { requirementsIn } from "../engines/spark/kryo/requirements";
import { registrationsOf } from "../engines/spark/kryo/registrator";
import { mayBeRegisteredUnread } from "../engines/spark/kryo/unread-registrations";
import { kryoSetupFor } from "../engines/spark/kryo/setup";
import type { SourceFile } from "../project/workspace";

export interface Registration {
  readonly className: string;
  /**
   * `unknown`: some registrations cannot be read, its registrator is not seen to be wired in, or
   * Scala's version is assumed.
   */
  readonly status: "needs-serializer" | "missing" | "unknown" | "registered";
  /** The use that explains the status best. */
  readonly requirement: RequiredRegistration;
}

export interface Registrations {
  readonly classes: readonly Registration[];
  readonly gaps: readonly RegistrationGap[];
}

const WORST_FIRST: readonly Registration["status"][] = [
  "needs-serializer",
  "missing",
  "unknown",
  "registered",
];

export function registrationsIn(file: SourceFile): Registrations {
  const { requirements, gaps } = requirementsIn(file);
  const classes = (requirements.length > 0 ? mainsOf(file) : []).flatMap((main) => {
    const setup = kryoSetupFor(main);
    const registered = new Set(setup.registered);
    const unwired = new Set(
      spareRegistrators(main).flatMap((each) => registrationsOf(each).classes),
    );
    const statusOf = (requirement: RequiredRegistration): Registration["status"] => {
      if (lacksSerializer(requirement, setup)) return "needs-serializer";
      if (registered.has(requirement.className)) return "registered";
      if (restsOnAssumedScala(main, requirement.className)) return "unknown";
      const isListKnown = !mayBeRegisteredUnread(setup, requirement);
      const mayBeUnwired = unwired.has(requirement.className) || unwired.has(undefined);
      return isListKnown && !mayBeUnwired ? "missing" : "unknown";
    };
    return requirements.map((requirement) => ({
      className: requirement.className,
      status: statusOf(requirement),
      requirement,
    }));
  });
  return { classes, gaps };
}

/** Each class once, in order, with its worst status in any job. */
export function mergeRegistrations(parts: readonly Registrations[]): Registrations {
  const rank = ({ status, requirement }: Registration): number =>
    2 * WORST_FIRST.indexOf(status) + Number(!requirement.sure);
  const byName = new Map<string, Registration>();
  for (const each of parts.flatMap(({ classes }) => classes)) {
    if (rank(each) < rank(entry(byName, each.className, () => each)))
      byName.set(each.className, each);
  }
  const gaps = new Map(
    parts
      .flatMap((part) => part.gaps)
      .map((gap) => [`${gap.at.file} ${gap.at.start} ${gap.reason}`, gap]),
  );
  return { classes: [...byName.values()].sort(byClass), gaps: [...gaps.values()] };
}
