// The browser for the tests. Where none is installed, one is fetched into the cache, without root.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { globSync } from "tinyglobby";
import { CACHE } from "../../scripts/support/maven";

const run = (program: string, args: string[]) => execFileSync(program, args, { stdio: "inherit" });

/** Returns the path of a Chromium. */
export function findChromium() {
  const installed = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  const isDebian =
    existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
  return installed ?? (isDebian ? debiansChromium() : playwrightsChromium());
}

function playwrightsChromium() {
  if (!existsSync(chromium.executablePath()))
    run("npx", ["playwright-core", "install", "--no-shell", "chromium"]);
  return chromium.executablePath();
}

/** Unpacks Debian's package, and those that it needs and the machine lacks. */
function debiansChromium() {
  const prefix = join(CACHE, "chromium");
  const launcher = join(prefix, "launch");
  if (existsSync(launcher)) return launcher;
  rmSync(prefix, { recursive: true, force: true });
  const apt = join(prefix, "apt");
  for (const part of ["lists", "archives"])
    mkdirSync(join(apt, part, "partial"), { recursive: true });
  // Debian's container images tell apt to delete what it has downloaded into the system's cache.
  writeFileSync(
    join(apt, "apt.conf"),
    `Dir::State::Lists "${apt}/lists"; Dir::Cache "${apt}"; Debug::NoLocking "true";
    APT::Sandbox::User "root"; #clear APT::Update::Post-Invoke;\n`,
  );
  const aptGet = (...args: string[]) => run("apt-get", ["-qq", "-c", `${apt}/apt.conf`, ...args]);
  aptGet("update");
  aptGet("install", "--yes", "--download-only", "--no-install-recommends", "chromium");
  // The C library has to be that of the system's loader.
  for (const file of globSync(`${apt}/archives/*.deb`, { ignore: "**/libc6_*", absolute: true }))
    run("dpkg-deb", ["--extract", file, prefix]);
  rmSync(apt, { recursive: true });

  writeFileSync(
    join(prefix, "fonts.conf"),
    `<fontconfig><include ignore_missing="yes">/etc/fonts/fonts.conf</include>
    <dir prefix="relative">usr/share/fonts</dir><cachedir prefix="xdg">fontconfig</cachedir></fontconfig>`,
  );
  writeFileSync(
    `${launcher}.new`,
    `#!/bin/sh
here=$(dirname "$0")
for folder in "$here"/lib/*-linux-* "$here"/usr/lib/*-linux-* "$here"/usr/lib/*-linux-*/pulseaudio; do
  LD_LIBRARY_PATH="$folder\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
export LD_LIBRARY_PATH FONTCONFIG_FILE="$here/fonts.conf"
exec "$here/usr/lib/chromium/chromium" "$@"
`,
    { mode: 0o755 },
  );
  renameSync(`${launcher}.new`, launcher);
  return launcher;
}
