import { Argument, InvalidArgumentError, Option } from "commander";
import { type Engine, ENGINE_NAMES, SUPPORTED, supportedVersion } from "../project/supported";

export function pathsArgument(meaning = "files and folders to report on"): Argument {
  return new Argument("[paths...]", meaning).default(["."], "the working folder");
}

export function formatOption(...formats: string[]): Option {
  return new Option("--format <format>", "how to print").choices(formats).default("text");
}

export function versionOption(
  engine: Engine,
  flag: string = engine,
  meaning = `the ${ENGINE_NAMES[engine]} version, in place of the project's`,
): Option {
  return new Option(`--${flag} <X.Y>`, meaning).argParser((value) => {
    const version = supportedVersion(engine, value);
    if (version) return version;
    throw new InvalidArgumentError(`The supported versions are ${SUPPORTED[engine].join(", ")}.`);
  });
}
