// Which of a job's classes the registrations that cannot be read may stand for.
import type { KryoSetup } from "./kryo-setup";
import type { RequiredRegistration } from "./required-registration";

/** Tells whether a registration that cannot be read may be that of a class. */
export function mayBeRegisteredUnread(
  { unread }: KryoSetup,
  requirement: Pick<RequiredRegistration, "className" | "symbol">,
): boolean {
  return unread.some((each) => each?.mayBe(requirement) ?? true);
}

/**
 * Returns the classes that may each be registered unread, if they are too many for all to be. There
 * is one requirement for each class.
 */
export function outnumberingUnread(
  setup: KryoSetup,
  missing: readonly RequiredRegistration[],
): RequiredRegistration[] {
  if (setup.unread.includes(undefined)) return [];
  const hidden = missing.filter((each) => mayBeRegisteredUnread(setup, each));
  const distinct = hidden.filter(
    (each, i) => hidden.findIndex(({ className }) => className === each.className) === i,
  );
  const rivals = setup.unread.filter((each) => distinct.some((one) => each?.mayBe(one)));
  return distinct.length > rivals.length ? distinct : [];
}
