const js = require("@eslint/js");
const { defineConfig, globalIgnores } = require("eslint/config");
const ts = require("typescript-eslint");

const noSourceText = require("./scripts/lint/no-source-text.cjs");

const TESTS = ["**/*.test.ts", "test/**", "*.config.*"];

/**
 * The folders of server/src, highest first. Each imports only from its own row and the rows below.
 */
const LAYERS = [
  ["lsp", "cli"],
  ["host"],
  ["features", "runs"],
  ["logs"],
  ["rules"],
  ["fixes"],
  ["engines"],
  ["jobs"],
  ["options"],
  ["semantic"],
  ["project"],
  ["syntax"],
  ["documents"],
  ["base"],
];
const HOST = LAYERS.findIndex((row) => row.includes("host"));

const OUTSIDE_WORLD = {
  regex: "^((node:)?(fs|child_process)(/|$)|vscode)",
  message: "The analysis touches neither disk nor protocol. That belongs in host, lsp or cli.",
};

function layerConfig(row, index) {
  const above = LAYERS.slice(0, index).flat();
  const upward = {
    regex: `^(\\.\\./)+(${above.join("|")})(/|$)`,
    message: "Imports point one way: see ARCHITECTURE.md.",
  };
  const patterns = [...(index > 0 ? [upward] : []), ...(index > HOST ? [OUTSIDE_WORLD] : [])];
  return {
    files: row.map((folder) => `server/src/${folder}/**/*.ts`),
    ignores: TESTS,
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
}

module.exports = defineConfig(
  globalIgnores(["dist", ".vscode-test"]),
  js.configs.recommended,
  {
    files: ["**/*.ts"],
    ignores: TESTS,
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: __dirname } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    },
  },
  { files: TESTS.map((pattern) => [pattern, "**/*.{ts,mts}"]), extends: [ts.configs.recommended] },
  {
    files: ["eslint.config.js", "**/*.cjs"],
    languageOptions: { sourceType: "commonjs", globals: { __dirname: "readonly" } },
  },
  LAYERS.map(layerConfig),
  {
    files: ["rules", "engines", "jobs", "semantic"].map((folder) => `server/src/${folder}/**/*.ts`),
    // These two hand the text to the parser, and quote it.
    ignores: [...TESTS, "server/src/semantic/{classpath/classes,source-text}.ts"],
    plugins: { kryolens: { rules: { "no-source-text": noSourceText } } },
    rules: { "kryolens/no-source-text": "error" },
  },
);
