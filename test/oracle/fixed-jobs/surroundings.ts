// Puts a scenario's code into a job, with surroundings that are drawn from a seed. The code always
// runs exactly once.
import type { Random } from "../shapes/random";
import type { Scenario } from "./scenarios";

type Wrapper = (code: string) => string;

const JAVA_BLOCKS: Wrapper[] = [
  (code) => code,
  (code) => `for (int i = 0; i < 1; i++) {\n${code}\n}`,
  (code) => `do { ${code} } while (args.length > 0);`,
  (code) =>
    `switch (args.length) {\ncase 0: ${code} break;\ndefault: throw new IllegalStateException();\n}`,
  (code) => `switch (args.length) { case 0 -> { ${code} } default -> {} }`,
  (code) => `try { ${code} } finally { System.out.flush(); }`,
];
const JAVA_WITHOUT_BRACES: Wrapper[] = [
  (code) => `if (args.length == 0) ${code} else throw new IllegalStateException();`,
  (code) => `if (args.length > 0) return;\nelse\n${code}`,
  (code) => `for (int i = 0; i < 1; i++) ${code}`,
  (code) => `switch (args.length) { case 0 -> ${code} default -> {} }`,
];
const SCALA_BLOCKS: Wrapper[] = [
  (code) => code,
  (code) => `for (_ <- 1 to 1) {\n${code}\n}`,
  (code) => `args.length match {\ncase 0 => ${code}\ncase _ => ()\n}`,
  (code) => `try { ${code} } finally System.out.flush()`,
];
const SCALA_WITHOUT_BRACES: Wrapper[] = [
  (code) => `if (args.isEmpty) ${code} else throw new IllegalStateException`,
  (code) => `for (_ <- 1 to 1)\n${code}`,
];

const PACKAGES = [
  "org.apache.flink.api.common.functions",
  "org.apache.flink.api.common.state",
  "org.apache.flink.streaming.api.datastream",
  "org.apache.flink.streaming.api.environment",
  "org.apache.flink.streaming.api.functions",
];

function javaJob(
  name: string,
  { members = "", others = "", imports = [] }: Scenario,
  body: string,
) {
  const packages = ["java.util", "org.apache.flink.api.java.tuple", ...PACKAGES].map(
    (each) => `${each}.*`,
  );
  return `/* Copyright the authors. */
package ${name};

${[...packages, ...imports].map((each) => `import ${each};`).join("\n")}

public class Job {
    ${members}

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();¶
        ${body}
        env.execute();
    }
}
${others}
`;
}

function scalaJob(name: string, { members = "", imports = [] }: Scenario, body: string) {
  return `package ${name}

${[...PACKAGES.map((each) => `${each}._`), ...imports].map((each) => `import ${each}`).join("\n")}

${members}

object Job {
  def main(args: Array[String]): Unit = {
    val env = StreamExecutionEnvironment.getExecutionEnvironment()¶
    ${body}
    env.execute()
  }
}
`;
}

/**
 * In a scenario, `§` is a place between two tokens, and `¶` the end of a line. Each may get a
 * comment.
 */
export function surround(scenario: Scenario, name: string, random: Random) {
  const { code, language = "java" } = scenario;
  const [blocks, bare] =
    language === "java" ? [JAVA_BLOCKS, JAVA_WITHOUT_BRACES] : [SCALA_BLOCKS, SCALA_WITHOUT_BRACES];
  const inner = random.pick(code.includes("\n") || random.chance(0.4) ? blocks : bare);
  const body = random.pick(blocks)(inner(code).replaceAll(/\bi\b/g, "j"));
  let notes = 0;
  const text = (language === "java" ? javaJob : scalaJob)(name, scenario, body)
    .replaceAll("§", () =>
      random.pick([
        "",
        "\n            ",
        ` /* note ${notes++}. */ `,
        ` // note ${notes++}.\n            `,
      ]),
    )
    .replaceAll("¶", () => random.pick(["", ` // note ${notes++}.`]));
  return { [`${name}/Job.${language}`]: random.chance(0.5) ? text.replaceAll("\n", "\r\n") : text };
}
