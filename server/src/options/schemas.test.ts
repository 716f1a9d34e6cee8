// Adds a schema as the next one would be added, and checks that the shared features serve it.
import { afterAll, expect, test, vi } from "vitest";
import { check, fileOf, workspaceOf } from "../../../test/support/tester";
import { completionsAt } from "../features/completion";
import { settingHover } from "../features/hovers/config";
import { KEYS_RULES } from "../rules/config/keys";
import type { KeyFacts } from "./catalog";
import type { Schema } from "./schema";
import { SCHEMAS } from "./schemas";
import type { SchemaId } from "./setting";
import { makeGroup } from "./sources/files/building";
import { propertiesSource } from "./sources/properties";

const KEYS: KeyFacts[] = [
  { key: "header", type: "boolean" },
  { key: "delimiter", type: "string" },
];

const reader: Schema = {
  catalogFor: (_, format) => ({
    schema: `reader:${format}` as SchemaId,
    title: `The ${format} reader`,
    keys: () => KEYS,
    find: (key) => KEYS.find((each) => each.key === key),
    absence: () => undefined,
    owns: () => true,
    isAddOn: () => false,
    refusal: ({ key, value }) =>
      key === "header" && value === "yes"
        ? { when: "read", reason: "it takes true or false", corrections: ["true"] }
        : undefined,
    plain: () => undefined,
    link: () => "",
  }),
};
Object.assign(SCHEMAS, { reader });

// The reader of properties files stands in for one that finds such options.
const PATH = "conf/spark-defaults.conf";
const schema = "reader:csv" as SchemaId;
const { read, completionContextAt } = propertiesSource;
vi.spyOn(propertiesSource, "read").mockImplementation((file) => {
  const [group] = read(file).groups;
  const drafts = group.settings.map((setting) => ({ ...setting, ...setting.unguardedEdits }));
  return {
    groups: [makeGroup({ ...group, ...group.unguardedEdits, schema }, drafts)],
    problems: [],
  };
});
vi.spyOn(propertiesSource, "completionContextAt").mockImplementation((file, offset) => ({
  ...completionContextAt(file, offset)!,
  schema,
}));

afterAll(() => {
  vi.restoreAllMocks();
  Reflect.deleteProperty(SCHEMAS, "reader");
});

test("the rules on keys and values report and fix its settings", () => {
  const fixture = `
    //- ${PATH}
      delimeter ;
    # ^^^^^^^^^ warning: The csv reader has no key "delimeter"
    header yes
    #      ^^^ error: it takes true or false`;
  expect(check(fixture, { rules: KEYS_RULES }).fix("Change to delimiter")[PATH]).toContain(
    "delimiter ;",
  );
  expect(check(fixture, { rules: KEYS_RULES }).fix("Change to true")[PATH]).toContain(
    "header true",
  );
});

test("the hover and completion serve its keys and values", () => {
  const file = fileOf(workspaceOf(`//- ${PATH}\nheader true\n`), PATH);
  const labelsAt = (offset: number) => completionsAt(file, offset)?.items.map(({ label }) => label);
  expect(settingHover(file, 1)?.markdown).toContain("**The csv reader:** `header`");
  expect(labelsAt(1)).toEqual(["delimiter", "header"]);
  expect(labelsAt(8)).toEqual(["true", "false"]);
});
