// The one description of kryolens.json. `npm run generate:docs` writes schemas/kryolens.schema.json
// from it.
import * as z from "zod";
import { once } from "../base/memo";
import { type Engine, ENGINE_NAMES, minorOf, SUPPORTED } from "./supported";

function version(engine: Engine) {
  const versions = SUPPORTED[engine];
  const error = `expected a supported ${ENGINE_NAMES[engine]} version, in quotes: ${versions.join(", ")}`;
  return z
    .string({ error })
    .regex(new RegExp(`^(${versions.join("|").replaceAll(".", "\\.")})([-.+_].*)?$`), { error })
    .meta({
      description: `The ${ENGINE_NAMES[engine]} version to judge by, in place of the build's.`,
      examples: [...versions],
    })
    .transform((release) => minorOf(release) ?? release);
}

function strings(description: string, example: string) {
  const item = z
    .string({ error: "expected a string" })
    .min(1, { error: "expected a string that is not empty" });
  return z
    .array(item, { error: `expected a list, such as ["${example}"]` })
    .meta({ description, examples: [[example]] });
}

const level = () =>
  z.enum(["error", "warning", "info", "hint", "off"], {
    error: 'expected "error", "warning", "info", "hint" or "off"',
  });

export const settingsSchema = once(() =>
  z
    .strictObject(
      {
        $schema: z.string().meta({ description: "Where an editor finds this schema." }),
        flink: version("flink"),
        spark: version("spark"),
        exclude: strings(
          "Files and folders that draw no findings, as globs relative to this file.",
          "**/src/test",
        ),
        rules: z
          .record(z.string(), level(), { error: "expected an object of severities by rule id" })
          .meta({ description: 'The severity of a rule\'s findings, or "off", by rule id.' }),
        flinkTypes: strings(
          "Globs over qualified class names. The classes that match are checked as if they reached Flink.",
          "com.shop.events.*",
        ),
        dependencies: z.boolean({ error: "expected true or false" }).meta({
          description:
            "Whether to read classes from the jars in the Maven, Gradle and Coursier caches.",
          default: true,
        }),
        configPrefixes: strings(
          "Prefixes of your own configuration keys, which no engine needs to know.",
          "shop.",
        ),
      },
      { error: "expected an object" },
    )
    .partial()
    .meta({ title: "kryolens settings" }),
);

export type Settings = Readonly<z.output<ReturnType<typeof settingsSchema>>>;
