import { atLeast } from "../../../base/version";
import { groupsAround } from "../../../options/groups";
import { atKey, type Group, settingIn, textOf } from "../../../options/setting";
import { engineVersion } from "../../../project/engines";
import { closedJavaOf } from "../../../project/flink-java";
import type { Rule } from "../../rule";
import { eachGroup } from "../each-group";

/** From 1.19 on, the operator keeps the options in `env.java.default-opts.all`. */
function replacesDefaults({ file, medium }: Group): boolean {
  if (medium === "code" || medium === "sql") return false;
  const { version } = engineVersion(file, "flink");
  return medium === "manifest" ? version === "1.18" : atLeast(version, "1.18");
}

/** An argument file, or a value that cannot be read, may hold the options. */
function mayOpenModules({ settings }: Group): boolean {
  return settings
    .filter(({ key }) => /^env\.java\.(?:default-)?opts\b/.test(key))
    .some((setting) => /--add-opens|\$|(?:^|\s)@/.test(textOf(setting) ?? "$"));
}

const START =
  "services:\n  taskmanager:\n    image: flink:1.20-java17\n    environment:\n      FLINK_PROPERTIES: |\n        ";

export const lostAddOpens: Rule = {
  id: "config/lost-add-opens",
  severity: "warning",
  docs: {
    summary: "`env.java.opts.all` replaces the options that Flink needs on Java 17.",
    why: "Flink's default configuration opens the JDK's modules in this key. A value of your own takes its place, and Kryo then fails with `InaccessibleObjectException` on classes such as `UUID`.",
    example: {
      file: "docker-compose.yml",
      bad: `${START}env.java.opts.all: -Duser.timezone=UTC\n`,
      good: `${START}env.java.opts.taskmanager: -Duser.timezone=UTC\n`,
    },
    limits:
      "It needs an image tag or a pom that names Java 17 or later. It is silent where another `env.java` key or a Dockerfile of the project has `--add-opens`.",
  },
  check: eachGroup((group) => {
    const setting = group.schema === "flink" ? settingIn(group, "env.java.opts.all") : undefined;
    if (!setting || !replacesDefaults(group)) return [];
    const java = closedJavaOf(group.file);
    if (java === undefined || groupsAround(group.file, "flink").some(mayOpenModules)) return [];
    const message = `env.java.opts.all replaces Flink's own --add-opens options, which Kryo needs on Java ${java}; copy them from the distribution's configuration file`;
    return [{ at: atKey(setting), message }];
  }),
};
