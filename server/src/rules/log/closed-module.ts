import type { Rule } from "../rule";

export const closedModule: Rule = {
  id: "log/closed-module",
  severity: "error",
  docs: {
    summary: "A log shows that the JVM lacks an `--add-opens` option.",
    why: "From Java 17 on, Kryo and the engines cannot reach into a package of the JDK unless the JVM opens it. The engines' launch scripts pass the usual options. An IDE, a test runner or a value of your own for `env.java.opts.all` does not.",
    limits:
      "Only [`kryolens explain`](../../explain.md) reports it. The log names only the first package that was closed.",
  },
  needs: "log",
  check: () => [],
};
