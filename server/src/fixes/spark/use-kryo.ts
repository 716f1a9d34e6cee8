import { KRYO_SERIALIZER } from "../../options/spark/startup-checks";
import type { Fix } from "../fix";
import { jobOf, mainsOf } from "./job";
import { setForJobs } from "./job-settings";
import type { KryoSetup } from "../../engines/spark/kryo/kryo-setup";
import { SERIALIZER_KEY } from "../../engines/spark/kryo/setup";

/**
 * Returns the fix that switches a job to Kryo. There is none if Kryo would then fail, on a class
 * that it cannot handle or on one that is not registered.
 */
export function useKryo({ file }: KryoSetup): Fix[] {
  const mains = mainsOf(file);
  const wouldFail = mains
    .map((main) => jobOf(main))
    .some(
      ({ kryoObstacle, setup, lacking }) =>
        kryoObstacle ?? (setup.registrationRequired && lacking.length > 0),
    );
  const change = wouldFail ? undefined : setForJobs(mains, SERIALIZER_KEY, KRYO_SERIALIZER);
  const title = "Use Kryo as the serializer (it changes how objects are written)";
  return change ? [{ title, safe: false, edits: () => change }] : [];
}
