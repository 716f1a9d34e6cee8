// Fetches code-server, installs a VSIX into a fresh profile, and starts it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { condaPrograms } from "../support/conda";

/** The folder with code-server, and with the Node 22 that it runs on. */
export const codeServerPrograms = () => condaPrograms("code-server", "4.114.0");

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.tips.enabled": false,
  "workbench.reduceMotion": "on",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.hover.delay": 100,
  "editor.quickSuggestions": { other: false },
  "editor.autoClosingBrackets": "never",
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "extensions.ignoreRecommendations": true,
};

/** With `distrust`, every folder opens in Restricted Mode. `settings` are the user's own. */
export async function startCodeServer(
  profile: string,
  vsix: string,
  { distrust = false, environment = {}, settings = {} } = {},
) {
  const programs = codeServerPrograms();
  mkdirSync(join(profile, "data", "User"), { recursive: true });
  writeFileSync(
    join(profile, "data", "User", "settings.json"),
    JSON.stringify({ ...SETTINGS, ...settings }),
  );
  writeFileSync(join(profile, "config.yaml"), "bind-addr: 127.0.0.1:0\nauth: none\n");
  const program = join(programs, "code-server");
  const flags = [
    `--config=${join(profile, "config.yaml")}`,
    `--user-data-dir=${join(profile, "data")}`,
    `--extensions-dir=${join(profile, "extensions")}`,
  ];
  const env = {
    HOME: profile,
    // The extension host dies on any Node but the one that comes with code-server.
    PATH: [programs, process.env.PATH].join(delimiter),
    EXTENSIONS_GALLERY: "{}",
    ...environment,
  };
  execFileSync(program, [...flags, "--install-extension", vsix], { env });

  const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
  if (!distrust) quiet.push("--disable-workspace-trust");
  const server = spawn(program, [...flags, ...quiet], { env, detached: true });
  const exited = once(server, "exit");
  const url = await new Promise<string>((resolve, reject) => {
    let log = "";
    const read = (chunk) => {
      const address = /listening on (http:\S+)\s/.exec((log += chunk))?.[1];
      if (address) resolve(address);
    };
    server.stdout.on("data", read);
    server.stderr.on("data", read);
    exited.then(() => reject(new Error(`code-server ended:\n${log}`)), reject);
  });
  // Its own process group holds the extension hosts and language servers as well.
  const kill = () => server.exitCode === null && process.kill(-server.pid, "SIGKILL");
  process.once("exit", kill);
  return {
    url,
    async stop() {
      process.off("exit", kill);
      kill();
      await exited;
    },
  };
}
