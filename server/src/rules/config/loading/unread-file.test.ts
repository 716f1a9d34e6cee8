import { test } from "vitest";
import { NEW, OLD } from "../../../../../test/support/loading-rules";
import { check, type Options } from "../../../../../test/support/tester";
import { LOADING_RULES } from ".";

const file = (name: string, message?: string) =>
  `//- conf/${name}\nparallelism.default: 2\n${message ? `# <- warning: ${message}\n` : ""}`;

test.each<[Options["flink"], string]>([
  ["2.0", file(OLD, "move these settings to config.yaml") + file(NEW)],
  ["1.18", file(OLD) + file(NEW, "belong in flink-conf.yaml")],
  ["1.20", file(OLD) + file(NEW, "in the same folder")],
  ["1.19", file(NEW)],
  [undefined, file(OLD)],
])("on Flink %s", (flink, fixture) => void check(fixture, { flink, rules: LOADING_RULES }));
