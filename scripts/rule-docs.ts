// Writes docs/rules from the rules, the JSON schema of kryolens.json from its zod schema, and the
// pre-commit hook's pattern from the registry of file kinds.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { HOOK_PATTERN } from "../server/src/documents/kinds";
import { generatedFiles } from "./support/rule-pages";

const root = dirname(__dirname);
rmSync(join(root, "docs/rules"), { recursive: true, force: true });
for (const [path, text] of generatedFiles()) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

const hook = join(root, ".pre-commit-hooks.yaml");
writeFileSync(
  hook,
  readFileSync(hook, "utf8").replace(/(?<= files: ).*/, () => `'${HOOK_PATTERN}'`),
);
