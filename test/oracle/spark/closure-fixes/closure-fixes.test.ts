// The fixes for Java serialization on real Spark. For other surroundings:
// `KRYOLENS_SEED=7 KRYOLENS_ROUNDS=5`.
import { expect, test } from "vitest";
import type { SparkMinor } from "../../../../scripts/support/releases";
import { toolkit } from "../../../support/tester";
import { Random } from "../../shapes/random";
import { captureProbes } from "./captures";
import { hierarchyProbes } from "./hierarchies";
import { type Probe, type Result, runProbes } from "./probes";

const { KRYOLENS_SEED = "1", KRYOLENS_ROUNDS = "1", KRYOLENS_SPARK = "3.5" } = process.env;

const KINDS = {
  "a copy before a statement": ({ errors, original, fixed }) =>
    isCopy(errors) && braces(fixed) === braces(original),
  "a copy in new braces": ({ errors, original, fixed }) =>
    isCopy(errors) && braces(fixed) > braces(original),
  "Serializable for a class and its parent": ({ errors }) =>
    offers(errors, "spark/not-serializable", /Item and Row/, true),
  "Serializable for a parent without a constructor": ({ errors }) =>
    offers(errors, "spark/parent-not-serializable", /Row/, true),
  "Serializable for a parent whose fields are lost": ({ errors }) =>
    offers(errors, "spark/parent-not-serializable", /Row/, false),
} satisfies Record<string, (result: Result<Probe>) => boolean>;

function offers(errors: Result<Probe>["errors"], id: string, title: RegExp, safe: boolean) {
  return errors.some(
    ({ rule, fixes }) =>
      rule === id && fixes.some((fix) => title.test(fix.title) && fix.safe === safe),
  );
}

const isCopy = (errors: Result<Probe>["errors"]) =>
  offers(errors, "spark/closure-not-serializable", /^Copy/, true);
const braces = (text: string) => text.split("{").length;
const comments = (text: string) => text.match(/\/\/.*|\/\*.*?\*\//g);

test.for(KRYOLENS_SPARK.split(",") as SparkMinor[])(
  "on Spark %s, each fix compiles and gives the right output",
  async (minor) => {
    const random = new Random(KRYOLENS_SEED);
    const results = await runProbes(minor, [
      ...captureProbes(random, Number(KRYOLENS_ROUNDS)),
      ...hierarchyProbes(random),
    ]);

    for (const { probe, errors, left, original, fixed, before, after, right, strays } of results) {
      const about = `${probe.language}: ${probe.name}\n${fixed}\n${before}\n`;
      const hasFix = "hasPlace" in probe ? probe.hasPlace : before !== right && !probe.isHopeless;
      expect.soft(right, about).not.toMatch(/^failed/);
      expect
        .soft(errors.length > 0, `an error exactly where Spark goes wrong, in ${about}`)
        .toBe(before !== right);
      expect.soft(fixed !== original, `a fix exactly where one is right, in ${about}`).toBe(hasFix);
      // A file that kryolens cannot parse would draw no error either.
      expect
        .soft(toolkit.parse(probe.language, fixed).hasError, `a syntax error in ${about}`)
        .toBe(false);
      expect.soft(strays, about).toEqual([]);
      if (fixed === original) continue;
      expect.soft({ after, left }, about).toEqual({ after: right, left: [] });
      if (errors.some(({ fixes }) => fixes[0]?.safe))
        expect.soft(before, about).toMatch(/^failed: .*(?:serializable|constructor)/is);
      expect.soft(comments(fixed), about).toEqual(comments(original));
      expect.soft(fixed.replaceAll(probe.eol, ""), about).not.toMatch(/[\r\n]/);
    }

    for (const language of ["java", "scala"]) {
      const own = results.filter(({ probe }) => probe.language === language);
      const missed = Object.entries(KINDS).filter(([, isOfKind]) => !own.some(isOfKind));
      expect
        .soft(
          missed.map(([kind]) => kind),
          `the kinds of fix that no ${language} probe had`,
        )
        .toEqual([]);
    }
  },
);
